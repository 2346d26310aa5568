#include "adapters/links/deploy/builds.h"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>
#include <utility>

#include "adapters/core/repo/documents.h"
#include "adapters/links/deploy/build_sources.h"
#include "adapters/links/deploy/script_words.h"
#include "adapters/links/deploy/tied_builds.h"
#include "adapters/sources/ci/model.h"
#include "adapters/sources/compose/model.h"
#include "adapters/sources/docker/context.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Build;

/// How many Dockerfiles a chain may run through.
constexpr int max_base_depth = 8;
/// Each build that gets an argument's line is compared with all the others.
constexpr std::size_t max_sharing_builds = 1000;

/// `stray_arguments` are those of the builds whose Dockerfile is unknown, and so may be this one.
Build default_build(const docker::Dockerfile& dockerfile,
                    const std::unordered_set<std::string>& stray_arguments) {
  const File& file = *dockerfile.file;
  Build build;
  build.repo = &file.repo();
  build.source = "default";
  build.description = fmt::format("the default build of `{}`", file.path());
  build.span = file.whole();
  build.is_context_guessed = true;
  build.file = {.span = file.whole(), .text = file.path(), .path = file.path(), .exists = Truth::yes};
  for (const docker::Declaration& argument : dockerfile.arguments) {
    if (stray_arguments.contains(argument.name) || may_be_passed_to_build(file.repo(), argument.name)) {
      build.unknown_arguments.push_back(argument.name);
    }
  }
  return build;
}

void set_guessed_context(Build& build) {
  const std::string directory = docker::guess_context(build);
  build.context = {.span = build.span,
                   .text = directory.empty() ? "." : directory,
                   .path = directory,
                   .exists = Truth::yes};
}

/// The files of Compose, Skaffold and CI that speak of a build, and do not parse.
std::vector<const File*> unread_builders(const Repo& repo) {
  std::vector<const File*> files = compose::yaml_files_starting(repo, {"skaffold"});
  add_all(files, repo.get<compose::Model>().files);
  add_all(files, repo.get<ci::Model>().files);
  std::erase_if(files, [](const File* file) { return !yaml_of(*file).problem || !file->holds("build"); });
  return files;
}

/// Whether it names the Dockerfile or its directory, or may reach it with a context such as `.` or `..`.
bool may_build(const File& builder, const File& dockerfile) {
  const std::string_view directory = parent_path(dockerfile.path());
  const std::string_view name = file_name(dockerfile.path());
  if (name != "Dockerfile" && builder.holds(name)) return true;
  return is_within(builder.path(), directory) || builder.holds(file_name(directory));
}

/// A service that can do without the main file builds only if it says so itself.
bool has_own_build(const compose::Service& service) {
  return service.build && (service.standalone == nullptr || service.standalone->build);
}

}  // namespace

Builds::Builds(const Repo& repo) {
  add_stated(repo);
  const std::size_t first_default = builds_.size();
  add_those_of_settings(repo);
  add_defaults(repo);
  parallel_for(builds_.size(), [&](std::size_t index) { builds_[index].resolve(); });
  for (const Build& build : builds_) {
    images_.add(build);
    for (const ImageSetting& setting : repo.workspace().image_settings()) {
      if (is_build_of(build, setting)) images_.tie(setting.name, build);
    }
    for (const docker::BuildSetting& argument : build.arguments) {
      by_argument_[argument.span.text().data()].push_back(&build);
    }
  }
  link_bases();
  cut_cycles();
  parallel_for(builds_.size() - first_default, [&](std::size_t index) {
    Build& build = builds_[first_default + index];
    if (build.is_context_guessed && build.dockerfile != nullptr) set_guessed_context(build);
  });
}

void Builds::add_stated(const Repo& repo) {
  add_ci_builds(repo, builds_);
  add_script_builds(repo, builds_);
  for (const auto& artifact : repo.get<compose::Skaffold>().artifacts) {
    builds_.push_back(skaffold_build(artifact));
  }
  for (const compose::Service* service : repo.get<compose::Model>().services) {
    if (has_own_build(*service)) by_service_[service] = &builds_.emplace_back(compose_build(*service));
  }
}

void Builds::add_those_of_settings(const Repo& repo) {
  for (const ImageSetting& setting : repo.workspace().image_settings()) {
    const auto is_it = [&](const Build& build) { return is_build_of(build, setting); };
    if (!repo.files().empty() && std::ranges::none_of(builds_, is_it))
      builds_.push_back(build_of_setting(repo, setting));
  }
}

void Builds::add_defaults(const Repo& repo) {
  std::unordered_set<const File*> named;
  const auto name = [&](const Fact<std::string>& path) {
    if (path) named.insert(repo.find(*path));
  };
  std::unordered_set<std::string> stray_arguments;
  for (const Build& build : builds_) {
    name(build.file.path);
    if (build.file.path) continue;
    for (const docker::BuildSetting& argument : build.arguments) stray_arguments.insert(argument.name);
  }
  // Where two readings of a service differ in their Dockerfile, its build names neither.
  for (const auto& [service, build] : by_service_) {
    if (service->standalone == nullptr) continue;
    name(service->build->dockerfile_path(repo));
    name(service->standalone->build->dockerfile_path(repo));
  }
  for (const auto& [service, build] : by_service_) {
    if (service->has_unread_part) name(service->build->dockerfile_path(repo));
  }
  const std::vector<const File*> unread = unread_builders(repo);
  for (const docker::Dockerfile* dockerfile : docker::dockerfiles_in(repo)) {
    const auto may_build_it = [&](const File* builder) { return may_build(*builder, *dockerfile->file); };
    if (named.contains(dockerfile->file) || std::ranges::any_of(unread, may_build_it)) continue;
    builds_.push_back(default_build(*dockerfile, stray_arguments));
  }
}

void Builds::link_bases() {
  std::unordered_map<const Build*, const compose::Service*> services;
  std::map<std::pair<std::string_view, std::string_view>, const compose::Service*> by_name;
  for (const auto& [service, build] : by_service_) {
    services[build] = service;
    by_name[{parent_path(service->project_file->path()), service->name}] = service;
  }
  const auto service_build = [&](const Build& user, std::string_view name) -> const Build* {
    if (!services.contains(&user)) return nullptr;
    const File* file = services[&user]->project_file;
    const auto found = by_name.find({parent_path(file->path()), name});
    if (found == by_name.end()) return nullptr;
    const std::span<const compose::Service* const> variants = found->second->variants;
    const auto own = std::ranges::find(variants, file, &compose::Service::project_file);
    return of_service(own != variants.end() ? **own : *variants.front());
  };
  for (Build& build : builds_) {
    for (docker::Base& base : build.bases) {
      if (base.stand_in != nullptr && base.stand_in->value.starts_with("service:")) {
        base.maker = service_build(build, after(base.stand_in->value, ":"));
      } else if (!base.stage) {
        base.maker = images_.base_of(base.image, build);
      }
    }
  }
}

/// Settles the builds in rounds, each after all its bases. What is left is on or behind a cycle.
void Builds::cut_cycles() {
  std::unordered_set<const Build*> settled{nullptr};
  const auto is_settled = [&](const docker::Base& base) { return settled.contains(base.maker); };
  for (int round = 0; round < max_base_depth; ++round) {
    std::vector<const Build*> ready;
    for (const Build& build : builds_) {
      if (!settled.contains(&build) && std::ranges::all_of(build.bases, is_settled)) ready.push_back(&build);
    }
    settled.insert(ready.begin(), ready.end());
  }
  for (Build& build : builds_) {
    for (docker::Base& base : build.bases) {
      if (!is_settled(base)) base.maker = nullptr;
    }
  }
}

const Build* Builds::of_service(const compose::Service& service) const {
  const auto found = by_service_.find(&service);
  return found == by_service_.end() ? nullptr : found->second;
}

Partial<const Build*> Builds::given(const docker::BuildSetting& argument) const {
  const std::vector<const Build*>& builds = by_argument_.at(argument.span.text().data());
  if (builds.size() > max_sharing_builds) return {.complete = false};
  return {builds};
}

}  // namespace seamlint::deploy
