#include "engine/language/operator_types.h"

#include <algorithm>
#include <array>

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"

namespace seamlint::engine {
namespace {

struct Spelling {
  Comparison comparison;
  std::string_view name;
  /// Empty for the orderings, which have no negation.
  std::string_view negation;
};

constexpr auto spellings = std::to_array<Spelling>({
    {Comparison::is_null, "is_null", "is_not_null"},
    {Comparison::equal, "=", "!="},
    {Comparison::less, "<", ""},
    {Comparison::less_or_equal, "<=", ""},
    {Comparison::greater, ">", ""},
    {Comparison::greater_or_equal, ">=", ""},
    {Comparison::one_of, "one_of", "not_one_of"},
    {Comparison::contains, "contains", "not_contains"},
    {Comparison::has_prefix, "has_prefix", "not_has_prefix"},
    {Comparison::has_suffix, "has_suffix", "not_has_suffix"},
    {Comparison::has_substring, "has_substring", "not_has_substring"},
    {Comparison::regex, "regex", "not_regex"},
    {Comparison::subset_of, "subset_of", "not_subset_of"},
    {Comparison::superset_of, "superset_of", "not_superset_of"},
    {Comparison::intersects, "intersects", "not_intersects"},
    {Comparison::under, "under", "not_under"},
    {Comparison::encloses, "encloses", "not_encloses"},
});

/// An argument's name is a word, so `@where` has words for the signs.
constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"is", "="},
    {"is_not", "!="},
    {"less_than", "<"},
    {"at_most", "<="},
    {"greater_than", ">"},
    {"at_least", ">="},
});

std::string_view as_written(const Filter& filter, std::string_view spelling) {
  return filter.operand.is_short ? where_spelling(spelling) : spelling;
}

/// Whether the operand is made of whole values of the subject's type, unlike a prefix or a bound.
bool matches_whole_values(Comparison comparison) {
  return comparison == Comparison::equal || comparison == Comparison::one_of ||
         comparison == Comparison::contains || comparison == Comparison::subset_of ||
         comparison == Comparison::superset_of || comparison == Comparison::intersects;
}

bool is_ordered(const Graph& graph, TypeRef type) {
  if (type.is_list()) return false;
  if (is_one_of(type.name, {"Int", "Float", "String"})) return true;
  const ScalarBinding* scalar = graph.find_scalar(type.name);
  return scalar != nullptr && traits_of(scalar->id).compare != nullptr;
}

/// Nothing if the comparison does not apply to a `subject`.
std::optional<TypeRef> operand_type_for(const Graph& graph, Comparison comparison, TypeRef subject) {
  const auto when = [](bool applies, TypeRef type) { return applies ? std::optional(type) : std::nullopt; };
  switch (comparison) {
    case Comparison::is_null:
      return when(!subject.is_required(), subject);
    case Comparison::equal:
      return subject;
    case Comparison::one_of:
      return subject.list().required();
    case Comparison::contains:
      return subject.is_list() ? std::optional(subject.item()) : std::nullopt;
    case Comparison::subset_of:
    case Comparison::superset_of:
    case Comparison::intersects:
      return when(subject.is_list(), subject.required());
    case Comparison::has_prefix:
    case Comparison::has_suffix:
    case Comparison::has_substring:
    case Comparison::regex:
    case Comparison::under:
    case Comparison::encloses:
      return when(subject.is("String"), subject.required());
    default:
      return when(is_ordered(graph, subject), subject.required());
  }
}

/// The operators that the graph's scalars add. Among several of one name, the operand's own type decides.
bool bind_custom_operator(const Graph& graph, Filter& filter, std::optional<TypeRef> given) {
  const std::string_view name = without_prefix(filter.operator_name, "not_");
  for (const OperatorBinding& candidate : graph.operators()) {
    if (candidate.name != name || !filter.subject.type.is(graph.operand_type(candidate.left))) continue;
    const TypeRef right = TypeRef{graph.operand_type(candidate.right)}.required();
    if (filter.op.custom == nullptr || (given && given->has_shape_of(right))) {
      filter.op = {Comparison::custom, name != filter.operator_name, &candidate};
      filter.operand.type = right;
    }
  }
  return filter.op.custom != nullptr;
}

bool bind_built_in_operator(const Graph& graph, Filter& filter) {
  const std::string_view name = filter.operator_name;
  const auto* const spelling = std::ranges::find_if(spellings, [&](const Spelling& one) {
    return !name.empty() && (one.name == name || one.negation == name);
  });
  if (spelling == spellings.end()) return false;
  const auto type = operand_type_for(graph, spelling->comparison, filter.subject.type);
  if (!type) return false;
  filter.op = {spelling->comparison, name == spelling->negation};
  filter.operand.type = *type;
  if (matches_whole_values(spelling->comparison)) filter.operand.enumeration = filter.subject.enumeration;
  return true;
}

[[noreturn]] void reject_operator(const Graph& graph, const Filter& filter) {
  std::vector<std::string_view> known;
  std::vector<std::string_view> fitting;
  for (const Spelling& spelling : spellings) {
    known.push_back(as_written(filter, spelling.name));
    if (!spelling.negation.empty()) known.push_back(as_written(filter, spelling.negation));
    const bool can_be_written = !filter.operand.is_short || spelling.comparison != Comparison::is_null;
    if (can_be_written && operand_type_for(graph, spelling.comparison, filter.subject.type)) {
      fitting.push_back(as_written(filter, spelling.name));
    }
  }
  const std::string_view written = as_written(filter, filter.operator_name);
  bool exists = has_item(known, written);
  for (const OperatorBinding& custom : graph.operators()) {
    known.push_back(custom.name);
    exists = exists || custom.name == without_prefix(filter.operator_name, "not_");
    if (filter.subject.type.is(graph.operand_type(custom.left)) && fitting.back() != custom.name) {
      fitting.push_back(custom.name);
    }
  }
  const std::string type = filter.subject.type.text();
  const std::string choices = fmt::format("a `{}` has `{}`", type, join(fitting, "`, `"));
  if (filter.operand.is_short && is_one_of(written, {"is_null", "is_not_null"})) {
    reject(filter.span, fmt::format("`{}` is a `{}`, which is never null", filter.subject.name, type),
           "remove the test");
  }
  if (exists) {
    reject(filter.span,
           fmt::format("`{}` does not apply to `{}`, which is a `{}`", written, filter.subject.name, type),
           choices);
  }
  const std::string nearest = did_you_mean(filter.operator_name, known);
  reject(filter.span, fmt::format("there is no operator `{}`", filter.operator_name),
         nearest.empty() ? choices : nearest);
}

}  // namespace

std::vector<std::string> where_operators(const Graph& graph) {
  std::vector<std::string> names;
  names.reserve(signs.size());
  for (const auto& [word, sign] : signs) names.emplace_back(word);
  const auto add_both_forms = [&](std::string_view name) {
    add_once(names, std::string(name));
    add_once(names, fmt::format("not_{}", name));
  };
  for (const Spelling& spelling : spellings) {
    if (spelling.negation.starts_with("not_")) add_both_forms(spelling.name);
  }
  for (const OperatorBinding& custom : graph.operators()) add_both_forms(custom.name);
  return names;
}

std::string_view filter_spelling(std::string_view where_operator) {
  for (const auto& [word, sign] : signs) {
    if (word == where_operator) return sign;
  }
  return where_operator;
}

std::string_view where_spelling(std::string_view filter_operator) {
  for (const auto& [word, sign] : signs) {
    if (sign == filter_operator) return word;
  }
  return filter_operator;
}

void bind_operator(const Graph& graph, Filter& filter, std::optional<TypeRef> given) {
  if (!bind_built_in_operator(graph, filter) && !bind_custom_operator(graph, filter, given)) {
    reject_operator(graph, filter);
  }
  const bool has_operand = filter.operand.kind != Operand::Kind::none;
  if (filter.op.comparison == Comparison::is_null && has_operand) {
    reject(filter.operand.span, fmt::format("`{}` takes no operand", filter.operator_name));
  }
  if (filter.op.comparison != Comparison::is_null && !has_operand) {
    reject(filter.span, fmt::format("`{}` needs an operand", filter.operator_name),
           R"(add `literal: ...`, `value: ["%tag"]` or `value: ["$variable"]`)");
  }
}

bool can_stand_for(const Graph& graph, TypeRef given, TypeRef wanted) {
  if (given.has_shape_of(wanted)) return true;
  const ScalarBinding* scalar = graph.find_scalar(wanted.name);
  return given.name == "String" && given.depth == wanted.depth && scalar != nullptr && scalar->parse;
}

}  // namespace seamlint::engine
