#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/core/repo/changes.h"
#include "adapters/sources/git/moves.h"

namespace seamlint::mentions {

/// The files and folders that a baseline has, and a later tree lacks.
class LostPaths {
 public:
  LostPaths(const Repo& baseline, const Repo& current);

  const Repo& baseline() const { return baseline_; }
  bool empty() const { return by_name_.empty(); }
  /// Those whose last part is `name`, sorted.
  std::span<const std::string_view> named(std::string_view name) const;
  /// Whether `text` may hold the name of one. It is much faster than splitting the text into words.
  bool may_be_named_in(std::string_view text) const;

  bool is_folder(std::string_view path) const { return baseline_.has_directory(path); }
  std::optional<std::string> destination_of(std::string_view path) const;
  /// Whether the baseline had this line of a later file: in that file, or in one that the change touched.
  bool had_line(const File& file, std::string_view line) const;

 private:
  const Repo& baseline_;
  const Repo& current_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> by_name_;
  Once<git::Moves> moves_;
  Once<std::unordered_set<std::string_view>> changed_lines_;
};

}  // namespace seamlint::mentions
