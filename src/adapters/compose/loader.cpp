#include "adapters/compose/loader.h"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "adapters/repo/documents.h"
#include "adapters/repo/templates.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

constexpr std::size_t max_nesting = 32;
/// Files that each include the next twice would otherwise never end.
constexpr std::size_t max_includes = 50000;

/// The entries of a file's `services`, by name.
struct ServiceIndex {
  explicit ServiceIndex(const File& file) {
    for (const Node& node : yaml_of(file).root()["services"].entries()) by_name.emplace(node.key, &node);
  }

  std::unordered_map<std::string_view, const Node*> by_name;
};

}  // namespace

Loader::Loader(const Repo& repo, std::string_view directory) : repo_(repo) {
  const auto interpolation = std::make_shared<Interpolation>();
  if (const File* file = repo.find(join_path(directory, ".env"))) interpolation->load(*file);
  project_.interpolation = interpolation;
  project_.directory = project_.project_directory = directory;
}

template <class T>
bool Loader::is_endless(const std::vector<const T*>& open, const T* target, const Node& reference) {
  const bool is_cycle = std::ranges::count(open, target) > 0;
  if (!is_cycle && open.size() < max_nesting) return false;
  refuse(reference,
         is_cycle ? "it leads back to itself" : fmt::format("it lies too deep, over {} levels", max_nesting));
  return true;
}

void Loader::refuse(const Node& reference, std::string_view cause) {
  if (!refused_files_.insert(&file_of(reference.span)).second) return;
  repo_.notice({.span = reference.span, .message = fmt::format("could not be followed: {}", cause)});
}

void Loader::load(const File& file, Definitions& definitions) { load_in(file, project_, definitions); }

void Loader::load_in(const File& file, const Definition& project, Definitions& definitions) {
  const Node& root = yaml_of(file).root();
  open_files_.push_back(&file);
  for (const Node& entry : root["include"].items()) include(entry, project, definitions);
  open_files_.pop_back();
  for (const Node& node : root["services"].entries()) {
    definitions[node.key].emplace_back(project).node = &node;
  }
}

/// An included file is a project of its own, whose variables yield to those of the outer one.
void Loader::include(const Node& entry, const Definition& outer, Definitions& definitions) {
  const std::span<const Node> paths = (entry.is_map() ? entry["path"] : entry).one_or_many();
  const File* first = paths.empty() ? nullptr : find_file(paths.front(), outer);
  if (first == nullptr) return;
  if (included_.size() >= max_includes) {
    return refuse(entry, fmt::format("over {} files are included in all", max_includes));
  }
  Fact<std::string> directory = std::string(parent_path(first->path()));
  if (const Node& stated = entry["project_directory"]) {
    directory = Path{outer.interpolation->expand(stated), outer.directory}.resolve();
  }
  if (!directory) return;

  const auto interpolation = std::make_shared<Interpolation>(outer.interpolation);
  for (const Node& path : entry["env_file"].one_or_many()) {
    if (const File* file = find_file(path, outer)) interpolation->load(*file);
  }
  const File* beside = entry["env_file"] ? nullptr : repo_.find(join_path(*directory, ".env"));
  // The outer project has loaded its own.
  if (beside != nullptr && *directory != project_.project_directory) interpolation->load(*beside);

  for (const Node& path : paths) {
    const File* file = find_file(path, outer);
    if (file == nullptr || is_endless(open_files_, file, path)) continue;
    included_.push_back(file);
    load_in(*file, {.interpolation = interpolation, .directory = *directory, .project_directory = *directory},
            definitions);
  }
}

void Loader::apply(Service& service, const Definition& definition) {
  if ((*definition.node)["extends"] && !apply_base(service, definition)) service.is_partial = true;
  merge(service, definition);
  service.span = definition.node->key_span;
}

bool Loader::apply_base(Service& service, const Definition& definition) {
  const Node& extends = (*definition.node)["extends"];
  const File* own_file = &file_of(definition.node->key_span);
  const File* file = extends["file"] ? find_file(extends["file"], definition) : own_file;
  if (file == nullptr) return false;
  const Text name = definition.interpolation->expand(extends.is_map() ? extends["service"] : extends);
  const auto& services = file->get<ServiceIndex>().by_name;
  const auto found = services.find(name.value);
  if (found == services.end() || is_endless(open_services_, found->second, extends)) return false;
  Definition base = definition;
  base.node = found->second;
  if (file != own_file) {
    base.directory = parent_path(file->path());
    extended_.push_back(base.node);
  }
  open_services_.push_back(base.node);
  apply(service, base);
  open_services_.pop_back();
  return true;
}

const File* Loader::find_file(const Node& path, const Definition& where) const {
  const Fact<std::string> resolved = Path{where.interpolation->expand(path), where.directory}.resolve();
  const File* file = resolved ? repo_.find(*resolved) : nullptr;
  return file != nullptr && !is_template(*file) ? file : nullptr;
}

}  // namespace seamlint::compose
