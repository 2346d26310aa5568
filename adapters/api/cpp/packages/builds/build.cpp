#include "adapters/api/cpp/packages/builds/build.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {

void Build::set_variable(const std::string& variable, manifest::StatedText value, Truth runs) {
  if (runs == Truth::yes)
    defaults[variable] = std::move(value);
  else if (runs == Truth::unknown)
    guesses.try_emplace(variable, std::move(value));
}

bool is_switched_on(std::string_view value) {
  const std::string upper = to_upper(value);
  return !is_one_of(upper, {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE"}) && !upper.ends_with("NOTFOUND");
}

std::string as_macro_name(std::string_view name) {
  std::string macro = to_upper(name);
  std::ranges::replace_if(macro, [](char c) { return !is_word_char(c); }, '_');
  return macro;
}

std::optional<std::string> header_folder_in(std::string_view destination) {
  if (!contains(destination, "include")) return std::nullopt;
  const std::string folder = resolve_path("", "./" + std::string(after(destination, "include"))).value_or("");
  // A folder with the version in its name, as `shop-1.0`, is itself on the include path of users.
  const std::string_view version = after(before(folder, "/"), "-");
  return !version.empty() && is_digit(version[0]) ? std::string(after(folder, "/")) : folder;
}

}  // namespace seamlint::cpp
