#include "adapters/links/imports/bindings.h"

#include <algorithm>

#include "adapters/links/imports/entries.h"
#include "adapters/links/imports/needs.h"
#include "adapters/links/imports/resolve.h"
#include "adapters/links/imports/uses.h"
#include "adapters/sources/manifest/package/bindings.h"
#include "adapters/sources/manifest/package/lock.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::imports {
namespace {

using engine::Arguments;
using engine::Neighbors;
using manifest::Dependency;
using manifest::Manifest;
using manifest::to_packages;

void add_package_imports(const Manifest& package, const Arguments& arguments, Neighbors& out) {
  const engine::Value name = arguments["name"];
  for (const Import* import :
       name.is_null() ? imports_in(package) : imports_named(package, name.as_string())) {
    if (!out.add(import)) return;
  }
}

/// The nearest first, so that asking each import whether an earlier one is like it takes linear time.
void add_earlier_imports(const Import& import, const Arguments& /*arguments*/, Neighbors& out) {
  if (import.package == nullptr) return;
  const auto& same = imports_named(*import.package, import.name);
  const auto place = [](const Import* one) { return std::pair(one->span.path(), one); };
  for (auto next = std::ranges::lower_bound(same, place(&import), {}, place); next != same.begin();) {
    if (!out.add(*--next)) return;
  }
}

std::vector<const Dependency*> types_declarations(const Import& import) {
  if (import.package == nullptr || import.name.empty()) return {};
  return manifest::dependencies_in_reach(
      *import.package, "@types/" + replace_all(without_prefix(import.name, "@"), "/", "__"));
}

Truth is_locked(const Import& import) {
  const manifest::PackageLock* lock =
      import.package != nullptr ? manifest::lock_of(*import.package) : nullptr;
  return lock != nullptr ? lock->installs(import.name) : Truth::no;
}

void bind_import_type(engine::Bindings& bindings) {
  bindings.type<Import>("Import")
      .located(&Import::span)
      .property("specifier", &Import::specifier)
      .property("form", &Import::form)
      .property("name", [](const Import& import) { return unless_empty(std::string_view(import.name)); })
      .property("leads_to", &Import::target)
      .property("is_guarded", &Import::is_guarded)
      .property("is_type_only", &Import::is_type_only)
      .property("is_shipped",
                [](const Import& import) {
                  return import.package != nullptr && is_shipped_code(*import.package, file_of(import.span));
                })
      .property("is_external",
                [](const Import& import) {
                  return import.package != nullptr && is_external(*import.package, import.name);
                })
      .property("is_locked", is_locked)
      .edge("source", [](const Import& import) { return &file_of(import.span); })
      .edge("target", &Import::file)
      .edge("package", to_packages(&Import::package))
      .edge("sibling", to_packages(&Import::sibling))
      .edge("declaration", &Import::declarations)
      .edge("types_declaration", types_declarations)
      .edge("earlier", add_earlier_imports);
}

}  // namespace

void bind_imports(engine::Bindings& bindings) {
  bind_import_type(bindings);
  bindings.extend<File>().edge("import", [](const File& file) { return &imports_of(file); });
  manifest::extend_packages(bindings, [](auto package) {
    package.property("bundlers", bundlers_of)
        .edge("import", add_package_imports)
        .edge("entry", [](const Manifest& self) { return &entries_of(self); });
  });
  bindings.extend<Dependency>()
      .edge("import", [](const Dependency& dependency) { return imports_of(dependency); })
      .edge("mention", mention_of);
  bindings.type<Entry>("PackageEntry")
      .located(&Entry::span)
      .property("field", &Entry::field)
      .property("path", &Entry::path)
      .edge("source", &Entry::sources);
  bindings.extend<manifest::Archive>().edge(
      "need", [](const manifest::Archive& archive) { return &needs_of(archive); });
  bindings.type<FileNeed>("FileNeed")
      .located(&FileNeed::span)
      .property("kind", &FileNeed::kind)
      .property("is_guarded", &FileNeed::is_guarded)
      .edge("source", [](const FileNeed& need) { return &file_of(need.span); })
      .edge("needed", &FileNeed::file);
}

}  // namespace seamlint::imports
