#include "adapters/api/python/types/types.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/api/python/model/standard.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/syntax/parse.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using Choice = Type::Choice;

/// An alias that is met after this many is left as its name, so that recursive ones end.
constexpr int max_alias_expansions = 32;
/// Of two unions with more pairs of members, only equal members are seen to accept each other.
constexpr std::size_t max_choice_pairs = 1'000'000;

/// What a dotted name means in a module; for one from outside, `outside` gets its canonical name.
const Item* find_named(std::string_view dotted, const Module& module, std::string& outside) {
  std::string_view head = before(dotted, ".");
  std::string_view rest = after(dotted, ".");
  const Item* item = module.find_type(head);
  if (item == nullptr) outside = canonical_name(dotted);
  while (item != nullptr && item->kind != Item::Kind::outside && !rest.empty()) {
    head = before(rest, ".");
    rest = after(rest, ".");
    const auto* inner = item->as<Module>();
    const Member* member = item->kind == Item::Kind::class_type ? item->as<Class>()->find(head) : nullptr;
    item = inner != nullptr ? inner->find_type(head) : member != nullptr ? member->item : nullptr;
  }
  if (as<Outside>(item) == nullptr) return item;
  outside = canonical_name(python::child_name(item->name, rest));
  return nullptr;
}

Choice class_choice(const Class& type) {
  Choice choice{.name = std::string(type.name),
                .is_known = !type.is_structural && type.form != Class::Form::typed_dict};
  for (const Class* ancestor : type.ancestors) {
    choice.supertypes.emplace_back(ancestor->name);
    choice.is_known = choice.is_known && ancestor->is_readable;
  }
  return choice;
}

Choice literal_choice(const Expression& value) {
  if (value.is(Expression::Kind::constant, "None")) return {.name = "None", .is_known = true};
  const std::string_view type = value.kind == Expression::Kind::string   ? "str"
                                : value.kind == Expression::Kind::number ? "int"
                                : value.kind == Expression::Kind::bytes  ? "bytes"
                                                                         : "bool";
  return {.name = "Literal[" + value.canonical() + "]",
          .supertypes = {std::string(type)},
          .is_known = value.is_literal()};
}

class TypeReader {
 public:
  Type read(const Expression& expression, const Module& module) {
    Type type;
    add(expression, module, type.choices);
    auto& choices = type.choices;
    std::sort(choices.begin(), choices.end(), [](const Choice& left, const Choice& right) {
      return std::pair(left.name == "None", left.text()) < std::pair(right.name == "None", right.text());
    });
    choices.erase(
        std::unique(choices.begin(), choices.end(),
                    [](const Choice& left, const Choice& right) { return left.text() == right.text(); }),
        choices.end());
    return type;
  }

 private:
  void add(const Expression& expression, const Module& module, std::vector<Choice>& choices) {
    if (expression.is(Expression::Kind::operation, "|")) {
      for (const Expression& part : expression.parts) add(part, module, choices);
    } else if (expression.kind == Expression::Kind::string) {
      add_quoted(expression.text, module, choices);
    } else if (expression.is(Expression::Kind::constant, "None")) {
      choices.push_back(literal_choice(expression));
    } else if (expression.kind == Expression::Kind::subscript) {
      add_named(expression.parts[0], std::span(expression.parts).subspan(1), module, choices);
    } else if (expression.is_sequence()) {
      choices.push_back({.arguments = read_all(expression.parts, module)});
    } else {
      add_named(expression, {}, module, choices);
    }
  }

  void add_quoted(const std::string& text, const Module& module, std::vector<Choice>& choices) {
    const TextSource source("", "(" + text + ")");
    const python::Syntax syntax = python::parse_syntax(source);
    const auto* statement =
        syntax.body.size() == 1 && !syntax.problem ? syntax.body[0].as<python::Simple>() : nullptr;
    if (statement != nullptr && statement->values.size() == 1) {
      add(statement->values[0], module, choices);
    } else {
      choices.push_back({.name = text});
    }
  }

  void add_named(const Expression& head, std::span<const Expression> arguments, const Module& module,
                 std::vector<Choice>& choices) {
    std::string outside;
    const std::string dotted = head.dotted_name();
    const Item* item = dotted.empty() ? nullptr : find_named(dotted, module, outside);
    const std::string_view special =
        outside.starts_with("typing.") || outside == "dataclasses.InitVar" ? after(outside, ".") : "";
    const auto* alias = as<Variable>(item);
    if (special == "Literal") {
      for (const Expression& value : arguments) choices.push_back(literal_choice(value));
    } else if (special == "Union" || special == "Optional") {
      for (const Expression& argument : arguments) add(argument, module, choices);
      if (special == "Optional") choices.push_back({.name = "None", .is_known = true});
    } else if (!arguments.empty() && is_one_of(special, {"Annotated", "Final", "ClassVar", "Required",
                                                         "NotRequired", "ReadOnly", "InitVar"})) {
      add(arguments[0], module, choices);
    } else if (alias != nullptr && alias->value && alias->value.expression->kind != Expression::Kind::call &&
               arguments.empty() && ++expansions_ < max_alias_expansions) {
      add(*alias->value.expression, *alias->value.module, choices);
    } else {
      const std::string name = item != nullptr   ? std::string(item->name)
                               : outside.empty() ? head.canonical()
                                                 : outside;
      Choice choice = as<Class>(item) != nullptr
                          ? class_choice(*item->as<Class>())
                          : Choice{.name = name, .is_known = standard_class(outside) != nullptr};
      choice.arguments = read_all(arguments, module);
      choices.push_back(std::move(choice));
    }
  }

  std::vector<Type> read_all(std::span<const Expression> expressions, const Module& module) {
    std::vector<Type> types;
    for (const Expression& expression : expressions) types.push_back(read(expression, module));
    return types;
  }

  int expansions_ = 0;
};

bool is_subclass_name(std::string_view name, std::string_view ancestor) {
  // A type checker lets an integer pass for a float, and either for a complex number.
  const bool is_promoted =
      is_one_of(ancestor, {"float", "complex"}) && is_one_of(name, {"bool", "int", "float"});
  return is_promoted || is_standard_subclass(name, ancestor);
}

Truth choice_accepts(const Choice& wide, const Choice& narrow) {
  if (wide.name == "typing.Any" || wide.name == "object") return Truth::yes;
  if (narrow.name == "typing.Any") return wide.is_known ? Truth::no : Truth::unknown;
  const bool is_subclass = is_subclass_name(narrow.name, wide.name) ||
                           std::ranges::any_of(narrow.supertypes, [&](const std::string& name) {
                             return is_subclass_name(name, wide.name);
                           });
  if (!is_subclass) {
    const StandardClass* standard = standard_class(wide.name);
    const bool may_fit = standard != nullptr && standard->is_structural && !narrow.supertypes.empty();
    return wide.is_known && narrow.is_known && !may_fit ? Truth::no : Truth::unknown;
  }
  if (wide.arguments.empty() || wide.text() == narrow.text()) return Truth::yes;
  if (wide.arguments.size() != narrow.arguments.size() || wide.name == "collections.abc.Callable")
    return Truth::unknown;
  Truth accepts = Truth::yes;
  for (std::size_t index = 0; index < wide.arguments.size(); ++index)
    accepts = both(accepts, wide.arguments[index].accepts(narrow.arguments[index]));
  return accepts;
}

}  // namespace

std::string Choice::text() const {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const Type& argument : arguments) texts.push_back(argument.text());
  const std::string_view shown = without_prefix(without_prefix(name, "typing."), "collections.abc.");
  return texts.empty() && !name.empty() ? std::string(shown)
                                        : fmt::format("{}[{}]", shown, join(texts, ", "));
}

std::string Type::text() const {
  std::vector<std::string> texts;
  texts.reserve(choices.size());
  for (const Choice& choice : choices) texts.push_back(choice.text());
  return join(texts, " | ");
}

Truth Type::accepts(const Type& other) const {
  std::unordered_set<std::string> own;
  for (const Choice& choice : choices) own.insert(choice.text());
  Truth all = Truth::yes;
  for (const Choice& narrow : other.choices) {
    if (own.contains(narrow.text())) continue;
    if (choices.size() * other.choices.size() > max_choice_pairs) return Truth::unknown;
    Truth any = Truth::no;
    for (const Choice& wide : choices) any = either(any, choice_accepts(wide, narrow));
    all = both(all, any);
  }
  return all;
}

std::optional<Type> type_of(Annotation annotation) {
  if (!annotation) return std::nullopt;
  return TypeReader().read(*annotation.expression, *annotation.module);
}

std::vector<const Item*> items_named_in(Annotation annotation) {
  std::vector<const Item*> items;
  const std::string_view text = annotation.written();
  const auto is_in_name = [](char c) { return python::is_name_byte(c) || c == '.'; };
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), is_in_name)) != text.end();) {
    const auto* const end = std::find_if_not(at, text.end(), is_in_name);
    std::string outside;
    if (const Item* item = find_named({at, end}, *annotation.module, outside)) items.push_back(item);
    at = end;
  }
  return items;
}

}  // namespace seamlint::python_api
