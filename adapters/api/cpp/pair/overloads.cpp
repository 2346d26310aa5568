#include "adapters/api/cpp/pair/overloads.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using cpp::Entity;
using cpp::Found;

TypeRules rules_for(const Entity& old_entity, const Entity& new_entity) {
  const bool has_own = new_entity.kind == Entity::Kind::function && new_entity.template_parameters;
  return {new_entity.api, old_entity.is_cpp, old_entity.scope == new_entity.scope && !has_own};
}

/// How many pointers, references and arrays lie around its core.
int layers_of(const cpp::Type& type) {
  return type.parts.empty() || type.kind == cpp::Type::Kind::function ? 0 : 1 + layers_of(type.parts[0]);
}

TypePair pair_types(const cpp::Type& old_type, const cpp::Type& new_type, const Entity& old_entity,
                    const Entity& new_entity, const Renames& renames) {
  const TypeRules rules = rules_for(old_entity, new_entity);
  TypePair pair{.old_type = renames.translate(old_type),
                .new_type = &new_type,
                .rules = rules,
                .old_entity = &old_entity,
                .new_entity = &new_entity};
  if (old_type.alias.empty() || old_type.alias != new_type.alias || old_type.text == new_type.text)
    return pair;
  const cpp::Api::Entities before = old_entity.api->declared_as("", old_type.alias);
  const cpp::Api::Entities now = rules.api->declared_as("", old_type.alias);
  if (before.empty() || now.empty() || !before.back()->is_public) return pair;

  // The pointers and qualifiers around a typedef are not its doing.
  const int layers = layers_of(old_type) - layers_of(before.back()->type);
  const bool has_same_form =
      layers == layers_of(new_type) - layers_of(now.back()->type) &&
      (layers == 0 || (old_type.kind == new_type.kind && !adds_const(new_type, old_type)));
  pair.has_changed_alias =
      has_same_form && rules.same(renames.translate(before.back()->type), now.back()->type) != Truth::yes;
  return pair;
}

bool takes_count(const Entity& function, std::size_t count) {
  return count >= function.required_argument_count() &&
         (count <= function.parameters.size() || function.is_variadic);
}

/// Whether no argument would suit one parameter better than the other.
bool ranks_equally(const cpp::Type& left, const cpp::Type& right) {
  if (left.without_reference().name != right.without_reference().name) return false;
  return !left.is_reference() || !right.is_reference() || left.name == right.name;
}

std::vector<const Entity*> rivals_of(const Entity& function, const std::vector<Found>& overloads,
                                     std::size_t count) {
  std::vector<const Entity*> rivals;
  if (function.template_parameters || function.is_variadic) return rivals;
  for (const Found& found : overloads) {
    const Entity& other = *found.entity;
    const bool is_peer = other.id != function.id && other.scope == function.scope &&
                         !other.template_parameters && !other.is_variadic && !other.is_specialization &&
                         other.is_const == function.is_const && other.ref_qualifier == function.ref_qualifier;
    const auto rank = [](const cpp::Parameter& left, const cpp::Parameter& right) {
      return ranks_equally(left.type, right.type);
    };
    if (is_peer && takes_count(other, count) &&
        std::equal(function.parameters.begin(), function.parameters.begin() + count, other.parameters.begin(),
                   rank)) {
      rivals.push_back(&other);
    }
  }
  return rivals;
}

template <class Score>
const Found* best_of(const std::vector<Found>& candidates, Score score) {
  const Found* best = nullptr;
  for (const Found& candidate : candidates) {
    const auto points = score(*candidate.entity);
    if (std::get<0>(points) && (best == nullptr || score(*best->entity) < points)) best = &candidate;
  }
  return best;
}

}  // namespace

DeclarationPair pair_declarations(const Entity& old_entity, const Entity& new_entity,
                                  const Renames& renames) {
  DeclarationPair pair{&old_entity, &new_entity};
  const bool are_functions =
      old_entity.kind == Entity::Kind::function && new_entity.kind == Entity::Kind::function;
  const bool are_comparable =
      old_entity.kind == new_entity.kind || (old_entity.is_type() && new_entity.is_type());
  if (!are_comparable || old_entity.type.text.empty() || new_entity.type.text.empty()) return pair;
  pair.type = pair_types(old_entity.type, new_entity.type, old_entity, new_entity, renames);
  for (std::size_t i = 0;
       are_functions && i < std::min(old_entity.parameters.size(), new_entity.parameters.size()); ++i) {
    const cpp::Parameter& old_parameter = old_entity.parameters[i];
    const cpp::Parameter& new_parameter = new_entity.parameters[i];
    pair.parameters.push_back(
        {i + 1, &old_parameter, &new_parameter,
         pair_types(old_parameter.type, new_parameter.type, old_entity, new_entity, renames)});
  }
  return pair;
}

Overloads::Overloads(const Entity& function, const std::vector<Found>& siblings,
                     const std::vector<Found>& candidates, const Renames& renames)
    : function_(function),
      siblings_(siblings),
      candidates_(candidates),
      renames_(renames),
      counterpart_(choose()) {}

Truth Overloads::same_signature(const Entity& old_function, const Entity& candidate) const {
  Truth is_same = truth(old_function.parameters.size() == candidate.parameters.size() &&
                        old_function.is_variadic == candidate.is_variadic &&
                        old_function.is_const == candidate.is_const &&
                        old_function.ref_qualifier == candidate.ref_qualifier);
  for (std::size_t i = 0; i < candidate.parameters.size() && is_same != Truth::no; ++i) {
    const TypePair types = pair_types(old_function.parameters[i].type, candidate.parameters[i].type,
                                      old_function, candidate, renames_);
    if (!types.has_changed_alias) is_same = both(is_same, types.rules.same(types.old_type, *types.new_type));
  }
  return is_same;
}

bool Overloads::is_taken(const Entity& candidate) const {
  return std::ranges::any_of(siblings_, [&](const Found& sibling) {
    return sibling.entity != &function_ && same_signature(*sibling.entity, candidate) == Truth::yes;
  });
}

bool Overloads::serves(const Entity& candidate, std::size_t argument_count) const {
  const bool suits_object =
      candidate.is_static || (!function_.is_static && (candidate.is_const || !function_.is_const));
  const bool suits_category = is_one_of(candidate.ref_qualifier, {"", function_.ref_qualifier}) ||
                              (candidate.is_const && candidate.ref_qualifier == "&");
  const bool suits_count =
      takes_count(candidate, argument_count) && (candidate.is_variadic || !function_.is_variadic);
  if (candidate.is_deleted || !suits_object || !suits_category || !suits_count) return false;

  const TypeRules rules = rules_for(function_, candidate);
  for (std::size_t i = 0; i < std::min(argument_count, candidate.parameters.size()); ++i) {
    const cpp::Type& wanted = candidate.parameters[i].type;
    const TypePair types = pair_types(function_.parameters[i].type, wanted, function_, candidate, renames_);
    const cpp::Type& given = types.old_type;
    if (types.has_changed_alias) continue;
    if (rules.accepts(wanted, given) == Truth::no) return false;
    // An overload that was there before replaces a removed one only if it takes the same numbers.
    const bool converts_number =
        given.size != 0 && wanted.size != 0 && rules.same(wanted, given) == Truth::no;
    if (converts_number && is_taken(candidate)) return false;
  }
  return true;
}

bool Overloads::takes_unconverted(const Entity& candidate, std::size_t argument_count) const {
  const TypeRules rules = rules_for(function_, candidate);
  const auto is_same = [&](const cpp::Parameter& given, const cpp::Parameter& wanted) {
    return rules.same_value(renames_.translate(given.type), wanted.type) == Truth::yes;
  };
  return argument_count <= candidate.parameters.size() &&
         std::equal(function_.parameters.begin(), function_.parameters.begin() + argument_count,
                    candidate.parameters.begin(), is_same);
}

const Found* Overloads::choose() const {
  if (candidates_.size() == 1 && siblings_.size() == 1) return candidates_.data();
  const auto likeness = [&](const Entity& candidate) {
    const TypeRules rules = rules_for(function_, candidate);
    return std::tuple(!candidate.is_deleted, candidate.id == function_.id,
                      candidate.least_template_arguments() == function_.least_template_arguments(),
                      rules.same(renames_.translate(function_.type), candidate.type),
                      candidate.access == function_.access,
                      candidate.most_template_arguments() == function_.most_template_arguments());
  };
  const Found* same = best_of(candidates_, [&](const Entity& candidate) {
    const bool is_same = same_signature(function_, candidate) == Truth::yes;
    return std::tuple(is_same, is_same ? likeness(candidate) : decltype(likeness(candidate))());
  });
  if (same != nullptr) return same;
  const Found* serving = best_of(candidates_, [&](const Entity& candidate) {
    return std::tuple(serves(candidate, function_.parameters.size()), !is_taken(candidate),
                      same_signature(function_, candidate), likeness(candidate));
  });
  if (serving != nullptr) return serving;
  return best_of(candidates_, [&](const Entity& candidate) {
    const auto distance = std::abs(std::ssize(candidate.parameters) - std::ssize(function_.parameters));
    return std::tuple(!candidate.is_deleted && !is_taken(candidate), -distance, likeness(candidate));
  });
}

Truth Overloads::has_same_signature() const { return same_signature(function_, *counterpart_->entity); }

std::vector<Call> Overloads::calls() const {
  std::vector<Call> all;
  for (std::size_t count = function_.required_argument_count(); count <= function_.parameters.size();
       ++count) {
    Call& call = all.emplace_back(Call{count});
    const Entity& own = *counterpart_->entity;
    const auto other = std::find_if(candidates_.begin(), candidates_.end(), [&](const Found& found) {
      return found.access >= function_.access && !own.is_deleted && serves(*found.entity, count);
    });
    call.target = serves(own, count) ? &own : other != candidates_.end() ? other->entity : nullptr;
    // An argument that has to be converted is a temporary, which ranks the overloads in another way.
    if (call.target == nullptr || !takes_unconverted(*call.target, count)) continue;
    call.old_rivals = rivals_of(function_, siblings_, count);
    call.new_rivals = rivals_of(*call.target, candidates_, count);
  }
  return all;
}

void add_other_operator_forms(const Entity& function, const std::string& name, const cpp::Api& api,
                              const Renames& renames, std::deque<Entity>& rewritten,
                              std::vector<Found>& candidates) {
  const Entity* old_class = function.is_member ? function.owner
                            : function.parameters.empty()
                                ? nullptr
                                : function.api->tag_of(function.parameters[0].type.without_reference());
  const Entity* new_class = old_class != nullptr ? renames.counterpart(*old_class) : nullptr;
  if (new_class == nullptr) return;
  const Entity* outermost = new_class;
  while (outermost->owner != nullptr) outermost = outermost->owner;

  for (const Found& found : function.is_member ? cpp::find_in_namespace(api, outermost->scope, name)
                                               : cpp::find_member(*new_class, name)) {
    Entity other = *found.entity;
    if (function.is_member) {
      const cpp::Type first = other.parameters.empty() ? cpp::Type() : other.parameters[0].type;
      if (first.without_reference().declaration != new_class->key) continue;
      other.is_const = !first.is_reference() || first.parts[0].is_const;
      other.parameters.erase(other.parameters.begin());
    } else {
      cpp::Type object = new_class->type;
      object.is_const = std::exchange(other.is_const, false);
      const cpp::Type reference{
          .kind = cpp::Type::Kind::lvalue_reference, .text = object.text + " &", .parts = {object}};
      other.parameters.insert(other.parameters.begin(), {.type = reference});
    }
    candidates.push_back({&rewritten.emplace_back(std::move(other)), found.access, found.source});
  }
}

}  // namespace seamlint::cpp_api
