#include "cli/driver/suppress/suppress.h"

#include <algorithm>

#include "base/disk.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/files.h"
#include "cli/driver/suppress/comments.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

std::vector<const Finding*> addresses_of(std::span<const Finding> findings) {
  std::vector<const Finding*> addresses;
  for (const Finding& finding : findings) addresses.push_back(&finding);
  return addresses;
}

}  // namespace

Suppressions::Suppressions(const Project& project, const Repo& current, Report& report,
                           AcceptedFile::Purview purview)
    : project_(project),
      current_(current),
      report_(report),
      purview_(std::move(purview)),
      accepted_(read_accepted()) {}

std::vector<Finding> Suppressions::apply_comments(bool audits) {
  const Stopwatch stopwatch("reading ignore comments");
  IgnoreComments comments(current_);
  std::vector<Finding> hidden = comments.apply(report_.findings);
  restore_enforced(hidden, "an ignore comment");
  if (audits) {
    add_all(report_.notices,
            comments.audit(project_.linted_files(current_), project_.library(), report_.lints_run));
  }
  return hidden;
}

void Suppressions::accept(const std::function<bool(const Finding&)>& is_wanted) {
  if (is_bare_repository(project_.root()))
    throw Error("a bare repository has no place for accepted findings", "run `--accept` in a clone");
  std::vector<const Finding*> wanted = addresses_of(report_.findings);
  std::erase_if(wanted, [&](const Finding* finding) {
    return !is_wanted(*finding) || project_.settings().enforces(finding->lint);
  });
  const std::string path(accepted_file_path);
  require_inside(project_.root(), path);
  write_file(project_.root() / path,
             accepted_.rewritten([this](auto& entry) { return judges(entry); }, report_, wanted));
  accepted_ = read_accepted();

  // Two branches that each add an entry at one place then merge with no conflict.
  const std::string attributes = join_path(parent_path(path), ".gitattributes");
  if (!exists(symlink_status(project_.root() / attributes)) && !project_.steering_files().read(attributes))
    write_file(project_.root() / attributes, fmt::format("{} merge=union\n", file_name(path)));
  const std::size_t kept = accepted_.size() - wanted.size();
  print_error(fmt::format("accepted {} in {}{}\n", plural(wanted.size(), "finding"), path,
                          kept == 0 ? "" : fmt::format(", and kept {} that this run cannot judge", kept)));
}

void Suppressions::spend_entries(std::span<const Finding> findings) {
  accepted_.take(report_, addresses_of(findings));
}

std::vector<Finding> Suppressions::apply_accepted(bool audits) {
  const auto lines = accepted_.take(report_, addresses_of(report_.findings));
  std::size_t position = 0;
  std::vector<Finding> hidden =
      take_findings(report_.findings, [&](const Finding&) { return lines[position++] != nullptr; });
  restore_enforced(hidden, "an accepted entry");
  if (!audits) return hidden;
  for (const AcceptedFile::Line* line : accepted_.unused()) {
    const auto& [where, lint, subject] = line->entry;
    const Place place{std::string(accepted_file_path), "", line->number, 1, line->number, 1};
    if (judges(line->entry)) {
      report_.notices.push_back({place,
                                 fmt::format("the accepted `{}` in {} is no longer needed", lint, where),
                                 "remove this line"});
    } else if (project_.library().find(lint) == nullptr) {
      report_.notices.push_back({place, fmt::format("the accepted `{}` is not a lint of this run", lint),
                                 "remove this line if it is gone"});
    }
  }
  return hidden;
}

AcceptedFile Suppressions::read_accepted() const {
  return AcceptedFile(project_.steering_files().read(std::string(accepted_file_path)).get());
}

void Suppressions::restore_enforced(std::vector<Finding>& hidden, std::string_view by_what) {
  const auto is_enforced = [&](const Finding& finding) { return project_.settings().enforces(finding.lint); };
  for (Finding& finding : take_findings(hidden, is_enforced)) {
    if (!finding.is_unproven) {
      report_.notices.push_back(
          {finding.place,
           fmt::format("the policy enforces `{}`, so {} does not hide it", finding.lint, by_what)});
    }
    report_.findings.push_back(std::move(finding));
  }
}

bool Suppressions::judges(const AcceptedEntry& entry) const {
  return std::ranges::binary_search(report_.lints_run, entry.lint) && purview_(entry);
}

}  // namespace seamlint::driver
