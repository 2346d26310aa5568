#include "adapters/sources/kubernetes/model.h"

#include <map>
#include <utility>

#include "adapters/links/helm/releases.h"
#include "adapters/sources/kubernetes/charts.h"
#include "adapters/sources/kubernetes/kustomize/render.h"
#include "adapters/sources/kubernetes/manifests.h"
#include "base/parallel.h"
#include "base/path.h"

namespace seamlint::kubernetes {
namespace {

/// What a scope is made from.
struct ScopeInput {
  std::string_view directory;
  const Kustomization* overlay = nullptr;
  std::vector<Resource> resources;
  bool is_open = false;
  const helm::Release* release = nullptr;
};

/// A file that no kustomization reaches.
struct LooseFile {
  std::vector<Resource> resources;
  bool is_skipped = false;
};

LooseFile read_loose_file(const File& file) {
  if (is_chart_template(file) || !may_hold_objects(file)) return {};
  const std::vector<Node>* documents = documents_in(file);
  if (documents == nullptr) {
    if (is_yaml_template(file)) file.repo().left_out("Kubernetes template", file.path());
    return {.is_skipped = true};
  }
  LooseFile loose;
  for (const Node* document : without_lists(*documents)) {
    if (is_object(*document)) loose.resources.push_back(Resource::written_as(*document));
  }
  if (!loose.resources.empty()) file.repo().checked("Kubernetes manifest", file.path());
  return loose;
}

void add_plain_directories(const Repo& repo, std::vector<ScopeInput>& inputs) {
  const auto& kustomizations = repo.get<Kustomizations>();
  const auto files = repo.files();
  std::vector<LooseFile> loose(files.size());
  parallel_for(files.size(), [&](std::size_t index) {
    if (!kustomizations.reaches(*files[index])) loose[index] = read_loose_file(*files[index]);
  });
  std::map<std::string_view, ScopeInput> by_directory;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (loose[index].resources.empty() && !loose[index].is_skipped) continue;
    ScopeInput& input = by_directory[parent_path(files[index]->path())];
    input.is_open = input.is_open || loose[index].is_skipped;
    for (Resource& resource : loose[index].resources) input.resources.push_back(std::move(resource));
  }
  for (auto& [directory, input] : by_directory) {
    if (input.resources.empty() || kustomizations.may_reach(directory)) continue;
    input.directory = directory;
    inputs.push_back(std::move(input));
  }
}

std::unique_ptr<Scope> make_scope(const Repo& repo, ScopeInput input) {
  if (input.overlay != nullptr) {
    const Rendering& rendering = repo.get<Renderings>().of(*input.overlay);
    input.resources = output_of(rendering);
    input.is_open = rendering.is_open();
  }
  if (input.release != nullptr) {
    Partial<Resource> rendered = resources_of(*input.release);
    input.resources = std::move(rendered.items);
    input.is_open = !rendered.complete;
  }
  return std::make_unique<Scope>(repo, input.directory, input.overlay, input.release,
                                 std::move(input.resources), input.is_open);
}

}  // namespace

Model::Model(const Repo& repo) {
  std::vector<ScopeInput> inputs;
  for (const auto& kustomization : repo.get<Kustomizations>().all()) {
    if (kustomization->is_overlay()) inputs.push_back({kustomization->directory(), kustomization.get()});
  }
  add_plain_directories(repo, inputs);
  for (const helm::Release* release : repo.get<helm::Releases>().all()) {
    if (release->kind != helm::Release::Kind::kustomize && !release->is_trial)
      inputs.push_back({.directory = release->chart->directory, .release = release});
  }
  scopes_.resize(inputs.size());
  parallel_for(inputs.size(),
               [&](std::size_t index) { scopes_[index] = make_scope(repo, std::move(inputs[index])); });
  for (const auto& scope : scopes_) {
    for (const Object* object : scope->objects()) add(*object);
  }
}

void Model::add(const Object& object) {
  if (object.resource.rendered() != nullptr && !object.resource.rendered()->is_own) return;
  objects_.push_back(&object);
  by_kind_.add(object.kind, object);
  if (object.name) by_name_.add(*object.name, object);
  if (!object.pod) return;
  for (const Container& container : object.pod->containers) containers_.push_back(&container);
}

}  // namespace seamlint::kubernetes
