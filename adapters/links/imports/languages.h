#pragma once

#include <vector>

#include "adapters/links/imports/imports.h"
#include "adapters/links/imports/resolve.h"

namespace seamlint::imports {

/// All that differs between the languages' imports.
struct ImportLanguage {
  manifest::Ecosystem ecosystem;
  /// `package` may be null.
  std::vector<Import> (*read)(const File& file, const manifest::Manifest* package);
  Target (*target)(const Import& import);
  const File* (*file)(const Import& import);
};

const ImportLanguage& script_language();
const ImportLanguage& go_language();
const ImportLanguage& rust_language();
const ImportLanguage& python_language();

Partial<const manifest::Dependency*> python_declarations(const Import& import);

}  // namespace seamlint::imports
