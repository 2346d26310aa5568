#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/language/checked.h"
#include "engine/plan/pattern.h"

// A checked query as steps over one array of vertex slots, one for each scope, with every resolver bound.
namespace seamlint::engine {

/// A field's resolver for each object type that can come up.
template <class Resolver>
struct Dispatch {
  /// Set if one resolver serves them all.
  Resolver only;
  std::vector<Resolver> by_type;

  const Resolver& operator[](TypeId type) const { return by_type.empty() ? only : by_type[type]; }
};

struct Reader;

/// An operand: a constant, or a tag of the current row.
struct Input {
  Value constant;
  const Tag* tag = nullptr;
  TagId tag_id = 0;
  ScopeId tag_home = 0;
  /// The last scope that must be entered for the tag to have its value.
  ScopeId last_scope = 0;
  /// Set if the tag holds text that stands for this scalar.
  const ScalarBinding* parse_as = nullptr;
  /// Set if the tag is computed from earlier tags alone, and so can be had before its scope is entered.
  const Reader* early = nullptr;
};

/// How to get a subject's value from the current row.
struct Reader {
  /// One input of a computation: its property if it names one, else its operand.
  struct Part {
    Dispatch<PropertyResolver> property;
    Input operand;
  };

  Subject::Kind kind = Subject::Kind::property;
  ScopeId scope = 0;
  /// The subject is absent if this scope is.
  ScopeId home = 0;
  std::string_view name;
  Dispatch<PropertyResolver> property;
  const Computation* computation = nullptr;
  std::vector<Part> parts;
  /// Of the tags among the parts, the last scope; 0 for none.
  ScopeId last_tag_scope = 0;
};

struct Expansion;
struct FoldPlan;
struct Join;

/// One filter, bound.
struct Test {
  const Filter* filter = nullptr;
  Operator op;
  Reader subject;
  Input operand;
  /// Set for a `regex` with a constant operand.
  const Pattern* pattern = nullptr;
  /// Set if nothing else reads the count, so that the fold runs only when this test is reached.
  const FoldPlan* own_fold = nullptr;
};

struct Step {
  enum class Kind : std::uint8_t {
    /// Loops over an edge's neighbours, running the steps that follow for each.
    expand,
    /// Goes on if one of `tests` holds.
    require,
    load_tag,
    fold,
    /// These end a block: a row of the query, of a fold, or of a join's index.
    emit,
    count,
    record,
  };

  Kind kind = Kind::emit;
  /// Numbers the steps of a plan, for its row counts.
  std::uint32_t id = 0;
  const Expansion* expansion = nullptr;
  std::vector<const Test*> tests;
  TagId tag = 0;
  const FoldPlan* fold = nullptr;
  const Join* join = nullptr;
  /// For an `expand` that fills an index: how many of the join's `replay` steps come before it.
  std::uint32_t replay_count = 0;
};

using Block = std::vector<Step>;

struct Expansion {
  enum class Admission : std::uint8_t { impossible, rejected, accepted };

  ScopeId scope = 0;
  ScopeId parent = 0;
  const Scope* checked = nullptr;
  Dispatch<EdgeResolver> edge;
  std::vector<Arguments::Entry> arguments;
  /// In step with `arguments`; empty if all are constants.
  std::vector<Input> tagged_arguments;
  /// By `TypeId`.
  std::vector<Admission> admission;
  /// The scope's `=` filters whose operand is there before the edge is followed.
  std::vector<const Test*> known;
  /// False inside a fold with outputs, whose values must last until the fold ends.
  bool frees_values = true;
};

struct FoldPlan {
  ScopeId scope = 0;
  Block block;
  std::vector<const Test*> count_tests;
  /// The outputs inside it, at any depth.
  std::vector<std::size_t> outputs;
  /// Whether its exact count, or its rows, are read by more than its own filters.
  bool is_observed = false;
  /// Whether it, and the filters on its count, use no tag from outside.
  bool is_closed = true;
};

/// A way to run the steps from an `expand` to a filter against earlier tags: run what does not depend on the
/// outer row once, index its rows by the filters' subjects, and then run the rest on the matches alone.
struct Join {
  /// Fills the index.
  Block build;
  /// The steps left out of `build`. None of them is an `expand`.
  Block replay;
  /// How many steps of the original block the two stand for.
  std::size_t length = 0;
  /// The scopes that `build` binds.
  std::vector<ScopeId> scopes;
  std::vector<const Test*> equal_keys;
  /// A filter that has a list on one side, or a path with the folders around it.
  const Test* list_key = nullptr;
  /// In place of `list_key`: `=` filters of which one must hold.
  std::vector<const Test*> alternative_keys;
  /// A longer join from the same edge, for when this one's keys leave many matches.
  const Join* longer = nullptr;
};

/// It points into its query and graph, and into itself.
struct Plan {
  const CheckedQuery* query = nullptr;
  Block block;
  /// By position in the query.
  std::vector<Reader> tags;
  std::vector<Reader> outputs;
  std::uint32_t step_count = 0;

  std::deque<Expansion> expansions;
  std::deque<Test> tests;
  std::deque<FoldPlan> folds;
  std::deque<Join> joins;
  std::deque<Pattern> patterns;
  Arena constants;
};

}  // namespace seamlint::engine
