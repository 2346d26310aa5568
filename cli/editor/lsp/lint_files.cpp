#include "cli/editor/lsp/lint_files.h"

#include <algorithm>

#include "adapters/catalog/catalog.h"
#include "base/path.h"
#include "cli/driver/report.h"

namespace seamlint::editor {

bool is_lint_file(const driver::Project* project, const std::string& path) {
  const auto holds_it = [&](const driver::Written& folder) {
    const std::optional<std::string> inside = resolve_path("", folder.text);
    return inside && is_within(path, *inside);
  };
  return path.ends_with(".graphql") &&
         (is_within(path, driver::own_lints_folder) ||
          (project != nullptr && std::ranges::any_of(project->settings().lint_folders, holds_it)));
}

std::optional<Error> mistake_in_lint(const driver::Project* project, const Source& source) {
  const driver::LintLibrary& library =
      project != nullptr ? project->library() : driver::LintLibrary::built_in();
  try {
    if (file_name(source.path()) == driver::fragments_file_name) {
      engine::parse_fragments(source);
      return std::nullopt;
    }
    engine::SharedFragments shared{.groups = library.fragment_groups()};
    const auto own =
        std::ranges::find(shared.groups, file_name(parent_path(source.path())), &engine::FragmentGroup::name);
    if (own != shared.groups.end()) shared.beside = own->read();
    const engine::Lint lint(product_graph(), source.path(), source, shared);
    return std::nullopt;
  } catch (const Error& error) {
    if (error.path() == source.path() || error.path().empty()) return error;
    return Error(
        driver::Remark{{error.path(), "", error.position().line, error.position().column}, error.what()}
            .text(),
        error.help());
  }
}

}  // namespace seamlint::editor
