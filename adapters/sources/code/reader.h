#pragma once

#include "adapters/core/formats/syntax.h"
#include "adapters/sources/code/outline.h"
#include "adapters/sources/code/tables.h"

namespace seamlint::code {

Outline read_outline(const Source& source, Language grammar, const LanguageTable& table);

}  // namespace seamlint::code
