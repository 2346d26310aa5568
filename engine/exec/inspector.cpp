#include "engine/exec/inspector.h"

#include <algorithm>

#include "base/text.h"
#include "engine/exec/place.h"
#include "engine/language/operator_types.h"

namespace seamlint::engine {
namespace {

constexpr std::size_t max_shown_size = 200;

std::string in_backticks(std::string_view text) { return fmt::format("`{}`", text); }

/// A long text is left out whole, since a report could not tell a part of it for a secret.
std::string show_value(const Value& value) {
  if (value.is_null()) return "null";
  if (value.is_unknown() && value.known_parts().empty()) return "unknown";
  const std::string text =
      value.kind() == Value::Kind::list ? fmt::format("[{}]", value.text()) : value.outline();
  return text.size() > max_shown_size || contains(text, "\n")
             ? fmt::format("a text of {}", plural(text.size(), "byte"))
             : in_backticks(text);
}

Reason stated_cause(const Doubt::Details& doubt, Span fallback) {
  return {.text = doubt.cause, .place = doubt.place ? doubt.place : fallback};
}

Reason at(Span written_at, Reason reason) {
  if (!reason.written_at) reason.written_at = written_at;
  return reason;
}

/// Follows an edge only to learn whether it is complete.
class GapProbe final : public Neighbors {
 public:
  explicit GapProbe(Arena& keeper) : keeper_(keeper) {}

  bool is_complete() const { return is_complete_; }
  const Doubt& doubt() const { return doubt_; }

  std::optional<Value> known(std::string_view /*property*/) override { return std::nullopt; }
  bool needs(std::string_view /*field*/) const override { return false; }
  Arena& keeper() override { return keeper_; }

 private:
  bool visit(const void* /*object*/, Backing /*backing*/) override { return true; }
  void note_doubt(const Doubt& doubt) override {
    if (doubt_.details() == nullptr) doubt_ = doubt;
  }

  Arena& keeper_;
  Doubt doubt_;
};

}  // namespace

/// Runs a fold again, until it has what is sought.
class Inspector::FoldWatch final : public Observer {
 public:
  enum class Sought { row, doubt, closest_miss };

  static std::optional<Reason> find(Inspector& inspector, const FoldPlan& fold, Sought sought) {
    FoldWatch watch(inspector, fold, sought);
    inspector.executor_.watch_fold(fold, watch);
    return std::move(watch.found_);
  }

  void arrived(const Step& /*step*/, bool is_doubtful) override {
    if (found_) return;
    if (sought_ == Sought::row && !is_doubtful) found_ = inspector_.describe_row(fold_);
    if (sought_ == Sought::doubt && is_doubtful) found_ = inspector_.why_doubtful(fold_.block);
  }

  void stopped(const Step& step) override {
    if (sought_ != Sought::closest_miss || (found_ && &step <= furthest_)) return;
    furthest_ = &step;
    found_ = inspector_.why_stopped(step);
  }

  void met_gap(const Step& step) override {
    if (sought_ == Sought::doubt && !found_) found_ = inspector_.why_incomplete(step);
  }

  bool wants_more() const override { return !found_ || sought_ == Sought::closest_miss; }

 private:
  FoldWatch(Inspector& inspector, const FoldPlan& fold, Sought sought)
      : inspector_(inspector), fold_(fold), sought_(sought) {
    if (sought == Sought::closest_miss) visits_without_index = max_visits_without_index;
  }

  Inspector& inspector_;
  const FoldPlan& fold_;
  Sought sought_;
  std::optional<Reason> found_;
  const Step* furthest_ = nullptr;
};

Span Inspector::place_of(ScopeId scope) const {
  for (; scope != 0; scope = query_.scopes[scope].parent) {
    if (const Span span = executor_.graph_.span_of(vertex_of(scope))) return span;
  }
  return {};
}

std::span<const Value> Inspector::outlined_row(Arena& arena) {
  const std::span<const Value> outputs = executor_.current_row();
  const std::span<Value> row = arena.array<Value>(outputs.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Subject& subject = query_.outputs[i].subject;
    const std::vector<ScopeId> folds = query_.folds_around(query_.home_of(subject));
    const ScopeId home = folds.empty() ? query_.home_of(subject) : query_.scopes[folds.back()].parent;
    row[i] = outputs[i].is_unknown() ? to_value(outputs[i].outline(), arena) : outputs[i];
    const bool is_text = subject.kind != Subject::Kind::place;
    if (is_text && !folds.empty() && row[i].as_list().empty() &&
        executor_.states_[folds.back()].fold.is_incomplete) {
      row[i] = Value::string("…");
    }
    if (vertex_of(home)) continue;

    ScopeId first_absent = home;
    while (!vertex_of(query_.scopes[first_absent].parent)) first_absent = query_.scopes[first_absent].parent;
    if (query_.scopes[first_absent].is_optional) continue;
    if (is_text) {
      row[i] = Value::string("…");
    } else if (first_absent == home && subject.name == "report") {
      row[i] = to_value(Place{place_of(home)}, arena);
    }
  }
  return row;
}

const FoldPlan& Inspector::fold_of(ScopeId scope) const {
  return *std::ranges::find(executor_.plan_.folds, scope, &FoldPlan::scope);
}

Reason Inspector::why_stopped(const Step& step) {
  if (step.kind == Step::Kind::expand) return why_empty(step);
  Reason first = why_false(*step.tests.front());
  for (const Test* test : std::span(step.tests).subspan(1)) first.text += "; and " + why_false(*test).text;
  return first;
}

std::string Inspector::describe_edge(const Expansion& expansion) {
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < expansion.arguments.size(); ++i) {
    const auto& [name, constant] = expansion.arguments[i];
    const Value value =
        expansion.tagged_arguments.empty() ? constant : executor_.value_of(expansion.tagged_arguments[i]);
    if (!value.is_null()) arguments.push_back(fmt::format("{}: {}", name, value.json()));
  }
  const std::string_view name = expansion.checked->edge.text;
  return in_backticks(arguments.empty() ? std::string(name)
                                        : fmt::format("{}({})", name, join(arguments, ", ")));
}

Reason Inspector::why_empty(const Step& step) {
  const Expansion& expansion = *step.expansion;
  const Scope& scope = *expansion.checked;
  std::vector<std::string> wanted;
  if (!scope.coercions.empty()) wanted.push_back(fmt::format("is a `{}`", scope.coercions.back()->name));
  for (const Test* key : executor_.states_[expansion.scope].keys_sought) {
    wanted.push_back(fmt::format("leads to the `{}` {}", key->filter->subject.name,
                                 show_value(executor_.value_of(key->operand))));
  }
  std::string text = scope.is_self && !scope.coercions.empty()
                         ? fmt::format("it is no `{}`", scope.coercions.back()->name)
                         : fmt::format("there is no {}{}{}", describe_edge(expansion),
                                       wanted.empty() ? "" : " that ", join(wanted, " and "));
  return {std::move(text), place_of(expansion.parent), scope.edge.span};
}

std::string Inspector::describe_values(const Test& test) {
  const Filter& filter = *test.filter;
  const bool is_count = filter.subject.kind == Subject::Kind::count;
  const std::string name = (is_count ? "the count of " : "") + in_backticks(filter.subject.name);
  if (filter.subject.kind == Subject::Kind::identity) return "its identity";
  return fmt::format("{} is {}", name, show_value(executor_.read(test.subject)));
}

Reason Inspector::why_false(const Test& test) {
  const Filter& filter = *test.filter;
  if (filter.subject.kind == Subject::Kind::count) return why_count_is_false(test);
  Reason reason{describe_values(test), place_of(test.subject.home), filter.span};
  const Value operand = executor_.value_of(test.operand);
  if (filter.subject.kind == Subject::Kind::identity) {
    reason.text = fmt::format("it is {}the one that `%{}` names", test.op.is_negated ? "" : "not ",
                              filter.operand.name);
  } else if (test.op.comparison == Comparison::equal && !test.op.is_negated) {
    reason.text += ", not " + show_value(operand);
  } else if (test.op.comparison != Comparison::is_null) {
    reason.text +=
        fmt::format(", which fails `{}` {}", where_spelling(filter.operator_name), show_value(operand));
  }
  return reason;
}

Reason Inspector::why_count_is_false(const Test& test) {
  const FoldPlan& fold = fold_of(test.subject.scope);
  executor_.run_fold(fold);
  const auto [count, is_lower_bound] = executor_.states_[fold.scope].fold;
  const Value operand = executor_.value_of(test.operand);
  const auto sought = count == 0 ? FoldWatch::Sought::closest_miss : FoldWatch::Sought::row;
  // That there is a row, or none, is all that `@none` and `@some` ask.
  if (const auto found = operand == Value::natural(0) ? FoldWatch::find(*this, fold, sought) : std::nullopt) {
    const bool is_plain = count > 0 || query_.scopes[fold.scope].is_self ||
                          found->written_at == query_.scopes[fold.scope].edge.span;
    if (is_plain) return *found;
    return {fmt::format("no {} fits: in the nearest, {}", describe_edge(*fold.block.front().expansion),
                        found->text),
            found->place, found->written_at};
  }
  return {fmt::format("the count of `{}` is {}{}, which fails `{}` {}", test.filter->subject.name,
                      is_lower_bound ? "at least " : "", count, where_spelling(test.filter->operator_name),
                      show_value(operand)),
          place_of(test.subject.home), test.filter->span};
}

Reason Inspector::describe_row(const FoldPlan& fold) {
  const Scope& outermost = query_.scopes[fold.scope];
  const syntax::Literal* because =
      outermost.count_filters.empty() ? nullptr : outermost.count_filters.front().because;
  if (because != nullptr) return describe_sign(fold, *because);

  std::vector<std::string> edges;
  std::vector<std::string> facts;
  Span place = place_of(fold.scope);
  for (const Step& step : fold.block) {
    if (step.kind == Step::Kind::expand && !step.expansion->checked->is_self &&
        vertex_of(step.expansion->scope)) {
      edges.push_back(describe_edge(*step.expansion));
      place = place_of(step.expansion->scope);
    }
    const auto held = std::ranges::find_if(
        step.tests, [&](const Test* test) { return executor_.judge(*test) == Truth::yes; });
    if (held == step.tests.end() || !vertex_of((*held)->subject.home)) continue;
    const Subject& subject = (*held)->filter->subject;
    if (subject.kind == Subject::Kind::count && executor_.read((*held)->subject) != Value::natural(0)) {
      const auto inner = FoldWatch::find(*this, fold_of(subject.scope), FoldWatch::Sought::row);
      if (inner) facts.push_back(inner->text);
    } else if (subject.kind != Subject::Kind::identity) {
      facts.push_back(describe_values(**held));
    }
  }
  std::string text = edges.empty() ? "" : "there is " + join(edges, " with ");
  if (!facts.empty()) text += (edges.empty() ? "" : ", where ") + join(facts, " and ");
  return {text.empty() ? "the conditions of a `not` hold" : text, place, outermost.edge.span};
}

Reason Inspector::describe_sign(const FoldPlan& fold, const syntax::Literal& because) {
  const Vertex sign = vertex_of(fold.scope);
  std::string text;
  std::string_view rest = because.text;
  for (; contains(rest, "{"); rest = after(rest, "}")) {
    const FieldBinding& field = *executor_.graph_.find_field(sign.type, before(after(rest, "{"), "}"));
    text.append(before(rest, "{")).append(field.property(sign.object, executor_.scratch_).outline());
  }
  return {text.append(rest), place_of(fold.scope), query_.scopes[fold.scope].edge.span};
}

Reason Inspector::why_doubtful(const Block& block) {
  for (const Step& step : block) {
    if (step.kind == Step::Kind::expand && !vertex_of(step.expansion->scope) &&
        vertex_of(step.expansion->parent)) {
      if (auto gap = gap_in(*step.expansion)) return std::move(*gap);
    }
    const Test* unknown_test = nullptr;
    const auto holds = [&](const Test* test) {
      const Truth result = executor_.judge(*test);
      if (result == Truth::unknown && unknown_test == nullptr) unknown_test = test;
      return result == Truth::yes;
    };
    if (std::ranges::none_of(step.tests, holds) && unknown_test != nullptr) {
      return at(unknown_test->filter->span, why_unknown(*unknown_test));
    }
  }
  return {.text = "a condition is unknown"};
}

Reason Inspector::why_unknown(const Test& test) {
  const bool is_count = test.subject.kind == Subject::Kind::count;
  if (test.filter->because != nullptr) {
    if (auto sign = FoldWatch::find(*this, fold_of(test.subject.scope), FoldWatch::Sought::row))
      return std::move(*sign);
  }
  if (!is_count && executor_.read(test.subject).is_unknown()) return why_unknown(test.subject);
  if (test.operand.tag != nullptr) {
    const Value tag = test.operand.early != nullptr ? executor_.value_of(test.operand)
                                                    : executor_.tags_[test.operand.tag_id];
    if (tag.is_unknown()) return why_unknown(executor_.plan_.tags[test.operand.tag_id]);
  }
  if (is_count) return why_fold_is_incomplete(test.subject.scope);
  return {.text = fmt::format("{}, for which `{}` {} cannot be decided", describe_values(test),
                              where_spelling(test.filter->operator_name),
                              show_value(executor_.value_of(test.operand))),
          .place = place_of(test.subject.home)};
}

Reason Inspector::why_unknown(const Reader& reader) {
  if (reader.kind == Subject::Kind::count) return why_fold_is_incomplete(reader.scope);
  const Span place = place_of(reader.home);
  const Value value = executor_.read(reader);
  if (value.doubt() != nullptr) return stated_cause(*value.doubt(), place);
  for (const Reader::Part& part : reader.parts) {
    if (part.operand.tag == nullptr || !executor_.value_of(part.operand).is_unknown()) continue;
    return why_unknown(executor_.plan_.tags[part.operand.tag_id]);
  }
  return {.text = in_backticks(reader.name) + " is unknown", .place = place};
}

Reason Inspector::why_fold_is_incomplete(ScopeId fold) {
  if (auto doubt = FoldWatch::find(*this, fold_of(fold), FoldWatch::Sought::doubt)) return std::move(*doubt);
  const Scope& scope = query_.scopes[fold];
  return {fmt::format("the count of `{}` is unknown", scope.edge.text), place_of(scope.parent),
          scope.edge.span};
}

std::optional<Reason> Inspector::gap_in(const Expansion& expansion) {
  const Scope& scope = *expansion.checked;
  std::vector<Arguments::Entry> arguments = expansion.arguments;
  for (std::size_t i = 0; i < expansion.tagged_arguments.size(); ++i) {
    const Input& input = expansion.tagged_arguments[i];
    const Value value = arguments[i].value = executor_.value_of(input);
    if (value.is_unknown()) return at(scope.edge.span, why_unknown(executor_.plan_.tags[input.tag_id]));
    if (value.is_null() && scope.arguments[i].operand.type.is_required()) return std::nullopt;
  }
  const Vertex parent = vertex_of(expansion.parent);
  GapProbe probe(executor_.keeper_);
  if (!scope.is_self) expansion.edge[parent.type](parent.object, Arguments(arguments), probe);
  if (probe.is_complete()) return std::nullopt;
  const Span place = place_of(expansion.parent);
  if (const Doubt::Details* doubt = probe.doubt().details())
    return at(scope.edge.span, stated_cause(*doubt, place));
  return Reason{describe_edge(expansion) + " is not fully known", place, scope.edge.span};
}

Reason Inspector::why_incomplete(const Step& step) {
  const Expansion& expansion = *step.expansion;
  // A recursion meets its gaps below the row's own vertex.
  return gap_in(expansion).value_or(Reason{describe_edge(expansion) + " is not fully known further on",
                                           place_of(expansion.parent), expansion.checked->edge.span});
}

}  // namespace seamlint::engine
