#include "cli/driver/files.h"

#include <algorithm>

#include "base/disk.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {

namespace fs = std::filesystem;

void require_inside(const fs::path& folder, const std::string& path) {
  const fs::path rest = fs::weakly_canonical(folder / path).lexically_relative(fs::weakly_canonical(folder));
  if (rest.empty() || *rest.begin() == "..") {
    throw Error(fmt::format("`{}` is a symlink that leads out of `{}`", path, folder.string()),
                "put the file itself there");
  }
}

void refuse_symlinks(const fs::path& folder, const fs::path& path) {
  fs::path step;
  for (const fs::path& name : fs::absolute(path)) {
    // A link that is not in the folder is the user's own, and may lead into it.
    step = fs::weakly_canonical(step);
    const bool is_in_folder = is_within(step.native(), folder.native());
    if (step /= name; is_in_folder && fs::is_symlink(step)) {
      throw Error(
          fmt::format("`{}` is a symlink in the repository", step.lexically_relative(folder).string()),
          "name the place that it leads to, if you mean that");
    }
  }
}

std::unique_ptr<const Source> read_inside(const fs::path& folder, const std::string& path) {
  if (!fs::is_regular_file(folder / path)) return nullptr;
  require_inside(folder, path);
  return std::make_unique<TextSource>(path, read_file(folder / path));
}

std::vector<fs::path> find_files(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == extension && entry.is_regular_file()) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace seamlint::driver
