#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <string>
#include <vector>

#include "adapters/core/repo/workspace.h"
#include "base/disk.h"
#include "base/process.h"
#include "base/text.h"

namespace seamlint {

using Strings = std::vector<std::string>;

/// A folder to fill with shell commands. `commit NAME` commits all, and `put PATH TEXT` writes a file.
class Scratch {
 public:
  explicit Scratch(const std::string& script = "") { run(script); }

  std::filesystem::path operator/(std::string_view name) const { return folder_.path() / name; }

  std::string run(const std::string& script) const {
    const std::string prelude = R"sh(
      export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=author GIT_AUTHOR_EMAIL=author@example.com
      export GIT_COMMITTER_NAME=committer GIT_COMMITTER_EMAIL=committer@example.com
      put() { mkdir -p "$(dirname "$1")"; printf "$2" > "$1"; }
      commit() { [ -e .git ] || git init -q -b main; git add -A; git commit -q --allow-empty -m "$1"; }
    )sh";
    const ProcessResult result = run_process({{"sh", "-ec", prelude + script}, folder_.path()});
    EXPECT_TRUE(result.succeeded()) << script << result.errors;
    return std::string(trim(result.output));
  }

  const Workspace& open(std::string_view root = "", WorkspaceOptions options = {}) {
    return workspaces_.emplace_back(*this / root, std::move(options));
  }

 private:
  TemporaryFolder folder_;
  std::deque<Workspace> workspaces_;
};

inline Strings paths_of(const Repo& repo) {
  Strings paths;
  for (const File* file : repo.files()) paths.push_back(file->path());
  return paths;
}

inline std::string notices_of(const Workspace& workspace) {
  std::string all;
  for (const Diagnostic& notice : workspace.notices()) {
    all += fmt::format("{}: {} [{}]\n", notice.span.path(), notice.message, notice.help);
  }
  return all;
}

/// The message and the help of the `Error` that `action` throws.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return fmt::format("{} [{}]", error.what(), error.help());
  }
  return "no error";
}

}  // namespace seamlint
