#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/docker/command.h"

namespace seamlint::docker {

/// A `$X` that a script expands.
struct VariableUse {
  Span span;
  std::string name;
  /// The script stops there if it is unset.
  bool is_required = false;
  /// As they are at that point.
  Environment variables;
};

/// Runs through scripts as a shell would. It sees through `sh -c`, and follows `cd`, assignments and `"$@"`.
class Shell {
 public:
  explicit Shell(VariableStore& store) : store_(store) {}
  virtual ~Shell() = default;
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;

  /// `start` gives the stage, the place, the directory and the variables.
  void add(std::vector<shell::Text> words, Command start) { run(std::move(words), start, start); }
  void add_script(const shell::Text& script, Command start, std::vector<shell::Text> arguments = {});
  /// For a `RUN`.
  void add_run(const Step& step);

  /// False if part of a script does not parse.
  bool is_complete() const { return is_complete_; }

 protected:
  struct Script {
    const shell::Script& parsed;
    std::string_view text;
    std::function<Span(std::size_t, std::size_t)> locate;
  };

  /// Leaves `state` as the script does. `arguments` start with `$0`.
  void run_script(const Script& script, Command& state, std::vector<shell::Text> arguments);
  void mark_incomplete() { is_complete_ = false; }

  /// A script that is sourced changes `shell`.
  virtual void on_command(Command command, Command& shell) = 0;
  /// For `sh -c`, before its commands.
  virtual void on_inline_script(const Command& /*command*/) {}
  virtual void on_variable(const VariableUse& /*use*/) {}

 private:
  class Reader;

  void run(std::vector<shell::Text> words, Command command, Command& shell);

  VariableStore& store_;
  int depth_ = 0;
  bool is_complete_ = true;
};

/// Collects simple commands, and looks into no file.
class CommandList : public Shell {
 public:
  CommandList() : Shell(variables_) {}

  const Partial<Command>& commands() const { return commands_; }
  void collect(std::vector<shell::Text> words, const Command& start);
  void collect_run(const Step& step);

 private:
  void on_command(Command command, Command& /*shell*/) override {
    commands_.items.push_back(std::move(command));
  }

  VariableStore variables_;
  Partial<Command> commands_;
};

}  // namespace seamlint::docker
