#include "adapters/sources/releases/tag_name.h"

#include "base/text.h"

namespace seamlint::release {

std::optional<TagName> parse_version_tag(std::string_view name) {
  // The leftmost version wins, so that the `-1.2` of `1.0.0-1.2` is a suffix.
  for (std::size_t start = 0; start < name.size(); ++start) {
    if (start > 0 && !contains("-/@", name.substr(start - 1, 1))) continue;
    const std::string_view text = name.substr(start + (name[start] == 'v' ? 1 : 0));
    if (text.empty() || !is_digit(text.front())) continue;
    // `016.5` is a slip for `0.16.5`, whereas `08.4` may be a year.
    if (text.front() == '0' && before(text, ".").size() > 2) continue;
    auto version = Version::parse(text);
    if (!version || version->release().size() < 2) continue;
    return TagName{std::string(name.substr(0, start > 0 ? start - 1 : 0)), std::move(*version)};
  }
  return std::nullopt;
}

std::optional<TagName> parse_underscored_tag(std::string_view name) {
  if (!contains(name, "_") || is_digit(name.front())) return std::nullopt;
  if (is_one_of(to_lower(before(name, "_")), {"rel", "release"})) name = after(name, "_");
  // A prefix names the same package with dots in it.
  return parse_version_tag(replace_all(name, "_", "."));
}

}  // namespace seamlint::release
