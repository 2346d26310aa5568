#include "cli/driver/since.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

#include "adapters/core/tree/git_repository.h"
#include "base/text.h"
#include "cli/driver/identity.h"
#include "cli/driver/result_cache.h"
#include "cli/driver/run_lints.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

/// The lints that have findings now, and those that may supersede them: no others can matter.
std::vector<ActiveLint> lints_to_repeat(std::span<const ActiveLint> lints,
                                        const std::vector<Finding>& findings) {
  std::set<std::string_view> found;
  for (const Finding& finding : findings) found.insert(finding.lint);
  std::vector<ActiveLint> needed;
  for (const ActiveLint& lint : lints) {
    const auto matters = [&](std::string_view id) {
      return id == lint.file->id || lint.file->supersedes(id);
    };
    if (std::ranges::any_of(found, matters)) needed.push_back(lint);
  }
  return needed;
}

/// An empty key matches nothing.
using FindingKey = std::function<std::string(const Finding&)>;

/// Removes from both lists each pair of findings with equal keys, and adds the newer of each to `dropped`.
void cancel_pairs(std::vector<Finding>& old, const FindingKey& old_key, std::vector<Finding>& now,
                  const FindingKey& new_key, std::vector<Finding>& dropped) {
  std::unordered_map<std::string, std::size_t> unpaired;
  std::unordered_map<std::string, std::size_t> paired;
  for (const Finding& finding : old) ++unpaired[old_key(finding)];
  unpaired.erase("");
  const auto take = [](std::size_t& count) {
    if (count == 0) return false;
    --count;
    return true;
  };
  std::erase_if(now, [&](const Finding& finding) {
    const std::string key = new_key(finding);
    if (!take(unpaired[key])) return false;
    ++paired[key];
    dropped.push_back(finding);
    return true;
  });
  std::erase_if(old, [&](const Finding& finding) { return take(paired[old_key(finding)]); });
}

std::string_view first_line_of(const Finding& finding) {
  return finding.place.excerpt.lines.empty() ? "" : trim(finding.place.excerpt.lines[0]);
}

std::string key_in_file(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}", finding.lint, finding.place.path, finding.item, identity_of(finding));
}

std::string key_with_line(const Finding& finding) {
  return fmt::format("{}\n{}\n{}", key_in_file(finding), finding.message, first_line_of(finding));
}

/// For findings in files that `other` lacks, which a rename has made or removed.
FindingKey key_if_absent_from(const Repo& other) {
  return [&other](const Finding& finding) {
    if (other.find(finding.place.path) != nullptr) return std::string();
    const std::string message =
        replace_all(identity_of(finding), finding.place.path.empty() ? "\n" : finding.place.path, "");
    return fmt::format("{}\n{}\n{}", finding.lint, message, first_line_of(finding));
  };
}

}  // namespace

const Repo& open_starting_point(const Project& project, const std::string& name, const Repo& current) {
  const Workspace& workspace = project.workspace();
  const Repo& named = project.open_baseline(name);
  const std::optional<ContentId> theirs = workspace.commit_of(named);
  const std::optional<ContentId> ours = workspace.commit_of(current);
  if (!theirs || !ours || theirs == ours) return named;

  const std::optional<ContentId> base = workspace.git()->merge_base(*theirs, *ours);
  if (!base) {
    workspace.notice(
        {.message = fmt::format("no commit in this clone is common to `{0}` and this branch, so the "
                                "comparison is with `{0}` itself",
                                name),
         .help = workspace.git()->is_shallow() ? std::string(shallow_clone_help) : ""});
  }
  return !base || base == theirs ? named : workspace.at_commit(*base, to_hex(*base).substr(0, 12));
}

std::vector<Finding> baseline_findings(const Project& project, std::span<const ActiveLint> lints,
                                       const std::vector<Finding>& findings, const Repo& baseline) {
  if (findings.empty()) return {};
  const Stopwatch stopwatch("checking the baseline");
  const std::vector<ActiveLint> needed = lints_to_repeat(lints, findings);
  CachedResult cached(project, "check", needed);
  cached.depends_on(baseline);
  if (auto old = cached.load<std::vector<Finding>>()) return std::move(*old);

  std::vector<Finding> old = run_lints(needed, {.repos = {&baseline}}, baseline);
  cached.store(old);
  return old;
}

std::vector<Finding> drop_preexisting(std::vector<Finding>& findings, std::vector<Finding> old,
                                      const Diff& diff) {
  std::vector<Finding> dropped;
  // The source line goes first, so that of two like findings in a file it is the added one that stays.
  cancel_pairs(old, key_with_line, findings, key_with_line, dropped);
  cancel_pairs(old, key_in_file, findings, key_in_file, dropped);
  cancel_pairs(old, key_if_absent_from(*diff.current), findings, key_if_absent_from(*diff.baseline), dropped);
  return dropped;
}

}  // namespace seamlint::driver
