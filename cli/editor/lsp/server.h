#pragma once

#include "cli/driver/product.h"
#include "cli/driver/project.h"

namespace seamlint::editor {

/// Speaks the Language Server Protocol on standard input and output until the client leaves. Each folder of
/// the client's is opened with `options`.
driver::ExitStatus serve(const driver::ProjectOptions& options);

}  // namespace seamlint::editor
