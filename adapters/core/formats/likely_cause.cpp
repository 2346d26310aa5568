#include "adapters/core/formats/likely_cause.h"

#include <fmt/format.h>

#include "adapters/core/formats/regex.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// A parser may only trip a little after the cause.
constexpr std::uint32_t lines_to_look_back = 2;

std::string likely_cause(Span place) {
  const Source& source = *place.source;
  const std::string_view suffix = extension(source.path());
  if (source.text().starts_with("```")) return "the file starts with a Markdown fence";
  if (!suffix.starts_with(".py") && looks_like_template(place)) return "the file looks like a template";
  const std::uint32_t last = place.start().line;
  for (std::uint32_t number = last; number > 0 && number + lines_to_look_back >= last; --number) {
    const std::string_view line = source.line(number);
    if (contains(before(line, "#"), "\u00A0")) return fmt::format("line {} has a no-break space", number);
    if (is_one_of(suffix, {".yaml", ".yml"}) && contains(line.substr(0, line.find_first_not_of(" \t")), "\t"))
      return fmt::format("line {} is indented with a tab, which YAML forbids", number);
  }
  return {};
}

}  // namespace

bool looks_like_template(Span place) {
  // Such a line may choose or repeat others, and so cause an error anywhere.
  static const Regex action(R"((?m)^[ \t]*(\{\{|\{%|<%|%\{|#(if|include|foreach)\b))");
  static const Regex value(R"((^|[^$])\{\{|\{%|<%|^\s*\$[{(A-Z]|@[A-Za-z][\w.]*@|%[A-Z][A-Z_0-9]+%)");
  const Source& source = *place.source;
  if (action.is_found_in(source.text())) return true;
  // Nothing comes between GitHub and these files, which often have a `{{version}}` for some action.
  if (source.path().starts_with(".github/workflows/")) return false;
  const std::uint32_t last = place.start().line;
  for (std::uint32_t number = last; number > 0 && number + lines_to_look_back >= last; --number) {
    if (value.is_found_in(source.line(number))) return true;
  }
  return false;
}

Diagnostic with_likely_cause(Diagnostic problem) {
  const std::string cause = problem.span ? likely_cause(problem.span) : "";
  if (!cause.empty()) problem.message += "; " + cause;
  return problem;
}

}  // namespace seamlint
