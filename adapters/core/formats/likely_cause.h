#pragma once

#include "base/error.h"

namespace seamlint {

/// Adds to a syntax error what its parser does not say: that the file is a template, or has what an editor or
/// a paste from a web page leaves.
Diagnostic with_likely_cause(Diagnostic problem);

/// Whether a syntax error at this place may come from marks that a tool fills in, such as `{{ }}` or `<%=
/// %>`.
bool looks_like_template(Span place);

}  // namespace seamlint
