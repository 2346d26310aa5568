#include "adapters/sources/helm/functions/semver.h"

#include <algorithm>
#include <compare>
#include <string>

#include "base/text.h"

namespace seamlint::helm {
namespace {

std::optional<SemanticVersion> read_version(std::string_view text, bool allows_wildcards) {
  text = before(without_prefix(text, "v"), "+");
  SemanticVersion version{.prerelease = after(text, "-")};
  const std::vector<std::string_view> parts = split(before(text, "-"), '.');
  if (parts.size() > version.numbers.size()) return std::nullopt;
  for (const std::string_view part : parts) {
    if (allows_wildcards && is_one_of(part, {"x", "X", "*"})) break;
    const std::optional<std::int64_t> number = parse_integer(part);
    if (!number) return std::nullopt;
    version.numbers[version.stated++] = *number;
  }
  return version;
}

std::strong_ordering compare_prereleases(std::string_view left, std::string_view right) {
  if (left.empty() || right.empty()) return left.empty() <=> right.empty();
  for (; !left.empty() && !right.empty(); left = after(left, "."), right = after(right, ".")) {
    const auto rank = [](std::string_view part) {
      const std::optional<std::int64_t> number = parse_integer(part);
      return std::tuple(!number, number.value_or(0), part);
    };
    if (const auto order = rank(before(left, ".")) <=> rank(before(right, ".")); order != 0) return order;
  }
  return left.size() <=> right.size();
}

std::optional<bool> holds(std::string_view sign, const SemanticVersion& bound,
                          const SemanticVersion& version) {
  auto order = version.numbers <=> bound.numbers;
  if (order == 0) order = compare_prereleases(version.prerelease, bound.prerelease);
  const auto shares = [&](std::size_t count) {
    return std::equal(bound.numbers.begin(), bound.numbers.begin() + std::min(count, bound.stated),
                      version.numbers.begin());
  };
  // `1.2` stands for each `1.2.z`.
  const bool is_equal = bound.stated == 3 ? order == 0 : order >= 0 && shares(3);
  if (sign.empty() || sign == "=") return is_equal;
  if (sign == "!=") return !is_equal;
  if (sign == ">") return order > 0 && !is_equal;
  if (sign == "<") return order < 0;
  if (sign == ">=" || sign == "=>") return order >= 0;
  if (sign == "<=" || sign == "=<") return order < 0 || is_equal;
  if (sign == "~" || sign == "~>") return order >= 0 && shares(2);
  if (sign == "^") return order >= 0 && shares(bound.numbers[0] > 0 ? 1 : bound.numbers[1] > 0 ? 2 : 3);
  return std::nullopt;
}

std::optional<bool> holds_all(std::string_view conditions, const SemanticVersion& version) {
  const std::string spaced = replace_all(conditions, ",", " ");
  std::string_view rest = trim(spaced);
  if (rest.empty()) return std::nullopt;
  bool all = true;
  bool takes_prereleases = false;
  while (!rest.empty()) {
    const bool ends_span = rest.starts_with("- ");
    std::string_view sign = rest.substr(0, ends_span ? 1 : rest.find_first_not_of("<>=!~^"));
    rest = trim(rest.substr(sign.size()));
    const std::optional<SemanticVersion> bound = read_version(before(rest, " "), true);
    rest = trim(after(rest, " "));
    if (ends_span) sign = "<=";
    if (rest.starts_with("- ")) sign = ">=";
    const std::optional<bool> is_met = bound ? holds(sign, *bound, version) : std::nullopt;
    if (!is_met) return std::nullopt;
    all = all && *is_met;
    takes_prereleases = takes_prereleases || !bound->prerelease.empty();
  }
  return all && (takes_prereleases || version.prerelease.empty());
}

}  // namespace

std::optional<SemanticVersion> SemanticVersion::parse(std::string_view text) {
  return read_version(text, false);
}

std::optional<bool> admits(std::string_view range, const SemanticVersion& version) {
  bool any = false;
  do {
    const std::optional<bool> all = holds_all(before(range, "||"), version);
    if (!all) return std::nullopt;
    any = any || *all;
    range = after(range, "||");
  } while (!range.empty());
  return any;
}

}  // namespace seamlint::helm
