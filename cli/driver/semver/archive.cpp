#include "cli/driver/semver/archive.h"

#include <algorithm>

#include "adapters/core/repo/workspace.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {

bool is_archive_name(std::string_view name) {
  return is_one_of(extension(name), {".whl", ".crate", ".zip", ".tar", ".tgz", ".gz", ".xz", ".bz2", ".zst"});
}

std::string_view distribution_language(const Repo& repo) {
  if (repo.workspace().commit_of(repo)) return "";
  if (repo.origin().ends_with(".crate")) return "rust";
  const auto is_wheel_metadata = [](const File* file) {
    return before(file->path(), "/").ends_with(".dist-info");
  };
  const bool is_python = repo.origin().ends_with(".whl") || repo.find("PKG-INFO") != nullptr ||
                         std::ranges::any_of(repo.files_named("METADATA"), is_wheel_metadata);
  return is_python ? "python" : "";
}

void keep_outermost(std::vector<Package>& packages) {
  if (packages.empty()) return;
  // Rust comes last, as reading it runs code.
  const auto rank = [](const Package& package) {
    return std::tuple(!package.is_published, !package.directory.empty(), package.language == "rust");
  };
  const Package first = *std::ranges::min_element(packages, {}, rank);
  std::erase_if(packages, [&](const Package& package) {
    return package.language != first.language || package.directory.empty() != first.directory.empty();
  });
}

}  // namespace seamlint::driver
