#include "adapters/sources/manifest/python/interpreter.h"

#include "base/text.h"

namespace seamlint::manifest {

std::optional<VersionRange> requested_python(std::string_view request) {
  std::string_view text = trim(request);
  const std::size_t length = text.size();
  for (const std::string_view name : {"cpython", "pypy", "python"}) text = without_prefix(text, name);
  const bool names_implementation = text.size() != length;
  if (names_implementation && (text.starts_with('-') || text.starts_with('@'))) text.remove_prefix(1);

  // After an implementation's name come its own version or a platform. Otherwise it is an environment.
  text = names_implementation ? before(text, "-") : without_suffix(text, "-dev");
  const auto version = Version::parse(without_suffix(before(text, "+"), "t"));
  if (!version || !is_digit(text.front()) || version->release().size() < 2) return std::nullopt;
  if (const std::string_view suffix = after(text, "-");
      !suffix.empty() && !is_one_of(before(suffix, "."), {"alpha", "beta", "rc"})) {
    return std::nullopt;
  }
  const Version release = version->base();
  const VersionRange range =
      release.release().size() == 2 ? VersionRange::series(release) : VersionRange::exact(release);
  return range.shown_as(release.text());
}

std::optional<Version> python_of_tag(std::string_view tag) {
  if (!tag.starts_with("py") || tag.size() < 4 || !is_digit(tag[2]) || !parse_integer(tag.substr(2)))
    return std::nullopt;
  return Version::parse(fmt::format("{}.{}", tag[2], tag.substr(3)));
}

}  // namespace seamlint::manifest
