#include "base/embedded.h"
#include "base/text.h"
#include "cli/commands/command.h"
#include "cli/driver/console.h"

namespace seamlint::cli {
namespace {

std::string roff(std::string_view text) { return replace_all(replace_all(text, "`", ""), "-", "\\-"); }

std::string flag_entry(const Flag& flag) {
  std::string entry = ".TP\n";
  if (!flag.letter.empty()) entry += fmt::format("\\fB{}\\fR, ", roff(flag.letter));
  entry += fmt::format("\\f{}{}\\fR", flag.is_positional() ? "I" : "B", roff(flag.name));
  if (!flag.value.empty()) entry += fmt::format(" \\fI{}\\fR", flag.value);
  return entry + fmt::format("\n{}{}{}.\n", roff(flag.help), flag.choices.empty() ? "" : ": ",
                             join(flag.choices, ", "));
}

std::string command_section(const Command& command) {
  std::string text = fmt::format(".SS seamlint {}\n{}.\n", command.name, roff(command.summary));
  std::string_view section;
  for (const Flag& flag : command.flags) {
    if (flag.section != section) text += fmt::format(".PP\n{}:\n", roff(section = flag.section));
    text += flag_entry(flag);
  }
  return text;
}

driver::ExitStatus run_manual(const Arguments& /*arguments*/) {
  std::string sections;
  for (const Command& command : all_commands()) sections += command_section(command);
  const std::string page =
      replace_all(embedded_text("cli/commands/manual.roff"), "@VERSION@", driver::product_version());
  driver::print_out(replace_all(page, "@COMMANDS@\n", sections));
  return driver::ExitStatus::passed;
}

}  // namespace

Command manual_command() { return {"manual", "Print the manual page, for `man -l -`", {}, run_manual}; }

}  // namespace seamlint::cli
