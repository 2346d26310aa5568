#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/python/module.h"

// From module names to files and back. A root is a folder on `sys.path`.
namespace seamlint::python {

/// Where the source of `a.b` may lie, in Python's order: `root/a/b/__init__.py`, then `root/a/b.py`.
std::vector<std::string> module_paths(std::string_view root, std::string_view name);

/// The source of a module under the first root that has one. Null also for a namespace package.
const File* find_module(const Repo& repo, std::span<const std::string> roots, std::string_view name);

bool is_source_or_stub(std::string_view path);

/// The name of the module at `path` under `root`: `a.b` for `a/b.py`, `a/b.pyi` and `a/b/__init__.py`.
/// For a file of another kind, that of the package that holds it.
std::string module_name(std::string_view root, std::string_view path);

/// The package that relative imports in the file at `path` start from.
std::string package_name(std::string_view root, std::string_view path);

/// The absolute name of `module` behind `level` dots, seen from `package`. Nothing if it climbs out.
std::optional<std::string> absolute_name(std::string_view package, std::uint32_t level,
                                         std::string_view module);

/// The modules that an import may run, parents first: `a`, `a.b` and `a.b.c` for `from a.b import c`.
/// The names after `import` are included, though they may be no modules.
std::vector<std::string> imported_names(const Import& import, std::string_view package);

}  // namespace seamlint::python
