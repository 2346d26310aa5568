#include "adapters/links/commands/words.h"

#include <algorithm>

#include "adapters/core/formats/command_effects.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {

std::vector<Text> split_text(const Text& text, std::string_view separators) {
  std::vector<Text> pieces;
  for (std::size_t begin = 0; begin < text.value.size();) {
    const std::size_t end = std::min(text.value.find_first_of(separators, begin), text.value.size());
    if (end > begin) pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::vector<Text> split_texts(const std::vector<Text>& texts, std::string_view separators) {
  std::vector<Text> pieces;
  for (const Text& text : texts) {
    for (Text& piece : split_text(text, separators)) pieces.push_back(std::move(piece));
  }
  return pieces;
}

const Repo& repo_of(const Command& command) {
  const Command* outermost = &command;
  while (outermost->caller != nullptr) outermost = outermost->caller;
  return seamlint::repo_of(outermost->context.step != nullptr ? outermost->context.step->span
                                                              : outermost->span());
}

const shell::CommandLine* uv_line(const Command& command) {
  if (const shell::Wrapper* wrapper = command.wrapper("uv run")) return &wrapper->line;
  return command.program == "uv" ? &command.line : nullptr;
}

bool is_pip_install(const Command& command) {
  if (command.program == "uv") return command.subcommand() == "pip" && command.line.operand(1) == "install";
  return command.program == "pip" && command.subcommand() == "install";
}

bool is_composite(const ci::Step& step) {
  const auto& steps = step.leg->steps;
  return step.index + 1 < steps.size() && steps[step.index + 1].parent == &step;
}

std::optional<Text> script_word(const Command& command) {
  return command.kind == Command::Kind::shell ? shell::script_of(command) : std::nullopt;
}

std::vector<std::string> written_file_names(const Command& command) {
  std::vector<std::string> names;
  if (command.kind != Command::Kind::shell) return names;
  for (const shell::Write& write : shell::effects_of(command, command.redirects).writes) {
    // `cp Makefile saved` writes `saved/Makefile` only if that is a folder.
    const Fact<std::string> path = command.context.directory.resolve(write.path.value);
    if (path && !repo_of(command).has_directory(parent_path(*path))) continue;
    if (write.kind == shell::Write::Kind::file) names.emplace_back(file_name(write.path.value));
  }
  const bool edits_in_place =
      is_one_of(command.program, {"sed", "perl"}) && command.line.has({"-i", "--in-place"});
  if (edits_in_place || command.program == "patch") {
    for (const Text& operand : command.line.operands) names.emplace_back(file_name(operand.value));
  }
  if (is_one_of(command.program, {"npm", "pnpm"}) && command.subcommand() == "pkg")
    names.emplace_back("package.json");
  return names;
}

}  // namespace seamlint::commands
