#include "adapters/api/cpp/packages/generated.h"

#include <algorithm>

#include "adapters/api/cpp/packages/version.h"
#include "adapters/api/cpp/read/tokens.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

bool is_switched_on(const Library& library, std::string_view name) {
  const std::string value = to_upper(build_variable(library, name).value_or(""));
  return !is_one_of(value, {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE"}) && !value.ends_with("NOTFOUND");
}

/// An unknown variable is `0` as a macro's value, which keeps `#if` valid, and elsewhere becomes a name.
std::string fill_variables(const Library& library, std::string_view line) {
  std::string filled;
  for (std::size_t at = 0; at < line.size();) {
    const std::string_view rest = line.substr(at);
    const std::size_t opener = rest.starts_with("${") ? 2 : rest.starts_with('@') ? 1 : 0;
    const std::string_view name = before(rest.substr(opener), opener == 2 ? "}" : "@");
    if (opener == 0 || !is_identifier(name) || opener + name.size() == rest.size()) {
      filled += line[at++];
      continue;
    }
    const bool is_whole_line = trim(line).size() == opener + name.size() + 1;
    const std::string_view fallback = is_whole_line ? "" : trim(line).starts_with('#') ? "0" : name;
    filled += replace_all(build_variable(library, name).value_or(std::string(fallback)), "\n", " ");
    at += opener + name.size() + 1;
  }
  return filled;
}

std::string render_line(const Library& library, std::string_view line) {
  const std::vector<std::string_view> words =
      trim(line).starts_with('#') ? split_words(after(line, "#")) : std::vector<std::string_view>();
  if (words.size() < 2 || !is_one_of(words[0], {"cmakedefine", "cmakedefine01", "mesondefine"}))
    return fill_variables(library, line);
  const bool is_on = is_switched_on(library, words[1]);
  if (words[0] == "cmakedefine01") return fmt::format("#define {} {}", words[1], is_on ? 1 : 0);
  return is_on ? "#define" + fill_variables(library, after(line, words[0])) : "";
}

std::string as_macro_prefix(std::string_view name) {
  std::string prefix = to_upper(name);
  std::replace_if(prefix.begin(), prefix.end(), [](char c) { return !is_word_char(c); }, '_');
  return prefix;
}

}  // namespace

std::string render_template(const Library& library, std::string_view text) {
  std::string rendered;
  for (const std::string_view line : split_lines(text)) rendered += render_line(library, line) + "\n";
  return rendered;
}

std::string export_stand_in(const Library& library, std::string_view name) {
  const std::string stem = as_macro_prefix(before(file_name(name), "."));
  if (!contains(stem, "EXPORT") && !library.build.export_headers.contains(file_name(name))) return "";

  std::set<std::string> prefixes = {as_macro_prefix(library.build.name), as_macro_prefix(before(name, "/")),
                                    std::string(without_suffix(before(stem, "EXPORT"), "_"))};
  for (const std::string& prefix : library.build.export_prefixes) prefixes.insert(as_macro_prefix(prefix));
  std::string text;
  for (const std::string& prefix : prefixes) {
    if (!is_identifier(prefix)) continue;
    for (const char* suffix : {"EXPORT", "NO_EXPORT"}) text += fmt::format("#define {}_{}\n", prefix, suffix);
    for (const char* suffix : {"", "_EXPORT", "_NO_EXPORT"}) {
      text += fmt::format("#define {}_DEPRECATED{} __attribute__((deprecated))\n", prefix, suffix);
    }
  }
  return text;
}

}  // namespace seamlint::cpp
