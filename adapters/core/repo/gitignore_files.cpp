#include "adapters/core/repo/gitignore_files.h"

#include "adapters/core/repo/workspace.h"
#include "adapters/core/tree/git_repository.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

void notice_outer_rules(const Repo& repo, const ReadError& error) {
  repo.notice({.message = fmt::format("a `.gitignore` above the root could not be read: {}", error.what())});
}

}  // namespace

GitignoreFiles::GitignoreFiles(const Repo& repo) : repo_(repo) {
  const std::optional<ContentId> commit = repo.workspace().commit_of(repo);
  const GitRepository* git = commit ? repo.workspace().git() : nullptr;
  if (git == nullptr || git->prefix().empty()) return;
  try {
    top_ = git->objects().commit(*commit).tree;
    if (git->objects().find(top_, git->prefix())) prefix_ = git->prefix();
  } catch (const ReadError& error) {
    notice_outer_rules(repo, error);
  }
}

bool GitignoreFiles::ignore(std::string_view path) const {
  const auto matches = [&](std::string_view inner, bool is_directory) {
    const std::string full = join_path(prefix_, inner);
    return !inner.empty() && rules_in(parent_path(full)).ignores(full, is_directory);
  };
  for (std::string_view above = parent_path(path); !above.empty(); above = parent_path(above)) {
    if (matches(above, true)) return true;
  }
  return (repo_.tree().find(path) == nullptr && matches(path, true)) ||
         (!repo_.tree().has_directory(path) && matches(path, false));
}

const IgnoreRules& GitignoreFiles::rules_in(std::string_view directory) const {
  return rules_.get(std::string(directory), [&] {
    const IgnoreRules* outer = directory.empty() ? nullptr : &rules_in(parent_path(directory));
    return IgnoreRules(std::string(directory), text_in(directory), outer);
  });
}

std::string GitignoreFiles::text_in(std::string_view directory) const {
  const std::string path = join_path(directory, ".gitignore");
  if (is_within(directory, prefix_)) {
    const File* file = repo_.find(relative_path(path, prefix_));
    return std::string(file != nullptr ? file->text() : "");
  }
  try {
    const GitObjects& objects = repo_.workspace().require_git().objects();
    const std::optional<GitItem> item = objects.find(top_, path);
    return item && item->kind ? objects.blob(item->id) : "";
  } catch (const ReadError& error) {
    notice_outer_rules(repo_, error);
    return {};
  }
}

}  // namespace seamlint
