#include "adapters/sources/docker/shell.h"

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

using shell::Part;
using shell::Text;

constexpr int max_script_depth = 8;

std::string directory_after(const Command& state, const std::vector<Text>& words, bool is_certain) {
  const auto operand = std::find_if(words.begin() + 1, words.end(), [](const Text& word) {
    return word.value == "-" || !word.value.starts_with('-');
  });
  const std::string_view target = operand != words.end() ? std::string_view(operand->value) : "";
  const bool is_plain = words[0].value != "popd" && !target.empty() && target != "-" && target[0] != '~';
  return image_path(state.directory, is_certain && is_plain ? target : unknown_text);
}

bool is_all_arguments(const shell::Word& word) {
  const auto is_filler = [](const Part& part) {
    return part.kind == Part::Kind::literal && part.text.empty();
  };
  const auto part = std::ranges::find_if_not(word.parts, is_filler);
  return part != word.parts.end() && part->kind == Part::Kind::variable &&
         is_one_of(part->text, {"@", "*"}) && part->modifier.empty() &&
         std::all_of(part + 1, word.parts.end(), is_filler);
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
std::optional<std::string> script_of_run(const Instruction& run) {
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

}  // namespace

/// One pass through one script.
class Shell::Reader {
 public:
  Reader(Shell& shell, const Script& script, const Command& start, std::vector<Text> arguments)
      : shell_(shell), script_(script), states_{{start}} {
    if (!arguments.empty()) arguments_ = std::move(arguments);
    for (const shell::Command& written : script.parsed.commands) functions_.insert(written.function);
    stops_at_unset_ =
        contains(before(script.text, "\n"), "sh -eu") || contains(before(script.text, "\n"), "sh -u");
  }

  /// Gives the state at the end.
  Command read() {
    for (index_ = 0; index_ < script_.parsed.commands.size() && !has_ended_; ++index_) {
      while (states_.size() > 1 && states_.back().end <= index_) states_.pop_back();
      if (written().scope_end < std::min<std::size_t>(states_.back().end, script_.parsed.commands.size())) {
        states_.push_back({state(), written().scope_end});
      }
      read_command();
    }
    return states_.front().start;
  }

 private:
  /// What `cd` and assignments have changed, for the commands below `end`.
  struct State {
    Command start;
    std::uint32_t end = UINT32_MAX;
  };

  const shell::Command& written() const { return script_.parsed.commands[index_]; }
  Command& state() { return states_.back().start; }
  bool is_branched() const { return written().is_conditional || !written().function.empty(); }

  /// `|| exit 1` is no way to go on without it.
  bool has_fallback() const {
    if (!written().is_tolerated || index_ + 1 == script_.parsed.commands.size())
      return written().is_tolerated;
    const shell::Command& next = script_.parsed.commands[index_ + 1];
    const std::string_view rest =
        trim(script_.text.substr(written().end, next.end - std::min(next.end, written().end)));
    const std::vector<std::string_view> words = split_words(rest);
    const auto bars = std::ranges::find(words, "||");
    const bool exits = words.end() - bars >= 2 && bars[1] == "exit" && words.back() != "0";
    return !exits || written().is_conditional;
  }

  Fact<Text> look_up(const Part& part) {
    const auto position = part.kind == Part::Kind::variable ? parse_integer(part.text) : std::nullopt;
    if (!position) return state().variables.value_of(part);
    if (!arguments_ || !written().function.empty() || are_arguments_in_doubt_) return unknown;
    if (std::cmp_less(*position, arguments_->size())) return (*arguments_)[*position];
    return part.modifier.empty() ? Fact<Text>(unknown) : Fact<Text>();
  }

  std::vector<Text> expand_words() {
    std::vector<Text> words;
    if (!arguments_ || !written().function.empty() ||
        std::ranges::none_of(written().words, is_all_arguments)) {
      return shell::expand(written().words, scope_);
    }
    for (const shell::Word& word : written().words) {
      add_all(words, is_all_arguments(word) ? std::vector(arguments_->begin() + 1, arguments_->end())
                                            : shell::expand(std::vector{word}, scope_));
    }
    return words;
  }

  void note_uses(const std::vector<Part>& parts, bool is_certain, bool is_guarded = false) {
    for (const Part& part : parts) {
      if (part.kind != Part::Kind::variable || !is_alpha(part.text[0])) continue;
      const bool is_demanded =
          is_guarded || part.modifier.ends_with('?') || (stops_at_unset_ && part.modifier.empty());
      shell_.on_variable(
          {script_.locate(part.begin, part.end), part.text, is_certain && is_demanded, state().variables});
      note_uses(part.operand, false);
      if (part.modifier.ends_with('='))
        set(state(), part.text, shell::expand(shell::Word{{part}}, scope_).value);
    }
  }

  void set(Command& target, std::string_view name, std::string_view value) {
    target.variables.set({.name = std::string(name),
                          .value = std::string(is_branched() ? unknown_text : value),
                          .span = script_.locate(written().begin, written().end)},
                         shell_.store_);
  }

  /// Whether the command tests one variable, and the script fails if that is empty.
  bool is_guard() const {
    static const Regex guard(
        R"re(^(?:\[\[?|test) +(?:-z +"?\$\{?\w+(?::?-)?\}?"?(?: +\]\]?)?\s*(?:;?\s*then|&&)|)re"
        R"re(-n +"\$\{?\w+(?::?-)?\}?"(?: +\]\]?)?\s*\|\|))re"
        R"re([\s{]*(?:(?:>&2 +)?(?:echo|printf) (?:"[^"]*"|'[^']*'|>&2|[^\n;&"'])*(?:[\n;]|&&)\s*)*exit +[1-9])re");
    const std::string_view lead = trim(after_last(script_.text.substr(0, written().begin), "\n"));
    return is_one_of(lead, {"", "if"}) && guard.is_found_in(script_.text.substr(written().begin));
  }

  void read_command() {
    const bool is_reached = !is_branched() && !may_have_ended_ && state().is_certain();
    const bool is_guarded = is_reached && is_guard();
    for (const shell::Word& word : written().words) note_uses(word.parts, is_reached, is_guarded);
    std::vector<Text> words = expand_words();
    const std::string first = words.empty() ? "" : words.front().value;
    const bool passes_arguments = std::ranges::any_of(written().words, is_all_arguments);

    Command command = state();
    command.span = script_.locate(written().begin, written().end);
    command.is_conditional |= is_branched() || may_have_ended_;
    command.is_tolerated |= has_fallback() || (passes_arguments && are_arguments_in_doubt_);
    const bool declares = is_one_of(first, {"", "export", "local", "readonly", "declare", "typeset"});
    for (const shell::Assignment& assignment : written().assignments) {
      note_uses(assignment.value.parts, is_reached);
      set(declares ? state() : command, assignment.name, shell::expand(assignment.value, scope_).value);
    }
    for (const shell::Redirect& redirect : written().redirects) {
      if (redirect.operation != "<" && !shell::is_output(redirect)) continue;
      (redirect.operation == "<" ? command.inputs : command.outputs)
          .push_back(shell::expand(redirect.target, scope_));
    }
    // What is computed before `"$@"` is most often empty, or a wrapper.
    if (first == "exec" && passes_arguments && words.size() > 2 && words[1].value == unknown_text) {
      words.erase(words.begin() + 1);
      command.is_tolerated = true;
    }
    follow_builtin(words, passes_arguments);
    if (first.empty() || !functions_.contains(first))
      shell_.run(std::move(words), std::move(command), state());
  }

  void follow_builtin(const std::vector<Text>& words, bool passes_arguments) {
    if (words.empty()) return;
    const std::string& name = words[0].value;
    const std::string_view second = words.size() > 1 ? std::string_view(words[1].value) : "";
    if (is_one_of(name, {"cd", "pushd", "popd"})) {
      state().directory = directory_after(state(), words, !is_branched());
    } else if (name == "set" || name == "shift") {
      follow_set(words, passes_arguments);
    } else if (is_one_of(name, {"read", "getopts"})) {
      for (const Text& word : std::span(words).subspan(1)) set(state(), word.value, unknown_text);
    } else if (name == "eval" || (name == "export" && exports_computed_names())) {
      state().variables.set_unknown(shell_.store_);
    } else if (name == "exec" ? !second.empty()
                              : is_one_of(name, {"exit", "return"}) && is_one_of(second, {"", "0"})) {
      if (states_.size() > 1 || (name == "return" && !written().function.empty())) return;
      has_ended_ = !is_branched();
      // A script that hands its arguments on in one branch does so in the others too.
      may_have_ended_ |= !passes_arguments;
    }
  }

  bool exports_computed_names() const {
    return written().assignments.empty() &&
           contains(script_.text.substr(written().begin, written().end - written().begin), "$");
  }

  void follow_set(const std::vector<Text>& words, bool passes_arguments) {
    const auto dashes = std::ranges::find(words, "--", &Text::value);
    for (auto word = words.begin(); word != dashes; ++word) {
      const bool is_option = word->value.starts_with('-') || word->value.starts_with('+');
      if (word->value == "nounset") stops_at_unset_ = word[-1].value.starts_with('-');
      if (is_option && contains(word->value, "u"))
        stops_at_unset_ = word->value.starts_with('-') && !is_branched();
    }
    const bool shifts = words[0].value == "shift";
    if (!arguments_ || !written().function.empty() || (!shifts && dashes == words.end())) return;
    const auto count = words.size() > 1 ? parse_integer(words[1].value) : 1;
    if (is_branched() && passes_arguments) {
      are_arguments_in_doubt_ = true;
    } else if (is_branched() ||
               (shifts && (!count || *count < 0 || std::cmp_greater_equal(*count, arguments_->size())))) {
      arguments_.reset();
    } else if (shifts) {
      arguments_->erase(arguments_->begin() + 1, arguments_->begin() + 1 + *count);
    } else {
      arguments_->resize(1);
      arguments_->insert(arguments_->end(), dashes + 1, words.end());
    }
  }

  Shell& shell_;
  const Script& script_;
  std::vector<State> states_;
  /// From `$0`. Nothing if they are not known.
  std::optional<std::vector<Text>> arguments_;
  /// A branch may have put others before them.
  bool are_arguments_in_doubt_ = false;
  std::unordered_set<std::string_view> functions_;
  const shell::Scope scope_{.lookup = [this](const Part& part) { return look_up(part); },
                            .locate = script_.locate};
  std::uint32_t index_ = 0;
  bool stops_at_unset_ = false;
  bool may_have_ended_ = false;
  bool has_ended_ = false;
};

void Shell::run(std::vector<Text> words, Command command, Command& shell) {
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

  const std::optional<Text> script = depth_ <= max_script_depth ? command.inline_script() : std::nullopt;
  if (!script) return on_command(std::move(command), shell);
  on_inline_script(command);
  std::vector<Text> arguments = command.command_line(shell::OptionsEnd::at_first_operand).operands;
  if (!arguments.empty() && arguments.front().value == script->value) arguments.erase(arguments.begin());
  add_script(*script, std::move(command), std::move(arguments));
}

void Shell::add_script(const Text& script, Command start, std::vector<Text> arguments) {
  run_script({shell::parse_script(script.value), script.value,
              [&](std::size_t, std::size_t) { return script.written; }},
             start, std::move(arguments));
}

void Shell::run_script(const Script& script, Command& state, std::vector<Text> arguments) {
  if (script.parsed.error || depth_ > max_script_depth) mark_incomplete();
  if (depth_ > max_script_depth) return;
  ++depth_;
  state = Reader(*this, script, state, std::move(arguments)).read();
  --depth_;
}

void Shell::add_run(const Step& step) {
  const Instruction& instruction = *step.instruction;
  const Command start{.stage = step.stage,
                      .step = &step,
                      .span = instruction.span,
                      .directory = step.directory,
                      .variables = step.environment};
  if (instruction.list) {
    add(exec_words(instruction), start);
  } else if (const auto script = script_of_run(instruction); script && step.has_posix_shell) {
    add_script(Text::of(*script, instruction.span), start);
  } else {
    mark_incomplete();
  }
}

void CommandList::collect(std::vector<Text> words, const Command& start) {
  add(std::move(words), start);
  commands_.complete = is_complete();
}

void CommandList::collect_run(const Step& step) {
  add_run(step);
  commands_.complete = is_complete();
}

}  // namespace seamlint::docker
