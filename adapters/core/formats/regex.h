#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace seamlint {

/// A regular expression in RE2's syntax, which is Go's. Copies are cheap, and threads may share one.
class Regex {
 public:
  /// For a pattern of our own. Throws `Error` if it is invalid.
  explicit Regex(std::string_view pattern);
  /// For a user's pattern. Nothing if it is invalid.
  static std::optional<Regex> parse(std::string_view pattern);

  const std::string& text() const;

  bool matches_whole(std::string_view text) const;
  bool is_found_in(std::string_view text) const;
  /// The first match and then its groups, as views into `text`; empty if there is no match.
  std::vector<std::string_view> find(std::string_view text, std::size_t from = 0) const;
  /// The position of a named group in what `find` gives.
  std::optional<std::size_t> group_number(std::string_view name) const;

 private:
  Regex() = default;

  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace seamlint
