#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "adapters/api/rust/model/crate.h"

namespace seamlint::rust {

inline constexpr std::int64_t oldest_rustdoc_format = 57;
inline constexpr std::int64_t newest_rustdoc_format = 61;

struct CrateOrigin {
  /// The source behind a file name in the JSON, or null.
  std::function<const Source*(std::string_view name)> find_source;
  Span manifest;
  /// From edition 2024 on, a returned `impl Trait` may borrow from every lifetime in scope.
  bool captures_all_lifetimes = false;
};

/// Reads a rustdoc JSON file, and works out its paths, normal forms and sealed traits. A format newer than
/// the newest is tried. Throws `Error` for an older one, and for a file that is damaged or lacks private
/// items.
std::unique_ptr<Crate> load_crate(const std::filesystem::path& file, const CrateOrigin& origin);

}  // namespace seamlint::rust
