#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/ci/model.h"

// Small readings of a command's words that the links share.
namespace seamlint::commands {

using ci::Command;
using shell::Text;

/// The pieces between `separators`, each with its own place. Empty ones are left out.
std::vector<Text> split_text(const Text& text, std::string_view separators);
std::vector<Text> split_texts(const std::vector<Text>& texts, std::string_view separators);

const Repo& repo_of(const Command& command);

/// The options of `uv` for a command that is uv's own or that `uv run` starts; else null.
const shell::CommandLine* uv_line(const Command& command);

bool is_pip_install(const Command& command);

/// Whether it uses a composite action whose steps follow it in its leg.
bool is_composite(const ci::Step& step);

/// As `shell::script_of`. Nothing for an action or a hook.
std::optional<Text> script_word(const Command& command);

/// The names, without directories, of the files that a command is seen to write or edit in the tree.
std::vector<std::string> written_file_names(const Command& command);

}  // namespace seamlint::commands
