#pragma once

#include <string_view>

#include "adapters/sources/manifest/python/project.h"

// `setup.py` and `setup.cfg`, which spell the same settings in two ways.
namespace seamlint::manifest {

/// The keywords of the `setup()` call, or a missing node if the file makes none. A call of `find_packages` is
/// a map of its arguments, like `packages.find` in `pyproject.toml`.
Node read_setup_py(const File& file);

/// Whether `node` stands for a value that `setup.py` computes.
bool is_computed(const Node& node);

/// A keyword of `setup()`, else the setting of that name in `setup.cfg`. It is computed if `**` may supply
/// it.
const Node& setuptools_setting(const PythonProject& project, std::string_view key);

/// The items of a list, or of a text with one on each line or, on a single line, between separators.
Partial<StatedText> listed_in(const Node& node, char separator = ',');

/// The paths after `file:` in `setup.cfg`, or under `file` in `tool.setuptools.dynamic`.
std::vector<StatedText> files_in_directive(const Node& node);

}  // namespace seamlint::manifest
