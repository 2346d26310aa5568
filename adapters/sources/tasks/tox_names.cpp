#include "adapters/sources/tasks/tox_names.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

constexpr std::size_t max_tox_names = 20'000;
/// The Pythons at which an open range such as `py3{11-}` or `py{-313}` ends, with room for other releases of
/// tox.
constexpr std::int64_t oldest_minor = 9;
constexpr std::int64_t newest_minor = 20;

/// The ends of `9-11`, `9-` or `-11`, lowest first.
std::optional<std::pair<std::int64_t, std::int64_t>> number_range(std::string_view text) {
  if (!contains(text, "-")) return std::nullopt;
  const auto first = parse_integer(trim(before(text, "-")));
  const auto last = parse_integer(trim(after(text, "-")));
  if (first && last) return std::minmax(*first, *last);
  const auto bound = text.ends_with('-') ? first : text.starts_with('-') ? last : std::nullopt;
  if (!bound) return std::nullopt;
  const std::int64_t major = *bound / 100 == 3 ? 300 : 0;
  if (first) return std::pair(*bound, std::max(*bound, major + newest_minor));
  return std::pair(std::min(*bound, major + oldest_minor), *bound);
}

/// The platform and the processor are factors too.
bool is_machine_factor(std::string_view factor) {
  return is_one_of(factor, {"linux", "darwin", "win32", "x86_64", "arm64"});
}

/// The choices inside one pair of braces.
std::vector<std::string> brace_choices(std::string_view inside) {
  std::vector<std::string> choices;
  for (const std::string_view piece : split(inside, ',')) {
    const std::string_view choice = trim(piece);
    const auto range = number_range(choice);
    if (!range) {
      choices.emplace_back(choice);
      continue;
    }
    for (auto number = range->first; number <= range->second && choices.size() <= max_tox_names; ++number) {
      choices.push_back(std::to_string(number));
    }
  }
  return choices;
}

}  // namespace

std::optional<std::vector<std::string>> expand_tox_names(std::string_view list) {
  std::vector<std::string> names;
  std::vector<std::string> current(1);
  for (std::size_t at = 0; at <= list.size(); ++at) {
    const char next = at < list.size() ? list[at] : ',';
    const std::size_t close = next == '{' ? list.find('}', at) : std::string_view::npos;
    if (next == ',' || next == '\n') {
      std::copy_if(current.begin(), current.end(), std::back_inserter(names),
                   [](const auto& name) { return !name.empty(); });
      current.assign(1, "");
    } else if (close != std::string_view::npos) {
      const std::vector<std::string> choices = brace_choices(list.substr(at + 1, close - at - 1));
      if (names.size() + current.size() * choices.size() > max_tox_names) return std::nullopt;
      std::vector<std::string> longer;
      for (const std::string& start : current) {
        for (const std::string& choice : choices) longer.push_back(start + choice);
      }
      current = std::move(longer);
      at = close;
    } else if (!is_space(next)) {
      for (std::string& name : current) name += next;
    }
  }
  return names;
}

bool is_python_factor(std::string_view factor) {
  // The end of a pre-release's name, such as `3.15-beta`.
  if (is_one_of(factor, {"alpha", "beta"}) || factor.starts_with("rc.")) return true;
  const std::string_view name = factor.substr(0, factor.find_first_of("0123456789"));
  const std::string_view version = without_suffix(without_suffix(factor.substr(name.size()), "d"), "t");
  if (version.find_first_not_of("0123456789.") != std::string_view::npos) return false;
  if (name.empty()) return version.starts_with('2') || version.starts_with('3');
  return is_one_of(name,
                   {"py", "pypy", "python", "cpython", "graalpy", "jython", "ironpython", "rustpython"});
}

std::string_view factor_condition(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || (colon + 1 < line.size() && !is_space(line[colon + 1]))) return {};
  const std::string_view condition = trim(line.substr(0, colon));
  for (std::size_t at = 0; at < condition.size(); ++at) {
    const char next = condition[at];
    const bool follows_separator = at > 0 && contains(",{ ", condition.substr(at - 1, 1));
    if (!is_word_char(next) && !contains("{}.!,-*?", {&next, 1}) && !(next == ' ' && follows_separator))
      return {};
  }
  return condition;
}

bool meets_condition(std::string_view environment, std::string_view condition) {
  const std::vector<std::string_view> present = split(environment, '-');
  const auto holds = [&](std::string_view term) {
    const std::string_view factor = without_prefix(term, "!");
    // The machine is not known here, nor are wildcards worked out.
    if (is_machine_factor(factor) || factor.find_first_of("*?") != std::string_view::npos) return true;
    return has_item(present, factor) != term.starts_with('!');
  };
  const auto alternatives = expand_tox_names(condition);
  return !alternatives || std::ranges::any_of(*alternatives, [&](const std::string& terms) {
    const std::vector<std::string_view> all = split(terms, '-');
    return std::ranges::all_of(all, holds);
  });
}

}  // namespace seamlint::tasks
