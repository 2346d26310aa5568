#pragma once

#include <string>
#include <vector>

#include "adapters/sources/helm/values/value.h"

namespace seamlint::helm {

/// A value that breaks a `values.schema.json`.
struct Violation {
  /// The value. For a key that is missing: its near miss, or else the map. Empty in a foreign file.
  Span span;
  /// The keyword in the schema. Empty in an archive.
  Span rule;
  std::string path;
  /// Such as "must be a string, but is a number".
  std::string message;
  /// Whether the value is empty, or is missing and has no near miss.
  bool is_unset = false;
};

/// Only what is sure: unknown values, `format` and a remote `$ref` break nothing. Throws `LimitReached`.
std::vector<Violation> find_violations(Heap& heap, const Node& schema, Map& values);

}  // namespace seamlint::helm
