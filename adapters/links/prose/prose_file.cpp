#include "adapters/links/prose/prose_file.h"

#include <map>

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

struct Sites {
  explicit Sites(const Repo& repo) {
    for (const auto& row : embedded_table("adapters/links/prose/site-generators.tsv")) {
      for (const std::string_view marker : split_words(row.at(0))) {
        for (const File* file : repo.files_named(file_name(marker))) add(*file, marker, row.at(1));
      }
    }
  }

  void add(const File& file, std::string_view marker, std::string_view folders) {
    if (!file.path().ends_with(marker)) return;
    const std::string_view home = without_suffix(without_suffix(file.path(), marker), "/");
    for (const std::string_view folder : split_words(folders)) {
      if (const auto path = resolve_path(home, folder)) by_folder.emplace(*path, &file);
    }
  }

  std::map<std::string, const File*, std::less<>> by_folder;
};

}  // namespace

const File* ProseFile::site() const {
  const auto& sites = file->repo().get<Sites>().by_folder;
  for (std::string_view folder = file->path(); !folder.empty();) {
    folder = parent_path(folder);
    if (const auto found = sites.find(folder); found != sites.end()) return found->second;
  }
  return nullptr;
}

std::vector<const ProseFile*> prose_files(const Repo& repo) {
  std::vector<const ProseFile*> all;
  for (const File* file : repo.files()) {
    if (is_prose(file->path()) && file->entry().kind != TreeEntry::Kind::symlink && file->is_linted())
      all.push_back(&file->get<ProseFile>());
  }
  return all;
}

}  // namespace seamlint::prose
