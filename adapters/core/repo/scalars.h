#pragma once

#include <optional>
#include <string_view>

#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/version.h"
#include "base/doubt.h"
#include "engine/graph/value.h"

namespace seamlint {

/// `text` as a `Version` or a `VersionRange`, or unknown.
template <class Scalar>
Fact<Scalar> read_as(std::string_view text) {
  std::optional<Scalar> parsed = text.empty() ? std::nullopt : Scalar::parse(text);
  return parsed ? Fact<Scalar>(std::move(parsed)) : unknown;
}

/// Whether an edge's `glob` parameter, which may be null, lets a path through.
inline bool glob_admits(engine::Value glob, std::string_view path) {
  return glob.is_null() || glob.as_scalar<Glob>().matches(path);
}

}  // namespace seamlint
