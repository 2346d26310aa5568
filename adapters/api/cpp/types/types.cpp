#include "adapters/api/cpp/types/types.h"

#include <algorithm>

#include "adapters/api/cpp/model/lookup.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using cpp::Type;
using TypeKind = cpp::Type::Kind;

bool is_arithmetic(const Type& type) { return type.kind == TypeKind::integer || type.kind == TypeKind::real; }

bool is_integral(const Type& type) {
  return type.kind == TypeKind::integer || type.kind == TypeKind::enumeration;
}

bool is_address(const Type& type) { return type.kind == TypeKind::pointer || type.is_reference(); }

const Type& as_value(const Type& type) {
  return type.kind == TypeKind::lvalue_reference && type.parts[0].is_const ? type.parts[0] : type;
}

bool is_text(const Type& type) {
  return type.declaration == "std::basic_string" ||
         (type.kind == TypeKind::pointer && type.parts[0].name == "char");
}

/// The conversions of standard classes, whose members are not read.
Truth standard_class_accepts(const Type& target, const Type& source) {
  const std::string_view name = without_prefix(target.declaration, "std::");
  if (target.declaration == source.declaration) {
    const bool gains_const = replace_all(target.name, "<const ", "<") == source.name;
    return is_one_of(name, {"shared_ptr", "unique_ptr", "span"}) && gains_const ? Truth::yes : Truth::no;
  }
  if (is_one_of(name, {"basic_string", "basic_string_view", "filesystem::path"}))
    return truth(is_text(source));
  if (is_one_of(name, {"optional", "variant"})) return truth(contains(target.name, source.name));
  if (name == "span") return truth(is_one_of(source.declaration, {"std::vector", "std::array"}));
  if (name == "function")
    return truth(source.kind == TypeKind::pointer && source.parts[0].kind == TypeKind::function);
  return truth(name == "any");
}

}  // namespace

bool adds_const(const Type& from, const Type& to) {
  return is_address(from) && is_address(to) && !from.parts[0].is_const && to.parts[0].is_const;
}

Truth TypeRules::same(const Type& left, const Type& right) const {
  const Truth is_same = same_unqualified(left, right);
  return is_same == Truth::yes ? truth(left.is_const == right.is_const) : is_same;
}

Truth TypeRules::same_value(const Type& left, const Type& right) const {
  return same_unqualified(as_value(left), as_value(right));
}

Truth TypeRules::same_unqualified(const Type& left, const Type& right) const {
  const auto is_open = [&](const Type& type) {
    return type.kind == TypeKind::computed || (type.kind == TypeKind::parameter && !shares_parameters);
  };
  if (is_open(left) || is_open(right)) return left.name == right.name ? Truth::yes : Truth::unknown;
  if (left.kind != right.kind) return Truth::no;
  if (left.kind == TypeKind::function) return same_function(left, right);
  if (left.parts.empty()) return same_named(left, right);
  const bool has_other_bound =
      left.kind == TypeKind::array && after(left.name, "[") != after(right.name, "[");
  return has_other_bound && !left.is_dependent ? Truth::no : same(left.parts[0], right.parts[0]);
}

Truth TypeRules::same_named(const Type& left, const Type& right) const {
  if (left.name == right.name) return Truth::yes;
  if (left.kind == TypeKind::parameter) return Truth::no;
  const cpp::Entity* tag = api->tag_of(right);
  const bool is_hidden = tag != nullptr && tag->is_cpp && !tag->is_public && !tag->is_stand_in();
  if (left.declaration != right.declaration) return is_hidden ? Truth::unknown : Truth::no;
  // One side may have been a plain class that is now a typedef of an instantiation.
  const bool has_arguments = contains(left.name, "<") && contains(right.name, "<");
  if (left.is_dependent || right.is_dependent || is_hidden || (!left.declaration.empty() && !has_arguments))
    return Truth::unknown;
  return Truth::no;
}

Truth TypeRules::same_function(const Type& left, const Type& right) const {
  Truth is_same = truth(left.parts.size() == right.parts.size() &&
                        contains(left.name, "...)") == contains(right.name, "...)") &&
                        left.name.ends_with("noexcept") == right.name.ends_with("noexcept"));
  for (std::size_t i = 0; i < left.parts.size() && is_same != Truth::no; ++i)
    is_same = both(is_same, same_unqualified(left.parts[i], right.parts[i]));
  return is_same;
}

bool TypeRules::is_base_of(const Type& base, const Type& derived) const {
  const cpp::Entity* record = api->tag_of(derived);
  if (record == nullptr) return false;
  const std::vector<const cpp::Base*> bases = cpp::public_bases(*record);
  return std::ranges::any_of(bases,
                             [&](const cpp::Base* one) { return same_named(base, one->type) != Truth::no; });
}

Truth TypeRules::accepts_pointee(const Type& target, const Type& source) const {
  if (is_cpp && source.is_const && !target.is_const)
    return target.is_dependent && !shares_parameters ? Truth::unknown : Truth::no;
  if (target.kind == TypeKind::none && source.kind != TypeKind::function) return Truth::yes;
  if (!is_cpp && (source.kind == TypeKind::none ||
                  (is_integral(target) && is_integral(source) && target.size == source.size)))
    return Truth::yes;
  if (is_base_of(target, source)) return Truth::yes;
  const bool only_loses_noexcept =
      source.kind == TypeKind::function && source.name == target.name + " noexcept";
  return only_loses_noexcept ? Truth::yes : same_unqualified(target, source);
}

Truth TypeRules::converts(const Type& target, const Type& source) const {
  Truth can = Truth::no;
  if (const cpp::Entity* record = api->tag_of(target)) {
    for (const cpp::Found& found : cpp::find_member(*record, std::string(cpp::constructor_name))) {
      const cpp::Entity& constructor = *found.entity;
      const bool is_converting =
          !constructor.is_explicit && !constructor.is_deleted && found.access == cpp::Access::public_access &&
          !constructor.parameters.empty() && constructor.required_argument_count() <= 1;
      if (!is_converting || !constructor.special_member().empty()) continue;
      const Type& taken = constructor.parameters[0].type.without_reference();
      const bool needs_class = taken.kind == TypeKind::record;
      can = either(can, taken.is_dependent ? Truth::unknown
                        : needs_class      ? same_unqualified(taken, source)
                                           : accepts_value(taken, source));
    }
  } else if (target.declaration.starts_with("std::")) {
    can = standard_class_accepts(target, source);
  }
  const cpp::Entity* record = api->tag_of(source);
  return either(
      can, truth(record != nullptr && !cpp::find_member(*record, "operator " + target.name).items.empty()));
}

Truth TypeRules::accepts_value(const Type& target, const Type& source) const {
  const Truth is_same = same_unqualified(target, source);
  if (is_same != Truth::no) return is_same;
  if (target.kind == TypeKind::pointer && source.kind == TypeKind::pointer)
    return accepts_pointee(target.parts[0], source.parts[0]);
  if (target.kind == TypeKind::array && source.kind == TypeKind::array)
    return same_unqualified(target.parts[0], source.parts[0]);
  const cpp::Entity* tag = api->tag_of(source);
  const bool is_number =
      is_arithmetic(source) || (source.kind == TypeKind::enumeration && (tag == nullptr || !tag->is_scoped));
  if (is_number && (is_arithmetic(target) || (!is_cpp && target.kind == TypeKind::enumeration)))
    return Truth::yes;
  return is_cpp ? either(truth(is_base_of(target, source)), converts(target, source)) : Truth::no;
}

Truth TypeRules::accepts(const Type& target, const Type& source) const {
  const Type& wanted = target.without_reference();
  const Type& given = source.without_reference();
  if (given.kind == TypeKind::none && wanted.kind == TypeKind::parameter) return Truth::no;
  if (wanted.kind == TypeKind::computed || given.kind == TypeKind::computed) return Truth::unknown;
  if (target.kind == TypeKind::lvalue_reference && !wanted.is_const) {
    return source.kind == TypeKind::lvalue_reference ? accepts_pointee(wanted, given) : Truth::no;
  }
  const bool is_forwarding = wanted.kind == TypeKind::parameter && !shares_parameters;
  const bool takes_only_temporaries = target.kind == TypeKind::rvalue_reference && !is_forwarding;
  // What cannot be copied was already passed as a temporary.
  if (takes_only_temporaries && source.kind != target.kind && given.declaration != "std::unique_ptr")
    return Truth::no;
  return accepts_value(wanted, given);
}

Truth TypeRules::is_passed_alike(const Type& left, const Type& right) const {
  if (left.is_stand_in != right.is_stand_in || left.is_dependent || right.is_dependent) return Truth::unknown;
  if (is_integral(left) && is_integral(right)) return truth(left.size == right.size);
  if (is_address(left) && is_address(right)) {
    const bool is_untyped = left.parts[0].kind == TypeKind::none || right.parts[0].kind == TypeKind::none;
    return is_untyped ? Truth::yes : is_passed_alike(left.parts[0], right.parts[0]);
  }
  if (left.kind != right.kind || left.parts.empty()) return same_unqualified(left, right);
  Truth is_alike = truth(left.parts.size() == right.parts.size());
  for (std::size_t i = 0; i < left.parts.size() && is_alike != Truth::no; ++i)
    is_alike = both(is_alike, is_passed_alike(left.parts[i], right.parts[i]));
  return is_alike;
}

Truth TypePair::is_wider() const {
  const bool was_untyped = old_type.kind == TypeKind::pointer && old_type.parts[0].kind == TypeKind::none &&
                           !adds_const(old_type, *new_type);
  const bool is_narrower = was_untyped || adds_const(*new_type, old_type) ||
                           (old_type.kind == new_type->kind && new_type->size < old_type.size);
  if (new_type->kind == TypeKind::parameter && !old_type.is_dependent) return Truth::yes;
  return is_narrower
             ? Truth::no
             : both(negate(rules.same_value(old_type, *new_type)), rules.accepts(*new_type, old_type));
}

}  // namespace seamlint::cpp_api
