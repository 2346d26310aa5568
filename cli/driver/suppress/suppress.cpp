#include "cli/driver/suppress/suppress.h"

#include <algorithm>

#include "base/disk.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/files.h"
#include "cli/driver/suppress/comments.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {

Suppressions::Suppressions(const Project& project, const Repo& current, Report& report,
                           std::function<bool(std::string_view)> sees)
    : project_(project),
      current_(current),
      report_(report),
      sees_(std::move(sees)),
      accepted_(read_accepted()) {}

void Suppressions::apply_comments(bool audits) {
  const Stopwatch stopwatch("reading ignore comments");
  IgnoreComments comments(current_);
  report_.ignored = comments.apply(report_.findings);
  if (!audits) return;
  for (Remark& notice :
       comments.audit(project_.linted_files(current_), project_.library(), report_.lints_run)) {
    report_.notices.push_back(std::move(notice));
  }
}

void Suppressions::accept(const std::function<bool(const Finding&)>& is_wanted) {
  std::vector<const Finding*> wanted;
  for (const Finding& finding : report_.findings) {
    if (is_wanted(finding)) wanted.push_back(&finding);
  }
  const std::string path(accepted_file_path);
  require_inside(project_.root(), path);
  write_file(project_.root() / path, accepted_.rewritten(purview(), report_, wanted));
  accepted_ = read_accepted();

  // Two branches that each add an entry at one place then merge with no conflict.
  const std::filesystem::path attributes = project_.root() / parent_path(path) / ".gitattributes";
  if (!exists(symlink_status(attributes)))
    write_file(attributes, fmt::format("{} merge=union\n", file_name(path)));
  print_error(fmt::format("accepted {} in {}\n", plural(wanted.size(), "finding"), path));
}

void Suppressions::apply_accepted(bool audits) {
  report_.accepted = std::erase_if(report_.findings,
                                   [&](const Finding& finding) { return accepted_.take(report_, finding); });
  if (!audits) return;
  for (Remark& notice : accepted_.unused(purview())) report_.notices.push_back(std::move(notice));
}

AcceptedFile Suppressions::read_accepted() const {
  return AcceptedFile(read_inside(project_.root(), std::string(accepted_file_path)).get());
}

AcceptedFile::Purview Suppressions::purview() const {
  return [this](const AcceptedEntry& entry) {
    const bool has_run = std::binary_search(report_.lints_run.begin(), report_.lints_run.end(), entry.lint);
    return (has_run || project_.library().find(entry.lint) == nullptr) && sees_(entry.where);
  };
}

}  // namespace seamlint::driver
