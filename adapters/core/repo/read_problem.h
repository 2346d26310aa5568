#pragma once

#include "adapters/core/formats/document.h"

namespace seamlint {

/// What a parser met in a file, and whether that is the file's fault.
struct ReadProblem {
  Diagnostic diagnostic;
  Cause cause = Cause::unsupported;
};

}  // namespace seamlint
