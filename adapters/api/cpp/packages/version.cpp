#include "adapters/api/cpp/packages/version.h"

#include <algorithm>

#include "adapters/api/cpp/read/tokens.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

using Definitions = std::map<std::string, manifest::StatedText, std::less<>>;

/// The first `<prefix>MAJOR<suffix>` that has its `MINOR`.
std::optional<LibraryVersion> version_from_parts(const Definitions& definitions) {
  for (const auto& [name, major] : definitions) {
    const bool is_version = contains(name, "VER") && contains(name, "MAJOR") && !contains(name, "SOVER") &&
                            !contains(name, "ABI");
    if (!is_version || !parse_integer(major.value)) continue;
    std::string text = major.value;
    for (const char* part : {"MINOR", "PATCH", "PATCHLEVEL", "MICRO", "REVISION", "RELEASE"}) {
      const auto found = definitions.find(replace_all(name, "MAJOR", part));
      const bool is_wanted = std::count(text.begin(), text.end(), '.') < 2;
      if (is_wanted && found != definitions.end() && parse_integer(found->second.value))
        text += "." + found->second.value;
    }
    if (contains(text, ".")) return LibraryVersion{text, major.span, fmt::format("`{}`", name)};
  }
  return std::nullopt;
}

/// `"1.2.3"`, `10203`, `1002003` or `0x010203`.
std::string unpack_version(const std::string& value) {
  if (value.starts_with('"')) return value.substr(1, value.size() - 2);
  if (value.starts_with("0x") && value.size() == 8 &&
      value.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string::npos) {
    const unsigned long number = std::stoul(value, nullptr, 16);
    return fmt::format("{}.{}.{}", number >> 16, (number >> 8) & 0xFF, number & 0xFF);
  }
  const auto number = parse_integer(value);
  if (!number) return value;
  if (*number < 100 || *number > 9'999'999) return "";
  const std::int64_t base = *number > 999'999 ? 1000 : 100;
  return fmt::format("{}.{}.{}", *number / base / base, *number / base % base, *number % base);
}

std::optional<LibraryVersion> version_from_whole(const Definitions& definitions, std::string_view project) {
  const std::string own = replace_all(to_upper(project), "-", "_");
  for (const auto& [name, stated] : definitions) {
    const std::string_view stem = without_suffix(without_suffix(name, "_STRING"), "_NUMBER");
    const std::string prefix = to_upper(without_suffix(stem, "_VERSION"));
    // Others, such as `SHOP_OPTIONS_VERSION`, are the versions of structs and formats.
    const bool is_own =
        stem.ends_with("_VERSION") && (prefix == own || !contains(prefix, "_")) && prefix != "CMAKE";
    const std::string text = is_own ? unpack_version(stated.value) : "";
    if (contains(text, ".") && Version::parse(text))
      return LibraryVersion{text, stated.span, fmt::format("`{}`", name)};
  }
  return std::nullopt;
}

Definitions version_macros(const Library& library) {
  Definitions macros;
  for (const InstalledHeader& header : library.headers) {
    const File* file = library.source_of(header.path);
    if (!contains(file->text(), "_VER")) continue;
    for (const Directive& directive : Lexed(file->text()).directives) {
      if (directive.name != "define" || directive.arguments.size() < 2) continue;
      const std::string_view value = directive.argument(directive.argument(1) == "(" ? 2 : 1);
      macros.try_emplace(std::string(directive.argument(0)),
                         manifest::StatedText{std::string(value), file->span_of(directive.text)});
    }
  }
  return macros;
}

}  // namespace

std::optional<LibraryVersion> find_version(const Library& library) {
  if (library.build.version || library.headers.empty()) return library.build.version;
  Definitions variables;
  for (const auto& [name, value] : library.build.defaults)
    variables[name] = {value, library.build.file->whole()};
  if (auto version = version_from_parts(variables)) return version;
  const Definitions macros = version_macros(library);
  if (auto version = version_from_parts(macros)) return version;
  if (auto version = version_from_whole(macros, library.build.name)) return version;
  return version_from_whole(variables, library.build.name);
}

std::optional<std::string> build_variable(const Library& library, std::string_view name) {
  if (const auto found = library.build.defaults.find(name); found != library.build.defaults.end())
    return found->second;
  const std::string upper = to_upper(name);
  const bool is_version =
      (contains(upper, "VERSION") || upper.ends_with("MAJOR")) && !contains(upper, "SOVERSION");
  const auto version = library.version && is_version ? Version::parse(library.version->text) : std::nullopt;
  if (!version) return std::nullopt;
  if (contains(upper, "MAJOR")) return std::to_string(version->part(0));
  if (contains(upper, "MINOR")) return std::to_string(version->part(1));
  if (contains(upper, "PATCH") || contains(upper, "MICRO")) return std::to_string(version->part(2));
  return upper.ends_with("VERSION") || upper.ends_with("STRING") ? std::optional(version->text())
                                                                 : std::nullopt;
}

Fact<std::string> soversion_of(const Library& library) {
  if (!library.build.soversion) return std::nullopt;
  const std::string& written = library.build.soversion->value;
  manifest::CMakeVariables variables;
  for (const std::string_view reference : split(written, '{')) {
    const std::string_view name = before(reference, "}");
    if (auto value = build_variable(library, name)) variables.emplace(name, std::move(*value));
  }
  const std::optional<std::string> value = manifest::expand_cmake(written, variables);
  return value ? Fact<std::string>(*value) : unknown;
}

}  // namespace seamlint::cpp
