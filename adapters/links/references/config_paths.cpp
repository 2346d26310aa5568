#include <algorithm>

#include "adapters/links/imports/entries.h"
#include "adapters/links/references/config_values.h"
#include "adapters/links/references/paths.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

using Need = PathReference::Need;

/// Nothing for a site whose pages need not be files.
std::optional<std::string> pages_of_mkdocs(const File& file) {
  const Node& root = config_root(file);
  const auto makes_pages = [](const Node& plugin) {
    const std::string& name = !plugin.key.empty()                           ? plugin.key
                              : plugin.is_map() && !plugin.children.empty() ? plugin.children[0].key
                                                                            : plugin.text;
    return !is_one_of(name, {"search", "social", "tags", "minify", "redirects", "mkdocstrings", "autorefs",
                             "glightbox", "macros", "mike"});
  };
  if (root["INHERIT"] || root["hooks"] || std::ranges::any_of(root["plugins"].children, makes_pages))
    return std::nullopt;
  return resolve_path(parent_path(file.path()), root["docs_dir"] ? root["docs_dir"].text : "docs");
}

void add_row(const File& file, const std::vector<std::string_view>& row, std::deque<PathList>& lists) {
  const std::string_view form = row.at(3);
  const auto base = row[2] == "docs" ? pages_of_mkdocs(file)
                                     : std::string(row[2] == "root" ? "" : parent_path(file.path()));
  // Such a package is packed from the output of its build.
  if (!base || (row[1] == "files" && config_root(file)["publishConfig"]["directory"])) return;
  const Need need = row.at(4) == "required" ? Need::required
                    : row[4] == "listed"    ? Need::listed
                                            : Need::optional;
  const auto dialect = form == "glob"        ? GlobDialect::plain
                       : form == "gitignore" ? std::optional(GlobDialect::gitignore)
                                             : std::nullopt;
  for (const std::string_view key : split_words(row[1])) {
    for (const auto& values : lists_at(file, key)) {
      PathList& list = lists.emplace_back();
      list.key =
          replace_all(without_prefix(replace_all(replace_all(key, "**", "*"), "/*", ""), "*/"), "/", ".");
      for (const manifest::StatedText& value : values) {
        const std::string_view text = value.value;
        // These are exclusions, addresses, and the names of packages.
        if (text.empty() || text.starts_with('!') || text.find_first_of(":#") != std::string::npos ||
            contains(text, "{{") || (form == "module" && !text.starts_with('.')))
          continue;
        PathReference& reference = list.add(value, *base, need, dialect);
        if (form == "module" && reference.path && file.repo().find(*reference.path + ".json") != nullptr)
          reference.settled = Truth::yes;
      }
    }
  }
}

bool has_build_step(const manifest::Manifest& package) {
  return std::ranges::any_of(manifest::npm_fields(package)["scripts"].entries(), [](const Node& script) {
    return contains(script.key, "build") || contains(script.key, "compile") ||
           contains(script.key, "bundle") || script.key.starts_with("prep");
  });
}

void add_entries(const manifest::Manifest& package, PathList& list) {
  list.key = "main, exports or bin";
  const manifest::PackageWorkspace* workspace = manifest::workspace_of(package);
  const bool is_built = has_build_step(package) || (workspace != nullptr && workspace->root != nullptr &&
                                                    has_build_step(*workspace->root));
  // Nobody loads the `main` that `npm init` leaves in an application.
  const Node& fields = manifest::npm_fields(package);
  const bool is_library = fields["files"] || fields["exports"] || fields["bin"] || fields["types"] ||
                          fields["publishConfig"] || manifest::is_member(package);
  for (const imports::Entry& entry : imports::entries_of(package)) {
    if (!entry.sources.empty() || contains(entry.path, "*")) continue;
    const std::string text(
        relative_path(entry.path, is_within(entry.path, package.directory) ? package.directory : ""));
    PathReference& reference = list.add(
        {text, entry.span}, "", is_built || !is_library ? Need::optional : Need::required, std::nullopt);
    reference.path = entry.path;
    if (fields["publishConfig"]["directory"]) reference.settled = Truth::unknown;
  }
}

}  // namespace

ConfigPaths::ConfigPaths(const Repo& repo) {
  static const auto rows = embedded_table("adapters/links/references/config-paths.tsv");
  for (const auto& row : rows) {
    for (const File* file : config_files(repo, row.at(0))) add_row(*file, row, lists);
  }
  for (const manifest::NpmPackage* package : manifest::npm_packages(repo)) {
    if (manifest::is_publishable(*package)) add_entries(*package, lists.emplace_back());
  }
}

}  // namespace seamlint::references
