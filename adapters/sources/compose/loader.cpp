#include "adapters/sources/compose/loader.h"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "adapters/core/repo/cost.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/compose/projects.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

constexpr std::size_t max_nesting = 32;
/// Files that each include the next twice would otherwise never end.
constexpr std::size_t max_includes = 50000;
/// A long definition is merged anew for each service that extends it, and each file that overrides it.
constexpr std::size_t max_merged_bytes = std::size_t{256} << 20;
constexpr std::size_t least_share = std::size_t{64} << 10;
constexpr std::size_t merges_of_own_files = 10;

/// The entries of a file's `services`, by name.
struct ServiceIndex {
  explicit ServiceIndex(const File& file) : bytes(size_in_bytes(yaml_of(file).root())) {
    for (const Node& node : yaml_of(file).root()["services"].entries()) by_name.emplace(node.key, &node);
  }

  /// Of the whole file.
  std::size_t bytes;
  std::unordered_map<std::string_view, const Node*> by_name;
};

bool drops_earlier(const Node& node) { return is_one_of(node.tag, {"!reset", "!override"}); }

bool has_dropping_tag(const Node& node) {
  return drops_earlier(node) || std::ranges::any_of(node.entries(), has_dropping_tag);
}

void drop_by_tags(Node& base, const Node& later) {
  for (const Node& entry : later.entries()) {
    if (drops_earlier(entry)) {
      std::erase_if(base.children, [&](const Node& own) { return own.key == entry.key; });
    } else if (Node* inner = base.find(entry.key)) {
      drop_by_tags(*inner, entry);
    }
  }
}

/// The `!reset` and `!override` of a base act on what that extends, and not on earlier files. `bases` leads
/// from a service down to `definition`, if that is one of its bases.
void merge_what_stays(Service& service, Definition definition, std::span<const Node* const> bases) {
  std::optional<Node> kept;
  for (const Node* later : bases) {
    if (later == definition.node || !has_dropping_tag(*later)) continue;
    if (!kept) kept = *definition.node;
    drop_by_tags(*kept, *later);
  }
  if (kept) definition.node = &*kept;
  merge(service, definition);
}

}  // namespace

const Definition& Loader::project_in(const std::string& directory) {
  Definition& project = projects_[directory];
  if (project.interpolation) return project;
  const auto interpolation = std::make_shared<Interpolation>();
  const File* own = dotenv_in(repo_, directory);
  if (own != nullptr && own != chooser_) interpolation->load(*own);
  if (chooser_ != nullptr) interpolation->load(*chooser_);
  project = {.interpolation = interpolation, .directory = directory, .project_directory = directory};
  return project;
}

template <class T>
bool Loader::is_endless(const std::vector<const T*>& open, const T* target, const Node& reference) {
  const bool is_cycle = has_item(open, target);
  if (!is_cycle && open.size() < max_nesting) return false;
  refuse(reference,
         is_cycle ? "it leads back to itself" : fmt::format("it lies too deep, over {} levels", max_nesting));
  return true;
}

bool Loader::is_exhausted() const {
  return budget_.sharers > 0 && merged_bytes_ > std::max(max_merged_bytes / budget_.sharers, least_share) +
                                                    (merges_of_own_files * own_bytes_);
}

bool Loader::can_merge(std::size_t bytes, const Node& reference) {
  if (budget_.sharers == 0 && budget_.spent.fetch_add(bytes) + bytes > max_merged_bytes)
    throw MergeBudget::Exceeded();
  merged_bytes_ += bytes;
  if (!is_exhausted()) return true;
  refuse(reference, fmt::format("the Compose files of a directory merge more than their share of {} MiB",
                                max_merged_bytes >> 20));
  return false;
}

void Loader::refuse(const Node& reference, std::string_view cause) {
  if (!refused_files_.insert(&file_of(reference.span)).second) return;
  repo_.notice({.span = reference.span, .message = fmt::format("could not be followed: {}", cause)});
}

void Loader::load(const File& file, const std::string& directory, Definitions& definitions) {
  if (budget_.sharers > 0 && !is_exhausted()) own_bytes_ += size_in_bytes(yaml_of(file).root());
  load_in(file, project_in(directory), definitions);
}

void Loader::load_in(const File& file, const Definition& project, Definitions& definitions) {
  const Node& root = yaml_of(file).root();
  files_.insert(&file);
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
  for (const File* file : variable_files_of(entry, outer, *directory)) {
    if (!can_merge(file->text().size() + (file->line_count() * sizeof(Node)), entry)) return;
    interpolation->load(*file);
  }

  for (const Node& path : paths) {
    const File* file = find_file(path, outer);
    if (file == nullptr || is_endless(open_files_, file, path)) continue;
    if (!can_merge(file->get<ServiceIndex>().bytes, path)) return;
    included_.push_back(file);
    load_in(*file, {.interpolation = interpolation, .directory = *directory, .project_directory = *directory},
            definitions);
  }
}

std::vector<const File*> Loader::variable_files_of(const Node& include, const Definition& outer,
                                                   std::string_view directory) const {
  std::vector<const File*> files;
  for (const Node& path : include["env_file"].one_or_many()) files.push_back(find_file(path, outer));
  // The outer project has loaded its own.
  if (!include["env_file"] && directory != outer.project_directory) {
    files.push_back(dotenv_in(repo_, directory));
  }
  std::erase(files, nullptr);
  return files;
}

void Loader::apply(Service& service, const Definition& definition) {
  const Node& node = *definition.node;
  if (node["extends"] && !apply_base(service, definition)) service.is_partial = true;
  if (can_merge(is_exhausted() ? 0 : size_in_bytes(node), node)) {
    merge_what_stays(service, definition, open_services_);
  } else {
    service.is_partial = true;
  }
  service.span = node.key_span;
}

bool Loader::apply_base(Service& service, const Definition& definition) {
  const Node& extends = (*definition.node)["extends"];
  const File* own_file = &file_of(definition.node->key_span);
  const File* file = extends["file"] ? find_file(extends["file"], definition) : own_file;
  if (file == nullptr) return false;
  files_.insert(file);
  if (yaml_of(*file).problem) service.has_unread_part = true;
  const Text name = definition.interpolation->expand(extends.is_map() ? extends["service"] : extends);
  const auto& services = file->get<ServiceIndex>().by_name;
  const auto found = services.find(name.value);
  if (found == services.end() || is_endless(open_services_, found->second, extends)) return false;
  Definition base = definition;
  base.node = found->second;
  base.is_base = true;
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
