#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "base/error.h"

namespace seamlint::python {

/// Whether a logical line in the body of `function` is worth parsing. The line comes as in `Skimmed::text`.
/// An empty filter keeps every line.
using BodyFilter = std::function<bool(std::string_view function, std::string_view line)>;

/// Whether a decorator, or the parameters and result of a function, are worth parsing. Null keeps all.
using HeaderFilter = bool (*)(std::string_view line);

/// An unindented function of which the filters keep nothing but the name.
struct BareFunction {
  Span name;
  /// Where it would stand in the text.
  std::size_t at = 0;
};

/// A file cut down to what the parser needs to see, which is several times quicker to parse.
struct Skimmed {
  /// One line for each logical line, indented by one space a level. It has no comments, strings other than
  /// f-strings are empty, and the lines that the filter rejects are gone. A body with any line left
  /// keeps its compound statements, and a bare `return` for each one with a value.
  std::string text;
  std::vector<TextRun> runs;
  /// These are not in the text, and neither are methods of which as little is kept.
  std::vector<BareFunction> bare_functions;
  /// A fault in brackets, strings or indentation. The text ends before it.
  std::optional<Diagnostic> problem;

  /// Where a byte of `text` stands in the file.
  std::uint32_t source_offset(std::uint32_t offset) const;
};

Skimmed skim(const Source& source, const BodyFilter& keeps, HeaderFilter keeps_header);

}  // namespace seamlint::python
