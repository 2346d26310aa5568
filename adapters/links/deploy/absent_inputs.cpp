#include "adapters/links/deploy/absent_inputs.h"

#include <algorithm>
#include <unordered_map>

#include "adapters/links/commands/guards.h"
#include "adapters/links/deploy/builds.h"
#include "adapters/sources/docker/context.h"
#include "base/path.h"

namespace seamlint::deploy {
namespace {

using commands::Absence;

struct BuildsByPath {
  explicit BuildsByPath(const Repo& repo) {
    for (const docker::Build& build : repo.get<Builds>().all())
      all.insert({{&build.context, &build}, {&build.file, &build}});
  }

  std::unordered_map<const docker::BuildPath*, const docker::Build*> all;
};

Fact<Absence> absence_of_path(const docker::BuildPath& path) {
  if (path.exists == Truth::yes) return std::nullopt;
  if (path.exists == Truth::unknown || !path.path) return unknown;
  return absence_for(*repo_of(path.span).get<BuildsByPath>().all.at(&path), *path.path);
}

Fact<Absence> absence_of_input(const docker::Input& input) {
  if (input.kind != docker::Input::Kind::context || input.is_pattern()) return std::nullopt;
  const std::optional<docker::Context> context = docker::Context::of(input);
  if (!context) return unknown;
  const docker::Build& build = *input.step->stage->build;
  Fact<Absence> absence = absence_for(build, context->repo_path(input.path));
  if (absence && build.is_context_guessed && build.file.path) {
    // A command that makes the source beside the Dockerfile shows that the guess is wrong.
    const std::string beside = join_path(parent_path(*build.file.path), input.path);
    const Fact<Absence> other = commands::absence_of(*build.repo, beside);
    if (other && beside != absence->path && !other->writers().items.empty()) return unknown;
  }
  // Such a step may be meant for the rows of its matrix that have the sources.
  const auto may_be_skipped = [](const commands::Moment& moment) {
    return moment.step->context.tolerance.may_be_skipped;
  };
  const bool is_doubted =
      absence && std::ranges::any_of(absence->moments, may_be_skipped) && !absence->removal();
  return is_doubted ? unknown : absence;
}

}  // namespace

Fact<Absence> absence_for(const docker::Build& build, std::string_view path) {
  Fact<Absence> absence = commands::absence_of(*build.repo, path);
  if (!absence || build.source != "ci") return absence;
  absence->moments = commands::moments_at(build.span);
  for (const commands::Moment& moment : absence->moments) {
    commands::Guards guards;
    for (const ci::Command& command : moment.step->commands) guards.note(command);
    if (guards.cover(*build.repo, path, moment.step)) return unknown;
  }
  return absence;
}

void bind_absent_inputs(engine::Bindings& bindings) {
  bindings.extend<docker::BuildPath>()
      .property("may_be_generated",
                [](const docker::BuildPath& path) { return commands::may_be_made(absence_of_path(path)); })
      .edge("absence", absence_of_path);
  bindings.extend<docker::Input>()
      .property("may_be_generated",
                [](const docker::Input& input) { return commands::may_be_made(absence_of_input(input)); })
      .edge("absence", absence_of_input);
}

}  // namespace seamlint::deploy
