#include "adapters/links/deploy/image_lists.h"

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/shell.h"
#include "adapters/links/deploy/build_sources.h"
#include "adapters/sources/compose/commands.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::deploy {

ImageLists::ImageLists(const Repo& repo) {
  std::vector<const File*> files = cloud_build_files(repo);
  add_all(files, compose::command_files(repo));
  for (const File* file : files) {
    for (const char* opener : {"--images", "edit set image"}) read(*file, opener);
  }
}

void ImageLists::read(const File& file, std::string_view opener) {
  static const Regex pair(R"(^[\s\\,="']*(\w[\w./-]*)=((?:\$\{\{[^}]*\}\}|[^\s,"'\\])+))");
  for (std::string_view rest = after(file.text(), opener); !rest.empty(); rest = after(rest, opener)) {
    ImageList list;
    for (auto found = pair.find(rest); !found.empty(); found = pair.find(rest)) {
      if (!list.span) list.span = file.span_of(found[1]);
      list.names.emplace_back(found[1]);
      const std::string image = shell::expand(shell::parse_template(found[2]), {}).value;
      by_name[list.names.back()].push_back(docker::parse_reference(image, file.span_of(found[2])));
      rest.remove_prefix(found[0].size());
    }
    if (list.span) all.push_back(std::move(list));
  }
}

}  // namespace seamlint::deploy
