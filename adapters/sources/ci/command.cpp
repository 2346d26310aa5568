#include "adapters/sources/ci/command.h"

#include <utility>

#include "adapters/sources/ci/model.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// The directories that a program enters, one after the other, because of its own options.
std::vector<Text> directory_options(std::string_view program, const shell::CommandLine& line) {
  if (is_one_of(program, {"make", "gmake", "git"})) return line.values({"-C", "--directory"});
  if (is_one_of(program, {"uv", "uvx"})) return line.values({"--directory", "--project"});
  if (program == "poetry") return line.values({"-C", "--directory", "-P", "--project"});
  if (program == "pdm") return line.values({"-p", "--project"});
  if (program == "npm") return line.values({"--prefix", "-C"});
  if (program == "pnpm") return line.values({"--dir", "-C"});
  if (program == "prek") return line.values({"--cd", "-C"});
  if (is_one_of(program, {"yarn", "bun"})) return line.values({"--cwd"});
  if (program == "env") return line.values({"-C", "--chdir"});
  return {};
}

void follow_options(std::string_view program, const shell::CommandLine& line, Context& context) {
  std::vector<Text> directories = directory_options(program, line);
  if (program == "uv" && directories.empty()) {
    for (const std::string_view name : {"UV_WORKING_DIR", "UV_PROJECT"}) {
      if (const Text* value = context.variables.find(name)) directories.push_back(*value);
    }
  }
  for (const Text& directory : directories) context.directory = context.directory.enter(directory);
}

}  // namespace

const Leg* Command::leg() const { return context.step != nullptr ? context.step->leg : nullptr; }

Span Command::span() const { return words.front().written; }

std::string_view Command::subcommand() const {
  // The `+toolchain` of cargo comes before its subcommand.
  return line.operand(line.operand(0).starts_with('+') ? 1 : 0);
}

std::string_view name_of(Command::Kind kind) {
  if (kind == Command::Kind::shell) return "shell";
  return kind == Command::Kind::action ? "action" : "hook";
}

Command make_command(std::vector<Text> words, Context context) {
  Command command;
  static_cast<shell::Invocation&>(command) = shell::peel_wrappers(words);
  command.line = command.command_line();
  command.words = std::move(words);
  command.shell_directory = context.directory;
  for (const shell::Wrapper& wrapper : command.wrappers) {
    follow_options(before(wrapper.name, " "), wrapper.line, context);
  }
  follow_options(command.program, command.line, context);
  for (const auto& [name, value] : command.environment)
    context.variables = context.variables.with(name, value);
  command.context = std::move(context);
  return command;
}

Command named_command(Command::Kind kind, const Text& name, Context context) {
  Command command;
  command.kind = kind;
  if (name.is_known()) command.program = name.value;
  command.word = name;
  command.words = {name};
  command.shell_directory = context.directory;
  command.context = std::move(context);
  return command;
}

}  // namespace seamlint::ci
