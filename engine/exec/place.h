#pragma once

#include <string>

#include "base/source.h"
#include "base/text.h"

namespace seamlint::engine {

/// The value of the output that `@report` or `@related` makes.
struct Place {
  Span span;

  std::string text() const {
    return span.has_lines() ? fmt::format("{}:{}", span.path(), span.start().line) : std::string(span.path());
  }
};

}  // namespace seamlint::engine
