#include "engine/plan/planner.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/plan/joins.h"

namespace seamlint::engine {
namespace {

/// For a field with no resolver. The fault is raised only if a vertex gets there, so a query can be checked
/// against a schema without its data.
template <class Result, class... Rest>
Result call_unbound(const Closure& closure, const void* /*object*/, Rest... /*rest*/) {
  throw std::logic_error(fmt::format("the field `{}` has no resolver", closure.as<std::string_view>()));
}

class Planner {
 public:
  Planner(const Graph& graph, const CheckedQuery& query, const Variables& variables, Plan& plan)
      : graph_(graph), query_(query), plan_(plan), constants_(graph, query, variables, plan.constants) {}

  void run() {
    plan_.query = &query_;
    for (const Tag& tag : query_.tags) plan_.tags.push_back(reader_for(tag.subject));
    for (const Output& output : query_.outputs) plan_.outputs.push_back(reader_for(output.subject));
    add_scope(1, plan_.block, true);
    finish(plan_.block, Step::Kind::emit);
  }

 private:
  /// The alternatives gathered so far for each `any` label of a scope.
  using Alternatives = std::map<std::string_view, std::vector<const Test*>>;

  void add_step(Block& block, Step step) {
    step.id = plan_.step_count++;
    block.push_back(std::move(step));
  }

  void finish(Block& block, Step::Kind last) {
    add_step(block, {.kind = last});
    add_joins(plan_, block);
  }

  std::vector<TypeId> types_in(ScopeId id) const {
    const Scope& scope = query_.scopes[id];
    std::vector<TypeId> types = scope.target->object_types;
    for (const Type* coercion : scope.coercions) {
      std::erase_if(types,
                    [&](TypeId type) { return !std::ranges::binary_search(coercion->object_types, type); });
    }
    return types;
  }

  template <class Result, class... Rest>
  Dispatch<Resolver<Result(Rest...)>> dispatch(std::span<const TypeId> types, std::string_view name,
                                               Resolver<Result(Rest...)> FieldBinding::* member) const {
    Dispatch<Resolver<Result(Rest...)>> found;
    if (types.size() != 1) found.by_type.resize(graph_.schema().types().size());
    for (const TypeId type : types) {
      auto& resolver = found.by_type.empty() ? found.only : found.by_type[type];
      if (const FieldBinding* binding = graph_.find_field(type, name)) resolver = binding->*member;
      if (!resolver) resolver = {call_unbound<Result, Rest...>, Closure(name)};
    }
    return found;
  }

  Reader reader_for(const Subject& subject) const {
    Reader reader{subject.kind, subject.scope, query_.home_of(subject), subject.name};
    if (subject.kind == Subject::Kind::property) {
      reader.property = dispatch(types_in(subject.scope), subject.name, &FieldBinding::property);
    }
    reader.computation = subject.computation;
    if (subject.computation == nullptr) return reader;
    for (const auto& [property, operand] : subject.computation->inputs) {
      Reader::Part& part = reader.parts.emplace_back(Reader::Part{.operand = input_for(operand)});
      if (!property.empty())
        part.property = dispatch(types_in(subject.scope), property, &FieldBinding::property);
      reader.last_tag_scope = std::max(reader.last_tag_scope, part.operand.last_scope);
    }
    return reader;
  }

  Input input_for(const Operand& operand) const {
    if (operand.kind != Operand::Kind::tag) return {.constant = constants_.value_of(operand)};
    const Tag& tag = query_.tags[operand.tag];
    const bool is_spelled = tag.subject.type.name != operand.type.name;
    return {.tag = &tag,
            .tag_id = operand.tag,
            .tag_home = query_.home_of(tag.subject),
            .last_scope = tag.subject.scope,
            .parse_as = is_spelled ? graph_.find_scalar(operand.type.name) : nullptr};
  }

  /// A `compute` beside the filter that uses it must not turn a join into a scan.
  void compute_early_if_possible(Input& operand, ScopeId scope) const {
    if (operand.tag == nullptr) return;
    const Reader& tag = plan_.tags[operand.tag_id];
    const auto is_property = [](const Computation::Input& input) { return !input.property.empty(); };
    if (tag.computation == nullptr || tag.scope != scope || tag.last_tag_scope >= scope ||
        std::ranges::any_of(tag.computation->inputs, is_property)) {
      return;
    }
    operand.early = &tag;
    operand.last_scope = tag.last_tag_scope;
    // It is absent only if the filter's subject is too.
    operand.tag_home = 0;
  }

  Test& add_test(const Filter& filter) {
    Test& test = plan_.tests.emplace_back(
        Test{&filter, filter.op, reader_for(filter.subject), input_for(filter.operand)});
    if (filter.op.comparison == Comparison::regex && test.operand.tag == nullptr) {
      test.pattern = &plan_.patterns.emplace_back(test.operand.constant.as_string());
      if (!test.pattern->problem().empty()) {
        reject(filter.operand.span,
               fmt::format("this is no regular expression: {}", test.pattern->problem()));
      }
    }
    return test;
  }

  Expansion& add_expansion(ScopeId id, bool frees_values) {
    const Scope& scope = query_.scopes[id];
    Expansion& expansion = plan_.expansions.emplace_back(
        Expansion{.scope = id, .parent = scope.parent, .checked = &scope, .frees_values = frees_values});
    if (!scope.is_self)
      expansion.edge = dispatch(scope.owner->object_types, scope.edge.text, &FieldBinding::edge);
    if (scope.depth != 0 && expansion.edge.by_type.empty()) {
      // A recursion may reach a type that lacks the edge, and must find no resolver for it.
      expansion.edge.by_type.resize(graph_.schema().types().size());
      expansion.edge.by_type[scope.owner->object_types.front()] = expansion.edge.only;
    }

    expansion.admission.resize(graph_.schema().types().size());
    for (const TypeId type : scope.target->object_types)
      expansion.admission[type] = Expansion::Admission::rejected;
    for (const TypeId type : types_in(id)) expansion.admission[type] = Expansion::Admission::accepted;

    for (const EdgeArgument& argument : scope.arguments) {
      const Input& input = expansion.tagged_arguments.emplace_back(input_for(argument.operand));
      expansion.arguments.push_back({argument.name, input.constant});
    }
    if (std::ranges::none_of(expansion.tagged_arguments, &Input::tag)) {
      expansion.tagged_arguments.clear();
      check_arguments(scope, Arguments(expansion.arguments));
    }
    return expansion;
  }

  void check_arguments(const Scope& scope, const Arguments& arguments) const try {
    if (scope.arguments.empty() || scope.owner->object_types.empty()) return;
    const FieldBinding* binding = graph_.find_field(scope.owner->object_types.front(), scope.edge.text);
    if (binding != nullptr && binding->check_arguments != nullptr) binding->check_arguments(arguments);
  } catch (const Error& error) {
    reject(scope.edge.span, error.what(), error.help());
  }

  void load_tags(Block& block, ScopeId id, bool of_count) {
    for (TagId tag = 0; tag < query_.tags.size(); ++tag) {
      const Subject& subject = query_.tags[tag].subject;
      if (subject.scope == id && (subject.kind == Subject::Kind::count) == of_count) {
        add_step(block, {.kind = Step::Kind::load_tag, .tag = tag});
      }
    }
  }

  /// Filters come first, so that a tag's value is worked out only for a vertex that passes them.
  void add_filters(Block& block, Expansion& expansion, Alternatives& alternatives) {
    const Scope& scope = *expansion.checked;
    std::vector<const Test*> on_own_tags;
    for (const Filter& filter : scope.filters) {
      Test& test = add_test(filter);
      compute_early_if_possible(test.operand, expansion.scope);
      if (!filter.any.empty()) {
        alternatives[filter.any].push_back(&test);
      } else if (std::max(test.operand.last_scope, test.subject.last_tag_scope) == expansion.scope) {
        on_own_tags.push_back(&test);
      } else {
        add_step(block, {.kind = Step::Kind::require, .tests = {&test}});
        // An adapter that leaves neighbours out must not change what `@optional` and `@recurse` see.
        const bool may_narrow =
            !scope.is_optional && scope.depth == 0 && filter.subject.kind == Subject::Kind::property;
        if (may_narrow && filter.op.comparison == Comparison::equal && !filter.op.is_negated) {
          expansion.known.push_back(&test);
        }
      }
    }
    load_tags(block, expansion.scope, false);
    for (const Test* test : on_own_tags) add_step(block, {.kind = Step::Kind::require, .tests = {test}});
  }

  /// Decides each group of alternatives that has no member in the children from `next` on.
  void close_alternatives(Block& block, Alternatives& alternatives, ScopeId next, ScopeId end) {
    const auto is_open = [&](std::string_view label) {
      for (ScopeId child = next; child < end; child = query_.scopes[child].end) {
        const auto& filters = query_.scopes[child].count_filters;
        if (has_item(filters, label, &Filter::any)) return true;
      }
      return false;
    };
    for (auto group = alternatives.begin(); group != alternatives.end();) {
      if (is_open(group->first)) {
        ++group;
      } else {
        add_step(block, {.kind = Step::Kind::require, .tests = std::move(group->second)});
        group = alternatives.erase(group);
      }
    }
  }

  void add_scope(ScopeId id, Block& block, bool frees_values) {
    Expansion& expansion = add_expansion(id, frees_values);
    add_step(block, {.kind = Step::Kind::expand, .expansion = &expansion});
    Alternatives alternatives;
    add_filters(block, expansion, alternatives);

    const ScopeId end = query_.scopes[id].end;
    for (ScopeId child = id + 1; child < end; child = query_.scopes[child].end) {
      close_alternatives(block, alternatives, child, end);
      if (query_.scopes[child].is_fold) {
        add_fold(child, block, alternatives);
      } else {
        add_scope(child, block, frees_values);
      }
    }
    close_alternatives(block, alternatives, end, end);
  }

  bool is_closed(ScopeId fold) const {
    const auto reads_outer_tag = [&](const auto& user) {
      return user.operand.kind == Operand::Kind::tag && query_.tags[user.operand.tag].subject.scope < fold;
    };
    const auto computes_from_outer_tag = [&](const auto& user) {
      return query_.encloses(fold, user.subject.scope) &&
             std::ranges::any_of(query_.tag_scopes_of(user.subject),
                                 [&](ScopeId scope) { return scope < fold; });
    };
    if (std::ranges::any_of(query_.tags, computes_from_outer_tag)) return false;
    const auto inside = std::span(query_.scopes).subspan(fold, query_.scopes[fold].end - fold);
    return std::ranges::none_of(inside, [&](const Scope& scope) {
      return std::ranges::any_of(scope.filters, reads_outer_tag) ||
             std::ranges::any_of(scope.filters, computes_from_outer_tag) ||
             std::ranges::any_of(scope.count_filters, reads_outer_tag) ||
             std::ranges::any_of(scope.arguments, reads_outer_tag);
    });
  }

  void add_fold(ScopeId id, Block& block, Alternatives& alternatives) {
    FoldPlan& fold = plan_.folds.emplace_back(FoldPlan{.scope = id, .is_closed = is_closed(id)});
    for (std::size_t output = 0; output < query_.outputs.size(); ++output) {
      const Subject& subject = query_.outputs[output].subject;
      if (query_.encloses(id, query_.home_of(subject))) fold.outputs.push_back(output);
      fold.is_observed = fold.is_observed || query_.encloses(id, subject.scope);
    }
    for (const Tag& tag : query_.tags) {
      fold.is_observed =
          fold.is_observed || (tag.subject.scope == id && tag.subject.kind == Subject::Kind::count);
    }
    add_scope(id, fold.block, fold.outputs.empty());
    finish(fold.block, Step::Kind::count);

    const auto& filters = query_.scopes[id].count_filters;
    const bool has_own_step = fold.is_observed || filters.size() > 1;
    if (has_own_step) add_step(block, {.kind = Step::Kind::fold, .fold = &fold});
    for (const Filter& filter : filters) {
      Test& test = add_test(filter);
      test.own_fold = has_own_step ? nullptr : &fold;
      fold.count_tests.push_back(&test);
      if (filter.any.empty()) {
        add_step(block, {.kind = Step::Kind::require, .tests = {&test}});
      } else {
        alternatives[filter.any].push_back(&test);
      }
    }
    load_tags(block, id, true);
  }

  const Graph& graph_;
  const CheckedQuery& query_;
  Plan& plan_;
  Constants constants_;
};

}  // namespace

std::unique_ptr<const Plan> make_plan(const Graph& graph, const CheckedQuery& query,
                                      const Variables& variables) {
  auto plan = std::make_unique<Plan>();
  Planner(graph, query, variables, *plan).run();
  return plan;
}

}  // namespace seamlint::engine
