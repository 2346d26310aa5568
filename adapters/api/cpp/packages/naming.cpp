#include "adapters/api/cpp/packages/naming.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/roles.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

bool is_hidden_word(std::string_view word) {
  return is_one_of(word, {"detail", "details", "internal", "impl", "private"});
}

template <class Test>
bool has_folder(std::string_view path, Test test) {
  const std::string folders = to_lower(parent_path(path));
  const std::vector<std::string_view> names = split(folders, '/');
  return std::ranges::any_of(names, test);
}

}  // namespace

bool is_header_path(std::string_view path) { return extension(path) == ".h" || is_cpp_header_path(path); }

bool is_cpp_header_path(std::string_view path) {
  return is_one_of(extension(path), {".hpp", ".hh", ".hxx", ".h++"});
}

bool is_cpp_source_path(std::string_view path) {
  return is_one_of(extension(path), {".cpp", ".cc", ".cxx", ".c++"});
}

bool is_private_path(std::string_view path) {
  return has_hidden_suffix(before(file_name(path), ".")) || has_folder(path, [](std::string_view name) {
           return is_hidden_word(name) || name.ends_with("-private");
         });
}

bool is_vendored_path(std::string_view path) {
  return has_folder(path, [](std::string_view name) { return role_suggested_by(name) == Role::vendored; });
}

bool is_auxiliary_path(std::string_view path) {
  return has_folder(path, [](std::string_view name) { return role_suggested_by(name) != Role::product; });
}

bool is_other_platform_header(std::string_view name) {
  const std::string lower = to_lower(name);
  return is_one_of(lower, {"windows.h", "winsock2.h", "winsock.h", "winbase.h", "windef.h", "ws2tcpip.h",
                           "targetconditionals.h"}) ||
         is_one_of(before(lower, "/"), {"android", "mach", "corefoundation", "emscripten"});
}

bool is_c_library_header(std::string_view name) {
  return is_one_of(name,
                   {"assert.h", "ctype.h",  "endian.h", "errno.h",   "features.h", "float.h",  "inttypes.h",
                    "limits.h", "locale.h", "math.h",   "signal.h",  "stdbool.h",  "stddef.h", "stdint.h",
                    "stdio.h",  "stdlib.h", "string.h", "strings.h", "time.h",     "unistd.h", "wchar.h"});
}

bool is_hidden_scope(std::string_view scope) {
  const std::vector<std::string_view> names = split(scope, ':');
  return std::ranges::any_of(
      names, [](std::string_view name) { return is_hidden_word(name) || name.starts_with('_'); });
}

bool is_version_stamped(std::string_view name) {
  if (name.empty() || !is_digit(name.back())) return false;
  const std::string lower = to_lower(name);
  std::size_t numbers = 0;
  bool is_marked = contains(lower, "version");
  for (const std::string_view word : split(lower, '_')) {
    numbers = parse_integer(without_prefix(word, "v")) ? numbers + 1 : 0;
    is_marked = is_marked || (numbers == 1 && word.starts_with('v'));
  }
  // A protocol's `TLS_1_2` is an ordinary name.
  return numbers >= (is_marked ? 2 : 3);
}

bool is_reserved_field(std::string_view name, bool has_width) {
  const std::string lower = to_lower(name);
  const std::string_view stem = std::string_view(lower).substr(0, lower.find_first_of("_0123456789"));
  const bool is_numbered =
      stem.size() < lower.size() && parse_integer(without_prefix(lower.substr(stem.size()), "_"));
  return lower.starts_with("reserved") || is_one_of(stem, {"resv", "rsvd"}) ||
         (is_one_of(stem, {"pad", "padding", "spare", "unused"}) &&
          (is_numbered || (has_width && stem == lower)));
}

bool has_hidden_suffix(std::string_view name) {
  return is_one_of(name.substr(name.find_last_of("_-") + 1), {"internal", "private"});
}

bool is_sentinel_name(std::string_view name) {
  static const Regex sentinel(
      "(?i)(^|_)(COUNT|LAST|SENTINEL|NUM|NB|MAX(_?(CODE|ENUM|VALUE))?)$|(^|_)(NUM|NB)_|(?-i:[a-z](Count|Max|"
      "Last))$");
  return sentinel.is_found_in(name);
}

}  // namespace seamlint::cpp
