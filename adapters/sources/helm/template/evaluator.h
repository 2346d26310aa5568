#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/sources/helm/template/syntax.h"

namespace seamlint::helm {

/// Why Helm would refuse a release.
struct Failure {
  enum class Kind : std::uint8_t { syntax, evaluation, demand, undefined_template, yaml };

  Kind kind = Kind::evaluation;
  /// The innermost action that lies in a file of our own. Empty if there is none.
  Span span;
  std::string message;
};

std::string_view name_of(Failure::Kind kind);

/// The templates of a release by name.
class Definitions {
 public:
  /// Replaces an earlier one, unless it is empty.
  void add(std::string_view name, const Definition& definition);
  void add_all_in(const Template& parsed);
  const Definition* find(std::string_view name) const;

  /// Whether there may be more: in a dependency that is absent, or in a file that does not parse.
  bool is_open = false;

 private:
  std::unordered_map<std::string_view, const Definition*> by_name_;
};

/// What is left to whoever installs a release.
enum class Leeway : std::uint8_t {
  none,
  /// The values that the chart demands.
  demanded_values,
  /// Any key, since a layer cannot be read.
  any_key,
};

/// What happened while a template ran, apart from its text.
struct Trace {
  struct PrintedMiss {
    Span action;
    const Miss* miss;
  };
  struct MissingFile {
    Span span;
    std::string_view name;
    const Map* files;
  };

  /// An `if` whose text starts with a key of a map.
  struct OptionalKey {
    std::string_view name;
    /// The `false` in the values that keeps it out. Null if it is written.
    const Node* flag;

    bool operator==(const OptionalKey&) const = default;
  };

  std::vector<OptionalKey> optional_keys;
  /// Branches that were passed over, perhaps more than once.
  std::vector<Span> skipped;
  std::vector<PrintedMiss> misses;
  /// What `.Files.Get` with a literal did not find, in an action that prints it.
  std::vector<MissingFile> missing_files;
};

/// Runs the templates of one release.
class Evaluator {
 public:
  Evaluator(Heap& heap, const Definitions& definitions, Leeway leeway)
      : heap_(heap), definitions_(definitions), leeway_(leeway) {}

  /// `switched_on` is a Boolean of the values that counts as true. Throws `Failure` and `LimitReached`.
  const Text& run(const Definition& definition, const Value& dot, Trace& trace,
                  const Node* switched_on = nullptr);

 private:
  /// `unsure` is a `break` or `continue` under an unknown condition.
  enum class Flow : std::uint8_t { onward, next_turn, stop_loop, unsure };

  struct Variable {
    Value value;
    /// How many unknown conditions stood around its declaration.
    std::size_t doubts = 0;
  };

  /// Where the work stands.
  struct State {
    const Definition* definition = nullptr;
    const Statement* statement = nullptr;
    std::size_t first_variable = 0;
    std::size_t depth = 0;
    std::size_t doubts = 0;
    /// In a pipeline with `required`.
    bool is_demanded = false;
    /// In an action that shows its operands as they are, with no test and no default.
    bool is_shown = false;
  };

  /// In steps: unwinding is slow.
  static constexpr std::size_t cost_of_failure = 500;

  // statements.cpp
  /// Whether a command passes its operands on to the output, with no test and no default.
  static bool only_formats(Command command);
  Span here() const;
  [[noreturn]] void fail(std::string_view message, Failure::Kind kind = Failure::Kind::evaluation) const;
  void run_definition(const Definition& definition, const Value& dot);
  Flow run_block(const Block& block, const Value& dot);
  Flow run_statement(const Statement& statement, const Value& dot);
  void run_action(const Statement& action, const Value& dot);
  Flow run_condition(const Statement& condition, const Value& dot);
  Flow run_range(const Statement& loop, const Value& dot);
  Flow run_turn(const Statement& loop, const Value& key, const Value& item);
  Flow run_turns(const Statement& loop, const Value& items);
  template <class First, class Second>
  Flow run_in_doubt(First first, Second second);
  void skip(const Block& block);
  void note_optional_key(const Statement& condition, const Value& test);
  void store(const Pipeline& pipeline, std::size_t slot, const Value& value);

  // expressions.cpp
  Value evaluate(const Pipeline& pipeline, const Value& dot);
  Value evaluate_and_store(const Pipeline& pipeline, const Value& dot);
  Value evaluate(Command command, const Value& dot, const Value* piped);
  Value evaluate(const Operand& operand, const Value& dot) { return evaluate({&operand, 1}, dot, nullptr); }
  std::vector<Value> arguments_of(Command command, const Value& dot, const Value* piped);
  Value field_of(const Value& holder, std::string_view name, std::span<const Value> arguments);
  Value short_circuit(Command command, const Value& dot, const Value* piped);
  Value call(const Function& function, std::span<Value> arguments);
  Value include(const Value& name, const Value& dot);
  Value run_text(const Value& text, const Value& dot);
  Value captured(const Definition& definition, const Value& dot);
  const Text& without_no_value(const Text& text);

  Heap& heap_;
  const Definitions& definitions_;
  Leeway leeway_;
  /// Those that texts given to `tpl` have defined.
  Definitions inner_definitions_;
  RegexCache patterns_;
  TextBuilder out_;
  Trace* trace_ = nullptr;
  const Node* switched_on_ = nullptr;
  std::unordered_set<const Block*> skipped_;
  std::vector<Variable> variables_;
  State state_;
};

}  // namespace seamlint::helm
