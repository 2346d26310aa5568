#include "adapters/links/ci/words.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {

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

std::vector<std::string_view> written_file_names(const Command& command) {
  const std::string& program = command.program;
  const bool edits_in_place = is_one_of(program, {"sed", "perl"}) && command.line.has({"-i", "--in-place"});
  std::span<const Text> targets = command.line.operands;
  if (is_one_of(program, {"cp", "mv", "ln"}) && !targets.empty()) {
    // Into a directory, the sources keep their names.
    const std::string_view last = targets.back().value;
    if (last != "." && !last.ends_with('/')) targets = targets.last(1);
  } else if (!is_one_of(program, {"tee", "touch", "patch"}) && !edits_in_place) {
    targets = {};
  }
  std::vector<std::string_view> names;
  for (const Text& target : targets) names.push_back(file_name(target.value));
  for (const Text& target : command.redirects) names.push_back(file_name(target.value));
  if (is_one_of(program, {"npm", "pnpm"}) && command.subcommand() == "pkg")
    names.emplace_back("package.json");
  return names;
}

std::optional<Text> script_word(const Command& command) {
  if (command.kind != Command::Kind::shell || command.is_module()) return std::nullopt;
  if (shell::is_posix_shell(command.program) ||
      is_one_of(command.program, {"python", "node", "source", ".", "pwsh"})) {
    const shell::CommandLine line = command.command_line(shell::OptionsEnd::at_first_operand);
    const bool reads_stdin = line.has({"-s"}) && command.program != "python";
    const bool is_inline =
        line.has({"-c", "-m", "-Command"}) ||
        (command.program == "node" && line.has({"-e", "-p", "--eval", "--print", "--run", "--test"}));
    if (reads_stdin || is_inline || line.operands.empty() || line.operand(0) == "-") return std::nullopt;
    return line.operands.front();
  }
  // `uv run` hands a Python file to the interpreter.
  const bool is_run_by_uv = command.wrapper("uv run") != nullptr && command.word.value.ends_with(".py");
  if (is_run_by_uv || contains(command.word.value, "/")) return command.word;
  return std::nullopt;
}

}  // namespace seamlint::ci_links
