#include "base/text.h"
#include "cli/commands/command.h"
#include "cli/driver/console.h"

namespace seamlint::cli {
namespace {

constexpr std::string_view list_ids = "seamlint list 2>/dev/null | cut -d\" \" -f1";

bool takes_lint(const Command& command, const Flag& flag) {
  return flag.name == "LINTS" || flag.value == "LINTS" ||
         (is_one_of(command.name, {"explain", "why"}) && flag.name == "ID");
}

/// The words that a flag's value may be, as the shells write them between double quotes; empty for a path.
std::string words_for(const Command& command, const Flag& flag) {
  return takes_lint(command, flag) ? fmt::format("$({})", list_ids) : join(flag.choices, " ");
}

std::vector<std::string_view> spellings_of(const Flag& flag) {
  return flag.letter.empty() ? std::vector{flag.name} : std::vector{flag.name, flag.letter};
}

std::string bash_completions(const std::vector<Command>& commands) {
  std::string names;
  std::string branches;
  for (const Command& command : commands) {
    names += fmt::format("{} ", command.name);
    std::string flags = "--help";
    std::string positional;
    for (const Flag& flag : command.flags) {
      if (flag.is_positional()) {
        positional = words_for(command, flag);
        continue;
      }
      flags += fmt::format(" {}", flag.name);
      if (flag.is_switch()) continue;
      for (const std::string_view spelling : spellings_of(flag)) {
        branches +=
            fmt::format("    {}:{}:*) words=\"{}\" ;;\n", command.name, spelling, words_for(command, flag));
      }
    }
    branches += fmt::format("    {0}:*:-*) words=\"{1}\" ;;\n    {0}:*) words=\"{2}\" ;;\n", command.name,
                            flags, positional);
  }
  return fmt::format(R"sh(_seamlint() {{
  local words
  case "${{COMP_WORDS[1]}}:$3:$2" in
    "$2:$1:$2") words="{}--help --version" ;;
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _seamlint seamlint
)sh",
                     names, branches);
}

std::string zsh_specs(const Command& command, const Flag& flag) {
  const std::string words = words_for(command, flag);
  const std::string value = fmt::format(":{}:{}", to_lower(flag.is_positional() ? flag.name : flag.value),
                                        words.empty() ? "_files" : fmt::format("{{compadd -- {}}}", words));
  const std::string_view repeat = flag.is_list() ? "*" : "";
  if (flag.is_positional()) return " \\\n        " + single_quoted(fmt::format("{}{}", repeat, value));
  std::string specs;
  for (const std::string_view spelling : spellings_of(flag)) {
    specs += " \\\n        " + single_quoted(fmt::format("{}{}[{}]{}", repeat, spelling, flag.help,
                                                         flag.is_switch() ? "" : value));
  }
  return specs;
}

std::string zsh_completions(const std::vector<Command>& commands) {
  std::string names;
  std::string branches;
  for (const Command& command : commands) {
    names += fmt::format("    {}\n", single_quoted(fmt::format("{}:{}", command.name, command.summary)));
    branches += fmt::format("    {})\n      _arguments '--help[Print help]'", command.name);
    for (const Flag& flag : command.flags) branches += zsh_specs(command, flag);
    branches += " ;;\n";
  }
  return fmt::format(R"sh(#compdef seamlint
_seamlint() {{
  local -a subcommands=(
{}  )
  if (( CURRENT == 2 )); then
    _describe command subcommands
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _seamlint ]]; then _seamlint "$@"; else compdef _seamlint seamlint; fi
)sh",
                     names, branches);
}

std::string fish_completions(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c seamlint -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          single_quoted(command.summary));
    for (const Flag& flag : command.flags) {
      const std::string words = std::string(without_prefix(words_for(command, flag), "$"));
      if (flag.is_positional() && words.empty()) continue;
      script += fmt::format("complete -c seamlint -n '__fish_seen_subcommand_from {}'", command.name);
      if (!flag.is_positional())
        script += fmt::format(" -l {} -d {}", flag.name.substr(2), single_quoted(flag.help));
      if (!flag.letter.empty()) script += fmt::format(" -s {}", flag.letter.substr(1));
      if (!flag.value.empty()) script += " -r";
      script += words.empty() ? "\n" : fmt::format(" -f -a {}\n", single_quoted(words));
    }
  }
  return script;
}

driver::ExitStatus run_completions(const Arguments& arguments) {
  const std::string shell = arguments.one("SHELL");
  driver::print_out((shell == "bash"  ? bash_completions
                     : shell == "zsh" ? zsh_completions
                                      : fish_completions)(all_commands()));
  return driver::ExitStatus::passed;
}

}  // namespace

Command completions_command() {
  return {"completions",
          "Print a completion script for a shell",
          {{"SHELL", "", "The shell", Flag::Count::required, {"bash", "zsh", "fish"}}},
          run_completions};
}

}  // namespace seamlint::cli
