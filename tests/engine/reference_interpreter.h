#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/exec/partly_known.h"
#include "engine/language/checked.h"
#include "engine/language/literal.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {

/// The language's rules as plain nested loops: no plan, no index, no early stop. It reads the data directly.
class ReferenceInterpreter {
 public:
  ReferenceInterpreter(const CheckedQuery& query, const Data& data) : query_(query), data_(data) {}

  std::vector<std::string> rows() {
    std::vector<std::string> found;
    bool is_incomplete = false;
    walk(1, Row(), is_incomplete, [&](const Row& row) {
      if (row.truth != Truth::yes) return;
      std::vector<Value> values;
      values.reserve(query_.outputs.size());
      for (const Output& output : query_.outputs) values.push_back(collect(output.subject, row, 0));
      found.push_back(Value::list(values).json());
    });
    return found;
  }

 private:
  struct Fold;

  struct Row {
    /// Null for an absent scope.
    std::map<ScopeId, const Item*> items;
    std::map<ScopeId, std::shared_ptr<Fold>> folds;
    Truth truth = Truth::yes;
  };

  struct Fold {
    std::vector<Row> rows;
    bool is_incomplete = false;
  };

  using Next = std::function<void(const Row&)>;

  bool is_absent(const Subject& subject, const Row& row) const {
    return row.items.at(query_.home_of(subject)) == nullptr;
  }

  Value read(const Subject& subject, const Row& row) {
    if (is_absent(subject, row)) return {};
    if (subject.kind == Subject::Kind::count) return Value::natural(row.folds.at(subject.scope)->rows.size());
    const Item& item = *row.items.at(subject.scope);
    if (subject.computation == nullptr) return property(item, subject.name);
    std::vector<Value> inputs;
    inputs.reserve(subject.computation->inputs.size());
    for (const auto& [name, operand] : subject.computation->inputs) {
      inputs.push_back(name.empty() ? value_of(operand, row) : property(item, name));
    }
    return work_out(subject.computation->expression, inputs);
  }

  Value property(const Item& item, std::string_view name) {
    if (name == "number") return to_value(item.number, arena_);
    if (name == "word") return to_value(item.word, arena_);
    if (name == "digits") return to_value(item.digits, arena_);
    if (name == "parity") return Value::string(item.index % 2 == 0 ? "even" : "not even");
    if (name == "is_small") return Value::boolean(item.index < 9);
    return Value::integer(item.index);
  }

  /// Knows the functions that random queries use.
  Value work_out(const Expression& expression, const std::vector<Value>& inputs) {
    if (expression.kind == Expression::Kind::number) return expression.number;
    if (expression.kind == Expression::Kind::text) return Value::string(expression.text);
    if (expression.kind == Expression::Kind::input) return inputs[expression.input];
    const std::string_view name = expression.function->name;
    const Value first = work_out(expression.arguments.front(), inputs);
    const Value last = work_out(expression.arguments.back(), inputs);
    if (name == "or_else") return first.is_null() ? last : first;
    if (first.is_unknown() || last.is_unknown()) return unknown;
    if (first.is_null() || last.is_null()) return {};
    if (name == "length") return Value::natural(first.as_list().size());
    if (name == "before")
      return Value::string(first.as_string().substr(0, first.as_string().find(last.as_string())));
    if (first.kind() == Value::Kind::string) return Value::string(arena_.copy(first.text() + last.text()));
    const std::int64_t left = first.as_integer();
    const std::int64_t right = last.as_integer();
    return Value::integer(name == "+" ? left + right : name == "-" ? left - right : std::min(left, right));
  }

  /// The output's value in a row of the fold `within`.
  Value collect(const Subject& subject, const Row& row, ScopeId within) {
    auto folds = query_.folds_around(query_.home_of(subject));
    folds.erase(std::ranges::find(folds, within), folds.end());
    if (folds.empty()) return read(subject, row);
    if (row.items.at(query_.scopes[folds.back()].parent) == nullptr) return {};
    const auto& rows = row.folds.at(folds.back())->rows;
    const auto values = arena_.array<Value>(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) values[i] = collect(subject, rows[i], folds.back());
    return Value::list(values);
  }

  Value value_of(const Operand& operand, const Row& row) {
    if (operand.kind == Operand::Kind::none) return {};
    if (operand.kind == Operand::Kind::literal)
      return *fit_literal(*operand.literal, {operand.type}, nullptr, arena_);
    const Subject& subject = query_.tags[operand.tag].subject;
    const bool is_bound = subject.kind == Subject::Kind::count && row.folds.at(subject.scope)->is_incomplete;
    return is_bound ? Value(unknown) : read(subject, row);
  }

  static bool holds(Comparison comparison, const Value& left, const Value& right) {
    const auto is_in = [](const Value& list) {
      return [&list](const Value& item) { return std::ranges::count(list.as_list(), item) > 0; };
    };
    if (comparison == Comparison::is_null) return left.is_null();
    if (comparison == Comparison::equal) return left == right;
    if (comparison == Comparison::one_of) return is_in(right)(left);
    if (comparison == Comparison::contains) return is_in(left)(right);
    if (left.is_null() || right.is_null()) return false;
    if (comparison == Comparison::less) return left.as_integer() < right.as_integer();
    if (comparison == Comparison::less_or_equal) return left.as_integer() <= right.as_integer();
    if (comparison == Comparison::greater) return left.as_integer() > right.as_integer();
    if (comparison == Comparison::greater_or_equal) return left.as_integer() >= right.as_integer();
    if (comparison == Comparison::has_prefix) return left.as_string().starts_with(right.as_string());
    if (comparison == Comparison::under) return (left.text() + "/").starts_with(right.text() + "/");
    if (comparison == Comparison::encloses) return holds(Comparison::under, right, left);
    if (comparison == Comparison::subset_of) return std::ranges::all_of(left.as_list(), is_in(right));
    if (comparison == Comparison::superset_of) return std::ranges::all_of(right.as_list(), is_in(left));
    return std::ranges::any_of(left.as_list(), is_in(right));
  }

  Truth judge(const Filter& filter, const Row& row) {
    const bool has_tag = filter.operand.kind == Operand::Kind::tag;
    if (is_absent(filter.subject, row) ||
        (has_tag && is_absent(query_.tags[filter.operand.tag].subject, row))) {
      return Truth::yes;
    }
    const Value left = read(filter.subject, row);
    const Value right = value_of(filter.operand, row);
    if (left.is_unknown() || right.is_unknown()) {
      const Truth known = compare_partly_known(filter.op.comparison, left, right);
      return filter.op.is_negated ? negate(known) : known;
    }
    if (filter.because != nullptr && left != right) return Truth::unknown;
    const bool result = holds(filter.op.comparison, left, right);
    if (filter.subject.kind == Subject::Kind::count && row.folds.at(filter.subject.scope)->is_incomplete) {
      const std::int64_t highest = right.kind() == Value::Kind::integer ? right.as_integer() + 1 : 100;
      for (std::int64_t count = left.as_integer(); count <= highest; ++count) {
        if (holds(filter.op.comparison, Value::integer(count), right) != result) return Truth::unknown;
      }
    }
    return truth(result != filter.op.is_negated);
  }

  /// Applies the conditions of a scope that are complete at `at`: the scope itself, or one of its folds.
  bool passes(ScopeId id, ScopeId at, Row& row) {
    std::vector<const Filter*> filters;
    for (const Filter& filter : query_.scopes[id].filters) filters.push_back(&filter);
    for (ScopeId child = id + 1; child < query_.scopes[id].end; child = query_.scopes[child].end) {
      for (const Filter& filter : query_.scopes[child].count_filters) filters.push_back(&filter);
    }
    std::map<std::string, std::vector<const Filter*>> groups;
    for (const Filter* filter : filters) {
      groups[filter->any.empty() ? std::to_string(groups.size()) : std::string(filter->any)].push_back(
          filter);
    }
    for (const auto& [label, group] : groups) {
      if (group.back()->subject.scope != at) continue;
      Truth result = Truth::no;
      for (const Filter* filter : group) result = either(result, judge(*filter, row));
      row.truth = both(row.truth, result);
    }
    return row.truth != Truth::no;
  }

  Partial<const Item*> neighbors(const Scope& scope, const Item& item, const Row& row) {
    if (scope.is_self) return {{&item}};
    if (scope.edge.text == "next") return item.next;
    if (scope.edge.text == "hub") return item.hub;
    if (scope.edge.text == "all") return data_.all;
    const Value number = value_of(scope.arguments[0].operand, row);
    Partial<const Item*> found{.complete = !number.is_unknown()};
    for (const Item* other : data_.all) {
      if (other->number && Value::integer(*other->number) == number) found.items.push_back(other);
    }
    return found;
  }

  void descend(const Scope& scope, const Item& item, std::uint64_t depth, const Row& row,
               Partial<const Item*>& found) {
    if (scope.depth == Scope::unbounded && std::ranges::count(found.items, &item) > 0) return;
    found.items.push_back(&item);
    if (depth == scope.depth) return;
    const auto below = neighbors(scope, item, row);
    found.complete = found.complete && below.complete;
    for (const Item* next : below) descend(scope, *next, depth + 1, row, found);
  }

  void walk(ScopeId id, const Row& outer, bool& is_incomplete, const Next& next) {
    const Scope& scope = query_.scopes[id];
    const Item* parent = id == 1 ? nullptr : outer.items.at(scope.parent);
    Partial<const Item*> found;
    if (id == 1) {
      found = data_.all;
    } else if (parent != nullptr && scope.depth != 0) {
      descend(scope, *parent, 0, outer, found);
    } else if (parent != nullptr) {
      found = neighbors(scope, *parent, outer);
    }
    is_incomplete = is_incomplete || !found.complete;
    if (id != 1 && (parent == nullptr || (scope.is_optional && found.items.empty() && found.complete))) {
      found.items = {nullptr};
    }
    for (const Item* item : found) {
      const auto rejects = [&](const Type* type) { return (type->name == "Odd") != (item->index % 2 == 1); };
      if (item != nullptr && std::ranges::any_of(scope.coercions, rejects)) continue;
      Row row = outer;
      row.items[id] = item;
      if (passes(id, id, row)) walk_children(id, id + 1, row, is_incomplete, next);
    }
  }

  void walk_children(ScopeId id, ScopeId child, Row row, bool& is_incomplete, const Next& next) {
    if (child == query_.scopes[id].end) return next(row);
    const auto go_on = [&](const Row& longer) {
      walk_children(id, query_.scopes[child].end, longer, is_incomplete, next);
    };
    if (!query_.scopes[child].is_fold) return walk(child, row, is_incomplete, go_on);

    const auto fold = std::make_shared<Fold>();
    if (row.items.at(id) != nullptr) {
      walk(child, {row.items, row.folds}, fold->is_incomplete, [&](const Row& inner) {
        if (inner.truth == Truth::yes) fold->rows.push_back(inner);
        fold->is_incomplete = fold->is_incomplete || inner.truth == Truth::unknown;
      });
    }
    row.folds[child] = fold;
    if (passes(id, child, row)) go_on(row);
  }

  const CheckedQuery& query_;
  const Data& data_;
  Arena arena_;
};

}  // namespace seamlint::engine::sample
