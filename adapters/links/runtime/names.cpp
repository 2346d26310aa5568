#include "adapters/links/runtime/names.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <string>
#include <vector>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

std::string digits_of(std::string_view name) {
  std::string digits;
  std::ranges::copy_if(name, std::back_inserter(digits), is_digit);
  return digits;
}

bool are_near_words(std::string_view shorter, std::string_view longer) {
  if (shorter.size() > longer.size() || (shorter.size() == longer.size() && shorter > longer))
    std::swap(shorter, longer);
  const std::string pair = fmt::format("{} {}", shorter, longer);
  if (!digits_of(pair).empty() ||
      is_one_of(pair, {"HTTP HTTPS", "HOST POST", "PORT POST", "READ READY", "PRO PROD"}))
    return false;
  return is_one_of(pair, {"URI URL", "DB DATABASE", "PWD PASSWORD", "PASSWD PASSWORD"}) ||
         (shorter.size() >= 3 && longer.starts_with(shorter)) ||
         (shorter.size() >= 4 && edit_distance(shorter, longer) == 1);
}

/// Spares most pairs the splitting. With other letters, two names can be near only by one of their words.
bool are_plainly_apart(std::string_view left, std::string_view right) {
  const auto folded = [](char c) { return c == '_' ? 0 : c | ' '; };
  const auto letter_sum = [&](std::string_view name) {
    return std::transform_reduce(name.begin(), name.end(), std::size_t{0}, std::plus(), folded);
  };
  if (letter_sum(left) == letter_sum(right)) return false;
  const std::size_t start = std::ranges::mismatch(left, right, {}, folded, folded).in1 - left.begin();
  const std::string_view left_rest = after(left.substr(start), "_");
  const std::string_view right_rest = after(right.substr(start), "_");
  if (!equals_ignoring_case(left_rest, right_rest)) return true;
  const auto length_of_word = [&](std::string_view name) { return before(name.substr(start), "_").size(); };
  // Unless one word starts the other, one edit or a listed pair joins them.
  constexpr std::size_t longest_listed_word = 8;
  const auto [shorter, longer] = std::minmax({length_of_word(left), length_of_word(right)});
  return shorter > 0 && longer > std::max(shorter + 1, longest_listed_word);
}

std::string_view without_role(std::string_view name) {
  for (const char* suffix : {"-svc", "-service", "_service"}) name = without_suffix(name, suffix);
  return name;
}

}  // namespace

bool are_near_variables(std::string_view left, std::string_view right) {
  if (left == right || are_plainly_apart(left, right)) return false;
  const std::string upper_left = to_upper(left);
  const std::string upper_right = to_upper(right);
  if (replace_all(upper_left, "_", "") == replace_all(upper_right, "_", "")) return true;
  const std::vector<std::string_view> left_words = split(upper_left, '_');
  const std::vector<std::string_view> right_words = split(upper_right, '_');
  if (left_words.size() != right_words.size()) return false;
  if (std::ranges::is_permutation(left_words, right_words)) return true;
  const auto [one, other] = std::ranges::mismatch(left_words, right_words);
  return std::equal(one + 1, left_words.end(), other + 1) && are_near_words(*one, *other);
}

bool is_near_miss(std::string_view left, std::string_view right) {
  if (left == right || parent_path(left) != parent_path(right) || digits_of(left) != digits_of(right))
    return false;
  left = file_name(left);
  right = file_name(right);
  return without_role(left) == without_role(right) ||
         (std::min(left.size(), right.size()) >= 5 && edit_distance(left, right) <= 2);
}

}  // namespace seamlint::runtime
