#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "adapters/core/formats/command_effects.h"
#include "adapters/links/deploy/image/contents.h"

// The tools and the accounts of an image's system, by `base-images.tsv` and `package-contents.tsv`.
namespace seamlint::deploy {

/// Whether the table says what this image holds.
bool is_listed_base(const docker::ImageReference& image);
std::vector<Write> writes_of_base(const docker::ImageReference& image);
/// The words that the base puts before its arguments: none if it just runs them. Nothing if it is not listed.
std::optional<std::vector<std::string_view>> entry_point_of_base(const docker::ImageReference& image);

/// The tools and accounts that a command adds.
std::vector<Write> system_writes(const docker::Command& command, const shell::Effects& effects);

/// Whether the tables tell of a program of this name.
bool is_listed_tool(std::string_view name);
Truth has_tool(const Contents& contents, std::string_view name);
/// A number needs no account.
Truth has_user(const Contents& contents, std::string_view name);

/// The directories in which a command's shell looks for a program. Unknown on a base that may set others.
Partial<std::string> search_path(const docker::Command& command);

}  // namespace seamlint::deploy
