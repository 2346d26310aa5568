#include "engine/language/directives.h"

#include <algorithm>
#include <array>

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/language/operator_types.h"

namespace seamlint::engine {
namespace {

using LiteralKind = syntax::Literal::Kind;

constexpr auto field_directives = std::to_array<std::string_view>(
    {"where", "true", "false", "filter", "tag", "output", "optional", "recurse", "fold", "count", "transform",
     "none", "some", "unless", "report", "related", "fix"});

std::string_view describe_kind(LiteralKind kind) {
  switch (kind) {
    case LiteralKind::boolean:
      return "`true` or `false`";
    case LiteralKind::integer:
      return "an integer";
    case LiteralKind::enumerator:
      return "a word without quotes";
    case LiteralKind::list:
      return "a list";
    case LiteralKind::object:
      return "names and values in braces";
    default:
      return "a string";
  }
}

void require_known(const syntax::Name& directive) {
  if (has_item(field_directives, directive.text)) return;
  reject(directive.span, fmt::format("a field has no directive `@{}`", directive.text),
         did_you_mean(directive.text, field_directives));
}

bool is_plain_name(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_word_char); }

void require_no_arguments(const syntax::Directive& directive) {
  if (directive.arguments.empty()) return;
  reject(directive.arguments[0].name.span, fmt::format("`@{}` takes no arguments", directive.name.text));
}

bool is_reference(const syntax::Literal& item) {
  const std::string_view text = item.text;
  const bool has_sigil = item.kind == LiteralKind::string && (text.starts_with('$') || text.starts_with('%'));
  return has_sigil && is_plain_name(text.substr(1)) && !is_digit(text[1]);
}

Operand read_reference(const syntax::Literal& item) {
  const std::string_view text = item.text;
  if (!is_reference(item)) {
    reject(item.span, R"(an operand is `"$variable"` or `"%tag"`)",
           fmt::format("to compare with this very value, write `literal: {}`", item.span.text()));
  }
  return {.kind = text[0] == '$' ? Operand::Kind::variable : Operand::Kind::tag,
          .name = text.substr(1),
          .span = item.span};
}

FilterDirective read_filter(const syntax::Directive& directive) {
  const NamedArguments arguments(directive, {"op", "value", "literal", "any"});
  const syntax::Literal& op = arguments.require("op", LiteralKind::string);
  FilterDirective filter{.op = {op.text, op.span}, .any = arguments.text("any")};

  const syntax::Literal* value = arguments.find("value");
  if (value != nullptr && value->kind != LiteralKind::list) {
    reject(value->span, "`value` takes a list of one operand",
           R"(write `value: ["$variable"]`, `value: ["%tag"]` or `literal: ...`)");
  }
  if (value != nullptr && value->items.size() > 1) {
    reject(value->span, "a filter takes one operand",
           "for several values, use `one_of` with `literal: [...]`");
  }
  if (const syntax::Literal* literal = arguments.find("literal")) {
    if (value != nullptr) reject(literal->span, "a filter takes `value` or `literal`, not both");
    filter.operand = {.kind = Operand::Kind::literal, .literal = literal, .span = literal->span};
  } else if (value != nullptr && !value->items.empty()) {
    filter.operand = read_reference(value->items.front());
  }
  return filter;
}

void read_where(const syntax::Directive& directive, std::vector<FilterDirective>& filters) {
  if (directive.arguments.empty()) {
    reject(directive.name.span, "`@where` needs a comparison", R"(write, say, `@where(is: "text")`)");
  }
  for (const auto& [name, value] : directive.arguments) {
    if (is_one_of(name.text, {"is_null", "is_not_null"})) {
      reject(name.span, fmt::format("`@where` has no argument `{}`", name.text),
             "write `is: null` or `is_not: null`");
    }
    if (value.kind == LiteralKind::null && is_one_of(name.text, {"is", "is_not"})) {
      filters.push_back({{name.text == "is" ? "is_null" : "is_not_null", name.span}, {.is_short = true}});
    } else {
      filters.push_back({{filter_spelling(name.text), name.span}, read_short_operand(value)});
    }
  }
}

FilterDirective read_truth(const syntax::Directive& directive) {
  static const syntax::Literal yes{.kind = LiteralKind::boolean, .text = "true"};
  static const syntax::Literal no{.kind = LiteralKind::boolean, .text = "false"};
  require_no_arguments(directive);
  const auto& [word, span] = directive.name;
  return {.op = {"=", span},
          .operand = {.kind = Operand::Kind::literal, .literal = word == "true" ? &yes : &no, .span = span},
          .needs_boolean = true};
}

syntax::Name read_given_name(const syntax::Directive& directive) {
  const syntax::Literal* name = NamedArguments(directive, {"name"}).find("name", LiteralKind::string);
  if (name == nullptr) return {.span = directive.name.span};
  if (!is_plain_name(name->text)) reject(name->span, "a name holds only ASCII letters, digits and `_`");
  return {name->text, name->span};
}

/// False if the directive is of another sort.
bool read_value_directive(const syntax::Directive& directive, ValueDirectives& found) {
  if (directive.name.text == "filter") {
    found.filters.push_back(read_filter(directive));
  } else if (directive.name.text == "where") {
    read_where(directive, found.filters);
  } else if (is_one_of(directive.name.text, {"true", "false"})) {
    found.filters.push_back(read_truth(directive));
  } else if (directive.name.text == "tag") {
    found.tags.push_back(read_given_name(directive));
  } else if (directive.name.text == "output") {
    found.outputs.push_back(read_given_name(directive));
  } else {
    return false;
  }
  return true;
}

std::uint64_t read_depth(const syntax::Directive& directive) {
  const syntax::Literal* depth = NamedArguments(directive, {"depth"}).find("depth", LiteralKind::integer);
  if (depth == nullptr) return Scope::unbounded;
  if (depth->text.starts_with('-') || parse_integer(depth->text) == 0)
    reject(depth->span, "`depth` is at least 1");
  return static_cast<std::uint64_t>(parse_integer(depth->text).value_or(INT64_MAX));
}

FilterDirective quantifier_filter(const syntax::Name& quantifier, std::string_view any) {
  static const syntax::Literal zero{.kind = LiteralKind::integer, .text = "0"};
  return {.op = {quantifier.text == "some" ? ">" : "=", quantifier.span},
          .operand = {.kind = Operand::Kind::literal, .literal = &zero, .span = quantifier.span},
          .any = any};
}

void read_transform(const syntax::Directive& directive) {
  const syntax::Literal& op = NamedArguments(directive, {"op"}).require("op", LiteralKind::string);
  if (op.text != "count") reject(op.span, R"(the only transform is `"count"`)");
}

/// Reads `@optional`, `@recurse`, `@fold`, `@count`, `@none`, `@some` or `@unless`.
void read_traversal(const syntax::Directive& directive, EdgeDirectives& found) {
  const syntax::Name& name = directive.name;
  if (found.is_fold) {
    reject(name.span, fmt::format("`@{}` cannot follow `@{}`", name.text,
                                  found.quantifier ? found.quantifier->text : "fold"));
  }
  if ((name.text == "optional" && found.is_optional) || (name.text == "recurse" && found.depth != 0)) {
    reject(name.span, fmt::format("this edge has `@{}` twice", name.text));
  }
  if (name.text == "recurse") {
    found.depth = read_depth(directive);
    return;
  }
  if (is_one_of(name.text, {"none", "some"})) {
    found.quantifier = name;
    found.count.filters.push_back(quantifier_filter(name, NamedArguments(directive, {"any"}).text("any")));
  } else if (name.text == "unless") {
    found.quantifier = name;
    found.count.filters.push_back(quantifier_filter(name, {}));
    found.count.filters.back().because =
        &NamedArguments(directive, {"because"}).require("because", LiteralKind::string);
  } else {
    require_no_arguments(directive);
  }
  if (name.text == "optional") {
    found.is_optional = true;
  } else if (found.is_optional) {
    reject(name.span, fmt::format("an `@optional` edge cannot have `@{}`", name.text));
  } else {
    found.is_fold = true;
  }
}

}  // namespace

NamedArguments::NamedArguments(const syntax::Name& owner, std::span<const syntax::Argument> arguments,
                               std::span<const std::string_view> known)
    : owner_(owner.span), arguments_(arguments) {
  for (const auto& [name, value] : arguments) {
    if (!has_item(known, name.text)) {
      reject(name.span, fmt::format("`{}` has no argument `{}`", owner_.text(), name.text),
             did_you_mean(name.text, known));
    }
    if (find(name.text) != &value) reject(name.span, fmt::format("`{}` is given twice", name.text));
  }
}

const syntax::Literal* NamedArguments::find(std::string_view name) const {
  for (const syntax::Argument& argument : arguments_) {
    if (argument.name.text == name) return &argument.value;
  }
  return nullptr;
}

const syntax::Literal* NamedArguments::find(std::string_view name, LiteralKind kind) const {
  const syntax::Literal* value = find(name);
  if (value != nullptr && value->kind != kind) {
    reject(value->span, fmt::format("`{}` takes {}", name, describe_kind(kind)));
  }
  return value;
}

const syntax::Literal& NamedArguments::require(std::string_view name, LiteralKind kind) const {
  if (const syntax::Literal* value = find(name, kind)) return *value;
  reject(owner_, fmt::format("`{}` needs the argument `{}`", owner_.text(), name));
}

std::string_view NamedArguments::text(std::string_view name) const {
  const syntax::Literal* value = find(name, LiteralKind::string);
  return value != nullptr ? value->text : std::string_view();
}

const syntax::Directive* find_directive(const syntax::Operation& operation, std::string_view name) {
  for (const syntax::Directive& directive : operation.directives) {
    if (directive.name.text == name) return &directive;
  }
  return nullptr;
}

Operand read_short_operand(const syntax::Literal& value) {
  for (const syntax::Literal& item : value.items) {
    if (value.kind == LiteralKind::list && (item.kind == LiteralKind::variable || is_reference(item))) {
      reject(item.span, "a list holds no tags or variables",
             "use `any_of`, or for this very text `@filter` with `literal`");
    }
  }
  Operand operand{.kind = Operand::Kind::literal, .literal = &value, .span = value.span};
  if (is_reference(value)) operand = read_reference(value);
  if (value.kind == LiteralKind::variable) {
    operand = {.kind = Operand::Kind::variable, .name = value.text, .span = value.span};
  }
  operand.is_short = true;
  return operand;
}

EdgeDirectives quantified(const syntax::Name& quantifier, std::string_view any) {
  return {
      .is_fold = true, .quantifier = quantifier, .count = {.filters = {quantifier_filter(quantifier, any)}}};
}

ValueDirectives read_property_directives(const syntax::Selection& property) {
  ValueDirectives found;
  for (const syntax::Directive& directive : property.directives) {
    const syntax::Name& name = directive.name;
    require_known(name);
    if (read_value_directive(directive, found)) continue;
    reject(name.span,
           fmt::format("`@{}` goes on an edge, and `{}` is a property", name.text, property.name.text),
           is_one_of(name.text, {"report", "related", "fix"})
               ? fmt::format("put it on the edge around this, or write `self @{}`", name.text)
               : "");
  }
  return found;
}

EdgeDirectives read_edge_directives(const syntax::Selection& edge) {
  EdgeDirectives found;
  bool is_counted = false;
  for (const syntax::Directive& directive : edge.directives) {
    const syntax::Name& name = directive.name;
    require_known(name);
    if (is_one_of(name.text, {"report", "related", "fix"})) {
      found.places.push_back(&directive);
    } else if (name.text == "transform") {
      if (!found.is_fold || found.quantifier || is_counted) {
        reject(name.span, "`@transform` stands once, straight after `@fold`");
      }
      read_transform(directive);
      is_counted = true;
    } else if (!read_value_directive(directive, found.count)) {
      read_traversal(directive, found);
      is_counted = is_counted || name.text == "count";
    } else if (!is_counted) {
      reject(name.span,
             fmt::format("`@{}` goes on a property, and `{}` is an edge", name.text, edge.name.text),
             "put it on a property inside the edge, or after `@count`");
    }
  }
  return found;
}

}  // namespace seamlint::engine
