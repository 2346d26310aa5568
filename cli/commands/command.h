#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/driver/product.h"

// Commands as plain data, from which the parser, the shell completions and the manual page are all made.
namespace seamlint::cli {

inline constexpr std::string_view tagline = "A linter for the faults that live between files";

struct Flag {
  enum class Count { optional, required, repeated, comma_separated };

  /// `--select`, or `PATH` for a positional argument.
  std::string_view name;
  /// What its value is called; empty for a switch and a positional argument.
  std::string_view value;
  std::string_view help;
  Count count = Count::optional;
  std::vector<std::string_view> choices;
  /// A one-letter form such as `-p`.
  std::string_view letter;
  /// The heading that it goes under, if not the general one.
  std::string_view section;

  bool is_positional() const { return !name.starts_with('-'); }
  bool is_switch() const { return !is_positional() && value.empty(); }
  bool is_list() const { return count == Count::repeated || count == Count::comma_separated; }
};

/// What the user gave, by the flag's name.
class Arguments {
 public:
  void set(std::string_view name, std::vector<std::string> values) { values_[name] = std::move(values); }

  bool has(std::string_view name) const { return values_.contains(name); }
  std::vector<std::string> all(std::string_view name) const;
  /// The last one given.
  std::string one(std::string_view name, std::string_view fallback = {}) const;
  /// Throws `Error` unless it is a whole number.
  std::optional<std::size_t> number(std::string_view name) const;

  /// As they were typed, after the name of the command.
  std::vector<std::string> words;

 private:
  std::map<std::string_view, std::vector<std::string>> values_;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<Flag> flags;
  driver::ExitStatus (*run)(const Arguments&) = nullptr;
};

Command check_command();
Command semver_command();
Command merge_command();
Command why_command();
Command query_command();
Command map_command();
Command server_command();
Command test_command();
Command new_command();
Command list_command();
Command explain_command();
Command schema_command();
Command completions_command();
Command manual_command();

std::vector<Command> all_commands();

/// Runs the command that the arguments name. Throws `Error` for bad usage.
driver::ExitStatus parse_and_run(int count, char** arguments);

}  // namespace seamlint::cli
