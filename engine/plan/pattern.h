#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/once.h"

namespace re2 {
class RE2;
}

namespace seamlint::engine {

/// A regular expression in the syntax of Rust's `regex` crate.
class Pattern {
 public:
  explicit Pattern(std::string_view written);
  ~Pattern();

  /// Empty if the pattern is valid.
  const std::string& problem() const;
  bool is_found_in(std::string_view text) const;

  /// In the first match, the first group that took part; the whole match if the pattern has no group.
  std::optional<std::string_view> capture(std::string_view text) const;
  /// Calls `visit` with each match, from left to right.
  void for_each_match(std::string_view text, const std::function<void(std::string_view)>& visit) const;

 private:
  const re2::RE2& compiled_for(std::string_view text) const;

  std::string written_;
  std::unique_ptr<re2::RE2> for_ascii_;
  /// Unicode's `\w` takes far longer to compile, and most text does not need it.
  Once<std::unique_ptr<re2::RE2>> for_unicode_;
};

}  // namespace seamlint::engine
