#pragma once

#include <optional>
#include <span>
#include <string>

#include "adapters/core/repo/codec.h"
#include "cli/driver/selection.h"

namespace seamlint::driver {

/// A cache entry for what some lints found. Its key covers the lints, the settings and git's tags; the caller
/// adds the trees and whatever else the result depends on.
class CachedResult {
 public:
  CachedResult(const Project& project, std::string_view kind, std::span<const ActiveLint> lints);

  void depends_on(const Repo& repo);
  void depends_on(std::string_view text);

  template <class T>
  std::optional<T> load() const {
    if (!is_repeatable()) return std::nullopt;
    const std::optional<std::string> bytes = workspace_.cache_load(key());
    return bytes ? decode<T>(*bytes) : std::nullopt;
  }

  template <class T>
  void store(const T& result) const {
    if (is_repeatable()) workspace_.cache_store(key(), encode(result));
  }

 private:
  /// False with an outside adapter, whose answers may change at any time.
  static bool is_repeatable();
  std::string key() const;

  const Workspace& workspace_;
  std::string inputs_;
};

}  // namespace seamlint::driver
