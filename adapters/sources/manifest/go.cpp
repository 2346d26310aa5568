#include "adapters/sources/manifest/go.h"

#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/reading.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

std::unique_ptr<GoModule> read_go_module(const Repo& repo, std::string_view directory) {
  const File* file = repo.find(join_path(directory, "go.mod"));
  if (file == nullptr) return nullptr;

  auto module = new_manifest<GoModule>(Ecosystem::go, *file, directory);
  for (const auto& [verb, words, comment] : go_directives(*file)) {
    const Span span = file->span_of(words[0]);
    if (verb == "module") module->name = words[0];
    if (verb == "go") module->go = stated_version(words[0], span);
    if (verb == "toolchain") module->toolchain = stated_version(without_prefix(words[0], "go"), span);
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
