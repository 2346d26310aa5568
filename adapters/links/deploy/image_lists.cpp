#include "adapters/links/deploy/image_lists.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/shell.h"
#include "adapters/core/repo/documents.h"
#include "adapters/links/deploy/build_sources.h"
#include "adapters/sources/compose/commands.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

std::string directory_of_step(const File& file, Span place) {
  if (!is_one_of(extension(file.path()), {".yaml", ".yml"})) return {};
  for (const Node& step : yaml_of(file).root()["steps"].items()) {
    if (step.span.begin > place.begin || step.span.end < place.end) continue;
    const std::string directory = resolve_path("", step["dir"].text).value_or("");
    return file.repo().exists(directory) == Truth::yes ? directory : "";
  }
  return {};
}

}  // namespace

ImageLists::ImageLists(const Repo& repo) {
  std::vector<const File*> files = cloud_build_files(repo);
  add_all(files, compose::command_files(repo));
  for (const File* file : files) {
    for (const char* opener : {"--images", "edit set image"}) read(*file, opener);
  }
}

void ImageLists::read(const File& file, std::string_view opener) {
  static const Regex pair(R"(^[\s\\,="']*(\w[\w./-]*)=((?:\$\{\{[^}]*\}\}|[^\s,"'\\\]])+))");
  for (std::string_view rest = after(file.text(), opener); !rest.empty(); rest = after(rest, opener)) {
    ImageList list;
    for (auto found = pair.find(rest); !found.empty(); found = pair.find(rest)) {
      if (!list.span) list.span = file.span_of(found[1]);
      list.names.emplace_back(found[1]);
      const std::string image = shell::expand(shell::parse_template(found[2]), {}).value;
      list.images.push_back(docker::parse_reference(image, file.span_of(found[2])));
      rest.remove_prefix(found[0].size());
    }
    if (!list.span) continue;
    list.directory = directory_of_step(file, list.span);
    all.push_back(std::move(list));
  }
}

const docker::ImageReference* ImageLists::replacement_of(const docker::ImageReference& image) const {
  const auto applies = [&](const ImageList& list) {
    return has_item(list.names, image.name) && is_within(image.span.path(), list.directory);
  };
  // A list that is stated for the manifest's own folder says more than one for the whole repository.
  std::size_t innermost = 0;
  for (const ImageList& list : all) {
    if (applies(list)) innermost = std::max(innermost, list.directory.size());
  }
  const docker::ImageReference* found = nullptr;
  for (const ImageList& list : all) {
    if (list.directory.size() != innermost || !applies(list)) continue;
    const docker::ImageReference& stated =
        list.images[std::ranges::find(list.names, image.name) - list.names.begin()];
    if (found != nullptr && found->name != stated.name) return nullptr;
    found = &stated;
  }
  return found;
}

}  // namespace seamlint::deploy
