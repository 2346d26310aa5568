#include "adapters/sources/compose/model.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/cost.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/compose/files.h"
#include "adapters/sources/compose/loader.h"
#include "adapters/sources/compose/projects.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

using Files = std::vector<const File*>;

bool is_broken(const File* file) { return yaml_of(*file).problem.has_value(); }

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
  DirectoryReader(const Repo& repo, const ProjectFiles& files, DirectoryServices& storage,
                  MergeBudget& budget)
      : files_(files),
        storage_(storage),
        loader_(repo, files.chooser, budget),
        main_(files.defaults.empty() ? nullptr : files.defaults.front()) {}

  void read() {
    if (main_ != nullptr) read_main();
    for (const File* file : files_.others) read_other(*file);
    if (const auto broken = std::ranges::find_if(files_.others, is_broken); broken != files_.others.end()) {
      for (Service* service : services_) service->broken_neighbor = *broken;
    }
    for (const Service* service : services_) storage_.by_name[service->name].push_back(service);
    add_all(storage_.merged, services_);
    const bool has_broken_file = std::ranges::any_of(files_.others, is_broken);
    for (Service* service : services_) {
      service->siblings = storage_.merged;
      service->has_unread_variant = has_broken_file;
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
  /// Where the paths of a file start.
  std::string directory_of(const File& file) const {
    const Fact<std::string> stated = stated_project_directory(file);
    if (stated) return *stated;
    // Another file may be run alone, or with the main one from where that is run.
    const bool is_in_doubt = stated.is_unknown() ||
                             (main_ != nullptr && &file != main_ && directory_of(*main_) != files_.directory);
    return is_in_doubt ? std::string(unknown_text) : files_.directory;
  }

  void read_main() {
    const std::string directory = directory_of(*main_);
    loader_.load(*main_, directory, main_definitions_);
    Definitions definitions = main_definitions_;
    for (const File* file : std::span(files_.defaults).subspan(1))
      loader_.load(*file, directory, definitions);
    const bool has_unread_part = files_.has_hidden_default ||
                                 std::ranges::any_of(files_.defaults, is_broken) ||
                                 std::ranges::any_of(loader_.included(), is_broken);
    for (const auto& [name, list] : definitions) {
      if (list.back().node->tag == "!reset") continue;
      Service& service = make_service(name, {}, list, *main_);
      if (has_unread_part) service.is_partial = service.has_unread_part = true;
      services_.push_back(&service);
    }
  }

  void read_other(const File& file) {
    Definitions definitions;
    loader_.load(file, directory_of(file), definitions);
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
      if (main_ != nullptr && !has_base) service->has_unread_part = true;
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
    const bool is_placed = (&file == main_ && !contains("/" + file.path(), "/.devcontainer/")) ||
                           !stated_project_directory(file).is_absent();
    if (!is_placed) run_from_above(service);
    return service;
  }

  const ProjectFiles& files_;
  DirectoryServices& storage_;
  Loader loader_;
  const File* main_;
  Definitions main_definitions_;
  std::vector<Service*> services_;
};

}  // namespace

Model::Model(const Repo& repo) {
  const std::vector<ProjectFiles> projects = project_files_in(repo);
  std::deque<DirectoryReader> readers;
  MergeBudget budget;
  const auto read_all = [&] {
    readers.clear();
    directories_ = std::vector<DirectoryServices>(projects.size());
    for (const ProjectFiles& project : projects)
      readers.emplace_back(repo, project, directories_[readers.size()], budget);
    parallel_for(readers.size(), [&](std::size_t index) { readers[index].read(); });
  };
  try {
    read_all();
  } catch (const MergeBudget::Exceeded&) {
    budget.sharers = projects.size();
    read_all();
  }
  find_environment_files(repo);

  // What another file includes or extends is judged there, where its paths and variables are complete.
  std::unordered_set<const File*> included;
  std::unordered_set<const char*> extended;
  for (const DirectoryReader& reader : readers) {
    add_all(files, reader.loader().files());
    included.insert(reader.loader().included().begin(), reader.loader().included().end());
    for (const Node* node : reader.loader().extended()) extended.insert(node->key_span.text().data());
  }
  sort_unique(files);
  std::ranges::sort(files, {}, &File::path);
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
