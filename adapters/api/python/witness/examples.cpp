#include "adapters/api/python/witness/examples.h"

#include "base/text.h"

namespace seamlint::python_api {
namespace {

constexpr std::string_view mock_value = "MagicMock()";

/// Spells a call's arguments, with `value_of(parameter, number)` for each.
template <class ValueOf>
std::string spell_arguments(const Call& call, const Signature& signature, bool passes_self,
                            ValueOf value_of) {
  std::vector<std::string> arguments;
  if (passes_self) arguments.emplace_back("...");
  std::size_t number = 0;
  for (; number < call.positional; ++number) arguments.push_back(value_of(signature.at(number), number + 1));
  for (const std::string_view keyword : call.keywords) {
    arguments.push_back(fmt::format("{}={}", keyword, value_of(signature.find(keyword), ++number)));
  }
  return join(arguments, ", ");
}

std::string numbered_value(const Parameter* /*parameter*/, std::size_t number) {
  return std::to_string(number);
}

/// A value that a constructor is likely to cope with.
std::string plausible_value(const Parameter* parameter, std::size_t /*number*/) {
  const std::string type = to_lower(before(parameter->annotation.written(), "["));
  if (type == "str") return "\"x\"";
  if (is_one_of(type, {"int", "float", "bool"})) return "1";
  if (is_one_of(type, {"list", "dict", "set", "tuple", "bytes"})) return type + "()";
  return std::string(mock_value);
}

bool passes_self(const Pair& pair) {
  const auto* function = pair.baseline.item->as<Function>();
  return function != nullptr && function->receiver == Function::Receiver::instance;
}

}  // namespace

std::string example_import(const Pair& pair) {
  if (pair.local_path().empty()) return "import " + pair.path;
  return fmt::format("from {} import {}", pair.module(), before(pair.local_path(), "."));
}

std::optional<std::string> example_instance(const Pair& pair) {
  const auto* type = as<Class>(pair.baseline.item);
  if (type == nullptr) return std::nullopt;
  std::string maker(pair.local_path());
  if (type->form == Class::Form::enumeration)
    return fmt::format("{}; instance = next(iter({}))", example_import(pair), maker);
  if (!type->required_members.empty() || type->form == Class::Form::protocol) {
    std::vector<std::string> names;
    names.reserve(type->required_members.size());
    for (const Member* member : type->required_members)
      names.push_back(fmt::format("\"{}\": ...", member->name));
    maker = fmt::format("type(\"Mine\", ({},), {{{}}})", maker, join(names, ", "));
  }
  std::string arguments;
  if (type->constructor != nullptr) {
    const Signature& signature = type->constructor->calls.signatures[0];
    arguments = spell_arguments(least_call(signature), signature, false, plausible_value);
  }
  const std::string_view mock_import =
      contains(arguments, mock_value) ? "from unittest.mock import MagicMock; " : "";
  return fmt::format("{}{}; instance = {}({})", mock_import, example_import(pair), maker, arguments);
}

std::string example_use(const Pair& pair) {
  if (pair.owner == nullptr || pair.baseline.name == nullptr) {
    return contains(pair.local_path(), ".") ? fmt::format("{}; {}", example_import(pair), pair.local_path())
                                            : example_import(pair);
  }
  const Member& member = *pair.baseline.name;
  const std::string_view type = pair.owner->local_path();
  const auto* variable = member.item->as<Variable>();
  if (variable != nullptr && variable->role == Variable::Role::key) {
    return fmt::format("{}; {}.__annotations__[\"{}\"]", example_import(pair), type, member.name);
  }
  if (member.name == "__hash__") return fmt::format("{}; assert {}.__hash__", example_import(pair), type);
  // `type` and `object` would answer for some special methods.
  if (is_dunder(member.name)) {
    return fmt::format(
        "{}; assert next(vars(base)[\"{}\"] for base in {}.__mro__[:-1] if \"{}\" in vars(base))",
        example_import(pair), member.name, type, member.name);
  }
  const bool needs_instance = variable != nullptr && variable->is_on_class != Truth::yes &&
                              variable->role != Variable::Role::enum_member &&
                              !member.span.text().starts_with("__slots__");
  if (needs_instance) return fmt::format("{}; instance.{}", *example_instance(*pair.owner), member.name);
  return fmt::format("{}; {}", example_import(pair), pair.local_path());
}

std::optional<std::string> example_arguments(const Pair& pair) {
  if (pair.baseline.callee == nullptr) return std::nullopt;
  const Signature& signature = pair.baseline.callee->calls.signatures[0];
  return spell_arguments(least_call(signature), signature, passes_self(pair), numbered_value);
}

std::optional<RejectedCall> rejected_call(const Pair& pair) {
  if (pair.baseline.callee == nullptr) return std::nullopt;
  const auto call = pair.current.callee->calls.first_rejected(pair.baseline.callee->calls);
  if (!call) return std::nullopt;
  const Signature& signature = pair.baseline.callee->calls.signatures[0];
  const std::string_view name = pair.local_path();
  RejectedCall rejected{
      fmt::format("{}({})", name, spell_arguments(*call, signature, false, numbered_value))};
  // A built-in constructor has no signature to inspect, and no code of the package to run.
  if (pair.baseline.callee->is_built_in) {
    rejected.check = call->misdirected != nullptr
                         ? fmt::format("{}; assert len({}.args) == {}", example_import(pair), rejected.text,
                                       call->positional)
                         : fmt::format("{}; {}", example_import(pair), rejected.text);
    return rejected;
  }
  std::string binding = fmt::format("signature({}).bind({})", name,
                                    spell_arguments(*call, signature, passes_self(pair), numbered_value));
  if (const Parameter* parameter = call->misdirected) {
    binding = fmt::format("assert {}.arguments[\"{}\"]{} == {}", binding, parameter->name,
                          parameter->is_variadic() ? "[0]" : "", *parameter->position + 1);
  }
  rejected.check = fmt::format("from inspect import signature; {}; {}", example_import(pair), binding);
  return rejected;
}

}  // namespace seamlint::python_api
