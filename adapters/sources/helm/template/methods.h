#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "adapters/sources/helm/values/value.h"

// What `.Files`, `.Capabilities` and `.Values` can do besides holding entries.
namespace seamlint::helm {

/// `.Capabilities` of a recent cluster.
Value make_capabilities(Heap& heap);

/// Nothing if `holder` has no such method. Throws `CallFailure`.
std::optional<Value> call_method(Heap& heap, const Value& holder, std::string_view name,
                                 std::span<const Value> arguments);

}  // namespace seamlint::helm
