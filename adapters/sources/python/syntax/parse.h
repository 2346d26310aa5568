#pragma once

#include <optional>
#include <vector>

#include "adapters/sources/python/syntax/skim.h"
#include "adapters/sources/python/syntax/statement.h"

namespace seamlint::python {

/// A parsed file: what could be read, and the first problem.
struct Syntax {
  Block body;
  std::vector<SyntaxFeature> features;
  std::optional<Diagnostic> problem;

  auto fields() { return std::tie(body, features, problem); }
};

/// In a line that `keeps` leaves out, only brackets, strings and indentation are checked.
Syntax parse_syntax(const Source& source, const BodyFilter& keeps = {}, HeaderFilter keeps_header = nullptr);

}  // namespace seamlint::python
