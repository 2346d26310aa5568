#include "adapters/links/imports/entries.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/links/imports/resolve.h"
#include "adapters/sources/imports/type_use.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/shipping/archive.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using manifest::Ecosystem;
using manifest::Manifest;

class Entries {
 public:
  explicit Entries(const Manifest& package) : package_(package) {
    if (package.ecosystem == Ecosystem::npm) read_npm();
    if (package.ecosystem == Ecosystem::cargo)
      read_cargo(*static_cast<const manifest::CargoManifest&>(package).root);
    if (package.ecosystem == Ecosystem::go) read_go();
  }

  std::vector<Entry> all;

 private:
  void read_npm() {
    for (const char* field : {"main", "module", "types", "exports", "bin"})
      add_leaves(field, manifest::published_npm_field(package_, field), true);
    const bool has_main = has_item(all, "main", &Entry::field) || has_item(all, "exports", &Entry::field);
    if (!has_main) add_implied("main", "index.js");
  }

  void add_leaves(std::string_view field, const Node& node, bool is_public) {
    for (const Node& child : node.children) {
      const bool is_standard =
          field != "exports" || child.key.empty() || child.key.starts_with('.') ||
          is_one_of(child.key, {"import", "require", "default", "node", "browser", "types", "module"});
      add_leaves(field, child, is_public && is_standard);
    }
    const auto path = node.kind == Node::Kind::string && !node.text.empty()
                          ? resolve_path(package_.directory, node.text)
                          : std::nullopt;
    if (!path) return;
    Entry& entry = all.emplace_back(Entry{field, node.span, *path, is_public});
    if (contains(*path, "*")) return;
    const File* file = field == "main" ? find_script(package_.repo(), *path) : package_.repo().find(*path);
    // `find_script` also finds the TypeScript beside an output.
    if (file != nullptr && (file->path() == *path || extension(*path) != ".js")) entry.files = {file};
    if (file == nullptr) file = find_script(package_.repo(), *path);
    if (file == nullptr) file = source_of_output(package_, *path);
    if (file == nullptr && field == "main")
      file = find_script(package_.repo(), join_path(package_.directory, "src/index"));
    if (file != nullptr) entry.sources = {file};
  }

  void add_implied(std::string_view field, std::string_view name) {
    if (const File* file = package_.repo().find(join_path(package_.directory, name)))
      all.push_back({field, package_.file->whole(), file->path(), true, {file}, {file}});
  }

  void add_target(std::string_view field, const Node& path, std::string_view usual) {
    if (path.kind == Node::Kind::string) return add_leaves(field, path, true);
    if (!path.is_false()) add_implied(field, usual);
  }

  void read_cargo(const Node& root) {
    add_target("lib", root["lib"]["path"], "src/lib.rs");
    add_target("build", root["package"]["build"], "build.rs");
    for (const Node& program : root["bin"].items()) add_leaves("bin", program["path"], true);
    add_implied("bin", "src/main.rs");
  }

  void read_go() {
    for (const File* file : source_files(package_)) {
      const std::string_view path = relative_path(file->path(), package_.directory);
      if ((!contains(path, "/") || path.starts_with("cmd/")) && written_imports(*file).go_package == "main")
        all.push_back({"bin", file->whole(), file->path(), true, {file}, {file}});
    }
  }

  const Manifest& package_;
};

struct Reach {
  explicit Reach(const Manifest& package) {
    const auto add = [&](const File* file) {
      if (file != nullptr && is_within(file->path(), package.directory) && set.insert(file).second)
        files.push_back(file);
    };
    for (const Entry& entry : entries_of(package)) {
      if (entry.field != "types" && entry.is_public) std::ranges::for_each(entry.sources, add);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < files.size(); ++next) {
      if (is_declaration_file(files[next]->path())) continue;
      for (const Import& import : imports_of(*files[next])) {
        const bool is_optional =
            import.is_in_try || (import.is_guarded && package.ecosystem == Ecosystem::cargo);
        const bool is_outside = !import.name.empty() && !import.declarations().items.empty();
        if (!is_optional && !is_outside && !import.is_marked_as_type && import.form != Form::embed)
          add(import.file());
      }
    }
    std::ranges::sort(files, {}, &File::path);
  }

  std::vector<const File*> files;
  std::unordered_set<const File*> set;
};

}  // namespace

const std::vector<Entry>& entries_of(const Manifest& package) {
  return manifest::derived<Entries>(package).all;
}

bool is_shipped_code(const Manifest& package, const File& file) {
  if (package.ecosystem == Ecosystem::go) return !file.path().ends_with("_test.go");
  if (package.ecosystem != Ecosystem::python) return manifest::derived<Reach>(package).set.contains(&file);
  const auto& archives = manifest::archives_of(package);
  return !archives.empty() && archives.back().holds(file) == Truth::yes;
}

const std::vector<const File*>& reached_files(const Manifest& package) {
  return manifest::derived<Reach>(package).files;
}

}  // namespace seamlint::imports
