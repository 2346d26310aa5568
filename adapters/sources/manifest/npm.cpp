#include "adapters/sources/manifest/npm.h"

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/reading.h"
#include "base/path.h"

namespace seamlint::manifest {
namespace {

std::unique_ptr<NpmPackage> read_npm_package(const Repo& repo, std::string_view directory) {
  const File* file = repo.find(join_path(directory, "package.json"));
  if (file == nullptr || json_of(*file).problem) return nullptr;
  const Node& root = json_of(*file).root();

  auto package = new_manifest<NpmPackage>(Ecosystem::npm, *file, directory);
  package->name = root["name"].text;
  package->version = version_in(root["version"]);
  package->is_published = !root["private"].is_true();
  package->node = range_in(root["engines"]["node"], VersionRange::parse_npm);
  for (const Node& script : root["scripts"].entries()) {
    package->scripts.push_back({script.key, script.text, script.key_span});
  }
  return package;
}

using NpmShelf = Shelf<NpmPackage, read_npm_package>;

}  // namespace

const NpmPackage* npm_package_in(const Repo& repo, std::string_view directory) {
  return repo.get<NpmShelf>().in(directory);
}

const std::vector<const NpmPackage*>& npm_packages(const Repo& repo) {
  return repo.get<NpmShelf>().all({"package.json"});
}

}  // namespace seamlint::manifest
