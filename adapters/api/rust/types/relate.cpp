#include "adapters/api/rust/types/solver.h"
#include "adapters/api/rust/types/standard.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

using Variance = Solver::Variance;

constexpr int longest_deref_chain = 8;

Variance without_subtyping(Variance variance) {
  return variance == Variance::exact ? variance : Variance::invariant;
}

/// Rust puts lifetimes before other arguments.
std::size_t count_lifetimes(std::span<const Term> arguments) {
  return std::ranges::find_if_not(arguments, &Term::is_lifetime) - arguments.begin();
}

/// The arguments of `shorter` that are not lifetimes, with the defaults of the parameters that `longer` has
/// gained.
std::vector<Term> with_new_defaults(const Term& shorter, const Term& longer, const Term& self, Arena& arena) {
  const auto own = shorter.arguments().subspan(count_lifetimes(shorter.arguments()));
  std::vector<Term> arguments(own.begin(), own.end());
  const Signature* signature = longer.item->signature;
  if (signature == nullptr || (longer.item->is_local() && longer.item->crate->is_baseline)) return arguments;
  std::vector<Term> values;
  if (longer.is(Term::Kind::trait)) values.push_back(self);
  values.insert(values.end(), longer.first, longer.first + count_lifetimes(longer.arguments()));
  add_all(values, own);
  while (values.size() < signature->generics.size() &&
         signature->generics[values.size()].fallback != nullptr) {
    arguments.push_back(substitute(*signature->generics[values.size()].fallback, values, arena));
    values.push_back(arguments.back());
  }
  return arguments;
}

/// A type of the older version that users could hold but not name.
bool was_unnameable(const Term& term) {
  return term.is(Term::Kind::named) && term.item->is_local() && term.item->crate->is_baseline &&
         term.item->reach != Reach::visible;
}

bool wraps(const Term& outer, const Term& inner) {
  return mentions(outer, [&](const Term& part) {
    return &part != &outer && part.is(Term::Kind::named) && same_item(*part.item, *inner.item) == Truth::yes;
  });
}

bool has_more_parameters(const Item& trait, const Item& other) {
  return trait.signature != nullptr && other.signature != nullptr &&
         trait.signature->generics.size() > other.signature->generics.size();
}

const Term* captures_of(const Term& opaque) {
  const auto found = std::ranges::find(opaque.parts(), Term::Kind::captures, &Term::kind);
  return found == opaque.parts().end() ? nullptr : &*found;
}

}  // namespace

Term Solver::fresh(Term::Kind kind) {
  values_.emplace_back();
  return {.kind = kind, .index = static_cast<std::uint32_t>(values_.size() - 1)};
}

std::vector<Term> Solver::instantiate(const Signature& signature) {
  std::vector<Term> variables;
  variables.reserve(signature.generics.size());
  for (const Generic& generic : signature.generics) {
    variables.push_back(
        fresh(generic.kind == Generic::Kind::lifetime ? Term::Kind::region : Term::Kind::variable));
  }
  return variables;
}

void Solver::assign(const Term& variable, const Term& value) {
  values_[variable.index] = value;
  trail_.push_back(variable.index);
}

void Solver::roll_back(Snapshot snapshot) {
  for (; trail_.size() > snapshot.bindings; trail_.pop_back()) values_[trail_.back()].reset();
  demands_.resize(snapshot.demands);
}

Term Solver::follow(Term term) const {
  while ((term.is(Term::Kind::variable) || term.is(Term::Kind::region)) && values_[term.index])
    term = *values_[term.index];
  return term;
}

Term Solver::resolve(const Term& term) {
  const Term followed = follow(term);
  if (!followed.is(Term::Kind::projection)) return followed;
  const Step step(*this);
  if (step.is_too_far()) return {};
  const std::optional<Term> value = project(followed);
  return value ? resolve(*value) : followed;
}

Truth Solver::relate(const Term& left_term, const Term& right_term, Variance variance) {
  using enum Term::Kind;
  const Step step(*this);
  const Term left = resolve(left_term);
  const Term right = resolve(right_term);
  if (step.is_too_far() || left.is(unknown) || right.is(unknown)) return Truth::unknown;
  if (left.is_lifetime() || right.is_lifetime()) return relate_lifetimes(left, right, variance);
  if (left.is(variable) || right.is(variable)) return relate_variable(left, right, variance);
  if (left.item == nullptr || right.item == nullptr || left.item->crate != right.item->crate) {
    if (const auto target = through_new_alias(left)) return relate(*target, right, variance);
    if (const auto target = through_new_alias(right)) return relate(left, *target, variance);
  }
  if (right.is(opaque) && !left.is(opaque) && variance == Variance::covariant)
    return has_traits_of(left, right, variance);
  return left.kind == right.kind ? relate_same_kind(left, right, variance) : mismatch(left, right);
}

Truth Solver::relate_lifetimes(const Term& left, const Term& right, Variance variance) {
  if (!left.is_lifetime() || !right.is_lifetime()) return Truth::unknown;
  const bool is_same =
      left.kind == right.kind && left.index == right.index && left.is_static() == right.is_static();
  if (left.flag || right.flag || is_same) return Truth::yes;
  if (variance != Variance::exact) {
    demands_.push_back({left, right});
    if (variance == Variance::invariant) demands_.push_back({right, left});
  } else if (left.is(Term::Kind::region)) {
    assign(left, right);
  } else if (right.is(Term::Kind::region)) {
    assign(right, left);
  } else {
    return Truth::no;
  }
  return Truth::yes;
}

Term Solver::with_fresh_lifetimes(const Term& term) {
  if (term.is_lifetime()) return term.flag ? term : fresh(Term::Kind::region);
  return map_parts(term, arena_, [&](const Term& part) { return with_fresh_lifetimes(part); });
}

Truth Solver::relate_variable(const Term& left, const Term& right, Variance variance) {
  const bool is_left_open = left.is(Term::Kind::variable);
  const Term& variable = is_left_open ? left : right;
  const Term& value = is_left_open ? right : left;
  const auto is_it = [&](const Term& part) {
    return part.is(Term::Kind::variable) && part.index == variable.index;
  };
  if (mentions(value, is_it)) return is_it(value) ? Truth::yes : Truth::unknown;
  if (variance != Variance::covariant ||
      !mentions(value, [](const Term& part) { return part.is_lifetime(); })) {
    assign(variable, value);
    return Truth::yes;
  }
  // Two arguments with different lifetimes may still share one type parameter.
  assign(variable, with_fresh_lifetimes(value));
  relate(left, right, variance);
  return Truth::yes;
}

Truth Solver::relate_all(std::span<const Term> left, std::span<const Term> right, Variance variance) {
  if (left.size() != right.size()) return Truth::no;
  Truth all = Truth::yes;
  for (std::size_t i = 0; i < left.size() && all != Truth::no; ++i)
    all = both(all, relate(left[i], right[i], variance));
  return all;
}

Truth Solver::relate_same_kind(const Term& left, const Term& right, Variance variance) {
  using enum Term::Kind;
  switch (left.kind) {
    case primitive:
      return truth(left.name == right.name);
    case parameter:
      return truth(left.index == right.index);
    case constant:
      // rustdoc prints every block as `{ _ }`.
      if (left.name == right.name && !contains(left.name, "{")) return Truth::yes;
      return left.flag && right.flag ? Truth::no : Truth::unknown;
    case named:
    case trait:
      return relate_applied(left, right, given_.signature->self != nullptr ? *given_.signature->self : Term(),
                            variance);
    case reference:
    case pointer:
      if (left.flag != right.flag) return Truth::no;
      return both(left.is(reference) ? relate(left[0], right[0], variance) : Truth::yes,
                  relate(left.last(), right.last(), left.flag ? without_subtyping(variance) : variance));
    case function:
      if (left.flag != right.flag || left.name != right.name) return Truth::no;
      return relate_all(left.parts(), right.parts(), without_subtyping(variance));
    case object:
    case opaque:
      return relate_promises(left, right, variance);
    case projection:
      if (left.name != right.name || left.count != right.count) return mismatch(left, right);
      if (const Truth same = relate(left[0], right[0], without_subtyping(variance)); same != Truth::yes) {
        return same == Truth::no ? mismatch(left, right) : same;
      }
      return relate_all(left.parts().subspan(2), right.parts().subspan(2), variance);
    default:
      return relate_all(left.parts(), right.parts(), variance);
  }
}

Truth Solver::relate_applied(const Term& left, const Term& right, const Term& self, Variance variance) {
  const Truth same = same_item(*left.item, *right.item);
  if (same == Truth::no) return mismatch(left, right);
  if (same == Truth::unknown && left.is(Term::Kind::named) &&
      ((was_unnameable(left) && wraps(right, left)) || (was_unnameable(right) && wraps(left, right)))) {
    return Truth::no;
  }
  const std::size_t lifetimes = count_lifetimes(left.arguments());
  const std::vector<Term> left_types = with_new_defaults(left, right, self, arena_);
  const std::vector<Term> right_types = with_new_defaults(right, left, self, arena_);
  // A foreign type may have defaults, and a local one that changed its parameters is a break of its own.
  if (left_types.size() != right_types.size()) return Truth::unknown;
  Truth arguments = relate_all(left_types, right_types, variance);
  if (lifetimes == count_lifetimes(right.arguments())) {
    arguments = both(arguments, relate_all({left.first, lifetimes}, {right.first, lifetimes}, variance));
  }
  // What the arguments of a private type mean is the crate's own affair.
  const bool is_replaced =
      left.item->name != right.item->name && (was_unnameable(left) || was_unnameable(right));
  return same == Truth::yes && (arguments == Truth::yes || !is_replaced) ? arguments : Truth::unknown;
}

Truth Solver::has_traits_of(const Term& subject, const Term& promise, Variance variance) {
  Truth all = Truth::yes;
  for (const Term& bound : promise.parts()) {
    if (!bound.is_lifetime() && !bound.is(Term::Kind::captures))
      all = both(all, holds(subject, bound, variance));
  }
  return all;
}

Truth Solver::relate_promises(const Term& left, const Term& right, Variance variance) {
  const bool is_object = left.is(Term::Kind::object);
  Truth all = has_traits_of(left, right, variance);
  if (is_object || variance != Variance::covariant) {
    all = both(all, has_traits_of(right, left, without_subtyping(variance)));
  }
  if (is_object) {
    // A trait such as `Any` fixes the lifetime of its objects, whatever the default would be.
    const Term traits = with_parts(left, left.parts().subspan(1), arena_);
    if (std::ranges::any_of(facts_about(traits).bounds, &Term::is_static)) return all;
    return both(all, relate(left[0], right[0], variance == Variance::exact ? variance : Variance::covariant));
  }
  const Term* borrowed = captures_of(left);
  const Term* allowed = captures_of(right);
  if (borrowed == nullptr || allowed == nullptr) return all;
  if (variance == Variance::exact) return both(all, truth(borrowed->count == allowed->count));
  for (const Term& lifetime : borrowed->parts()) {
    if (!lifetime.flag) demands_.push_back({lifetime, *allowed});
  }
  return all;
}

/// Whether a type cannot turn out to be another one.
bool Solver::is_certain(const Term& term) {
  switch (term.kind) {
    case Term::Kind::named:
    case Term::Kind::trait:
      return term.item->is_data_type() || term.item->is(ItemKind::trait);
    case Term::Kind::constant:
      return term.flag;
    case Term::Kind::projection: {
      const Term base = resolve(term[0]);
      const bool is_fixed =
          base.is(Term::Kind::parameter) || base.is(Term::Kind::opaque) || base.is(Term::Kind::projection);
      if (!is_fixed || !is_certain(base) || term[1].item == nullptr) return false;
      // If the trait comes from a blanket impl, that impl has a say in the type. And a parameter that
      // one version of the trait has may be this very associated type in the other.
      const Facts facts = facts_about(base);
      return facts.complete && std::ranges::any_of(facts.bounds, [&](const Term& fact) {
               return fact.item != nullptr && same_item(*fact.item, *term[1].item) == Truth::yes &&
                      !has_more_parameters(*fact.item, *term[1].item);
             });
    }
    default:
      return true;
  }
}

/// What a foreign alias stands for is not known, but it is no type of this crate, and not its own argument.
bool Solver::cannot_be_alias_of(const Term& alias, const Term& type) {
  if (!alias.is(Term::Kind::named) || !alias.item->is(ItemKind::type_alias)) return false;
  if (type.is(Term::Kind::opaque) ||
      (type.is(Term::Kind::named) && newest(*type.item).is_local() && type.item->reach == Reach::visible &&
       type.item->name != alias.item->name))
    return true;
  return std::ranges::any_of(alias.parts(), [&](const Term& part) {
    return attempt([&] { return relate(part, type, Variance::covariant); }) == Truth::yes;
  });
}

Truth Solver::mismatch(const Term& left, const Term& right) {
  // Users relied on the methods and traits of a type that they could not name, which an `impl Trait` may
  // keep.
  if (left.is(Term::Kind::opaque) && !left.flag && was_unnameable(right)) return Truth::unknown;
  if (cannot_be_alias_of(left, right) || cannot_be_alias_of(right, left)) return Truth::no;
  return is_certain(left) && is_certain(right) ? Truth::no : Truth::unknown;
}

std::optional<Term> Solver::through_new_alias(const Term& term) {
  if (!term.is(Term::Kind::named) || term.item->successors.empty()) return std::nullopt;
  const Item& alias = newest(*term.item);
  if (!alias.is(ItemKind::type_alias)) return std::nullopt;
  if (alias.signature == nullptr || alias.signature->type == nullptr) return Term();
  std::vector<Term> values(term.first, term.first + term.count);
  for (const Generic& generic :
       alias.signature->generics.subspan(std::min(values.size(), alias.signature->generics.size()))) {
    values.push_back(generic.fallback != nullptr ? substitute(*generic.fallback, values, arena_) : Term());
  }
  return substitute(*alias.signature->type, values, arena_);
}

Truth Solver::coerces(const Term& from_term, const Term& to_term) {
  using enum Term::Kind;
  const Snapshot before = snapshot();
  const Truth direct = relate(from_term, to_term, Variance::covariant);
  if (direct != Truth::no) return direct;
  roll_back(before);
  Term from = resolve(from_term);
  const Term to = resolve(to_term);
  if (from.is(primitive) && from.name == "never") return Truth::yes;
  if (from.is(function) && to.is(function) && to.flag) {
    from.flag = true;
    return relate(from, to, Variance::covariant);
  }
  if (from.is(named) && to.is(named) && from.item == to.item &&
      is_one_of(from.item->name, {"Box", "Rc", "Arc"}) && from.item->is_described) {
    return unsizes(from[0], to[0]);
  }
  const bool are_pointers = (from.is(reference) && to.is(reference)) ||
                            ((from.is(reference) || from.is(pointer)) && to.is(pointer));
  if (!are_pointers || (to.flag && !from.flag)) return Truth::no;
  if (to.is(reference)) relate(from[0], to[0], Variance::covariant);
  return pointee_coerces(from.last(), to.last(), to.is(reference));
}

Truth Solver::unsizes(const Term& from_term, const Term& to_term) {
  const Term from = resolve(from_term);
  const Term to = resolve(to_term);
  if (from.is(Term::Kind::array) && to.is(Term::Kind::slice))
    return relate(from[0], to[0], Variance::covariant);
  if (!to.is(Term::Kind::object)) return Truth::no;
  const Truth is_erasable = from.is(Term::Kind::object) ? Truth::yes : holds(from, standard().sized_bound());
  return both(both(is_erasable, has_traits_of(from, to, Variance::covariant)), outlives(from, to[0]));
}

Truth Solver::pointee_coerces(Term from, const Term& to, bool may_deref) {
  Truth any = attempt([&] { return unsizes(from, to); });
  for (int i = 0; i < longest_deref_chain && any != Truth::yes; ++i) {
    any = either(any, attempt([&] { return relate(from, to, Variance::covariant); }));
    if (any == Truth::yes || !may_deref) break;
    const Truth derefs = holds(from, standard().deref_bound());
    if (derefs != Truth::yes) return either(any, derefs);
    from = resolve(projection_of(from, standard().deref_bound(), "Target"));
  }
  return any;
}

}  // namespace seamlint::rust
