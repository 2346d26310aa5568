#pragma once

#include <optional>
#include <vector>

#include "engine/schema/schema.h"

namespace seamlint::engine {

/// The definitions of a schema as written, gathered over its parts.
struct SchemaDefinitions {
  std::optional<syntax::Name> root;
  std::vector<Type> types;
  std::vector<Type> extensions;
};

void parse_sdl(const Source& source, SchemaDefinitions& definitions);

}  // namespace seamlint::engine
