#pragma once

#include "adapters/sources/imports/written.h"

namespace seamlint::imports {

/// Whether the compiler drops this import of a script: it is marked as one of types, stands in a declaration
/// file, or is TypeScript whose names are never used as values. The last takes a syntax tree, so ask it last.
bool is_type_only(const WrittenImport& import);

bool is_declaration_file(std::string_view path);

}  // namespace seamlint::imports
