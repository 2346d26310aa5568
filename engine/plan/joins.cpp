#include "engine/plan/joins.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::engine {
namespace {

/// Spells out steps with scopes counted from `base`, so that equal work in two queries reads the same.
class Signature {
 public:
  Signature(const Plan& plan, ScopeId base) : plan_(plan), base_(base) {}

  std::string of(const Join& join) {
    add_block(join.build);
    for (const Test* key : join.equal_keys) add_subject(*key);
    if (join.list_key != nullptr) {
      text_ += join.list_key->filter->operator_name;
      add_subject(*join.list_key);
    }
    for (const Test* key : join.alternative_keys) {
      text_ += "or";
      add_subject(*key);
    }
    return std::move(text_);
  }

 private:
  void add_subject(const Subject& subject, const Reader& reader) {
    text_ += fmt::format("({} {} {}", subject.scope - base_, static_cast<int>(subject.kind),
                         json_quote(subject.name));
    for (const Reader::Part& part : reader.parts) add_input(part.operand);
    text_ += ')';
  }

  void add_subject(const Test& test) { add_subject(test.filter->subject, test.subject); }

  /// The steps of an index read only tags that they load themselves, so those are numbered as they come.
  void add_tag(TagId tag) {
    add_once(tags_, tag);
    text_ += fmt::format("%{},", std::ranges::find(tags_, tag) - tags_.begin());
  }

  void add_input(const Input& input) {
    if (input.tag != nullptr) return add_tag(input.tag_id);
    text_ += fmt::format("{} {},", static_cast<int>(input.constant.kind()), input.constant.json());
  }

  void add_expansion(const Expansion& expansion) {
    const Scope& scope = *expansion.checked;
    text_ += fmt::format("{} {} {} {} {}", scope.edge.text,
                         expansion.scope == base_ ? 0 : expansion.parent - base_, scope.owner->name,
                         scope.is_optional, scope.depth);
    for (const Type* coercion : scope.coercions) text_ += fmt::format(" on {}", coercion->name);
    for (const Arguments::Entry& argument : expansion.arguments) add_input({.constant = argument.value});
    for (const Input& input : expansion.tagged_arguments) add_input(input);
  }

  void add_block(const Block& block) {
    for (const Step& step : block) {
      text_ += fmt::format("[{} ", static_cast<int>(step.kind));
      if (step.expansion != nullptr) add_expansion(*step.expansion);
      if (step.kind == Step::Kind::load_tag) {
        add_tag(step.tag);
        add_subject(plan_.query->tags[step.tag].subject, plan_.tags[step.tag]);
      }
      if (step.fold != nullptr) add_block(step.fold->block);
      for (const Test* test : step.tests) {
        add_subject(*test);
        text_ += test->filter->because != nullptr ? "unless" : test->filter->operator_name;
        add_input(test->operand);
        if (test->own_fold != nullptr) add_block(test->own_fold->block);
      }
      text_ += ']';
    }
  }

  const Plan& plan_;
  ScopeId base_;
  std::string text_;
  std::vector<TagId> tags_;
};

/// Whether a step reads nothing but the vertices of the row, so that it can run while the index is filled.
bool is_self_contained(const Step& step) {
  return step.kind == Step::Kind::require && std::ranges::all_of(step.tests, [](const Test* test) {
           if (test->subject.kind != Subject::Kind::count)
             return test->operand.tag == nullptr && test->subject.last_tag_scope == 0;
           return test->own_fold != nullptr && test->own_fold->is_closed;
         });
}

/// Whether a step narrows the rows by a tag of the join's own scopes, which would leave the index a product.
bool reads_inner_tag(const Step& step, ScopeId first) {
  return std::ranges::any_of(step.tests, [&](const Test* test) {
    return std::max(test->operand.last_scope, test->subject.last_tag_scope) >= first;
  });
}

bool can_be_key(const Test* test) {
  return !test->op.is_negated && test->subject.kind != Subject::Kind::count &&
         test->subject.last_tag_scope == 0 && test->operand.tag != nullptr &&
         test->operand.parse_as == nullptr;
}

/// Takes the step's filters as a key if each compares a value of the vertex with a tag from before the join.
bool add_key(Join& join, const Step& step, ScopeId first) {
  if (step.tests.empty() || reads_inner_tag(step, first) || !std::ranges::all_of(step.tests, can_be_key))
    return false;
  if (step.tests.size() > 1) {
    const auto is_equality = [](const Test* test) { return test->op.comparison == Comparison::equal; };
    if (join.list_key != nullptr || !std::ranges::all_of(step.tests, is_equality)) return false;
    join.alternative_keys = step.tests;
    return true;
  }
  const Test& test = *step.tests.front();
  switch (test.op.comparison) {
    case Comparison::equal:
      join.equal_keys.push_back(&test);
      return true;
    case Comparison::one_of:
    case Comparison::contains:
    case Comparison::subset_of:
    case Comparison::superset_of:
    case Comparison::intersects:
    case Comparison::under:
    case Comparison::encloses:
      join.list_key = &test;
      join.alternative_keys.clear();
      return true;
    default:
      return false;
  }
}

/// Whether a step lies past the scopes below `first`.
bool leaves(const CheckedQuery& query, const Step& step, ScopeId first) {
  if (step.expansion != nullptr) return !query.encloses(first, step.expansion->scope);
  if (step.fold != nullptr) return !query.encloses(first, step.fold->scope);
  if (step.kind == Step::Kind::load_tag) return false;
  return step.tests.empty() || !query.encloses(first, step.tests.front()->subject.home);
}

/// The joins that start with the first of `steps`: one for each scope below it that adds a key.
const Join* joins_from(Plan& plan, std::span<const Step> steps) {
  const ScopeId first = steps.front().expansion->scope;
  const Join* shortest = nullptr;
  const Join** link = &shortest;
  Join join;
  bool has_new_key = false;
  bool can_grow = true;
  for (const Step& step : steps) {
    const bool is_past = leaves(*plan.query, step, first);
    if ((is_past || step.expansion != nullptr) && std::exchange(has_new_key, false)) {
      Join& added = plan.joins.emplace_back(join);
      added.build.push_back({.kind = Step::Kind::record, .id = plan.step_count++});
      *std::exchange(link, &added.longer) = &added;
    }
    if (is_past) break;
    if (step.expansion != nullptr) {
      if (!can_grow || !step.expansion->tagged_arguments.empty()) break;
      join.scopes.push_back(step.expansion->scope);
      join.build.push_back({.kind = step.kind,
                            .id = step.id,
                            .expansion = step.expansion,
                            .replay_count = static_cast<std::uint32_t>(join.replay.size())});
    } else if (is_self_contained(step)) {
      join.build.push_back(step);
    } else {
      join.replay.push_back(step);
      has_new_key = add_key(join, step, first) || has_new_key;
      can_grow = can_grow && !reads_inner_tag(step, first);
    }
    ++join.length;
  }
  return shortest;
}

}  // namespace

void add_joins(Plan& plan, Block& block) {
  for (std::size_t at = 0; at < block.size(); ++at) {
    // The entry point is followed once, so nothing is gained there.
    if (block[at].kind == Step::Kind::expand && block[at].expansion->parent != 0) {
      block[at].join = joins_from(plan, std::span(block).subspan(at));
    }
  }
}

std::string signature_of(const Plan& plan, const Join& join) {
  return Signature(plan, join.scopes.front()).of(join);
}

}  // namespace seamlint::engine
