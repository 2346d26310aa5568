#pragma once

#include <optional>
#include <string_view>

#include "adapters/core/formats/syntax.h"

namespace seamlint::generic {

/// Throws `Error` for a name that has no grammar.
Language language_named(std::string_view name);
std::string_view name_of_language(Language language);

/// The language that a path's suffix stands for first.
std::optional<Language> language_of(std::string_view path);

/// The grammar with which a search in `language` reads a path: `.h` is both C and C++, and `.tsx` is
/// TypeScript too.
std::optional<Language> grammar_for(Language language, std::string_view path);

}  // namespace seamlint::generic
