#include "adapters/links/deploy/build_sources.h"

#include <algorithm>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Build;
using docker::BuildPath;

std::vector<docker::BuildSetting> as_build_settings(const std::vector<compose::Setting>& settings) {
  std::vector<docker::BuildSetting> converted(settings.size());
  std::ranges::transform(settings, converted.begin(), as_build_setting);
  return converted;
}

Build build_of_section(const compose::BuildSection& section) {
  const Repo& repo = repo_of(section.span);
  const shell::Text& context = section.context.text;
  Build build;
  build.repo = &repo;
  build.span = section.span;
  set_paths(build, {.span = context.written, .text = context.value, .path = section.context.resolve()},
            {.span = section.dockerfile.value_or(context).written,
             .text = section.dockerfile ? section.dockerfile->value : "Dockerfile",
             .path = section.dockerfile_path(repo)});
  if (section.target) build.target = {section.target->written, section.target->value};
  build.arguments.items = as_build_settings(section.arguments);
  build.named_contexts = as_build_settings(section.named_contexts);
  for (const shell::Text& tag : section.tags) {
    build.images.push_back(docker::parse_reference(tag.value, tag.written));
  }
  return build;
}

void keep_if_shared(BuildPath& path, const BuildPath& other) {
  const bool is_missing_both_ways = path.exists == Truth::no && other.exists == Truth::no;
  if (path.path != other.path && !is_missing_both_ways) path = {.span = path.span, .text = path.text};
}

/// Makes unknown what `merged` has from the main file alone, so that a finding holds with and without it.
void keep_shared(Build& merged, const Build& alone) {
  keep_if_shared(merged.context, alone.context);
  keep_if_shared(merged.file, alone.file);
  if (merged.target && !alone.target) merged.target->name = unknown_text;
  for (docker::BuildSetting& argument : merged.arguments.items) {
    if (alone.passed_value(argument.name) != argument.value) argument.value = unknown_text;
  }
}

}  // namespace

Build compose_build(const compose::Service& service) {
  Build build = build_of_section(*service.build);
  build.source = "compose";
  build.description = fmt::format("Compose service `{}`", service.name);
  if (service.image) {
    build.images.push_back(docker::parse_reference(service.image->value, service.image->written));
  }
  if (service.standalone != nullptr && service.standalone->build) {
    keep_shared(build, build_of_section(*service.standalone->build));
  }
  if (service.is_partial) {
    build.arguments.complete = false;
    if (!service.build->has_context || service.has_unread_part)
      set_paths(build, {.span = build.span}, {.span = build.span});
  }
  return build;
}

Build skaffold_build(const compose::SkaffoldArtifact& artifact) {
  Build build = build_of_section(artifact.build);
  build.source = "skaffold";
  build.description = fmt::format("Skaffold artifact `{}`", shown(artifact.image.value));
  if (!artifact.profile.empty()) build.description += fmt::format(" in profile `{}`", artifact.profile);
  build.images.push_back(docker::parse_reference(artifact.image.value, artifact.image.written));
  build.unknown_arguments = artifact.filled_arguments;
  return build;
}

docker::BuildSetting as_build_setting(const compose::Setting& setting) {
  return {setting.span, setting.name, setting.value};
}

void set_paths(Build& build, BuildPath context, BuildPath file) {
  const Repo& repo = *build.repo;
  // A context that is a file is an archive.
  if (context.path && repo.find(*context.path) == nullptr) {
    context.exists = context.path->empty() ? Truth::yes : repo.exists(*context.path);
  }
  if (file.path && file_name(*file.path) == "Dockerfile") {
    file.path = compose::default_dockerfile(repo, parent_path(*file.path));
  }
  if (file.path && context.exists != Truth::no) file.exists = repo.exists(*file.path);
  build.context = std::move(context);
  build.file = std::move(file);
}

}  // namespace seamlint::deploy
