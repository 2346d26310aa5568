#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/language/syntax.h"

namespace seamlint::engine {

/// The `_fragments.graphql` of a group of lints.
struct FragmentGroup {
  std::string name;
  /// Called only for a query that names the group.
  std::function<std::span<const syntax::Fragment>()> read;
};

/// The fragments that a file can use beside its own. They must outlive the query.
struct SharedFragments {
  /// Those of its folder.
  std::span<const syntax::Fragment> beside;
  /// For `@from`. Of several with one name, the first that has the fragment serves.
  std::span<const FragmentGroup> groups;
};

/// Reads a `_fragments.graphql`. The source must outlive the result.
std::vector<syntax::Fragment> parse_fragments(const Source& source);

}  // namespace seamlint::engine
