#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/imports/written.h"
#include "adapters/sources/manifest/package/dependency.h"

// The imports of JavaScript, TypeScript, Go, Rust and Python, and what they lead to.
namespace seamlint::imports {

/// What an import leads to. `file` is one of this tree, whether or not it is there.
enum class Target : std::uint8_t { file, package, builtin, unknown };

std::string_view name_of(Target target);

struct Import : WrittenImport {
  /// The package that its file belongs to, or null.
  const manifest::Manifest* package = nullptr;
  /// The package that it would name if no alias applied; for Python, the top-level module. Else empty.
  std::string name;

  /// These are worked out on each call, so that a query pays only for the imports that it asks about.
  Target target() const;
  /// The tracked file that it loads, or the source of a build's output. Else null.
  const File* file() const;
  /// The dependencies that provide `name`: of its package, and for npm also of those around it.
  Partial<const manifest::Dependency*> declarations() const;
  /// The package of this tree that has `name`, or null.
  const manifest::Manifest* sibling() const;
  bool is_type_only() const;
};

/// Empty for a file of another language. The scan is cached by content.
const std::vector<Import>& imports_of(const File& file);

/// The nearest package of the file's ecosystem, or null. A `package.json` that only sets `type` is none.
const manifest::Manifest* owner_of(const File& file);
/// The linted files of its language that it owns, by path, less what is built or minified.
const std::vector<const File*>& source_files(const manifest::Manifest& package);
/// Those of `source_files`, in order. The first use scans them on all cores.
const std::vector<const Import*>& imports_in(const manifest::Manifest& package);
/// Those of them with this `name`.
const std::vector<const Import*>& imports_named(const manifest::Manifest& package, std::string_view name);

}  // namespace seamlint::imports
