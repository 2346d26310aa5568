#pragma once

#include <string_view>

#include "adapters/sources/manifest/python/project.h"

// The steps of reading a `PythonProject`. Each needs its files, name, backend and `dynamic` to be set.
namespace seamlint::manifest {

/// Who states a field of the standard `[project]` table.
enum class Provider : std::uint8_t { standard, poetry, setuptools, other };

/// `standard` also if `[project]` neither has the field nor calls it dynamic, and so leaves it empty.
Provider provider_of(const PythonProject& project, std::string_view field);

/// The field's entry in `tool.setuptools.dynamic`, else `keyword` of `setup.py` or `setup.cfg`.
const Node& setuptools_field(const PythonProject& project, std::string_view field, std::string_view keyword);

/// Whether a field that setuptools provides and has no value for may still get one, from a plugin.
bool is_left_to_plugins(const PythonProject& project);

Fact<StatedVersion> find_version(const PythonProject& project);
/// With extras and groups. False, after a notice, if the groups include too much of each other.
bool read_requirements(PythonProject& project);
void read_entry_points(PythonProject& project);
/// Needs the requirements.
void read_named_paths(PythonProject& project);

}  // namespace seamlint::manifest
