#include "adapters/api/cpp/packages/builds/platform.h"

#include <algorithm>
#include <cstddef>
#include <map>

#include "adapters/api/cpp/packages/naming.h"
#include "adapters/api/cpp/read/tokens.h"
#include "adapters/core/formats/regex.h"
#include "base/text.h"

namespace seamlint::cpp {

bool names_other_platform(std::string_view text) {
  static const Regex word(
      "(?i)(^|[^a-z0-9])(win(32|64|ce|rt|dows|sock2?|crypt)?|ws2tcpip|msvc|msc|mingw(32|64)?|msys|cygwin|dll|"
      "declspec|apple|darwin|macos|macosx|osx|ios|mach|dylib|android|emscripten|wasi|[a-z]*bsd|dragonfly|"
      "kqueue|solaris|sunos|sunpro|aix|hpux|haiku|qnx|os2|vms|borland|watcom|xlocale|big_?endian)($|[^a-z0-9]"
      ")");
  return word.is_found_in(text);
}

bool platform_has(std::string_view subject) {
  static const Regex builtin("__(builtin|atomic|sync|thread|attribute|u?int128).*");
  const std::string header = replace_all(to_lower(subject), ".", "_");
  if (is_one_of(header, {"io_h", "direct_h", "process_h", "intrin_h", "conio_h"})) return false;
  // Microsoft's library spells its functions and types with an underscore first.
  if (subject.starts_with('_') && !builtin.matches_whole(subject)) return false;
  return !names_other_platform(subject) && !is_other_platform_header(subject);
}

std::optional<std::string> size_of_type(std::string_view type) {
  static const std::map<std::string_view, std::size_t> sizes = {
      {"", sizeof(int)},           {"int", sizeof(int)},
      {"char", sizeof(char)},      {"short", sizeof(short)},
      {"long", sizeof(long)},      {"long long", sizeof(long long)},
      {"float", sizeof(float)},    {"double", sizeof(double)},
      {"bool", sizeof(bool)},      {"long double", sizeof(long double)},
      {"wchar_t", sizeof(wchar_t)}};
  static const Regex exact("u?_?int([0-9]+)_t");
  static const Regex word_sized(R"(.*\*|void ?p|char p|s?size_t|ptrdiff_t|u?intptr_t|off_t|time_t)");
  std::vector<std::string_view> words = split_words(type);
  std::erase_if(words, [](std::string_view word) { return is_one_of(word, {"signed", "unsigned"}); });
  if (words.size() > 1 && words.back() == "int") words.pop_back();
  const std::string plain = join(words, " ");
  if (const auto found = sizes.find(plain); found != sizes.end()) return std::to_string(found->second);
  if (word_sized.matches_whole(plain)) return std::to_string(sizeof(void*));
  if (const auto bits = exact.find(plain); !bits.empty())
    return std::to_string(parse_integer(bits[1]).value_or(0) / 8);
  if (!platform_has(type) || is_upper_case(type)) return std::nullopt;
  return fmt::format("sizeof({})", type);
}

std::optional<std::string> usual_check_result(std::string_view name) {
  if (name == "STDC_HEADERS") return "1";
  if (contains(name, "HAVE_") && name.ends_with("_H"))
    return platform_has(without_prefix(after(name, "HAVE_"), "_")) ? "1" : "";
  if (!contains(name, "SIZEOF_") || contains(name, "HAVE_")) return std::nullopt;
  const std::string type = to_lower(after(name, "SIZEOF_"));
  const auto size = size_of_type(type.ends_with("_t") ? type : replace_all(type, "_", " "));
  return size && parse_integer(*size) ? size : std::nullopt;
}

}  // namespace seamlint::cpp
