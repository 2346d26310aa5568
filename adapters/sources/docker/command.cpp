#include "adapters/sources/docker/command.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/build.h"
#include "adapters/sources/docker/shell.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

using shell::Text;

struct RunCommands : CommandList {
  explicit RunCommands(const Step& step) { collect_run(step); }
};

}  // namespace

std::string Command::subcommand() const {
  // Cargo takes a toolchain before its subcommand: `cargo +nightly build`.
  const shell::CommandLine line = command_line();
  return std::string(line.operand(line.operand(0).starts_with('+') ? 1 : 0));
}

Command Command::started() const {
  return {.stage = stage,
          .step = step,
          .span = span,
          .directory = directory,
          .variables = variables,
          .is_conditional = is_conditional,
          .is_tolerated = is_tolerated};
}

std::vector<Text> health_check_words(const Instruction& instruction) {
  const std::string_view text = trim(instruction.text);
  if (to_upper(text.substr(0, 3)) != "CMD") return {};
  Instruction command{.span = instruction.span, .text = std::string(trim(text.substr(3)))};
  const TextSource source("", command.text);
  const Document list = command.text.starts_with('[') ? parse_json(source) : Document();
  if (list.root().is_list() && !list.problem) command.list = texts_of(list.root());
  return exec_words(command);
}

std::vector<Text> exec_words(const Instruction& instruction) {
  std::vector<Text> words;
  for (const std::string& word :
       instruction.list.value_or(std::vector<std::string>{"sh", "-c", instruction.text})) {
    words.push_back(Text::of(word, instruction.span));
  }
  return words;
}

const Partial<Command>& commands_of(const Step& step) {
  static const Partial<Command> none;
  return step.instruction->keyword == "RUN" ? step.get<RunCommands>().commands() : none;
}

Partial<const Command*> commands_of(const Stage& stage) {
  Partial<const Command*> all;
  for (const Step& step : stage.steps) {
    const Partial<Command>& commands = commands_of(step);
    all.complete = all.complete && commands.complete;
    for (const Command& command : commands) all.items.push_back(&command);
  }
  return all;
}

std::vector<const Command*> needed_commands(const Build& build) {
  std::vector<const Command*> all;
  for (const Stage* stage : build.needed_stages()) {
    for (const Command* command : commands_of(*stage)) all.push_back(command);
  }
  return all;
}

}  // namespace seamlint::docker
