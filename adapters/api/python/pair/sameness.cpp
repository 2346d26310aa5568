#include "adapters/api/python/pair/sameness.h"

#include <algorithm>
#include <tuple>

namespace seamlint::python_api {
namespace {

bool is_same_parameter(const Parameter& left, const Parameter& right) {
  return std::tie(left.name, left.kind, left.is_required, left.default_value) ==
             std::tie(right.name, right.kind, right.is_required, right.default_value) &&
         left.annotation.written() == right.annotation.written();
}

bool is_same_signature(const Signature& left, const Signature& right) {
  return left.pythons == right.pythons && left.returns.written() == right.returns.written() &&
         std::equal(left.parameters.begin(), left.parameters.end(), right.parameters.begin(),
                    right.parameters.end(), is_same_parameter);
}

bool is_same_function(const Function& left, const Function& right) {
  const auto& first = left.calls.signatures;
  const auto& second = right.calls.signatures;
  return left.receiver == right.receiver && left.result == right.result &&
         std::equal(first.begin(), first.end(), second.begin(), second.end(), is_same_signature);
}

bool is_same_variable(const Variable& left, const Variable& right) {
  const auto facts = [](const Variable& variable) {
    return std::tie(variable.role, variable.literal, variable.is_automatic, variable.is_required,
                    variable.is_on_class);
  };
  return facts(left) == facts(right);
}

}  // namespace

bool is_same_declaration(const Item& left, const Item& right) {
  const auto facts = [](const Item& item) {
    return std::tie(item.kind, item.is_class, item.is_callable, item.is_writable, item.is_deprecated,
                    item.is_final, item.is_abstract, item.decorators);
  };
  if (facts(left) != facts(right) || left.annotation.written() != right.annotation.written()) return false;
  if (const auto* function = left.as<Function>()) return is_same_function(*function, *right.as<Function>());
  if (const auto* variable = left.as<Variable>()) return is_same_variable(*variable, *right.as<Variable>());
  return left.kind == Item::Kind::property || (left.kind == Item::Kind::outside && left.name == right.name);
}

}  // namespace seamlint::python_api
