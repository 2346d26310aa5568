#include "adapters/api/rust/types/solver.h"
#include "adapters/api/rust/types/standard.h"
#include "base/lists.h"

namespace seamlint::rust {
namespace {

constexpr int deepest_supertrait = 16;
constexpr std::size_t most_assumptions = 2000;

Term without_bindings(Term trait) {
  trait.count = trait.arguments().size();
  return trait;
}

/// What stands for the generics of a trait's own signature.
std::vector<Term> trait_values(const Term& subject, const Term& trait) {
  std::vector<Term> values{subject};
  add_all(values, trait.arguments());
  return values;
}

/// The data type whose impls are those of `item` in the newer version; null if it is not of this crate.
const Item* local_data_type(const Item& item) {
  const Item* type = &newest(item);
  if (type->is(ItemKind::type_alias) && type->is_local() && type->signature->type != nullptr)
    type = type->signature->type->item;
  return type != nullptr && type->is_local() && type->is_data_type() ? type : nullptr;
}

/// The impls that may give `trait` to `subject`.
std::vector<const Item*> candidate_impls(const Term& subject, const Term& trait) {
  const Item& wanted = newest(*trait.item);
  std::vector<const Item*> impls(wanted.impls.begin(), wanted.impls.end());
  if (wanted.is_local()) return impls;
  const auto add = [&](const Term& part) {
    const Item* type = part.is(Term::Kind::named) ? local_data_type(*part.item) : nullptr;
    if (type == nullptr) return false;
    for (const Item* impl : type->impls) {
      const Term* given = impl->signature->trait;
      if (given != nullptr && given->item != nullptr && given->item->name == wanted.name)
        impls.push_back(impl);
    }
    return false;
  };
  mentions(subject, add);
  mentions(trait, add);
  return impls;
}

}  // namespace

Term Solver::projection_of(const Term& subject, const Term& trait, std::string_view name) {
  return with_parts({.kind = Term::Kind::projection, .name = name}, {subject, without_bindings(trait)},
                    arena_);
}

void Solver::elaborate(const Term& subject, const Term& bound, std::vector<Predicate>& all, int depth) {
  if (bound.is(Term::Kind::captures)) return;
  const bool is_too_far = depth > deepest_supertrait || all.size() > most_assumptions;
  all.push_back({subject, is_too_far ? Term() : bound});
  if (is_too_far || !bound.is(Term::Kind::trait)) return;
  for (const Term& part : bound.parts()) {
    if (!part.is(Term::Kind::constraint)) continue;
    for (const Term& inner : part.parts())
      elaborate(projection_of(subject, bound, part.name), inner, all, depth + 1);
  }
  const auto add_supertraits = [&](const Item& trait) {
    if (trait.signature == nullptr) return;
    const std::vector<Term> values = trait_values(subject, bound);
    for (const Predicate& predicate : trait.signature->predicates) {
      if (predicate.role != Predicate::Role::promised) continue;
      elaborate(subject, substitute(predicate.bound, values, arena_), all, depth + 1);
    }
  };
  add_supertraits(*bound.item);
  // A user's bound gains the newer supertraits too, unless those are the question.
  if (!bound.item->successors.empty() && bound.item != &given_) add_supertraits(newest(*bound.item));
}

const std::vector<Predicate>& Solver::assumptions() {
  if (assumptions_) return *assumptions_;
  std::vector<Predicate>& all = assumptions_.emplace();
  const Signature& signature = *given_.signature;
  for (const Predicate& predicate : signature.predicates)
    elaborate(predicate.subject, predicate.bound, all, 0);

  // The type of an impl cannot be written without meeting its own bounds.
  const Term* self = signature.self;
  if (self != nullptr && self->is(Term::Kind::named) && self->item->is_local() &&
      self->item->signature != nullptr) {
    for (const Predicate& predicate : self->item->signature->predicates) {
      elaborate(substitute(predicate.subject, self->parts(), arena_),
                substitute(predicate.bound, self->parts(), arena_), all, 0);
    }
  }
  // What holds for `I::Item` holds for the `T` of `I: Iterator<Item = T>`.
  for (std::size_t i = 0, written = all.size(); i < written; ++i) {
    if (!all[i].subject.is(Term::Kind::projection)) continue;
    const Predicate resolved{resolve(all[i].subject), all[i].bound};
    all.push_back(resolved);
  }
  return all;
}

bool Solver::is_same_subject(const Term& left_term, const Term& right_term) const {
  const Term left = follow(left_term);
  const Term right = follow(right_term);
  if (left.is_lifetime() && right.is_lifetime()) return true;
  if (left.kind != right.kind || left.flag != right.flag || left.count != right.count) return false;
  if (left.is(Term::Kind::parameter)) return left.index == right.index;
  if (left.name != right.name || (left.item != nullptr && same_item(*left.item, *right.item) == Truth::no))
    return false;
  for (std::size_t i = 0; i < left.count; ++i) {
    const bool is_projected_trait = left.is(Term::Kind::projection) && i == 1;
    if (!is_projected_trait && !is_same_subject(left[i], right[i])) return false;
  }
  return true;
}

void Solver::add_declared_bounds(const Term& projection, std::vector<Predicate>& all, bool& complete) {
  const Term& trait = projection[1];
  const Item* declared = trait.item != nullptr
                             ? newest(*trait.item).find_member(ItemKind::associated_type, projection.name)
                             : nullptr;
  if (declared == nullptr) {
    complete = false;
    return;
  }
  std::vector<Term> values = trait_values(projection[0], trait);
  values.resize(declared->signature->generics.size());
  for (const Predicate& predicate : declared->signature->predicates) {
    if (predicate.role == Predicate::Role::promised)
      elaborate(projection, substitute(predicate.bound, values, arena_), all, 0);
  }
}

Solver::Facts Solver::facts_about(const Term& subject) {
  Facts facts;
  std::vector<Predicate> own;
  if (subject.is(Term::Kind::object) || subject.is(Term::Kind::opaque)) {
    for (const Term& bound : subject.parts()) elaborate(subject, bound, own, 0);
  } else if (subject.is(Term::Kind::projection)) {
    add_declared_bounds(subject, own, facts.complete);
    // The bounds of `Item` in a returned `impl Iterator<Item: Clone>`.
    const Term base = follow(subject[0]);
    if (base.is(Term::Kind::opaque)) {
      for (const Term& bound : base.parts()) elaborate(base, bound, own, 0);
    }
  }
  for (const std::vector<Predicate>* list : {&std::as_const(own), &assumptions()}) {
    for (const Predicate& predicate : *list) {
      if (predicate.subject.is(Term::Kind::unknown)) facts.complete = false;
      if (!is_same_subject(predicate.subject, subject)) continue;
      const Term& bound = facts.bounds.emplace_back(predicate.bound);
      facts.complete &=
          bound.is_lifetime() || (bound.item != nullptr && newest(*bound.item).signature != nullptr);
    }
  }
  return facts;
}

Solver::Selection Solver::select_impl(const Term& subject, const Term& trait) {
  const auto followed = [&](const auto& self, const Term& term) -> Term {
    return map_parts(follow(term), arena_, [&](const Term& part) { return self(self, part); });
  };
  Selection selection;
  for (const Item* impl : candidate_impls(followed(followed, subject), followed(followed, trait))) {
    const Signature& signature = *impl->signature;
    if (signature.trait == nullptr || !signature.trait->is(Term::Kind::trait)) continue;
    std::vector<Term> values = instantiate(signature);
    const Truth applies = attempt([&] {
      Truth all = relate(subject, substitute(*signature.self, values, arena_), Variance::invariant);
      if (all == Truth::no) return all;
      all = both(all, relate_applied(trait, substitute(*signature.trait, values, arena_), subject,
                                     Variance::invariant));
      selection.is_decisive |= all == Truth::yes && !signature.self->is(Term::Kind::parameter);
      if (impl->is_negative) return Truth::no;
      for (const Predicate& predicate : signature.predicates) {
        if (all == Truth::no) break;
        all = both(all, holds(substitute(predicate.subject, values, arena_),
                              substitute(predicate.bound, values, arena_)));
      }
      return all;
    });
    if (applies == Truth::yes) return {applies, true, impl, std::move(values)};
    selection.applies = either(selection.applies, applies);
  }
  return selection;
}

bool Solver::knows_all_impls(const Term& subject, const Term& bound, const Facts& facts) {
  using enum Term::Kind;
  const Item& wanted = newest(*bound.item);
  if (!is_certain(subject)) return false;
  if (wanted.is_local()) return true;
  // No other crate can write an impl for these, apart from the blanket impls of the trait's own.
  const auto is_ours = [](const Term& type) {
    return type.is(parameter) || type.is(projection) || type.is(opaque) ||
           (type.is(named) && local_data_type(*type.item) != nullptr);
  };
  if (!wanted.is_described) {
    // rustdoc lists a blanket impl for each of this crate's types that it applies to.
    const auto is_marker = [&](const Term& fact) {
      return fact.is_lifetime() || fact.item == standard().sized_bound().item;
    };
    return is_ours(subject) && !wanted.has_blanket_impl && wanted.is(ItemKind::trait) &&
           (subject.is(named) || (subject.is(parameter) && std::ranges::all_of(facts.bounds, is_marker)));
  }
  // The future of an `async fn` has the auto traits of its body, and rustdoc lists none for a hidden type.
  if (subject.is(opaque) && subject.flag && Standard::is_auto_trait(wanted)) return false;
  if (subject.is(named) && is_ours(subject) && newest(*subject.item).is_hidden &&
      Standard::is_auto_trait(wanted))
    return false;
  if (is_ours(subject) ||
      (subject.is(object) && (Standard::is_auto_trait(wanted) || Standard::is_function_trait(wanted))))
    return true;
  if (standard().is_complete(wanted)) return !subject.is(named) || subject.item->is_described;
  const auto is_settled = [&](const Term& type) {
    const Term outer = resolve(type);
    const Term inner = outer.is(reference) ? resolve(outer[1]) : outer;
    return is_ours(inner) || standard().is_plain(inner);
  };
  return standard().is_closed(wanted) && is_settled(subject) &&
         std::ranges::all_of(bound.arguments(), is_settled);
}

Truth Solver::is_sized(const Term& subject, bool has_all_facts) {
  switch (subject.kind) {
    case Term::Kind::parameter:
      return has_all_facts ? Truth::no : Truth::unknown;
    case Term::Kind::slice:
    case Term::Kind::object:
      return Truth::no;
    case Term::Kind::primitive:
      return truth(subject.name != "str");
    case Term::Kind::projection:
      return Truth::unknown;
    default:
      return truth(!select_impl(subject, standard().sized_bound()).is_decisive);
  }
}

Truth Solver::implements(const Term& subject, const Term& trait) {
  const Facts facts = facts_about(subject);
  Truth any = facts.complete ? Truth::no : Truth::unknown;
  for (const Term& fact : facts.bounds) {
    if (!fact.is(Term::Kind::trait)) continue;
    any = either(any, attempt([&] { return relate_applied(fact, trait, subject, Variance::invariant); }));
    if (any == Truth::yes) return any;
  }
  if (trait.item == standard().sized_bound().item) return is_sized(subject, facts.complete);
  if (subject.is(Term::Kind::function) && Standard::is_function_trait(*trait.item) && trait.count > 0) {
    const Term inputs = with_parts({Term::Kind::tuple}, subject.parts().first(subject.count - 1), arena_);
    return both(truth(!subject.flag), relate(inputs, trait[0], Variance::invariant));
  }
  const Selection selection = select_impl(subject, trait);
  any = either(any, selection.applies);
  return any != Truth::no || selection.is_decisive || knows_all_impls(subject, trait, facts) ? any
                                                                                             : Truth::unknown;
}

Truth Solver::holds(const Term& subject_term, const Term& bound, Variance variance) {
  const Step step(*this);
  const Term subject = resolve(subject_term);
  if (step.is_too_far() || subject.is(Term::Kind::unknown) || subject.is(Term::Kind::variable))
    return Truth::unknown;
  if (bound.is_lifetime()) return outlives(subject, bound);
  if (!bound.is(Term::Kind::trait)) return Truth::unknown;

  Truth all = implements(subject, bound);
  for (const Term& part : bound.parts().subspan(bound.arguments().size())) {
    if (all == Truth::no) break;
    const Term value = projection_of(subject, bound, part.name);
    for (const Term& wanted : part.parts()) {
      all = both(all, part.is(Term::Kind::binding) ? relate(value, wanted, variance)
                                                   : holds(value, wanted, variance));
    }
  }
  return all;
}

std::optional<Term> Solver::project(const Term& projection) {
  const Term subject = resolve(projection[0]);
  if (subject.is(Term::Kind::variable) || subject.is(Term::Kind::unknown)) return std::nullopt;
  if (subject.is(Term::Kind::function) && projection.name == "Output") return subject.last();
  const Facts facts = facts_about(subject);
  const auto binding_in = [&](const Term& fact) {
    return std::ranges::find_if(fact.parts(), [&](const Term& part) {
      return part.is(Term::Kind::binding) && part.name == projection.name;
    });
  };
  // With `T: Add<Output = A> + Mul<Output = B>`, the name alone does not say which is meant.
  std::optional<Term> by_name;
  bool is_assumed = false;
  for (const Term& fact : facts.bounds) {
    if (!fact.is(Term::Kind::trait)) continue;
    const bool is_same_trait =
        projection[1].item != nullptr && same_item(*fact.item, *projection[1].item) == Truth::yes;
    is_assumed |= is_same_trait;
    const auto binding = binding_in(fact);
    if (binding == fact.parts().end()) continue;
    if (is_same_trait && (projection[1].count == 0 || is_same_subject(without_bindings(fact), projection[1])))
      return (*binding)[0];
    by_name = by_name.value_or((*binding)[0]);
  }
  if (by_name || is_assumed || !projection[1].is(Term::Kind::trait)) return by_name;

  const Selection selection = select_impl(subject, projection[1]);
  const Item* member = selection.impl != nullptr
                           ? selection.impl->find_member(ItemKind::associated_type, projection.name)
                           : nullptr;
  if (member == nullptr || member->signature->type == nullptr) return std::nullopt;
  std::vector<Term> values = selection.values;
  values.insert(values.end(), projection.first + 2, projection.first + projection.count);
  return substitute(*member->signature->type, values, arena_);
}

}  // namespace seamlint::rust
