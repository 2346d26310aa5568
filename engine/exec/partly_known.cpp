#include "engine/exec/partly_known.h"

#include <algorithm>

#include "base/text.h"
#include "engine/compute/paths.h"

namespace seamlint::engine {
namespace {

/// A string as its known parts, with any text between each two.
using Parts = std::vector<std::string>;

Parts parts_of(const Value& value) {
  if (!value.is_unknown()) return {std::string(value.as_string())};
  return {value.known_parts().begin(), value.known_parts().end()};
}

bool start_alike(std::string_view left, std::string_view right) {
  return left.starts_with(right) || right.starts_with(left);
}

bool may_be_equal(const Parts& left, const Parts& right) {
  if (left.size() == 1) return parts_fit(right, left.front());
  if (right.size() == 1) return parts_fit(left, right.front());
  // Whatever one has in its middle can stand in a hole of the other.
  return start_alike(left.front(), right.front()) &&
         (left.back().ends_with(right.back()) || right.back().ends_with(left.back()));
}

Truth verdict(bool is_certain, bool is_possible) {
  return is_certain ? Truth::yes : is_possible ? Truth::unknown : Truth::no;
}

Truth has_piece(Comparison comparison, const Parts& text, Parts piece) {
  const auto holds_it = [&](std::string_view part) { return contains(part, piece.front()); };
  const bool is_shown = comparison == Comparison::has_prefix   ? text.front().starts_with(piece.front())
                        : comparison == Comparison::has_suffix ? text.back().ends_with(piece.front())
                                                               : std::ranges::any_of(text, holds_it);
  const bool is_certain = is_shown && piece.size() == 1;
  if (comparison != Comparison::has_prefix) piece.emplace(piece.begin());
  if (comparison != Comparison::has_suffix) piece.emplace_back();
  return verdict(is_certain, may_be_equal(text, piece));
}

/// What is known of how a path starts, once it is bare and ends in a slash.
std::string path_head(const Parts& path) {
  if (path.size() == 1)
    return bare_path(path.front()).empty() ? "" : std::string(bare_path(path.front())) + "/";
  const std::string_view head = without_prefix(without_prefix(path.front(), "./"), "/");
  return is_one_of(head, {".", "./"}) ? "" : std::string(head);
}

Truth lies_under(const Parts& path, const Parts& folder) {
  const std::string inner = path_head(path);
  const std::string outer = path_head(folder);
  return verdict(folder.size() == 1 && inner.starts_with(outer), start_alike(inner, outer));
}

Truth is_among(const Value& partly_known, std::span<const Value> items) {
  return verdict(false, std::ranges::any_of(items, [&](const Value& item) {
                   return !item.is_null() && parts_fit(partly_known.known_parts(), item.as_string());
                 }));
}

}  // namespace

Truth compare_partly_known(Comparison comparison, const Value& left, const Value& right) {
  const auto is_blank = [](const Value& side) { return side.is_unknown() && side.known_parts().empty(); };
  if (is_blank(left) || is_blank(right)) return Truth::unknown;
  if (comparison == Comparison::one_of) return is_among(left, right.as_list());
  if (comparison == Comparison::contains) return is_among(right, left.as_list());
  // A string with known parts is not null. This also answers `is_null`, whose operand is null.
  if (left.is_null() || right.is_null()) return Truth::no;
  switch (comparison) {
    case Comparison::equal:
      return verdict(false, may_be_equal(parts_of(left), parts_of(right)));
    case Comparison::has_prefix:
    case Comparison::has_suffix:
    case Comparison::has_substring:
      return has_piece(comparison, parts_of(left), parts_of(right));
    case Comparison::under:
      return lies_under(parts_of(left), parts_of(right));
    case Comparison::encloses:
      return lies_under(parts_of(right), parts_of(left));
    default:
      return Truth::unknown;
  }
}

}  // namespace seamlint::engine
