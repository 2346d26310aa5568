#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/shell.h"
#include "base/source.h"

// What make, tox and nox have in common: named tasks that run shell commands.
namespace seamlint::tasks {

using shell::Text;

/// The bytes that a plan, or the braces of a tox configuration, may expand to: each task may repeat each
/// line.
inline constexpr std::size_t max_plan_size = std::size_t{32} << 20;

/// A make target, a just recipe, a tox environment, a nox session or a package script.
struct Task {
  std::string_view runner;
  std::string name;
  Span span;
  /// False for a name that `.PHONY` mentions.
  bool is_definition = true;
};

/// Commands that a task runs in one shell.
struct Recipe {
  Text script;
  /// From the directory in which the task runs. It may be unknown.
  std::string directory = ".";
  bool may_fail = false;
};

/// What one call of a task runner comes to.
struct Plan {
  std::vector<Recipe> recipes;
  /// The names of the tox environments or nox sessions that it selects, and the interpreters that they ask
  /// for.
  std::vector<Text> environments;
  /// False if there may be more recipes.
  bool is_complete = true;
  /// About the bytes that it has expanded, whether it kept them or not.
  std::size_t size = 0;

  /// Counts one line or name. False past `max_plan_size`, which leaves the plan incomplete.
  bool has_room_for(std::string_view text);
};

/// Lines with their continuations.
std::vector<std::string_view> logical_lines(std::string_view text);

/// Adds what a logical line expands to. Each of its lines keeps its own place, if there are as many as
/// before.
void append_lines(Text& script, std::string_view expanded, Span written);

/// A script that runs exactly these words.
Text quote_words(const std::vector<Text>& words);

/// Whether `text` matches a pattern in which each unknown piece stands for any run of characters.
bool may_match(std::string_view pattern, std::string_view text);

}  // namespace seamlint::tasks
