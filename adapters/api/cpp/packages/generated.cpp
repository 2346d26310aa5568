#include "adapters/api/cpp/packages/generated.h"

#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/packages/version.h"
#include "adapters/api/cpp/read/tokens.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// As Meson writes a value.
std::string macro_definition(std::string_view name, std::string_view value) {
  return value == "false" ? "" : fmt::format("#define {} {}", name, value == "true" ? "" : value);
}

class TemplateRenderer {
 public:
  TemplateRenderer(const Library& library, const HeaderTemplate& source)
      : library_(library), source_(source) {}

  std::string render_line(std::string_view line) {
    const std::vector<std::string_view> words =
        trim(line).starts_with('#') ? split_words(after(line, "#")) : std::vector<std::string_view>();
    if (words.size() < 2) return fill_variables(line);
    if (words[0] == "mesondefine" || (words[0] == "undef" && source_.form == HeaderTemplate::Form::undefs)) {
      const auto value = own_value(words[1]);
      const auto usual = usual_check_result(words[1]).value_or("");
      return value || !usual.empty() ? macro_definition(words[1], value.value_or(usual)) : "";
    }
    if (!is_one_of(words[0], {"cmakedefine", "cmakedefine01"})) return fill_variables(line);
    const bool is_on = is_switched_on(value_of(words[1]).value_or(""));
    if (words[0] == "cmakedefine01") return fmt::format("#define {} {}", words[1], is_on ? 1 : 0);
    return is_on ? "#define" + fill_variables(after(line, words[0])) : "";
  }

 private:
  std::optional<std::string> own_value(std::string_view name) {
    if (!source_.values) return std::nullopt;
    const auto found = source_.values->find(name);
    return found != source_.values->end() ? affordable(found->second) : std::nullopt;
  }

  std::optional<std::string> value_of(std::string_view name) {
    const auto own = own_value(name);
    return own ? own : affordable(build_variable(library_, name));
  }

  std::optional<std::string> affordable(std::optional<std::string> value) {
    filled_bytes_ += value ? value->size() : 0;
    if (!value || filled_bytes_ > most_expanded_bytes) return std::nullopt;
    return replace_all(*value, "\n", " ");
  }

  /// An unknown variable is `0` as a macro's value, which keeps `#if` valid, and elsewhere becomes a name.
  std::string fill_variables(std::string_view line) {
    std::string filled;
    for (std::size_t at = 0; at < line.size();) {
      const std::string_view rest = line.substr(at);
      const std::size_t opener = rest.starts_with("${") ? 2 : rest.starts_with('@') ? 1 : 0;
      const std::string_view name = opener == 0 ? "" : before(rest.substr(opener), opener == 2 ? "}" : "@");
      if (!is_identifier(name) || opener + name.size() == rest.size()) {
        filled += line[at++];
        continue;
      }
      const bool is_whole_line = trim(line).size() == opener + name.size() + 1;
      const std::string_view fallback = is_whole_line ? "" : trim(line).starts_with('#') ? "0" : name;
      filled += value_of(name).value_or(std::string(fallback));
      at += opener + name.size() + 1;
    }
    return filled;
  }

  const Library& library_;
  const HeaderTemplate& source_;
  std::size_t filled_bytes_ = 0;
};

}  // namespace

std::string render_template(const Library& library, const HeaderTemplate& source) {
  std::string rendered;
  if (source.form == HeaderTemplate::Form::values_only) {
    for (const auto& [name, value] : *source.values) rendered += macro_definition(name, value) + "\n";
    return rendered;
  }
  TemplateRenderer renderer(library, source);
  for (const std::string_view line : split_lines(source.file->text()))
    rendered += renderer.render_line(line) + "\n";
  return rendered;
}

std::string export_stand_in(const Library& library, std::string_view name) {
  const std::string stem = as_macro_name(before(file_name(name), "."));
  if (!contains(stem, "EXPORT") && !library.build.export_headers.contains(file_name(name))) return "";

  std::map<std::string, bool> macros = library.build.export_macros;
  for (const std::string& prefix : {as_macro_name(library.build.name), as_macro_name(before(name, "/")),
                                    std::string(without_suffix(before(stem, "EXPORT"), "_"))}) {
    for (const char* suffix : {"_EXPORT", "_NO_EXPORT"}) macros.emplace(prefix + suffix, false);
    for (const char* suffix : {"", "_EXPORT", "_NO_EXPORT"})
      macros.emplace(prefix + "_DEPRECATED" + suffix, true);
  }
  std::string text;
  for (const auto& [macro, deprecates] : macros) {
    if (is_identifier(macro) && !macro.starts_with('_'))
      text += fmt::format("#define {} {}\n", macro, deprecates ? "__attribute__((deprecated))" : "");
  }
  return text;
}

}  // namespace seamlint::cpp
