#include "adapters/sources/compose/model.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/repo/cost.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/compose/loader.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

using Files = std::vector<const File*>;

bool has_main_name(const File& file) {
  return is_one_of(without_prefix(file_name(file.path()), "docker-"), {"compose.yaml", "compose.yml"});
}

/// Removes and returns the first of these files that is there, or null.
const File* take_first_of(Files& files, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found =
        std::ranges::find(files, name, [](const File* file) { return file_name(file->path()); });
    if (found == files.end()) continue;
    const File* file = *found;
    files.erase(found);
    return file;
  }
  return nullptr;
}

/// Moves the service's paths to the directory above its file from which alone its Dockerfile is found.
void run_from_above(Service& service) {
  const std::string_view directory = parent_path(service.project_file->path());
  if (!service.build || service.build->context.base != directory) return;
  service.build->run_from_above(service.project_file->repo());
  for (EnvironmentFile& source : service.environment_files) {
    if (source.path.base == directory) source.path.base = service.build->context.base;
  }
}

/// The services of one directory's files.
class DirectoryReader {
 public:
  DirectoryReader(Files files, DirectoryServices& storage, MergeBudget& budget)
      : others_(std::move(files)),
        storage_(storage),
        loader_(others_.front()->repo(), parent_path(others_.front()->path()), budget) {}

  void read() {
    main_ =
        take_first_of(others_, {"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"});
    if (main_ != nullptr) {
      read_main(take_first_of(others_, {"compose.override.yml", "compose.override.yaml",
                                        "docker-compose.override.yml", "docker-compose.override.yaml"}));
    }
    for (const File* file : others_) read_other(*file);
    for (const Service* service : services_) storage_.by_name[service->name].push_back(service);
    for (Service* service : services_) {
      service->variants = storage_.by_name[service->name];
      // With no main file, one that leaves its context to a sibling is meant to be laid over that.
      const auto states_context = [](const Service* other) {
        return other->build && other->build->has_context;
      };
      if (main_ == nullptr && service->build && !states_context(service)) {
        service->is_partial = service->is_partial || std::ranges::any_of(service->variants, states_context);
      }
    }
  }

  const std::vector<Service*>& services() const { return services_; }
  const Loader& loader() const { return loader_; }

 private:
  void read_main(const File* override_file) {
    loader_.load(*main_, main_definitions_);
    Definitions definitions = main_definitions_;
    if (override_file != nullptr) loader_.load(*override_file, definitions);
    const bool is_broken = override_file != nullptr && yaml_of(*override_file).problem;
    for (const auto& [name, list] : definitions) {
      if (list.back().node->tag == "!reset") continue;
      services_.push_back(&make_service(name, {}, list, *main_));
      services_.back()->is_partial = services_.back()->is_partial || is_broken;
    }
  }

  void read_other(const File& file) {
    Definitions definitions;
    loader_.load(file, definitions);
    std::erase_if(definitions, [](const auto& entry) { return entry.second.back().node->tag == "!reset"; });
    std::vector<Service*> alone;
    for (const auto& [name, list] : definitions) alone.push_back(&make_service(name, {}, list, file));
    const bool can_stand_alone =
        std::ranges::all_of(alone, [](const Service* service) { return service->image || service->build; });
    const bool has_base = main_ != nullptr && !yaml_of(*main_).problem;

    for (Service* service : alone) {
      const auto below = main_definitions_.find(service->name);
      if (below != main_definitions_.end()) {
        const Service* standalone = can_stand_alone ? service : nullptr;
        service = &make_service(service->name, below->second, definitions[service->name], file);
        service->standalone = standalone;
      }
      if (!has_base && (!can_stand_alone || main_ != nullptr)) service->is_partial = true;
      services_.push_back(service);
    }
  }

  Service& make_service(const std::string& name, const std::vector<Definition>& below,
                        const std::vector<Definition>& own, const File& file) {
    Service& service = storage_.all.emplace_back();
    for (const auto* list : {&below, &own}) {
      for (const Definition& definition : *list) {
        if (definition.node->tag == "!override") service = {};
        loader_.apply(service, definition);
      }
    }
    service.name = name;
    service.project_file = &file;
    if (!has_main_name(file) || contains("/" + file.path(), "/.devcontainer/")) run_from_above(service);
    return service;
  }

  Files others_;
  DirectoryServices& storage_;
  Loader loader_;
  const File* main_ = nullptr;
  Definitions main_definitions_;
  std::vector<Service*> services_;
};

}  // namespace

Model::Model(const Repo& repo) {
  std::map<std::string_view, Files> by_directory;
  for (const File* file : yaml_files_starting(repo, {"compose", "docker-compose"})) {
    by_directory[parent_path(file->path())].push_back(file);
  }
  std::deque<DirectoryReader> readers;
  MergeBudget budget;
  const auto read_all = [&] {
    readers.clear();
    directories_ = std::vector<DirectoryServices>(by_directory.size());
    for (const auto& [directory, files] : by_directory)
      readers.emplace_back(files, directories_[readers.size()], budget);
    parallel_for(readers.size(), [&](std::size_t index) { readers[index].read(); });
  };
  try {
    read_all();
  } catch (const MergeBudget::Exceeded&) {
    budget.sharers = by_directory.size();
    read_all();
  }
  find_environment_files(repo);

  // What another file includes or extends is judged there, where its paths and variables are complete.
  std::unordered_set<const File*> included;
  std::unordered_set<const char*> extended;
  for (const DirectoryReader& reader : readers) {
    included.insert(reader.loader().included().begin(), reader.loader().included().end());
    for (const Node* node : reader.loader().extended()) extended.insert(node->key_span.text().data());
  }
  for (const DirectoryReader& reader : readers) {
    for (const Service* service : reader.services()) {
      const File& file = *service->project_file;
      repo.checked("Compose file", file_of(service->span).path());
      const bool is_only_a_base = !has_main_name(file) && extended.contains(service->span.text().data());
      if (!included.contains(&file) && !is_only_a_base) services.push_back(service);
    }
  }
}

void Model::find_environment_files(const Repo& repo) {
  std::unordered_map<const File*, std::vector<EnvironmentFile*>> uses;
  for (DirectoryServices& directory : directories_) {
    for (Service& service : directory.all) {
      for (EnvironmentFile& use : service.environment_files) {
        const Fact<std::string> path = use.path.resolve();
        if (const File* file = path ? repo.find(*path) : nullptr) uses[file].push_back(&use);
      }
    }
  }
  for (const auto& [file, users] : uses) {
    if (!file->is_readable() || is_too_long_to_share(file->line_count(), users.size())) continue;
    for (EnvironmentFile* use : users) use->file = file;
  }
}

std::vector<const File*> yaml_files_starting(const Repo& repo,
                                             std::initializer_list<std::string_view> stems) {
  Files found;
  for (const std::string_view suffix : {".yaml", ".yml"}) {
    for (const File* file : repo.files_with_extension(suffix)) {
      const auto starts_name = [&](std::string_view stem) {
        return file_name(file->path()).starts_with(stem);
      };
      if (std::ranges::any_of(stems, starts_name) && file->is_linted() && !is_template(*file)) {
        found.push_back(file);
      }
    }
  }
  std::ranges::sort(found, {}, &File::path);
  return found;
}

}  // namespace seamlint::compose
