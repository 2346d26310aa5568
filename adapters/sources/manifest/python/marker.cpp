#include "adapters/sources/manifest/python/marker.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// The Pythons that one comparison of a marker admits. Nothing if it cannot be read.
std::optional<VersionRange> pythons_of_comparison(std::string_view comparison) {
  if (!contains(comparison, "python_version") && !contains(comparison, "python_full_version"))
    return VersionRange::any();
  const std::string test = replace_all(after(comparison, "_version"), "\"", "'");
  const std::optional<Version> version = Version::parse(before(after(test, "'"), "'"));
  if (!version) return std::nullopt;
  const std::string_view sign = trim(before(test, "'"));
  VersionRange same = VersionRange::series(*version);
  VersionRange from = VersionRange::at_least(*version).united_with(same);
  if (sign == "==") return same;
  if (sign == "!=") return same.complement();
  if (sign == ">=") return from;
  if (sign == ">") return from.intersection(same.complement());
  if (sign == "<") return from.complement();
  if (sign == "<=") return from.complement().united_with(same);
  return std::nullopt;
}

/// The Pythons on which a marker holds whatever the platform, given the right extra.
VersionRange certain_pythons(std::string_view marker) {
  if (marker.empty()) return VersionRange::any();
  // uv puts a marker with alternatives in parentheses before it adds the extra.
  if (marker.starts_with('(')) marker = before(marker.substr(1), ") and extra");
  VersionRange certain;
  for (std::string_view rest = contains(marker, ")") ? "" : marker; !rest.empty();
       rest = after(rest, " or ")) {
    VersionRange pythons = VersionRange::any();
    for (std::string_view tests = before(rest, " or "); !tests.empty(); tests = after(tests, " and ")) {
      const std::string_view test = trim(before(tests, " and "));
      const bool is_known = test.starts_with("python") || test.starts_with("extra");
      pythons = is_known ? pythons.intersection(pythons_of_comparison(test).value_or(VersionRange()))
                         : VersionRange();
    }
    certain = certain.united_with(pythons);
  }
  return certain;
}

}  // namespace

std::vector<std::string> extras_in_marker(std::string_view marker) {
  const std::string compact = replace_all(replace_all(marker, " ", ""), "\"", "'");
  std::vector<std::string> extras;
  for (auto rest = after(compact, "extra=='"); !rest.empty(); rest = after(rest, "extra=='")) {
    std::string extra = normalize_name(before(rest, "'"));
    add_once(extras, std::move(extra));
  }
  return extras;
}

void add_by_marker(std::vector<Requirement>& list, const Requirement& requirement) {
  const auto extras = extras_in_marker(requirement.marker);
  if (extras.empty()) list.push_back(requirement);
  for (const std::string& extra : extras) {
    list.emplace_back(requirement).kind = Requirement::Kind::extra;
    list.back().section = extra;
  }
}

bool holds_wherever(std::string_view marker, std::string_view other, const VersionRange& supported) {
  if (marker == other) return true;
  if (marker.size() + other.size() > VersionRange::max_length) return false;
  return supported.intersection(possible_pythons(other)).is_subset_of(certain_pythons(marker));
}

VersionRange pythons_of_marker(std::string_view marker) {
  if (marker.starts_with("python "))
    return VersionRange::parse_poetry_python(after(marker, " ")).value_or(VersionRange());
  // An alternative is read as its first comparison, which can only narrow the result.
  VersionRange pythons = VersionRange::any();
  for (std::string_view rest = marker; !rest.empty(); rest = after(rest, " and ")) {
    pythons = pythons.intersection(
        pythons_of_comparison(before(before(rest, " and "), " or ")).value_or(VersionRange()));
  }
  return pythons;
}

VersionRange possible_pythons(std::string_view marker) {
  VersionRange possible = VersionRange::any();
  if (marker.size() > VersionRange::max_length || contains(marker, " or ")) return possible;
  if (marker.starts_with("python "))
    return VersionRange::parse_poetry_python(after(marker, " ")).value_or(possible);
  for (std::string_view rest = marker; !rest.empty(); rest = after(rest, " and "))
    possible =
        possible.intersection(pythons_of_comparison(before(rest, " and ")).value_or(VersionRange::any()));
  return possible;
}

bool is_contradiction(std::string_view marker) {
  if (!contains(marker, " and ") || contains(marker, " or ")) return false;
  VersionRange pythons = VersionRange::any();
  std::set<std::string> tests;
  std::map<std::string, std::string> values;
  for (std::string_view rest = marker; !rest.empty(); rest = after(rest, " and ")) {
    const std::string_view comparison = before(rest, " and ");
    pythons = pythons.intersection(pythons_of_comparison(comparison).value_or(VersionRange::any()));
    const std::string test = replace_all(replace_all(comparison, " ", ""), "\"", "'");
    tests.insert(test);
    if (!contains(test, "==") || test.starts_with("extra") || test.starts_with("python")) continue;
    if (values.try_emplace(std::string(before(test, "==")), test).first->second != test) return true;
  }
  const auto is_denied = [&](const auto& value) {
    return tests.contains(replace_all(value.second, "==", "!="));
  };
  return pythons == VersionRange() || std::ranges::any_of(values, is_denied);
}

}  // namespace seamlint::manifest
