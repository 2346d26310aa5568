#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "adapters/sources/ci/model.h"

// Small readings of a command's words that the links share.
namespace seamlint::ci_links {

using ci::Command;
using shell::Text;

/// The pieces between `separators`, each with its own place. Empty ones are left out.
std::vector<Text> split_text(const Text& text, std::string_view separators);
std::vector<Text> split_texts(const std::vector<Text>& texts, std::string_view separators);

const Repo& repo_of(const Command& command);

/// The options of `uv` for a command that is uv's own or that `uv run` starts; else null.
const shell::CommandLine* uv_line(const Command& command);

bool is_pip_install(const Command& command);

/// The names, without directories, of the files that a command is seen to write or edit.
std::vector<std::string_view> written_file_names(const Command& command);

/// The word that names the script which a command runs: a program with a `/`, or the first operand of an
/// interpreter.
std::optional<Text> script_word(const Command& command);

}  // namespace seamlint::ci_links
