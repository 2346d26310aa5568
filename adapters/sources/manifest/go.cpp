#include "adapters/sources/manifest/go.h"

#include "adapters/sources/manifest/reading.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

std::unique_ptr<GoModule> read_go_module(const Repo& repo, std::string_view directory) {
  const File* file = repo.find(join_path(directory, "go.mod"));
  if (file == nullptr) return nullptr;

  auto module = new_manifest<GoModule>(Ecosystem::go, *file, directory);
  bool is_in_block = false;
  for (const std::string_view line : split_lines(file->text())) {
    const auto words = split_words(before(line, "//"));
    if (words.empty()) continue;
    if (words.back().ends_with('(') || words.front() == ")") is_in_block = words.front() != ")";
    if (is_in_block || words.size() != 2) continue;

    const Span span = file->span_of(words[1]);
    if (words[0] == "module") module->name = replace_all(words[1], "\"", "");
    if (words[0] == "go") module->go = stated_version(words[1], span);
    if (words[0] == "toolchain") module->toolchain = stated_version(without_prefix(words[1], "go"), span);
  }
  return module;
}

using GoShelf = Shelf<GoModule, read_go_module>;

}  // namespace

const GoModule* go_module_in(const Repo& repo, std::string_view directory) {
  return repo.get<GoShelf>().in(directory);
}

const std::vector<const GoModule*>& go_modules(const Repo& repo) {
  return repo.get<GoShelf>().all({"go.mod"});
}

}  // namespace seamlint::manifest
