#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/core/formats/shell.h"

namespace seamlint::shell {

struct Option {
  /// With its dashes: `-r`, `--extra`.
  std::string name;
  /// From `--name=x`, `--name x`, `-nx` or `-n x`.
  std::optional<Text> value;
};

/// Arguments split into options and operands. A subcommand is an operand.
struct CommandLine {
  std::vector<Option> options;
  std::vector<Text> operands;

  bool has(std::initializer_list<std::string_view> names) const;
  /// The value of the last option with one of these names, or null.
  const Text* value(std::initializer_list<std::string_view> names) const;
  std::vector<Text> values(std::initializer_list<std::string_view> names) const;
  /// Empty past the last.
  std::string_view operand(std::size_t index) const;
};

enum class OptionsEnd : std::uint8_t {
  /// Options and operands mix, up to a `--`.
  at_dashes,
  /// All from the first operand on are operands, as for `python` and `sudo`.
  at_first_operand,
};

/// `valued` names the options that take a value. `-abc` is three options unless `valued` holds it.
CommandLine split_arguments(std::span<const Text> arguments, std::span<const std::string_view> valued,
                            OptionsEnd end = OptionsEnd::at_dashes);

/// The options that take a value, from `adapters/core/formats/command-options.tsv`. Empty for a program that
/// it lacks.
std::span<const std::string_view> valued_options(std::string_view program);

/// The name that a program is known by: its file name, less `.exe` and an unknown prefix. `python3.12` is
/// `python`, and `pip3` is `pip`. Empty if it is unknown.
std::string program_name(const Text& word);

/// Whether a name or path is that of a shell whose scripts can be read.
bool is_posix_shell(std::string_view program);

/// One program with its arguments.
struct Call {
  /// As `program_name` gives it; after `python -m`, the module; after `uvx`, the tool less its version.
  std::string program;
  /// The word that names it.
  Text word;
  std::vector<Text> arguments;

  /// `arguments`, split by the program's `valued_options`.
  CommandLine command_line(OptionsEnd end = OptionsEnd::at_dashes) const;
};

/// A program that only starts another.
struct Wrapper {
  /// `env`, `sudo`, `exec`, `python -m`, `uv run`, `uvx`, `poetry run`: a row of
  /// `adapters/core/formats/command-wrappers.tsv`.
  std::string name;
  Text word;
  /// Its own options, such as `--directory` or `--extra` of `uv run`.
  CommandLine line;
};

/// A command seen through its wrappers.
struct Invocation : Call {
  /// The outermost comes first.
  std::vector<Wrapper> wrappers;
  /// What `env X=1` and `sudo X=1` set.
  std::vector<std::pair<std::string, Text>> environment;

  /// The innermost wrapper of this name, or null.
  const Wrapper* wrapper(std::string_view name) const;
  /// Whether `program` is a module that Python runs.
  bool is_module() const { return !wrappers.empty() && wrappers.back().name == "python -m"; }
  /// The script of `sh -c SCRIPT`, for the caller to parse in turn.
  std::optional<Text> inline_script() const;
};

Invocation peel_wrappers(std::vector<Text> words);

}  // namespace seamlint::shell
