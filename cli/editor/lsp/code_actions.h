#pragma once

#include <span>
#include <string>

#include "cli/editor/lsp/folder.h"

namespace seamlint::editor {

/// The answer to `textDocument/codeAction`: the fixes of the findings in its range, and ignore comments.
std::string code_actions(Folder& folder, const std::string& path, const Node& params);

/// The protocol's `WorkspaceEdit`, as JSON.
std::string workspace_edit_json(Folder& folder, std::span<const driver::TextEdit> edits);

}  // namespace seamlint::editor
