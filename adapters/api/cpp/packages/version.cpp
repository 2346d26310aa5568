#include "adapters/api/cpp/packages/version.h"

#include <algorithm>

#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/read/tokens.h"
#include "adapters/core/formats/regex.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// Whether it is about the soname, a standard or another program.
bool is_other_version(std::string_view name) {
  static const Regex word(
      "(?i)(^|_)(so|sover.*|soname|abi|lt|min|minimum|required|cmake|gcc|clang|python|protocol|spec)(_|$)");
  return word.is_found_in(name);
}

/// The first `<prefix>MAJOR<suffix>` that has its `MINOR`, and `mark` in its name.
std::optional<LibraryVersion> version_from_parts(const BuildVariables& definitions, std::string_view mark) {
  for (const auto& [name, major] : definitions) {
    const bool is_version = contains(name, mark) && contains(name, "MAJOR") && !is_other_version(name);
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

std::optional<LibraryVersion> version_from_whole(const BuildVariables& definitions,
                                                 std::string_view project) {
  const std::string own = replace_all(to_upper(project), "-", "_");
  for (const auto& [name, stated] : definitions) {
    const std::string_view stem = without_suffix(without_suffix(name, "_STRING"), "_NUMBER");
    const std::string prefix = to_upper(without_suffix(stem, "_VERSION"));
    // Others, such as `SHOP_OPTIONS_VERSION`, are the versions of structs and formats.
    const bool is_own = is_one_of(stem, {"VERSION", "LIBVER"}) ||
                        (stem.ends_with("_VERSION") && (prefix == own || !contains(prefix, "_")) &&
                         !is_other_version(prefix));
    const std::string text = is_own ? unpack_version(stated.value) : "";
    if (contains(text, ".") && Version::parse(text))
      return LibraryVersion{text, stated.span, fmt::format("`{}`", name)};
  }
  return std::nullopt;
}

BuildVariables version_macros(const Library& library) {
  BuildVariables macros;
  for (const InstalledHeader& header : library.headers) {
    const File* file = library.source_of(header.path);
    if (!contains(file->text(), "_VER") && !contains(file->text(), "_MAJOR")) continue;
    for (const Directive& directive : Lexed(file->text()).directives) {
      if (directive.name != "define" || directive.arguments.size() < 2) continue;
      const std::string_view value = directive.argument(directive.argument(1) == "(" ? 2 : 1);
      macros.try_emplace(std::string(directive.argument(0)),
                         manifest::StatedText{std::string(value), file->span_of(directive.text)});
    }
  }
  return macros;
}

std::optional<LibraryVersion> version_from_file(const Library& library) {
  for (const char* name : {"VERSION", "VERSION.txt", "version.txt", ".version"}) {
    const File* file = library.repo->find(join_path(library.directory, name));
    const std::string_view text = file != nullptr ? trim(file->text()) : "";
    if (Version::parse(text))
      return LibraryVersion{std::string(text), file->span_of(text), fmt::format("`{}`", name)};
  }
  return std::nullopt;
}

/// Builds often read such a variable out of a header.
std::optional<std::string> part_of_version(const Library& library, std::string_view name) {
  const std::string upper = to_upper(name);
  const bool is_version =
      (contains(upper, "VERSION") || upper.ends_with("MAJOR") || upper.ends_with("MINOR")) &&
      !is_other_version(upper);
  const auto version = library.version && is_version ? Version::parse(library.version->text) : std::nullopt;
  if (!version) return std::nullopt;
  if (contains(upper, "MAJOR")) return std::to_string(version->part(0));
  if (contains(upper, "MINOR")) return std::to_string(version->part(1));
  if (contains(upper, "PATCH") || contains(upper, "MICRO")) return std::to_string(version->part(2));
  return upper.ends_with("VERSION") || upper.ends_with("STRING") ? std::optional(version->text())
                                                                 : std::nullopt;
}

}  // namespace

std::optional<LibraryVersion> find_version(const Library& library) {
  if (library.build.version || library.headers.empty()) return library.build.version;
  const BuildVariables& variables = library.build.defaults;
  if (auto version = version_from_parts(variables, "VER")) return version;
  const BuildVariables macros = version_macros(library);
  if (auto version = version_from_parts(macros, "VER")) return version;
  for (const BuildVariables* definitions : {&macros, &variables}) {
    if (auto version = version_from_whole(*definitions, library.build.name)) return version;
  }
  for (const BuildVariables* definitions : {&macros, &variables}) {
    if (auto version = version_from_parts(*definitions, "MAJOR")) return version;
  }
  return version_from_file(library);
}

std::optional<std::string> build_variable(const Library& library, std::string_view name) {
  const Build& build = library.build;
  if (const auto found = build.defaults.find(name); found != build.defaults.end()) return found->second.value;
  if (auto part = part_of_version(library, name)) return part;
  if (const auto found = build.guesses.find(name); found != build.guesses.end()) return found->second.value;
  return usual_check_result(name);
}

Partial<std::string> soversions_of(const Library& library) {
  const Once<BuildVariables> macros;
  Partial<std::string> known;
  for (const manifest::StatedText& written : library.build.soversions) {
    manifest::CMakeVariables variables;
    for (const std::string_view reference : split(after(written.value, "{"), '{')) {
      const std::string_view name = before(reference, "}");
      const BuildVariables& defined = macros.get([&] { return version_macros(library); });
      const auto macro = defined.find(name);
      if (auto value = macro != defined.end() ? macro->second.value : build_variable(library, name))
        variables.emplace(name, std::move(*value));
    }
    if (auto value = manifest::expand_cmake(written.value, variables)) {
      known.items.push_back(std::move(*value));
    } else {
      known.complete = false;
    }
  }
  return known;
}

}  // namespace seamlint::cpp
