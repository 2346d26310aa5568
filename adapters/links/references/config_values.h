#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/manifest/manifest.h"

// What the tables of this folder have in common: a row names files, and a key in them.
namespace seamlint::references {

/// The linted files that one of `names` fits. Those are set apart by spaces, and each is the end of a path,
/// in whose file name a `*` may stand.
std::vector<const File*> config_files(const Repo& repo, std::string_view names);

/// Its content by its suffix. Of JavaScript that is the exported object, and of Python the literals that it
/// assigns.
const Node& config_root(const File& file);

/// The strings at `key`, whose parts are set apart by `/`. A `*` is any child, `**` any depth, and a last `@`
/// the keys of a map. A list at the end gives its strings, or the first of each list in it. An INI value
/// gives its words.
std::vector<manifest::StatedText> strings_at(const File& file, std::string_view key);
/// The same, with one group for each list.
std::vector<std::vector<manifest::StatedText>> lists_at(const File& file, std::string_view key);

}  // namespace seamlint::references
