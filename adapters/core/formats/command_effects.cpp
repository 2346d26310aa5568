#include "adapters/core/formats/command_effects.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::shell {
namespace {

/// A row of `command-effects.tsv`, for one of its commands. The table says what the columns mean.
struct EffectRule {
  std::vector<std::string_view> subcommands;
  std::string_view effect;
  std::string_view ecosystem;
  std::vector<std::string_view> selectors;
  std::vector<std::string_view> conditions;
};

struct ProgramRules {
  std::vector<EffectRule> rules;
  /// The options that take a value.
  std::vector<std::string_view> valued;
};

using EffectTable = std::unordered_map<std::string_view, ProgramRules>;

EffectTable read_effect_table() {
  EffectTable table;
  for (auto& row : embedded_table("adapters/core/formats/command-effects.tsv")) {
    row.resize(4);
    for (const std::string_view command : split(row[0], ',')) {
      const std::vector<std::string_view> words = split_words(command);
      const auto [place, is_new] = table.try_emplace(words[0]);
      ProgramRules& program = place->second;
      if (is_new) add_all(program.valued, valued_options(words[0]));
      const EffectRule& rule = program.rules.emplace_back(EffectRule{{words.begin() + 1, words.end()},
                                                                     before(row[1], " "),
                                                                     after(row[1], " "),
                                                                     split_words(row[2]),
                                                                     split_words(row[3])});
      for (const std::string_view selector : rule.selectors) {
        if (selector.starts_with('-')) program.valued.push_back(selector);
      }
    }
  }
  return table;
}

/// The rules under its own name, or for an action those of its owner.
const ProgramRules* rules_for(std::string_view program) {
  static const EffectTable table = read_effect_table();
  auto found = table.find(program);
  if (found == table.end() && contains(program, "/"))
    found = table.find(fmt::format("{}/*", before(program, "/")));
  return found != table.end() ? &found->second : nullptr;
}

/// `tar xzf a.tgz` means `tar -xzf a.tgz`.
std::vector<Text> dashed_arguments(const Call& call) {
  std::vector<Text> arguments = call.arguments;
  if (is_one_of(call.program, {"tar", "bsdtar"}) && !arguments.empty() &&
      !arguments[0].value.starts_with('-'))
    arguments[0] = Text::of("-" + arguments[0].value, arguments[0].written);
  return arguments;
}

class EffectReader {
 public:
  EffectReader(const Invocation& command, Effects& effects) : command_(command), effects_(effects) {}

  void apply(const ProgramRules& program) {
    line_ = split_arguments(dashed_arguments(command_), program.valued);
    std::size_t longest = 0;
    for (const EffectRule& rule : program.rules) {
      if (fits(rule)) longest = std::max(longest, rule.subcommands.size());
    }
    for (const EffectRule& rule : program.rules) {
      if (fits(rule) && rule.subcommands.size() == longest) apply(rule);
    }
  }

  /// Each word may name a path, also after `=` or `:`, and between the quotes of inline code.
  void give_words() {
    constexpr std::string_view separators = " \t\n\"'`=,;:()[]{}<>|&";
    const bool is_run = effects_.script.has_value();
    for (const Text& word : command_.arguments) {
      if (is_run && word.value == effects_.script->value) continue;
      for (std::size_t begin = 0; begin < word.value.size();) {
        const std::size_t end = std::min(word.value.find_first_of(separators, begin), word.value.size());
        if (end > begin && word.value[begin] != '-') add(Write::Kind::given, word.substr(begin, end - begin));
        begin = end + 1;
      }
    }
  }

 private:
  bool fits(const EffectRule& rule) const {
    for (std::size_t index = 0; index < rule.subcommands.size(); ++index) {
      if (line_.operand(index) != rule.subcommands[index]) return false;
    }
    return rule.conditions.empty() ||
           std::ranges::any_of(rule.conditions, [&](std::string_view option) { return line_.has({option}); });
  }

  /// A `=name` is the default, which counts only if no other selector finds a word.
  std::vector<Text> select(const EffectRule& rule, std::span<const Text> operands) const {
    std::vector<Text> words;
    for (const std::string_view selector : rule.selectors) {
      if (selector.starts_with('-')) add_all(words, line_.values({selector}));
      if (selector == "all") add_all(words, operands);
      if (selector == "first" && !operands.empty()) words.push_back(operands.front());
      if (selector == "rest" && !operands.empty()) add_all(words, operands.subspan(1));
      if (selector == "sources" && !operands.empty()) add_all(words, operands.first(operands.size() - 1));
      if (selector == "last" && !operands.empty()) words.push_back(operands.back());
      if (selector.starts_with('=') && words.empty())
        words.push_back(Text::of(selector.substr(1), command_.word.written));
    }
    return words;
  }

  void apply(const EffectRule& rule) {
    const auto operands = std::span<const Text>(line_.operands).subspan(rule.subcommands.size());
    std::vector<Text> words = select(rule, operands);
    is_opaque_ |= rule.effect == "opaque";
    effects_.is_listed = !is_opaque_;
    if (rule.effect == "reads") {
      add_all(effects_.reads, words);
    } else if (rule.effect == "opens") {
      add_all(effects_.opens, words);
    } else if (rule.effect == "installs") {
      effects_.ecosystem = rule.ecosystem;
      add_all(effects_.packages, words);
    } else if (rule.effect == "copies") {
      copy(operands, words);
    } else if (rule.effect == "fetches") {
      fetch(operands, words);
    } else {
      const Write::Kind kind = rule.effect == "writes"  ? Write::Kind::file
                               : rule.effect == "fills" ? Write::Kind::folder
                                                        : Write::Kind::empty_folder;
      for (Text& word : words) add(kind, std::move(word));
    }
  }

  /// `folders` are those that an option names; else the last operand is the target.
  void copy(std::span<const Text> sources, const std::vector<Text>& folders) {
    if (sources.empty()) return;
    Text target = folders.empty() ? Text::of(".", command_.word.written) : folders.back();
    if (folders.empty() && sources.size() > 1) {
      target = sources.back();
      sources = sources.first(sources.size() - 1);
      add(Write::Kind::file, target);
    }
    for (const Text& source : sources) {
      const std::string_view name = file_name(after_last(source.value, ":"));
      if (name.empty() || name == ".") add(Write::Kind::folder, target);
      add_inside(target, file_name(without_suffix(after_last(source.value, ":"), "/")));
    }
  }

  /// A download or a clone is called as its address ends.
  void fetch(std::span<const Text> addresses, const std::vector<Text>& folders) {
    for (const Text& address : addresses) {
      const std::string_view name = file_name(without_suffix(before(address.value, "?"), "/"));
      add_inside(folders.empty() ? Text::of(".", address.written) : folders.back(),
                 without_suffix(name, ".git"));
    }
  }

  void add_inside(Text folder, std::string_view name) {
    folder.append(Text::of(fmt::format("/{}", name), folder.written));
    add(Write::Kind::file, std::move(folder));
  }

  void add(Write::Kind kind, Text path) {
    if (!path.value.empty() && path.value != "-") effects_.writes.push_back({kind, std::move(path)});
  }

  const Invocation& command_;
  Effects& effects_;
  CommandLine line_;
  bool is_opaque_ = false;
};

}  // namespace

Effects effects_of(const Invocation& command, std::span<const Text> outputs) {
  Effects effects{.script = script_of(command)};
  for (const Text& output : outputs) effects.writes.push_back({Write::Kind::file, output});
  EffectReader reader(command, effects);
  if (const ProgramRules* rules = rules_for(command.program)) reader.apply(*rules);
  // The commands of `sh -c` have effects of their own.
  effects.is_listed |= command.inline_script().has_value();
  if (!effects.is_listed) {
    EffectReader(command, effects).apply(*rules_for("*"));
    reader.give_words();
  }
  return effects;
}

std::optional<Text> script_of(const Invocation& command) {
  if (command.is_module()) return std::nullopt;
  const bool is_node = is_one_of(command.program, {"node", "tsx", "ts-node"});
  if (is_node || is_posix_shell(command.program) ||
      is_one_of(command.program, {"python", "source", ".", "pwsh"})) {
    const CommandLine line = command.command_line(OptionsEnd::at_first_operand);
    const bool reads_stdin = line.has({"-s"}) && command.program != "python";
    const bool is_inline = line.has({"-c", "-m", "-Command"}) ||
                           (is_node && line.has({"-e", "-p", "--eval", "--print", "--run", "--test"}));
    if (reads_stdin || is_inline || line.operands.empty() || is_one_of(line.operand(0), {"-", "watch"}))
      return std::nullopt;
    return line.operands.front();
  }
  // `uv run` hands a Python file to the interpreter.
  const bool is_run_by_uv = command.wrapper("uv run") != nullptr && command.word.value.ends_with(".py");
  if (is_run_by_uv || contains(command.word.value, "/")) return command.word;
  return std::nullopt;
}

bool is_output(const Redirect& redirect) {
  return is_one_of(redirect.operation, {">", ">>", ">|", "&>", "&>>"});
}

}  // namespace seamlint::shell
