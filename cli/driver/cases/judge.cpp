#include "cli/driver/cases/judge.h"

#include <algorithm>
#include <set>

#include "base/json_writer.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/library.h"
#include "cli/driver/settings/table.h"

namespace seamlint::driver {
namespace {

/// What a run gave, each with the message to show for it.
using Observed = std::map<std::string, std::string>;

std::string toml_list(const Observed& observed) {
  std::vector<std::string> items;
  for (const auto& [value, message] : observed) items.push_back(json_quote(value));
  return fmt::format("[{}]", join(items, ", "));
}

void compare_sets(Judgement& judgement, const Case& test, const std::string& key, const Observed& observed) {
  const std::vector<std::string> wanted = read_strings(test.header[key]);
  const std::size_t count = judgement.differences.size();
  for (const std::string& value : wanted) {
    if (!observed.contains(value)) judgement.differences.push_back(fmt::format("- {}", value));
  }
  for (const auto& [value, message] : observed) {
    if (!has_item(wanted, value)) {
      judgement.differences.push_back(fmt::format("+ {}: {}", value, message));
    }
  }
  if (judgement.differences.size() > count || !test.header[key]) judgement.updates[key] = toml_list(observed);
}

void compare_values(Judgement& judgement, const std::string& key, const std::string& wanted,
                    std::string_view got) {
  if (wanted.empty() || wanted == got) return;
  judgement.differences.push_back(fmt::format("- {} = {}", key, wanted));
  judgement.differences.push_back(fmt::format("+ {} = {}", key, got));
  judgement.updates[key] = json_quote(got);
}

void add_fault(Judgement& judgement, const std::string& difference) {
  judgement.differences.push_back(difference);
  judgement.can_be_updated = false;
}

void judge_findings(Judgement& judgement, const Case& test, const Report& report) {
  const std::vector<std::string> wanted = read_strings(test.header["findings"]);
  Observed observed;
  std::set<std::string> distinct;
  std::vector<std::string> said;
  for (const Finding& finding : report.findings) {
    const Place& place = finding.place;
    const bool is_by_file = place.line == 0 || has_item(wanted, place.path);
    const std::string at = fmt::format("{}:{}", place.path, place.line);
    observed.try_emplace(is_by_file ? place.path : at, finding.message);
    if (!distinct.insert(at + finding.message).second)
      add_fault(judgement, fmt::format("+ {} twice: {}", at, finding.message));
    said.push_back(finding.message);
    for (const Remark& other : finding.related) said.push_back(other.message);
  }
  compare_sets(judgement, test, "findings", observed);
  if (!test.header["findings"]) judgement.differences.push_back("+ findings = " + toml_list(observed));
  for (const std::string& text : read_strings(test.header["mentions"])) {
    if (!contains(join(said, " "), text))
      add_fault(judgement, fmt::format("- a mention of `{}`, in: {}", text, join(said, "; ")));
  }
}

/// Whether a finding's item is the wanted one, a member of it, or the type that holds it.
bool stands_for(const std::string& reported, const std::string& wanted) {
  const std::string left = replace_all(reported, "::", ".") + ".";
  const std::string right = replace_all(wanted, "::", ".") + ".";
  return left.starts_with(right) ||
         (right.starts_with(left) && std::count(left.begin(), left.end(), '.') > 1);
}

void judge_items(Judgement& judgement, const Case& test, const Report& report) {
  Observed broken;
  for (const Finding& finding : report.findings) {
    if (finding.bump == Bump::major || finding.breaks_abi) broken.try_emplace(finding.item);
  }
  for (const std::string& item : read_strings(test.header["items"])) {
    if (std::ranges::any_of(broken, [&](auto& entry) { return stands_for(entry.first, item); })) continue;
    judgement.differences.push_back(fmt::format("- a break of `{}`", item));
    judgement.updates["items"] = toml_list(broken);
  }
}

void judge_release(Judgement& judgement, const Case& test, const Report& report) {
  if (report.packages.size() != 1) {
    return add_fault(judgement,
                     fmt::format("+ {}, where a case has one", plural(report.packages.size(), "package")));
  }
  if (!report.is_complete()) add_fault(judgement, "+ part of the API could not be read");
  const PackageVerdict& package = report.packages[0];
  compare_values(judgement, "bump", read_choice(test.header["bump"], {"major", "minor", "patch"}),
                 name_of(package.required_bump));
  compare_values(judgement, "abi", read_choice(test.header["abi"], {"broken", "kept"}),
                 package.breaks_abi == true ? "broken" : "kept");
  judge_items(judgement, test, report);

  Observed fired;
  for (const Finding& finding : report.findings) fired.try_emplace(finding.lint, finding.message);
  if (test.header["lints"]) compare_sets(judgement, test, "lints", fired);
  for (const std::string& pattern : read_strings(test.header["silent"])) {
    for (const auto& [lint, message] : fired) {
      if (names_lint(pattern, lint))
        add_fault(judgement, fmt::format("+ {}, which should be silent: {}", lint, message));
    }
  }
  if (judgement.differences.empty()) return;
  for (const Finding& finding : report.findings) {
    judgement.differences.push_back(fmt::format("  {}[{}] {}: {}", name_of(finding.severity), finding.lint,
                                                finding.item, finding.message));
  }
}

}  // namespace

Judgement judge_case(const Case& test, const Report& report) {
  Judgement judgement;
  (test.is_semver() ? judge_release : judge_findings)(judgement, test, report);
  if (judgement.differences.empty()) return judgement;
  for (const Remark& notice : report.notices) judgement.differences.push_back("  notice: " + notice.text());
  return judgement;
}

}  // namespace seamlint::driver
