#include "adapters/api/cpp/language.h"

#include <algorithm>

#include "adapters/api/cpp/former_item.h"
#include "adapters/api/cpp/packages/version.h"
#include "adapters/api/cpp/pair/undecided.h"
#include "adapters/api/cpp/read/load.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

bool has_other_manifest(const cpp::Library& library) {
  for (const char* name : {"pyproject.toml", "setup.py", "setup.cfg", "Cargo.toml"}) {
    if (library.repo->find(join_path(library.directory, name)) != nullptr) return true;
  }
  return false;
}

Package package_of(const cpp::Library& library) {
  const File* anchor =
      library.build.file != nullptr ? library.build.file : library.source_of(library.headers[0].path);
  std::string name = library.build.name;
  if (name.empty())
    name = library.headers.empty() ? "library" : before(before(library.headers[0].name, "/"), ".");
  return {.repo = library.repo,
          .language = "cpp",
          .name = std::move(name),
          .directory = library.directory,
          .version = library.version ? std::optional(library.version->text) : std::nullopt,
          .span = library.version ? library.version->span : anchor->whole(),
          // The headers of an extension module are its own business.
          .is_published = library.has_listed_headers || !library.build.soversions.empty() ||
                          !has_other_manifest(library)};
}

std::vector<Package> find_cpp_packages(const Repo& repo) {
  std::vector<Package> packages;
  for (const cpp::Library* library : cpp::find_libraries(repo)) packages.push_back(package_of(*library));
  // `--header` may yet name its headers; if not, the error says that none was found.
  const cpp::Library& root = cpp::library_in(repo, "");
  if (packages.empty() && root.build.file != nullptr && !has_other_manifest(root))
    packages.push_back(package_of(root));
  return packages;
}

/// A further shared library, or one fewer with a number that stays in use, is no new soname.
bool has_new_soname(std::vector<std::string> before, std::vector<std::string> now) {
  std::ranges::sort(before);
  std::ranges::sort(now);
  if (!before.empty() && std::ranges::includes(now, before)) return false;
  sort_unique(before);
  sort_unique(now);
  return before != now;
}

void read_soversions(const Comparison& comparison, ApiStatus& status) {
  const cpp::Library& library = comparison.current().library();
  const Partial<std::string> before = cpp::soversions_of(comparison.baseline().library());
  const Partial<std::string> now = cpp::soversions_of(library);
  status.promises_abi = !now.items.empty() && (before.complete || !before.items.empty());
  status.abi_version_changed = has_new_soname(before.items, now.items);
  if (!library.build.soversions.empty() && !status.promises_abi) {
    library.repo->notice({library.build.soversions[0].span, "the soname is computed, so it is not compared",
                          "pass `--abi` to fail on ABI breaks"});
  }
}

void name_unknown_layouts(const Comparison& comparison) {
  for (const LayoutPair& layout : comparison.layouts) {
    const cpp::Entity& tag = *layout.new_tag;
    const auto is_changed = [](const DeclarationPair& field) {
      return field.old_entity->type.text != field.new_entity->type.text;
    };
    const bool may_differ = std::ranges::any_of(layout.fields, is_changed) ||
                            (!tag.is_cpp && tag.api->declared_in(tag.key).size() !=
                                                layout.old_tag->api->declared_in(layout.old_tag->key).size());
    if (tag.size || tag.template_parameters || !may_differ) continue;
    tag.api->library().repo->notice(
        {tag.span,
         fmt::format("the fields of `{}` changed, but its layout depends on a type that is not declared",
                     tag.path()),
         "pass `-I DIR` with the folder of that type's header"});
  }
}

ApiStatus load_cpp_pair(const PackagePair& pair) {
  const auto& comparison = pair.get<Comparison>();
  ApiStatus status{.summary = cpp::summary_of(comparison.current()),
                   .unread = undecided_parts(comparison),
                   .has_abi = true};
  if (const auto& version = comparison.current().library().version) {
    status.summary += "; version from " + version->source;
  } else if (pair.current.version) {
    status.summary += "; version from the tag";
  }
  read_soversions(comparison, status);
  name_unknown_layouts(comparison);
  return status;
}

}  // namespace

ApiLanguage cpp_language() {
  return {
      .name = "cpp", .find_packages = find_cpp_packages, .load = load_cpp_pair, .former_item = former_item};
}

}  // namespace seamlint::cpp_api
