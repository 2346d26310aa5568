#include "adapters/sources/docker/command.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/build.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

using shell::Text;

constexpr int max_script_depth = 8;

/// What `cd` and assignments have changed, for the commands below `end`.
struct ShellState {
  Command start;
  std::uint32_t end = UINT32_MAX;
};

std::string directory_after(const Command& change, bool is_certain) {
  const std::string target = change.subcommand();
  const bool is_plain = change.program != "popd" && !target.empty() && target != "-" && target[0] != '~';
  return image_path(change.directory, is_certain && is_plain ? target : unknown_text);
}

/// Whether the words start a shell that reads its script from its input, as `bash -e -o pipefail` does.
bool reads_script_from_input(const std::vector<std::string_view>& words) {
  if (words.empty() || !shell::is_posix_shell(words.front())) return false;
  return std::all_of(words.begin() + 1, words.end(), [](std::string_view word) {
    return word == "pipefail" || (word.starts_with('-') && !word.ends_with('c'));
  });
}

/// The script of a shell-form `RUN`. A here-document on its own, or given to a shell, is that script. Any
/// other is only data.
std::optional<std::string> script_of(const Instruction& run) {
  if (run.heredocs.empty()) return run.text;
  std::string command;
  std::string_view rest = run.text;
  for (const Heredoc& heredoc : run.heredocs) {
    command += before(rest, heredoc.opener);
    rest = after(rest, heredoc.opener);
  }
  command += rest;
  const std::string& body = run.heredocs.front().body;
  if (command.empty() && body.starts_with("#!")) {
    const auto words = split_words(before(body, "\n").substr(2));
    return std::ranges::any_of(words, shell::is_posix_shell) ? std::optional(body) : std::nullopt;
  }
  return command.empty() || reads_script_from_input(split_words(command)) ? body : command;
}

struct RunCommands : CommandList {
  explicit RunCommands(const Step& step) {
    const Instruction& run = *step.instruction;
    const Command start{.stage = step.stage,
                        .step = &step,
                        .span = run.span,
                        .directory = step.directory,
                        .variables = step.environment};
    if (run.list) {
      add(exec_words(run), start);
    } else if (const auto script = script_of(run); script && step.has_posix_shell) {
      add_script(Text::of(*script, run.span), start);
    } else {
      mark_incomplete();
    }
  }
};

}  // namespace

std::string Command::subcommand() const {
  // Cargo takes a toolchain before its subcommand: `cargo +nightly build`.
  const shell::CommandLine line = command_line();
  return std::string(line.operand(line.operand(0).starts_with('+') ? 1 : 0));
}

void CommandList::add(std::vector<Text> words, Command command, int depth) {
  if (words.empty()) return;
  command.text.clear();
  for (const Text& word : words) command.text.append(command.text.empty() ? "" : " ").append(word.value);
  shell::Invocation inner = shell::peel_wrappers(std::move(words));
  for (const auto& [name, value] : inner.environment) {
    command.variables.set({.name = name, .value = value.value, .span = command.span}, store_);
  }
  for (const shell::Wrapper& wrapper : inner.wrappers) {
    const Text* directory = wrapper.line.value({"--directory", "--chdir", "-C"});
    if (directory != nullptr) command.directory = image_path(command.directory, directory->value);
  }
  inner.wrappers.insert(inner.wrappers.begin(), command.wrappers.begin(), command.wrappers.end());
  static_cast<shell::Invocation&>(command) = std::move(inner);

  const std::optional<Text> script = depth < max_script_depth ? command.inline_script() : std::nullopt;
  if (script) return add_script(*script, command, depth + 1);
  commands_.items.push_back(std::move(command));
}

void CommandList::add_script(const Text& script, const Command& start, int depth) {
  const shell::Script parsed = shell::parse_script(script.value);
  if (parsed.error) mark_incomplete();
  std::vector<ShellState> states{{start}};
  const shell::Scope scope{
      .lookup = [&](const shell::Part& part) { return states.back().start.variables.value_of(part); },
      .locate = [&](std::size_t, std::size_t) { return script.written; }};

  for (std::uint32_t index = 0; index < parsed.commands.size(); ++index) {
    const shell::Command& written = parsed.commands[index];
    while (states.size() > 1 && states.back().end <= index) states.pop_back();
    if (written.scope_end < states.back().end) states.push_back({states.back().start, written.scope_end});
    Command& state = states.back().start;

    std::vector<Text> words = shell::expand(written.words, scope);
    const std::string first = words.empty() ? "" : words.front().value;
    Command command = state;
    command.is_conditional = start.is_conditional || written.is_conditional;
    assign(written, scope, is_one_of(first, {"", "export"}) ? state : command);
    add(std::move(words), std::move(command), depth);
    if (is_one_of(first, {"cd", "pushd", "popd"})) {
      state.directory = directory_after(commands_.items.back(), !written.is_conditional);
    }
  }
}

void CommandList::assign(const shell::Command& written, const shell::Scope& scope, Command& state) {
  for (const shell::Assignment& assignment : written.assignments) {
    const Text value = written.is_conditional ? Text::unknown_at() : shell::expand(assignment.value, scope);
    state.variables.set({.name = assignment.name, .value = value.value, .span = state.span}, store_);
  }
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
