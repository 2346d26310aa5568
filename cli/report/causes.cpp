#include "cli/report/causes.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

/// Fewer changes of a kind than this are each worth reading.
constexpr std::size_t fewest_alike = 6;

/// What holds an item: `shop` for `shop.total` and for `shop::total`. Empty at the top.
std::string_view owner_of(std::string_view item) {
  const std::size_t separator = item.find_last_of(".:");
  return separator == std::string_view::npos ? "" : without_suffix(item.substr(0, separator), ":");
}

/// A finding that fails is never folded into one that passes.
auto outcome_of(const Finding& finding) {
  return std::tuple(finding.package, finding.severity, finding.fails, finding.is_covered, finding.breaks_abi);
}
using Outcome = decltype(outcome_of(Finding{}));

bool has_api_item(const Finding& finding) { return finding.package && !finding.item.empty(); }

/// For each finding, the position of the one that explains it, which may be its own.
std::vector<std::size_t> find_roots(const std::vector<Finding>& findings) {
  std::map<std::pair<Outcome, std::string_view>, std::size_t> removed_at_home;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (findings[i].is_removal && findings[i].home.empty())
      removed_at_home.try_emplace({outcome_of(findings[i]), findings[i].item}, i);
  }
  std::vector<std::size_t> roots(findings.size());
  std::iota(roots.begin(), roots.end(), 0);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!findings[i].is_removal) continue;
    for (std::string_view path = findings[i].home; !path.empty(); path = owner_of(path)) {
      const auto found = removed_at_home.find({outcome_of(findings[i]), path});
      if (found != removed_at_home.end()) roots[i] = found->second;
    }
  }
  return roots;
}

void fold_alike(std::vector<Cause>& causes) {
  std::map<std::tuple<Outcome, std::string_view, std::string_view, std::string_view>, std::vector<Cause*>>
      kinds;
  for (Cause& cause : causes) {
    const Finding& finding = *cause.finding;
    if (!has_api_item(finding)) continue;
    const std::string_view owner = owner_of(finding.item);
    const std::string_view header = owner.empty() ? std::string_view(finding.place.path) : "";
    kinds[{outcome_of(finding), finding.lint, owner, header}].push_back(&cause);
  }
  for (const auto& [kind, members] : kinds) {
    if (members.size() < fewest_alike) continue;
    for (Cause* other : std::span(members).subspan(1)) {
      members[0]->alike.push_back(std::exchange(other->finding, nullptr));
      add_all(members[0]->effects, other->effects);
    }
  }
}

}  // namespace

std::vector<Cause> group_by_cause(const Report& report) {
  const std::vector<std::size_t> roots = find_roots(report.findings);
  std::vector<Cause> causes(roots.size());
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (roots[i] == i) {
      causes[i].finding = &report.findings[i];
    } else {
      causes[roots[i]].effects.push_back(&report.findings[i]);
    }
  }
  const auto is_folded = [](const Cause& cause) { return cause.finding == nullptr; };
  std::erase_if(causes, is_folded);
  fold_alike(causes);
  std::erase_if(causes, is_folded);
  return causes;
}

std::string list_items(const std::vector<const Finding*>& findings, std::size_t most) {
  std::vector<std::string> items;
  for (const Finding* finding : std::span(findings).first(std::min(most, findings.size())))
    items.push_back(fmt::format("`{}`", finding->item));
  const std::size_t rest = findings.size() - items.size();
  return join(items, ", ") + (rest == 0 ? "" : fmt::format(" and {} more", rest));
}

}  // namespace seamlint::driver
