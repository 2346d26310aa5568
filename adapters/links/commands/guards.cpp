#include "adapters/links/commands/guards.h"

#include <utility>

#include "adapters/core/formats/words.h"
#include "adapters/core/repo/written_path.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {

void Guards::note(const Command& command) {
  if (!is_one_of(command.program, {"[", "[[", "test"})) return;
  for (const Text& word : command.arguments) {
    for (std::string& path : command.shell_directory.enter(word).candidates())
      tested_.insert(std::move(path));
  }
}

bool Guards::cover(const Repo& repo, std::string_view path, const ci::Step* step) const {
  const std::string_view absent = first_absent_part(repo, path);
  for (; step != nullptr; step = step->parent) {
    if (has_word(step->condition, file_name(absent))) return true;
  }
  for (; path.size() >= absent.size() && !path.empty(); path = parent_path(path)) {
    if (tested_.contains(std::string(path))) return true;
  }
  return false;
}

}  // namespace seamlint::commands
