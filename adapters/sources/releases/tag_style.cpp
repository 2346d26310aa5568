#include "adapters/sources/releases/tag_style.h"

#include <algorithm>

#include "adapters/sources/manifest/manifest.h"
#include "base/text.h"

namespace seamlint::release {
namespace {

constexpr std::string_view tag_separators = "-_/@=.:+";

/// Without a last word that only says that it is a release.
std::string_view without_final_mark(std::string_view name) {
  const std::size_t last = name.find_last_of("-_.");
  const bool has_mark =
      last != std::string_view::npos &&
      is_one_of(to_lower(name.substr(last + 1)), {"stable", "release", "final", "ga", "lts"});
  return has_mark ? name.substr(0, last) : name;
}

std::string plain_prefix(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(tag_separators, start), text.size());
    if (end > start) words.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  const auto is_filler = [](std::string_view word) {
    return is_one_of(to_lower(word),
                     {"v", "r", "ver", "version", "versions", "rel", "release", "releases", "tags"});
  };
  while (!words.empty() && is_filler(words.back())) words.pop_back();
  const auto first = std::ranges::find_if_not(words, is_filler);
  return first == words.end() ? "" : std::string(first->begin(), words.back().end());
}

/// `text` starts with a digit.
std::optional<StyledTag> parse_numbers(std::string_view text) {
  const std::size_t first_end = std::min(text.find_first_not_of("0123456789"), text.size());
  // `016.5` is a slip for `0.16.5`, whereas `08.4` may be a year.
  if (text[0] == '0' && first_end > 2) return std::nullopt;
  const std::string_view separator = text.substr(first_end, 1);
  const bool stands_for_dots = is_one_of(separator, {"_", "-"});
  if (stands_for_dots && contains(text, ".")) return std::nullopt;
  auto version = Version::parse(stands_for_dots ? replace_all(text, separator, ".") : std::string(text));
  if (!version) return std::nullopt;
  const bool is_doubtful = version->release().size() < 2 || (stands_for_dots && first_end > 2);
  return StyledTag{{.version = std::move(*version)}, is_doubtful};
}

std::optional<StyledTag> parse_from(std::string_view name, std::size_t from) {
  for (std::size_t start = from; start < name.size(); ++start) {
    const bool is_inside_number =
        start > from && is_digit(name[start - (name[start - 1] == '.' && start > 1 ? 2 : 1)]);
    if (!is_digit(name[start]) || is_inside_number) continue;
    std::optional<StyledTag> tag = parse_numbers(name.substr(start));
    if (!tag) continue;
    tag->prefix = plain_prefix(name.substr(0, start));
    return tag;
  }
  return std::nullopt;
}

}  // namespace

std::optional<StyledTag> parse_any_tag(std::string_view name, std::string_view package) {
  name = without_final_mark(name);
  const bool starts_with_package =
      name.size() > package.size() && contains("-_/@=", name.substr(package.size(), 1)) &&
      manifest::normalize_name(name.substr(0, package.size())) == manifest::normalize_name(package);
  return parse_from(name, starts_with_package ? package.size() : 0);
}

std::optional<Version> version_by_pattern(std::string_view name, std::string_view pattern) {
  const std::string_view head = before(pattern, "{version}");
  const std::string_view tail = after(pattern, "{version}");
  if (name.size() <= head.size() + tail.size() || !name.starts_with(head) || !name.ends_with(tail) ||
      !is_digit(name[head.size()])) {
    return std::nullopt;
  }
  const auto tag = parse_numbers(name.substr(head.size(), name.size() - head.size() - tail.size()));
  return tag ? std::optional(tag->version) : std::nullopt;
}

}  // namespace seamlint::release
