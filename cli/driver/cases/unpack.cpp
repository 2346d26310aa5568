#include "cli/driver/cases/unpack.h"

#include "base/disk.h"
#include "base/process.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

/// In the language of `git fast-import`.
std::string commit_command(const CaseFiles& files, std::string_view tag, std::size_t number) {
  const std::string_view message = tag.empty() ? "head" : tag;
  std::string text = fmt::format(
      "commit refs/heads/main\nmark :{}\ncommitter case <case@example.com> {} +0000\ndata "
      "{}\n{}\ndeleteall\n",
      number, 1'700'000'000 + number, message.size(), message);
  for (const auto& [path, bytes] : files) {
    const std::string quoted = replace_all(replace_all(path, "\\", "\\\\"), "\"", "\\\"");
    text += fmt::format("M 644 inline \"{}\"\ndata {}\n{}\n", quoted, bytes.size(), bytes);
  }
  return tag.empty() ? text : text + fmt::format("reset refs/tags/{}\nfrom :{}\n", tag, number);
}

void run_git(const std::filesystem::path& folder, std::vector<std::string> arguments,
             std::string_view input = {}) {
  arguments.insert(arguments.begin(), "git");
  const ProcessResult result =
      run_process({.arguments = arguments,
                   .directory = folder,
                   .environment = {{"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_CONFIG_NOSYSTEM", "1"}}},
                  input);
  if (!result.succeeded())
    throw Error(fmt::format("`git {}` {}: {}", arguments[1], result.outcome(), before(result.errors, "\n")));
}

}  // namespace

void unpack(const Case& test, const std::filesystem::path& folder) {
  for (const auto& [path, bytes] : test.files) write_file(folder / path, bytes);
  if (test.is_semver()) return;

  std::string commits;
  std::size_t number = 0;
  for (const auto& [tag, tree] : test.tagged) commits += commit_command(tree, tag, ++number);
  run_git(folder, {"init", "--quiet", "--template=", "--initial-branch=main"});
  run_git(folder, {"fast-import", "--quiet"}, commits + commit_command(test.files, "", number + 1));
  run_git(folder, {"read-tree", "HEAD"});
}

}  // namespace seamlint::driver
