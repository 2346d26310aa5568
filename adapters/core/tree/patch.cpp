#include "adapters/core/tree/patch.h"

#include <fmt/format.h>

#include "adapters/core/tree/libgit2.h"
#include "base/error.h"

namespace seamlint {

std::string patch_between(const std::string& path, std::string_view before, std::string_view after,
                          bool is_executable) {
  libgit2::start();
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  // UTF-16 counts as binary, and git applies such a patch only if it has whole ids.
  options.flags = GIT_DIFF_SHOW_BINARY;
  libgit2::Handle<git_patch, git_patch_free> patch;
  git_buf buffer{};
  if (git_patch_from_buffers(patch.out(), before.data(), before.size(), path.c_str(), after.data(),
                             after.size(), path.c_str(), &options) < 0 ||
      git_patch_to_buf(&buffer, patch) < 0) {
    throw Error(fmt::format("cannot write the patch of `{}`: {}", path, libgit2::last_error()));
  }
  std::string text(buffer.ptr, buffer.size);
  git_buf_dispose(&buffer);
  // The library takes every buffer for a plain file, and git would warn of the other mode.
  const std::size_t mode = text.find(" 100644\n");
  if (is_executable && mode != std::string::npos) text.replace(mode, 7, " 100755");
  return text;
}

}  // namespace seamlint
