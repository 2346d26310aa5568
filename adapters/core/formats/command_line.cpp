#include "adapters/core/formats/command_line.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "adapters/core/formats/unknown_text.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::shell {
namespace {

constexpr std::size_t max_wrappers = 32;

/// Reads options from the front of a list of arguments.
class OptionReader {
 public:
  OptionReader(std::span<const Text> arguments, std::span<const std::string_view> valued)
      : rest_(arguments), valued_(valued) {}

  std::span<const Text> rest() const { return rest_; }
  const Text& take() {
    const Text& first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }

  /// Stops at an operand, past `--`, or past the option `last`. Gives whether more options may follow.
  bool read_options(std::vector<Option>& options, std::string_view last = {}) {
    while (!rest_.empty() && is_option(rest_[0].value)) {
      const Text& word = take();
      if (word.value == "--") return false;
      if (word.value.starts_with("--") || takes_value(before(word.value, "="))) {
        options.push_back(read_long(word));
      } else {
        read_letters(word, options);
      }
      if (options.back().name == last) return false;
    }
    return true;
  }

 private:
  /// A shell turns an option off with `+`.
  bool is_option(std::string_view word) const {
    return word.size() > 1 && (word[0] == '-' || (word[0] == '+' && takes_value("+o")));
  }

  bool takes_value(std::string_view name) const { return has_item(valued_, name); }

  Option read_long(const Text& word) {
    Option option{.name = std::string(before(word.value, "="))};
    if (option.name.size() < word.value.size()) {
      option.value = word.substr(option.name.size() + 1);
    } else if (takes_value(option.name) && !rest_.empty()) {
      option.value = take();
    }
    return option;
  }

  void read_letters(const Text& word, std::vector<Option>& options) {
    for (std::size_t at = 1; at < word.value.size(); ++at) {
      Option& option = options.emplace_back(Option{.name = {word.value[0], word.value[at]}});
      if (!takes_value(option.name)) continue;
      if (at + 1 < word.value.size()) {
        option.value = word.substr(at + 1);
      } else if (!rest_.empty()) {
        option.value = take();
      }
      return;
    }
  }

  std::span<const Text> rest_;
  std::span<const std::string_view> valued_;
};

/// The columns of a row of `adapters/core/formats/command-wrappers.tsv`.
struct WrapperRule {
  std::string_view name;
  /// `program`, `package`, `assignments`, `operand` or `module`; the table says what they mean.
  std::string_view form;
};

const std::vector<WrapperRule>& wrapper_rules() {
  static const std::vector<WrapperRule> rules = [] {
    std::vector<WrapperRule> rows;
    for (const auto& row : embedded_table("adapters/core/formats/command-wrappers.tsv"))
      rows.push_back({row[0], row[1]});
    return rows;
  }();
  return rules;
}

/// Reads the options and subcommands of the wrapper that `wrapper.name` begins. Null if it is none.
const WrapperRule* read_wrapper(Wrapper& wrapper, OptionReader& reader) {
  while (true) {
    const auto rule = std::ranges::find_if(wrapper_rules(), [&](const WrapperRule& candidate) {
      return candidate.name == wrapper.name || candidate.name.starts_with(wrapper.name + " ");
    });
    if (rule == wrapper_rules().end()) return nullptr;
    reader.read_options(wrapper.line.options, wrapper.name == "python" ? "-m" : "");
    if (rule->name == wrapper.name) return &*rule;
    if (wrapper.name == "python" && wrapper.line.value({"-m"}) != nullptr) {
      wrapper.name += " -m";
      return &*rule;
    }
    if (reader.rest().empty() || wrapper.name == "python") return nullptr;
    wrapper.name += " " + reader.take().value;
  }
}

void set_program(Call& call, std::vector<Text> words) {
  call.word = std::move(words[0]);
  call.program = program_name(call.word);
  words.erase(words.begin());
  // Only Python is started as `$X -m module`.
  if (call.program.empty() && !words.empty() && words[0].value == "-m") call.program = "python";
  call.arguments = std::move(words);
}

bool peel_one(Invocation& invocation) {
  Wrapper wrapper{.name = invocation.program};
  OptionReader reader(invocation.arguments, valued_options(invocation.program));
  const WrapperRule* rule = read_wrapper(wrapper, reader);
  // `command -v x` only looks the program up.
  if (rule == nullptr || (wrapper.name == "command" && wrapper.line.has({"-v", "-V"}))) return false;

  if (rule->form == "operand" && !reader.rest().empty()) wrapper.line.operands.push_back(reader.take());
  while (rule->form == "assignments" && !reader.rest().empty() && contains(reader.rest()[0].value, "=")) {
    const Text& setting = reader.take();
    const std::string_view name = before(setting.value, "=");
    invocation.environment.emplace_back(name, setting.substr(name.size() + 1));
  }
  std::vector<Text> words(reader.rest().begin(), reader.rest().end());
  if (wrapper.name == "python -m") words.insert(words.begin(), *wrapper.line.value({"-m"}));
  if (words.empty()) return false;

  const bool names_module =
      rule->form == "module" && wrapper.name != "python -m" && wrapper.line.has({"-m", "--module"});
  wrapper.word = invocation.word;
  invocation.wrappers.push_back(std::move(wrapper));
  if (names_module) invocation.wrappers.push_back({.name = "python -m", .word = invocation.word});
  set_program(invocation, std::move(words));
  if (rule->form == "package") {
    invocation.program.resize(
        std::min(invocation.program.find_first_of("@=<>~[", 1), invocation.program.size()));
  }
  return true;
}

}  // namespace

bool CommandLine::has(std::initializer_list<std::string_view> names) const {
  return std::ranges::any_of(options, [&](const Option& option) { return is_one_of(option.name, names); });
}

const Text* CommandLine::value(std::initializer_list<std::string_view> names) const {
  const Text* last = nullptr;
  for (const Option& option : options) {
    if (option.value && is_one_of(option.name, names)) last = &*option.value;
  }
  return last;
}

std::vector<Text> CommandLine::values(std::initializer_list<std::string_view> names) const {
  std::vector<Text> found;
  for (const Option& option : options) {
    if (option.value && is_one_of(option.name, names)) found.push_back(*option.value);
  }
  return found;
}

std::string_view CommandLine::operand(std::size_t index) const {
  return index < operands.size() ? operands[index].value : std::string_view();
}

CommandLine split_arguments(std::span<const Text> arguments, std::span<const std::string_view> valued,
                            OptionsEnd end) {
  CommandLine line;
  OptionReader reader(arguments, valued);
  while (reader.read_options(line.options) && end == OptionsEnd::at_dashes && !reader.rest().empty()) {
    line.operands.push_back(reader.take());
  }
  std::ranges::copy(reader.rest(), std::back_inserter(line.operands));
  return line;
}

std::span<const std::string_view> valued_options(std::string_view program) {
  static const auto table = [] {
    std::unordered_map<std::string_view, std::vector<std::string_view>> options;
    for (const auto& row : embedded_table("adapters/core/formats/command-options.tsv")) {
      for (const std::string_view name : split_words(row[0])) {
        std::ranges::copy(split_words(row[1]), std::back_inserter(options[name]));
      }
    }
    return options;
  }();
  const auto found = table.find(program);
  return found == table.end() ? std::span<const std::string_view>() : found->second;
}

std::string program_name(const Text& word) {
  std::string_view name = without_suffix(after_last(word.value, "/"), ".exe");
  name.remove_prefix(std::min(name.find_first_not_of(Text::unknown_mark), name.size()));
  const std::string version_characters = std::string("0123456789.") + Text::unknown_mark;
  const std::string_view stem = name.substr(0, name.find_last_not_of(version_characters) + 1);
  if (is_one_of(stem, {"python", "pip"})) return std::string(stem);
  return is_known(name) ? std::string(name) : std::string();
}

CommandLine Call::command_line(OptionsEnd end) const {
  return split_arguments(arguments, valued_options(program), end);
}

const Wrapper* Invocation::wrapper(std::string_view name) const {
  const auto found = std::ranges::find(wrappers.rbegin(), wrappers.rend(), name, &Wrapper::name);
  return found == wrappers.rend() ? nullptr : &*found;
}

bool is_posix_shell(std::string_view program) {
  return is_one_of(after_last(program, "/"), {"sh", "ash", "bash", "dash", "zsh"});
}

std::optional<Text> Invocation::inline_script() const {
  if (!is_posix_shell(program)) return std::nullopt;
  const CommandLine line = command_line(OptionsEnd::at_first_operand);
  return line.has({"-c"}) && !line.operands.empty() ? std::optional(line.operands[0]) : std::nullopt;
}

Invocation peel_wrappers(std::vector<Text> words) {
  Invocation invocation;
  if (words.empty()) return invocation;
  set_program(invocation, std::move(words));
  while (invocation.wrappers.size() < max_wrappers && peel_one(invocation)) {
  }
  return invocation;
}

}  // namespace seamlint::shell
