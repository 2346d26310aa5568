#include "adapters/links/deploy/tied_builds.h"

#include "adapters/links/deploy/build_sources.h"
#include "base/text.h"

namespace seamlint::deploy {

bool is_build_of(const docker::Build& build, const ImageSetting& setting) {
  const auto is = [](const Fact<std::string>& path, const std::string& wanted) {
    return path && *path == wanted;
  };
  return is(build.file.path, setting.dockerfile) &&
         (build.target ? build.target->name : "") == setting.target &&
         (!setting.context || is(build.context.path, *setting.context));
}

docker::Build build_of_setting(const Repo& repo, const ImageSetting& setting) {
  docker::Build build;
  build.repo = &repo;
  build.source = "settings";
  build.description = fmt::format("the build of the image `{}`", setting.name);
  // The settings come from the work tree, so this tree may have other ones, or none.
  if (const File* settings = repo.find(setting.span.path())) {
    const bool is_same = settings->text() == setting.span.source->text();
    build.span = is_same ? settings->span(setting.span.begin, setting.span.end) : settings->whole();
  } else {
    const File* dockerfile = repo.find(setting.dockerfile);
    build.span = dockerfile != nullptr ? dockerfile->whole() : repo.files().front()->whole();
  }
  build.is_context_guessed = !setting.context;
  if (!setting.target.empty()) build.target = {build.span, setting.target};
  const std::string context = setting.context.value_or("");
  set_paths(build, {.span = build.span, .text = context.empty() ? "." : context, .path = context},
            {.span = build.span, .text = setting.dockerfile, .path = setting.dockerfile});
  return build;
}

}  // namespace seamlint::deploy
