#include "adapters/sources/ci/script.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/repo/cached.h"
#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/model.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

constexpr int max_inline_depth = 8;

struct ParsedScripts {
  explicit ParsedScripts(const Repo& /*repo*/) {}

  OnceMap<std::string, shell::Script> by_text;
};

bool changes_directory(std::string_view program) {
  return is_one_of(program, {"cd", "pushd", "popd", "set-location", "push-location", "pop-location"});
}

struct CachedScript : shell::Script {
  static constexpr std::string_view cache_name = "shell-script";
  static CachedScript parse(const Source& source) { return {shell::parse_script(source.text())}; }
};

struct ParsedScriptFile {
  explicit ParsedScriptFile(const File& file) : script(cached<CachedScript>(file)) {
    for (const shell::Command& command : script.commands) {
      if (command.words.empty() || command.scope_end < script.commands.size()) continue;
      if (changes_directory(command.words[0].literal().value_or(""))) movers.insert(command.function);
    }
  }

  const shell::Script& script;
  /// The functions that move the shell which sources the file. The empty name is its top level.
  std::set<std::string> movers;
};

const shell::Script& parsed(const Repo& repo, const std::string& text) {
  return repo.get<ParsedScripts>().by_text.get(text, [&] { return shell::parse_script(text); });
}

Partial<Command> run_text(const Repo& repo, const Text& script, Context& context, int depth);

/// Whether the work tree may hold another revision's files afterwards.
bool switches_revision(const Command& command) {
  if (command.program == "gh") return command.line.operand(1) == "checkout";
  if (command.program != "git") return false;
  const std::string_view verb = command.subcommand();
  if (verb == "reset") return command.line.has({"--hard"}) && command.line.operands.size() > 1;
  if (verb == "restore") return command.line.has({"--source", "-s"});
  if (!is_one_of(verb, {"checkout", "switch"})) {
    return is_one_of(verb, {"merge", "pull", "rebase", "cherry-pick", "apply", "am"});
  }
  // A new branch starts at the current commit unless it is given another.
  const auto& words = command.arguments;
  return words.size() != 3 || !is_one_of(words[1].value, {"-b", "-B", "-c", "-C"});
}

class Interpreter {
 public:
  Interpreter(const Repo& repo, const shell::Scope& outer, Context& context, int depth = 0)
      : repo_(repo), outer_(outer), context_(context), depth_(depth) {
    scope_.locate = outer.locate;
    scope_.lookup = [this](const shell::Part& part) { return look_up(part); };
  }

  Partial<Command> run(const shell::Script& script) {
    result_.complete = !script.error;
    if (script.is_garbled) {
      repo_.notice({scope_.locate(0, 1), "could not be read as a shell script: too many syntax errors"});
    }
    readable_end_ = script.error.value_or(UINT32_MAX);
    for (std::size_t index = 0; index < script.commands.size(); ++index) {
      const shell::Command& written = script.commands[index];
      leave_subshells(index);
      const std::size_t end = subshells_.empty() ? script.commands.size() : subshells_.back().end;
      if (written.scope_end < end) subshells_.push_back({written.scope_end, context_});
      execute(written);
    }
    leave_subshells(script.commands.size());
    return std::move(result_);
  }

 private:
  struct Subshell {
    std::size_t end = 0;
    Context outside;
  };

  static bool may_not_run(const shell::Command& written) {
    return written.is_conditional || !written.function.empty();
  }

  Fact<Text> look_up(const shell::Part& part) const {
    if (part.kind == shell::Part::Kind::expression) return outer_.lookup ? outer_.lookup(part) : unknown;
    if (const Text* value = context_.variables.find(part.text)) return *value;
    return unknown;
  }

  void spend(std::size_t bytes) const {
    ci::spend(repo_, bytes, context_.step != nullptr ? Account::ci : Account::scripts);
  }

  Text expand(const shell::Word& word) const {
    Text text = shell::expand(word, scope_);
    spend(bytes_of(text));
    return text;
  }

  void leave_subshells(std::size_t index) {
    for (; !subshells_.empty() && subshells_.back().end <= index; subshells_.pop_back()) {
      Context& outside = subshells_.back().outside;
      outside.directory = outside.directory.as_of(context_.directory);
      context_ = std::move(outside);
    }
  }

  void execute(const shell::Command& written) {
    std::vector<Text> words = shell::expand(written.words, scope_);
    // A command holds each word up to three times: as written, as an argument and as an operand.
    std::size_t bytes = sizeof(Command);
    for (const Text& word : words) bytes += 3 * bytes_of(word);
    spend(bytes);
    const bool only_assigns =
        words.empty() || is_one_of(words[0].value, {"export", "local", "declare", "readonly", "typeset"});
    Context own = context_;
    for (const shell::Assignment& assignment : written.assignments) {
      Text value = expand(assignment.value);
      if (only_assigns) {
        assign(assignment.name, may_not_run(written) ? Text::unknown_at(value.written) : value);
      } else {
        own.variables = own.variables.with(assignment.name, std::move(value));
      }
    }
    if (only_assigns) return;

    own.tolerance.may_fail |= written.is_tolerated || written.end > readable_end_;
    own.is_conditional |= may_not_run(written);
    // A function runs wherever it is called.
    if (!written.function.empty()) own.directory = Directory().as_of(own.directory);
    Command command = make_command(std::move(words), std::move(own));
    for (const shell::Redirect& redirect : written.redirects) {
      if (shell::is_output(redirect)) command.redirects.push_back(expand(redirect.target));
    }
    apply_effects(command, written);
    add(std::move(command));
  }

  void add(Command command) {
    const std::optional<Text> script = command.inline_script();
    Context inner = command.context;
    result_.items.push_back(std::move(command));
    if (!script) return;
    Partial<Command> commands = run_text(repo_, *script, inner, depth_ + 1);
    result_.complete &= commands.complete;
    std::move(commands.items.begin(), commands.items.end(), std::back_inserter(result_.items));
  }

  void assign(const std::string& name, Text value) {
    context_.variables = context_.variables.with(name, std::move(value));
  }

  void apply_effects(const Command& command, const shell::Command& written) {
    const std::string program = to_lower(command.program);
    if (changes_directory(program)) {
      change_directory(program, command, written);
    } else if (is_one_of(program, {"source", "."})) {
      take_moves_of(command.line.operand(0));
    } else if (is_one_of(program, {"read", "unset"})) {
      for (const Text& name : command.line.operands) assign(name.value, Text::unknown_at(name.written));
    } else if (moving_functions_.contains(command.program)) {
      context_.directory = Directory().as_of(context_.directory);
    } else if (switches_revision(command)) {
      context_.directory = context_.directory.after_checkout(Directory(), false);
    }
  }

  void take_moves_of(std::string_view sourced) {
    const Fact<std::string> path = context_.directory.resolve(sourced);
    const File* file = path ? repo_.find(*path) : nullptr;
    if (file == nullptr) return;
    for (const std::string& function : file->get<ParsedScriptFile>().movers) {
      spend(sizeof(Text) + function.size());
      if (function.empty()) {
        context_.directory = Directory().as_of(context_.directory);
      } else {
        moving_functions_.insert(function);
      }
    }
  }

  void change_directory(std::string_view program, const Command& command, const shell::Command& written) {
    if (!written.function.empty()) {
      moving_functions_.insert(written.function);
      return;
    }
    const std::string_view operand = command.line.operand(0);
    Directory target;
    if (program.starts_with("pop")) {
      if (!pushed_.empty()) {
        target = pushed_.back();
        pushed_.pop_back();
      }
    } else if (operand == "-") {
      target = previous_;
    } else if (!operand.empty() && !written.is_conditional) {
      target = context_.directory.enter(command.line.operands[0]);
    }
    if (program.starts_with("push")) pushed_.push_back(context_.directory);
    previous_ = std::exchange(context_.directory, target.as_of(context_.directory));
  }

  const Repo& repo_;
  const shell::Scope& outer_;
  Context& context_;
  int depth_;
  shell::Scope scope_;
  std::vector<Subshell> subshells_;
  std::vector<Directory> pushed_;
  Directory previous_;
  std::set<std::string> moving_functions_;
  /// Past a syntax error, as in PowerShell, what looks like a command may be none.
  std::uint32_t readable_end_ = 0;
  Partial<Command> result_;
};

Partial<Command> run_text(const Repo& repo, const Text& script, Context& context, int depth) {
  if (depth > max_inline_depth) return {.complete = false};
  const auto locate = [&](std::size_t begin, std::size_t end) {
    const Span origin = script.substr(begin, end - begin).origin();
    return origin ? origin : script.written;
  };
  const shell::Scope scope{.locate = locate};
  return Interpreter(repo, scope, context, depth).run(parsed(repo, script.value));
}

/// GitHub pastes values into a script before the shell reads it. This gives the result if a value holds
/// shell syntax, which is when the parse of the script as written does not serve.
std::optional<Text> with_pasted_syntax(const Node& script, const Lookup& expressions) {
  const std::string_view text = script.text;
  std::vector<std::pair<shell::Part, Text>> values;
  bool has_syntax = false;
  for (std::size_t open = text.find("${{"); open != std::string_view::npos;
       open = text.find("${{", open + 1)) {
    const std::size_t close = text.find("}}", open);
    if (close == std::string_view::npos) break;
    shell::Part part{.kind = shell::Part::Kind::expression,
                     .text = std::string(trim(text.substr(open + 3, close - open - 3))),
                     .begin = static_cast<std::uint32_t>(open),
                     .end = static_cast<std::uint32_t>(close + 2)};
    Text value = expressions(part).value_or(Text::unknown_at());
    spend(repo_of(script.span), bytes_of(value));
    has_syntax |= value.value.find_first_of("\"'`$&|;#=()\n") != std::string::npos;
    values.emplace_back(std::move(part), std::move(value));
    open = close;
  }
  if (!has_syntax) return std::nullopt;

  const Text written = literal_text(script);
  Text pasted;
  std::size_t copied = 0;
  for (const auto& [part, value] : values) {
    pasted.append(written.substr(copied, part.begin - copied));
    pasted.append(value);
    copied = part.end;
  }
  pasted.append(written.substr(copied));
  pasted.written = script.span;
  return pasted;
}

bool is_supplied(const Text& word) { return supplied_piece(word).has_lines(); }

bool has_supplied_word(const Command& command) { return std::ranges::any_of(command.words, is_supplied); }

/// A branch that tests a value of the leg may keep a command from the legs in which it would fail. One that
/// is the same in every leg has no such excuse.
void mark_selective_branches(std::string_view script, const Step* step, std::vector<Command>& commands) {
  const auto is_supplied_to = [&](std::initializer_list<std::string_view> programs) {
    return std::ranges::any_of(commands, [&](const Command& command) {
      return is_one_of(command.program, programs) && has_supplied_word(command);
    });
  };
  const bool has_case = contains(script, "case ") && contains(script, "esac");
  if (!has_case && !is_supplied_to({"[", "[[", "test"})) return;
  const bool directory_varies =
      is_supplied_to({"cd", "pushd"}) ||
      (step != nullptr && step->working_directory && is_supplied(*step->working_directory));
  for (Command& command : commands) {
    if (!command.context.is_conditional) continue;
    command.context.is_in_selective_branch = true;
    command.context.tolerance.may_be_skipped |= directory_varies || has_supplied_word(command);
  }
}

}  // namespace

Partial<Command> run_script(const Node& script, const Lookup& expressions, Context& context) {
  const Repo& repo = repo_of(script.span);
  const auto locate = [&](std::size_t begin, std::size_t end) { return script.span_of(begin, end); };
  const std::optional<Text> pasted = expressions ? with_pasted_syntax(script, expressions) : std::nullopt;
  Partial<Command> commands =
      pasted ? run_script(repo, *pasted, context)
             : Interpreter(repo, {expressions, locate}, context).run(parsed(repo, script.text));
  mark_selective_branches(script.text, context.step, commands.items);
  return commands;
}

Partial<Command> run_script(const File& script, Context& context) {
  const shell::Scope scope{
      .locate = [&](std::size_t begin, std::size_t end) { return script.span(begin, end); }};
  Partial<Command> commands =
      Interpreter(script.repo(), scope, context).run(script.get<ParsedScriptFile>().script);
  if (!script.is_readable()) commands.mark_incomplete({"this script could not be read", script.whole()});
  return commands;
}

Partial<Command> run_script(const Repo& repo, const Text& script, Context& context) {
  return run_text(repo, script, context, 0);
}

}  // namespace seamlint::ci
