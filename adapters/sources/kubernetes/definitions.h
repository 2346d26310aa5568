#pragma once

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"

namespace seamlint::kubernetes {

/// As `yaml_of`, but the `openAPIV3Schema` of a CustomResourceDefinition is left empty. These schemas are
/// often nine tenths of a repository's YAML, and say nothing about what runs.
const Document& yaml_without_schemas(const File& file);

}  // namespace seamlint::kubernetes
