#pragma once

#include <string>

#include "cli/editor/lsp/folder.h"

namespace seamlint::editor {

/// Sends the diagnostics of each file for which they have changed, and last those of the files just edited.
void publish_diagnostics(Folder& folder);
/// Takes back all that the client has.
void clear_diagnostics(Folder& folder);

/// The ends of a finding that are in files of the work tree, its own place first.
std::vector<driver::Remark> ends_of(const driver::Finding& finding);
/// The protocol's `Diagnostic` at one of those, as JSON.
std::string diagnostic_json(Folder& folder, const driver::Finding& finding,
                            const std::vector<driver::Remark>& ends, std::size_t end);

}  // namespace seamlint::editor
