#include "adapters/api/cpp/model/entity.h"

#include <algorithm>
#include <array>

#include "adapters/api/cpp/model/api.h"
#include "adapters/api/cpp/packages/naming.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::string spelled_path(std::string_view scope, std::string_view name) {
  const std::string_view class_name = after_last(before(scope, "<"), "::");
  if (name == constructor_name) return qualify(scope, class_name);
  return qualify(scope, name == destructor_name ? "~" + std::string(class_name) : std::string(name));
}

}  // namespace

std::string Entity::path() const { return as_written(spelled_path(scope, name)); }

std::string Entity::as_written(std::string text) const {
  for (std::size_t at = 0; (at = text.find(positional_prefix, at)) != std::string::npos; ++at) {
    const std::size_t end = text.find_first_not_of("-0123456789", at + positional_prefix.size());
    const std::string position = text.substr(at, end - at);
    for (const Entity* around = this; around != nullptr; around = around->owner) {
      const auto found = around->template_names.find(position);
      if (found == around->template_names.end()) continue;
      text.replace(at, position.size(), found->second);
      break;
    }
  }
  return text;
}

std::string Item::path() const {
  // Its scope is that of the class through which it is reached, which need not be the one that declares it.
  const std::string path = spelled_path(scope, name);
  return entity->as_written(parent != nullptr ? parent->entity->as_written(path) : path);
}

std::vector<const Entity*> Entity::own_fields() const {
  std::vector<const Entity*> found;
  std::ranges::copy_if(api->declared_in(key), std::back_inserter(found), [this](const Entity* member) {
    return member->kind == Kind::field && member->unit == unit;
  });
  return found;
}

bool Entity::is_reserved() const {
  return kind == Kind::field && is_reserved_field(name, type.kind == Type::Kind::array || bit_width);
}

bool Entity::is_internal_type() const {
  return is_type() && !is_member && contains(name, "_") && has_hidden_suffix(name);
}

std::size_t Entity::required_argument_count() const {
  return std::find_if(parameters.begin(), parameters.end(),
                      [](const Parameter& one) { return one.default_value; }) -
         parameters.begin();
}

std::size_t Entity::least_template_arguments() const {
  if (!template_parameters) return 0;
  const auto& all = *template_parameters;
  return all.rend() - std::find_if(all.rbegin(), all.rend(),
                                   [](const TemplateParameter& one) { return !one.is_optional; });
}

std::size_t Entity::most_template_arguments() const {
  // The least that the standard asks compilers to take.
  constexpr std::size_t with_pack = 1024;
  if (!template_parameters) return 0;
  const auto& all = *template_parameters;
  return std::ranges::any_of(all, [](const TemplateParameter& one) { return one.is_pack; }) ? with_pack
                                                                                            : all.size();
}

std::string_view Entity::special_member() const {
  if (kind != Kind::function || template_parameters) return {};
  if (name == destructor_name) return trait::destructor;
  const bool is_constructor = name == constructor_name;
  if (is_constructor && parameters.empty()) return trait::default_constructor;
  if ((!is_constructor && name != "operator=") || parameters.size() != 1) return {};
  if (parameters[0].type.without_reference().declaration != before(scope, "<")) return {};
  if (parameters[0].type.kind == Type::Kind::rvalue_reference)
    return is_constructor ? trait::move_constructor : trait::move_assignment;
  return is_constructor ? trait::copy_constructor : trait::copy_assignment;
}

std::string_view name_of(Declaration::Kind kind) {
  constexpr std::array names = {
      "function", "class", "enum",    "enumerator",        "variable",        "field",
      "typedef",  "macro", "concept", "using declaration", "using directive", "namespace alias"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(Type::Kind kind) {
  constexpr std::array names = {"void",  "integer",  "floating",           "enum",
                                "class", "pointer",  "reference",          "rvalue reference",
                                "array", "function", "template parameter", "dependent",
                                "other"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(Access access) {
  constexpr std::array names = {"private", "protected", "public"};
  return names[static_cast<std::size_t>(access)];
}

}  // namespace seamlint::cpp
