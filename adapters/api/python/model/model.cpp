#include "adapters/api/python/model/model.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::python_api {
namespace {

template <class Enum>
std::string_view name_among(Enum value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

}  // namespace

const Member* Namespace::find(std::string_view member) const {
  const auto found =
      std::lower_bound(members.begin(), members.end(), member,
                       [](const Member* held, std::string_view wanted) { return held->name < wanted; });
  return found != members.end() && (*found)->name == member ? *found : nullptr;
}

const Item* Module::find_type(std::string_view type_name) const {
  if (const auto found = typing_names.find(type_name); found != typing_names.end()) return found->second;
  const Member* member = find(type_name);
  return member != nullptr ? member->item : nullptr;
}

std::string_view Function::body_text() const {
  if (!span || !contains(span.text(), "def ")) return {};
  const std::string_view text = span.source->text();
  const std::size_t indent = span.begin - (text.rfind('\n', span.begin) + 1);
  std::size_t end = text.find('\n', span.end);
  while (end != std::string_view::npos) {
    const std::size_t first = text.find_first_not_of(" \t", end + 1);
    if (first == std::string_view::npos ||
        (text[first] != '\n' && text[first] != '#' && first - end - 1 <= indent))
      break;
    end = text.find('\n', first);
  }
  return trim(text.substr(span.end, end - span.end));
}

bool Class::derives_from(std::string_view standard_name) const {
  const auto is_it = [&](const Class* type) {
    return (type->origin == Origin::standard || type->origin == Origin::outside) &&
           type->name == standard_name;
  };
  return is_it(this) || std::ranges::any_of(ancestors, is_it);
}

std::string_view name_of(Function::Receiver receiver) {
  return name_among(receiver, {"none", "instance", "class", "static"});
}

std::string_view name_of(Function::Result result) {
  return name_among(result, {"value", "generator", "coroutine", "async generator", "context manager",
                             "async context manager"});
}

std::string_view name_of(Variable::Role role) {
  return name_among(role, {"plain", "field", "enum member", "key"});
}

std::string_view name_of(Class::Form form) {
  return name_among(form, {"plain class", "dataclass", "attrs class", "named tuple", "TypedDict", "enum",
                           "protocol", "model"});
}

std::string_view name_of(Class::Origin origin) {
  return name_among(origin, {"package", "standard", "outside", "computed"});
}

bool is_disabled(const Member& member) {
  const auto* variable = member.item->as<Variable>();
  return is_dunder(member.name) && variable != nullptr && variable->literal && *variable->literal == "None";
}

}  // namespace seamlint::python_api
