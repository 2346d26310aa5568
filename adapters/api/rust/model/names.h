#pragma once

#include <string>

#include "adapters/api/rust/model/crate.h"

namespace seamlint::rust {

/// Fills in the scope of each module, and the reach and shortest path of each item.
void resolve_names(Crate& crate);

/// What the modules and `use`s along a path add up to.
struct PathState {
  bool is_hidden = false;
  bool is_deprecated = false;

  PathState through(const Name& name) const {
    return {is_hidden || name.is_hidden, is_deprecated || name.is_deprecated};
  }
  bool is_api() const { return !is_hidden || is_deprecated; }

  auto operator<=>(const PathState&) const = default;
};

/// `prefix::name`, with `r#` before a name that is a keyword.
std::string join_rust_path(std::string_view prefix, std::string_view name);
std::string identifier(std::string_view name);

}  // namespace seamlint::rust
