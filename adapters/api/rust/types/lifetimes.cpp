#include "adapters/api/rust/types/solver.h"

namespace seamlint::rust {
namespace {

constexpr int longest_outlives_chain = 6;

bool is_same_generic(const Term& left, const Term& right) {
  return left.is_generic() && right.is_generic() && left.index == right.index;
}

/// Whether a type such as `&'b Thing<'a>` can only exist if `longer` outlives `shorter`.
bool implies_outlives(const Term& type, const Term& longer, const Term& shorter) {
  return mentions(type, [&](const Term& part) {
    return part.is(Term::Kind::reference) && is_same_generic(part[0], shorter) &&
           mentions(part[1], [&](const Term& inner) { return is_same_generic(inner, longer); });
  });
}

}  // namespace

Truth Solver::outlives(const Term& subject_term, const Term& lifetime_term) {
  using enum Term::Kind;
  const Term subject = resolve(subject_term);
  const Term wanted = follow(lifetime_term);
  if (subject.is_lifetime()) return relate_lifetimes(subject, wanted, Variance::covariant);
  if (subject.is(object)) return outlives(subject[0], wanted);
  if (subject.is(unknown) || subject.is(variable)) return Truth::unknown;
  if (subject.is(parameter) || subject.is(projection) || subject.is(opaque)) {
    // A caller can always choose a lifetime that is short enough.
    if (wanted.flag || wanted.is(region)) return Truth::yes;
    const Facts facts = facts_about(subject);
    for (const Term& bound : facts.bounds) {
      if (bound.is_lifetime() && is_known_to_outlive(bound, wanted)) return Truth::yes;
    }
    const auto generics = given_.signature->generics;
    if (!subject.is(parameter) || subject.index >= generics.size()) return Truth::unknown;
    if (generics[subject.index].kind == Generic::Kind::constant) return Truth::yes;
    return wanted.is_static() && facts.complete ? Truth::no : Truth::unknown;
  }
  Truth all = Truth::yes;
  for (const Term& part : subject.parts()) all = both(all, outlives(part, wanted));
  return all;
}

/// The lifetimes that are no variables and that `start` leads to along the demands.
std::vector<Term> Solver::fixed_ends(const Term& start, Term Demand::* from, Term Demand::* to) const {
  std::vector<Term> ends;
  std::vector<Term> pending{start};
  std::vector<bool> is_seen(values_.size());
  while (!pending.empty()) {
    const Term term = follow(pending.back());
    pending.pop_back();
    if (!term.is(Term::Kind::region)) {
      ends.push_back(term);
    } else if (!is_seen[term.index]) {
      is_seen[term.index] = true;
      for (const Demand& demand : demands_) {
        const Term near = follow(demand.*from);
        if (near.is(Term::Kind::region) && near.index == term.index) pending.push_back(demand.*to);
      }
    }
  }
  return ends;
}

bool Solver::is_known_to_outlive(const Term& longer, const Term& shorter, int depth) {
  if (longer.is_static() || longer.flag || shorter.flag || is_same_generic(longer, shorter)) return true;
  if (shorter.is(Term::Kind::captures)) {
    return std::ranges::any_of(shorter.parts(), [&](const Term& part) {
      return follow(part).is(Term::Kind::region) || is_known_to_outlive(longer, follow(part), depth);
    });
  }
  const Signature& signature = *given_.signature;
  const auto implies = [&](const Term& type) { return implies_outlives(type, longer, shorter); };
  if (std::ranges::any_of(signature.inputs, implies) ||
      (signature.self != nullptr && implies(*signature.self)) ||
      (signature.type != nullptr && implies(*signature.type))) {
    return true;
  }
  return depth < longest_outlives_chain &&
         std::ranges::any_of(
             assumptions(),
             [&](const Predicate& predicate) {
               return is_same_generic(predicate.subject, longer) && predicate.bound.is_lifetime() &&
                      is_known_to_outlive(predicate.bound, shorter, depth + 1);
             });
}

bool Solver::lifetimes_hold(std::size_t mark) {
  for (std::size_t i = mark; i < demands_.size(); ++i) {
    const std::vector<Term> sources = fixed_ends(demands_[i].longer, &Demand::shorter, &Demand::longer);
    for (const Term& sink : fixed_ends(demands_[i].shorter, &Demand::longer, &Demand::shorter)) {
      if (!std::ranges::all_of(sources,
                               [&](const Term& source) { return is_known_to_outlive(source, sink); }))
        return false;
    }
  }
  return true;
}

}  // namespace seamlint::rust
