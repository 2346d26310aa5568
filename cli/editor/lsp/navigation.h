#pragma once

#include <span>
#include <string>
#include <utility>

#include "cli/editor/lsp/folder.h"

// What follows the links of `links.graphql`. Each gives the JSON of an answer, and needs an open project.
namespace seamlint::editor {

std::string definitions(Folder& folder, const std::string& path, const Node& position);
std::string hover(Folder& folder, const std::string& path, const Node& position);
/// The edits that keep references right once these files or folders have their new paths.
std::string edits_for_renames(Folder& folder, std::span<const std::pair<std::string, std::string>> renames);

}  // namespace seamlint::editor
