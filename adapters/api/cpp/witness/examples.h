#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/api/cpp/pair/pairs.h"

namespace seamlint::cpp_api {

/// A whole source file that compiles with the old version.
struct Example {
  std::string code;
};

/// One that uses the item in the way that `use` names; see `CppItemPair.example` in the schema.
/// Nothing if it cannot be written without knowing template arguments, or does not apply.
std::optional<Example> example_of(const ItemPair& pair, std::string_view use);
std::optional<Example> example_of(const TraitPair& trait);
std::optional<Example> example_of(const AncestorPair& ancestor);

}  // namespace seamlint::cpp_api
