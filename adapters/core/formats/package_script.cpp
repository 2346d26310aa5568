#include "adapters/core/formats/package_script.h"

#include <algorithm>
#include <span>

#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::shell {
namespace {

bool is_own_command(std::string_view manager, std::string_view verb) {
  static const auto rows = embedded_table("adapters/core/formats/package-manager-commands.tsv");
  if (manager == "npm") return !is_one_of(verb, {"test", "t", "start", "stop"});
  return std::ranges::any_of(rows, [&](const auto& row) {
    return has_item(split_words(row[0]), manager) && has_item(split_words(row[1]), verb);
  });
}

/// Any of npm's settings is an option too, so in `npm run --color always build` either word may be the
/// script.
bool may_be_option_value(const Call& call, std::span<const Text> operands) {
  const auto word = std::ranges::find(call.arguments, operands.front().value, &Text::value);
  if (word == call.arguments.begin() || call.arguments.end() - word < 2) return false;
  const std::string_view option = word[-1].value;
  return option.starts_with("--") && !contains(option, "=") && word[1].value != "--" && operands.size() > 1;
}

std::optional<Text> selected_member(const Call& call, const CommandLine& line) {
  const bool is_npm = call.program == "npm";
  const std::vector<Text> members =
      is_npm ? line.values({"-w", "--workspace"}) : line.values({"--filter", "-F"});
  const bool is_plain = members.size() == 1 && members[0].value.find_first_of("*!{[^") == std::string::npos &&
                        !contains(members[0].value, "...");
  if (is_plain) return members[0];
  // To pnpm, `-w` is the root of the workspace.
  if (line.has({"-w", "--workspace", "--workspace-root", "--workspaces", "-ws", "-r", "--recursive",
                "--parallel", "--filter", "-F", "-T", "--top-level"}))
    return Text::unknown_at(call.word.written);
  return std::nullopt;
}

}  // namespace

std::optional<PackageScript> package_script_of(const Call& call) {
  if (!is_one_of(call.program, {"npm", "pnpm", "yarn", "bun"})) return std::nullopt;
  const CommandLine line = call.command_line();
  std::span<const Text> operands = line.operands;
  PackageScript script{.member = selected_member(call, line)};
  if (call.program == "yarn" && line.operand(0) == "workspace" && operands.size() > 1) {
    script.member = operands[1];
    operands = operands.subspan(2);
  }
  if (operands.empty()) return std::nullopt;
  const bool is_run = is_one_of(operands.front().value, {"run", "run-script", "rum", "urn"});
  if (is_run) operands = operands.subspan(1);
  if (operands.empty() || may_be_option_value(call, operands)) return std::nullopt;
  if (!is_run && is_own_command(call.program, operands.front().value)) return std::nullopt;
  // pnpm takes `/pattern/` for all scripts that fit.
  if (operands.front().value.starts_with('/')) return std::nullopt;
  script.name = operands.front();
  if (!is_run && script.name.value == "t") script.name = Text::of("test", script.name.written);
  const bool runs_programs = call.program != "npm" && (call.program != "pnpm" || !is_run);
  script.may_be_program = runs_programs && !contains(script.name.value, ":");
  return script;
}

}  // namespace seamlint::shell
