#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

// What the scripts, CI files and guides of a tree tell Compose. They are searched line by line, since a guide
// is no script and a script often builds its command from pieces.
namespace seamlint::compose {

/// The linted files that may hold a command of Compose, by path.
const std::vector<const File*>& command_files(const Repo& repo);

/// The lines of such a file that hold `word` and are no comments, each with those that continue it.
std::vector<std::string_view> lines_with(const File& file, std::string_view word);

/// Split at white space, quotes, brackets, `=` and `,`.
std::vector<std::string_view> loose_words(std::string_view line);

/// The tracked file that a command in `script` names: from the nearest directory at or above it that has one.
const File* file_named_in(const File& script, std::string_view written);

/// The files of one `-f` list, `COMPOSE_FILE` or `dockerComposeFile`.
struct StatedSet {
  std::vector<const File*> files;
  /// It is a whole command, and all its files are tracked.
  bool is_exact = true;
  const File* script = nullptr;
};

const std::vector<StatedSet>& stated_sets(const Repo& repo);

/// Whether a stated set has one file and lacks the other.
bool is_run_without(const File& file, const File& other);

}  // namespace seamlint::compose
