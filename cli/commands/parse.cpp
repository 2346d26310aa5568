#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/commands/command.h"
#include "cli/driver/console.h"

namespace seamlint::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Flag& flag) {
  const std::string names =
      flag.letter.empty() ? std::string(flag.name) : fmt::format("{},{}", flag.letter, flag.name);
  std::string help(flag.help);
  if (!flag.choices.empty()) help += fmt::format(": {}", join(flag.choices, ", "));

  CLI::Option* option =
      flag.is_switch() ? app.add_flag(names)->disable_flag_override() : app.add_option(names);
  option->description(help)->type_name(std::string(flag.value));
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->required(flag.count == Flag::Count::required);
  if (flag.is_positional() && flag.is_list()) option->expected(0, -1)->allow_extra_args();
  if (flag.count == Flag::Count::comma_separated) option->delimiter(',');
  if (!flag.section.empty()) option->group(std::string(flag.section));
  return option;
}

void check_value(const Flag& flag, const std::string& value) {
  // An unset variable in a CI script must not quietly turn a flag off.
  if (value.empty()) throw Error(fmt::format("`{}` is given an empty value", flag.name));
  if (flag.choices.empty() || has_item(flag.choices, value)) return;
  throw Error(fmt::format("`{}` cannot be `{}`", flag.name, value),
              "the choices are " + join(flag.choices, ", "));
}

[[noreturn]] void reject(const std::string& word, std::string_view kind,
                         const std::vector<std::string_view>& known, const std::string& pointer) {
  const std::string nearest = did_you_mean(before(word, "="), known);
  throw Error(fmt::format("{} `{}`", kind, word), nearest.empty() ? pointer : nearest);
}

driver::ExitStatus run_command(const Command& command, int count, char** words) {
  CLI::App app(std::string(command.summary), fmt::format("seamlint {}", command.name));
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  std::vector<std::string_view> names;
  for (const Flag& flag : command.flags) {
    options.push_back(declare(app, flag));
    if (!flag.is_positional()) names.push_back(flag.name);
  }
  const std::string pointer = fmt::format("see `seamlint {} --help`", command.name);
  try {
    app.parse(count, words);
  } catch (const CLI::CallForHelp&) {
    driver::print_out(app.help());
    return driver::ExitStatus::passed;
  } catch (const CLI::ParseError& error) {
    throw Error(error.what(), pointer);
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--")
      reject(word, word.starts_with('-') ? "unknown flag" : "unexpected argument", names, pointer);
  }

  Arguments arguments;
  arguments.words.assign(words + 1, words + count);
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (options[i]->count() == 0) continue;
    for (const std::string& value : options[i]->results()) check_value(command.flags[i], value);
    arguments.set(command.flags[i].name, options[i]->results());
  }
  return command.run(arguments);
}

std::string overview(const std::vector<Command>& commands) {
  std::string text = fmt::format("{}\nUsage: seamlint COMMAND [OPTIONS]\n\nCommands:\n", tagline);
  for (const Command& command : commands) text += fmt::format("  {:<13}{}\n", command.name, command.summary);
  return text +
         "\nOptions:\n  -h,--help     Print this help, or after a command its own\n  -V,--version  Print the "
         "version\n"
         "\nExit status: 0 if nothing fails, 1 if something does, 2 if the job could not be done.\n";
}

}  // namespace

driver::ExitStatus parse_and_run(int count, char** arguments) {
  const std::vector<Command> commands = all_commands();
  if (count < 2) {
    driver::print_error(overview(commands));
    return driver::ExitStatus::not_done;
  }
  std::string word = arguments[1];
  std::string help_flag = "--help";
  std::vector<char*> words(arguments + 1, arguments + count);
  if (word == "help" && count > 2) {
    word = arguments[2];
    words = {word.data(), help_flag.data()};
  }
  if (is_one_of(word, {"help", "--help", "-h"})) {
    driver::print_out(overview(commands));
    return driver::ExitStatus::passed;
  }
  if (is_one_of(word, {"--version", "-V"})) {
    driver::print_out(fmt::format("seamlint {}\n", driver::product_version()));
    return driver::ExitStatus::passed;
  }

  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == word) return run_command(command, static_cast<int>(words.size()), words.data());
    names.push_back(command.name);
  }
  reject(word, word.starts_with('-') ? "a command must come before" : "unknown command", names,
         "see `seamlint --help`");
}

}  // namespace seamlint::cli
