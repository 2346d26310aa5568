#include "adapters/api/rust/types/compare.h"

#include "adapters/api/rust/types/normal_form.h"
#include "adapters/api/rust/types/solver.h"
#include "adapters/api/rust/types/spelling.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

/// Memory for one question, from an arena that the thread keeps.
class Scratch {
 public:
  Scratch() = default;
  ~Scratch() { arena().rewind(mark_); }

  static Arena& arena() {
    thread_local Arena kept;
    return kept;
  }

 private:
  Arena::Mark mark_ = arena().mark();
};

/// The generics of a signature that a user's code can give by position, with their indices.
std::vector<std::size_t> positional_generics(const Item& item, bool with_lifetimes) {
  std::vector<std::size_t> indices;
  const Signature& signature = *item.signature;
  for (std::size_t i = signature.inherited; i < signature.generics.size(); ++i) {
    const Generic& generic = signature.generics[i];
    if (!generic.is_implicit && (with_lifetimes || generic.kind != Generic::Kind::lifetime))
      indices.push_back(i);
  }
  return indices;
}

/// Binds the generics of `wanted` as the compiler would for code that was written against `given`.
class Match {
 public:
  using Variance = Solver::Variance;

  Match(const Item& wanted, const Item& given)
      : wanted_(wanted),
        given_(given),
        solver_(given, Scratch::arena()),
        values_(solver_.instantiate(*wanted.signature)) {
    match_heads();
  }

  Truth heads() const { return heads_; }
  Solver& solver() { return solver_; }
  Term chosen(const Term& term) const { return substitute(term, values_, Scratch::arena()); }

  bool is_head(const Term* term) const {
    return term == wanted_.signature->self || term == wanted_.signature->trait;
  }

  void infer(Variance variance) {
    bind_by_position();
    if (variance != Variance::exact) free_lifetimes_of_impl();
    const auto wanted = wanted_.signature->inputs;
    const auto given = given_.signature->inputs;
    for (std::size_t i = 0; i < wanted.size() && wanted.size() == given.size(); ++i) {
      if (variance == Variance::exact) {
        solver_.relate(given[i], chosen(wanted[i]), variance);
      } else {
        solver_.coerces(given[i], chosen(wanted[i]));
      }
    }
    // The `T` of `I: Iterator<Item = T>`.
    for (const Predicate& predicate : wanted_.signature->predicates) {
      if (has_open_type(chosen(predicate.bound)))
        solver_.holds(chosen(predicate.subject), chosen(predicate.bound), variance);
    }
    const Term* result = wanted_.signature->type;
    if (result != nullptr && given_.signature->type != nullptr && has_open_type(chosen(*result))) {
      solver_.relate(chosen(*result), *given_.signature->type, variance);
    }
  }

  /// Whether each generic in `term`, from `first` on, is just another name for one of the other side's.
  bool only_renames(const Term& term, std::size_t first, std::size_t given_first) const {
    return !mentions(term, [&](const Term& part) {
      if (!part.is_generic() || part.index < first) return false;
      const Term value = solver_.follow(values_[part.index]);
      if (value.is(Term::Kind::variable) || value.is(Term::Kind::region)) return false;
      if (!value.is_generic() || value.index < given_first) return true;
      return std::any_of(values_.begin() + first, values_.end(), [&](const Term& other) {
        const Term other_value = solver_.follow(other);
        return other.index != values_[part.index].index && other_value.is_generic() &&
               other_value.index == value.index;
      });
    });
  }

 private:
  void match_heads() {
    const Signature& wanted = *wanted_.signature;
    const Signature& given = *given_.signature;
    if (wanted.self != nullptr && given.self != nullptr)
      heads_ = solver_.relate(*given.self, chosen(*wanted.self), Variance::exact);
    if (wanted.trait != nullptr && given.trait != nullptr && heads_ != Truth::no) {
      heads_ = both(heads_, solver_.relate(*given.trait, chosen(*wanted.trait), Variance::exact));
    }
  }

  /// A call of an inherent function does not name the lifetimes of its type: they follow from the arguments.
  void free_lifetimes_of_impl() {
    const Signature& signature = *wanted_.signature;
    if (!wanted_.is(ItemKind::function) || signature.trait != nullptr) return;
    for (std::size_t i = 0; i < signature.inherited; ++i) {
      if (values_[i].is(Term::Kind::region)) values_[i] = solver_.fresh(Term::Kind::region);
    }
  }

  void bind(std::size_t index, const Term& value) { solver_.relate(values_[index], value, Variance::exact); }
  void bind(std::size_t index, std::size_t given_index) {
    bind(index, generic_term(given_.signature->generics[given_index], given_index));
  }

  void bind_by_position() {
    const bool is_function = wanted_.is(ItemKind::function);
    const bool has_no_head = wanted_.is(ItemKind::type_alias) || given_.is(ItemKind::type_alias) ||
                             wanted_.is(ItemKind::associated_type);
    if (!is_function && !has_no_head) return;
    const std::vector<std::size_t> wanted = positional_generics(wanted_, !is_function);
    const std::vector<std::size_t> given = positional_generics(given_, !is_function);
    if (is_function && wanted.size() != given.size()) return;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const Term* fallback = wanted_.signature->generics[wanted[i]].fallback;
      if (i < given.size()) {
        bind(wanted[i], given[i]);
      } else if (fallback != nullptr) {
        bind(wanted[i], chosen(*fallback));
      }
    }
    // The last generic of a trait's associated type is that type itself.
    const auto is_declaration = [](const Item& item) {
      return item.is(ItemKind::associated_type) && item.parent->is(ItemKind::trait);
    };
    if (is_declaration(wanted_) && is_declaration(given_))
      bind(values_.size() - 1, given_.signature->generics.size() - 1);
  }

  bool has_open_type(const Term& term) const {
    return mentions(term, [&](const Term& part) { return solver_.follow(part).is(Term::Kind::variable); });
  }

  Scratch scratch_;
  const Item& wanted_;
  const Item& given_;
  Solver solver_;
  std::vector<Term> values_;
  Truth heads_ = Truth::yes;
};

/// Asks `question` once the generics are bound, and holds it to what it asks of lifetimes.
template <class Question>
Truth answer(const Item& wanted, const Item& given, Question question) {
  Match match(wanted, given);
  if (match.heads() == Truth::no) return Truth::unknown;
  match.infer(Solver::Variance::covariant);
  const std::size_t mark = match.solver().lifetime_mark();
  const Truth result = question(match);
  return result == Truth::yes ? truth(match.solver().lifetimes_hold(mark)) : result;
}

/// Whether two types are the same and have no generics, as most are, so that nothing needs inferring.
bool is_same_closed_term(const Term& left, const Term& right) {
  if (left.kind != right.kind || left.flag != right.flag || left.count != right.count ||
      left.name != right.name)
    return false;
  if (left.is_generic() || left.is(Term::Kind::unknown) || left.is(Term::Kind::projection)) return false;
  if (left.item != nullptr && same_item(*left.item, *right.item) != Truth::yes) return false;
  return std::ranges::equal(left.parts(), right.parts(), is_same_closed_term);
}

/// Whether `&Key` has become `&Q where Key: Borrow<Q>`, or the like. An argument was dereferenced until it
/// fitted. Now it fixes `Q`, and the bound on another type does not hold for a reference or a smart pointer.
bool loses_deref_coercion(const Type& now, const Type& before) {
  if (!now.term->is(Term::Kind::reference) || !before.term->is(Term::Kind::reference)) return false;
  const auto is_own_generic = [](const Type& type) {
    return type.term->last().is(Term::Kind::parameter) &&
           type.term->last().index >= type.item->signature->inherited;
  };
  if (!is_own_generic(now) || is_own_generic(before)) return false;
  const auto is_it = [&](const Term& part) {
    return part.is(Term::Kind::parameter) && part.index == now.term->last().index;
  };
  return std::ranges::any_of(now.item->signature->predicates, [&](const Predicate& predicate) {
    return predicate.subject.is(Term::Kind::parameter) &&
           predicate.subject.index < now.item->signature->inherited &&
           std::ranges::any_of(predicate.bound.arguments(), is_it);
  });
}

}  // namespace

std::string Type::text() const { return spell(*term); }

std::string Bound::text() const { return spell(*predicate); }

std::string Bounds::text() const {
  std::vector<std::string> all;
  for (const Predicate& predicate : item->signature->predicates) all.push_back(spell(predicate));
  return join(all, ", ");
}

std::string Definition::text() const { return spell(Term{.kind = Term::Kind::named, .item = item}); }

Truth same_definition(const Definition& left, const Definition& right) {
  return same_item(*left.item, *right.item);
}

Truth same_as(const Type& left, const Type& right) {
  if (is_same_closed_term(*left.term, *right.term)) return Truth::yes;
  Match match(*left.item, *right.item);
  if (match.is_head(left.term) && !left.item->is_data_type()) {
    return both(match.heads(), truth(match.only_renames(*left.term, 0, 0)));
  }
  if (match.heads() == Truth::no) return Truth::unknown;
  match.infer(Solver::Variance::exact);
  const Truth same = match.solver().relate(match.chosen(*left.term), *right.term, Solver::Variance::exact);
  if (same != Truth::yes || !left.item->is(ItemKind::function)) return same;
  return truth(
      match.only_renames(*left.term, left.item->signature->inherited, right.item->signature->inherited));
}

Truth accepts(const Type& left, const Type& right) {
  if (is_same_closed_term(*left.term, *right.term)) return Truth::yes;
  if (loses_deref_coercion(left, right)) return Truth::no;
  if (left.term == left.item->signature->self) return covers(*left.item, *right.item);
  return answer(*left.item, *right.item,
                [&](Match& match) { return match.solver().coerces(*right.term, match.chosen(*left.term)); });
}

Truth serves_as(const Type& left, const Type& right) {
  if (is_same_closed_term(*left.term, *right.term)) return Truth::yes;
  return answer(*left.item, *right.item, [&](Match& match) {
    const Term result = match.chosen(*left.term);
    const auto points_to_object = [](const Term& type) {
      return type.count > 0 && type.last().is(Term::Kind::object);
    };
    // Other coercions do not reach a result that is matched on or passed to generic code.
    const bool may_coerce =
        result.name == "never" || (points_to_object(result) && result.flag == right.term->flag);
    return may_coerce ? match.solver().coerces(result, *right.term)
                      : match.solver().relate(result, *right.term, Solver::Variance::covariant);
  });
}

Truth follows_from(const Bound& left, const Bounds& right) {
  return answer(*left.item, *right.item, [&](Match& match) {
    return match.solver().holds(match.chosen(left.predicate->subject), match.chosen(left.predicate->bound));
  });
}

Truth covers(const Item& general, const Item& specific) { return Match(general, specific).heads(); }

Truth is_still_implemented(const Item& impl) {
  const Scratch scratch;
  Solver solver(impl, Scratch::arena());
  const Truth holds = solver.holds(*impl.signature->self, *impl.signature->trait);
  return holds == Truth::yes ? truth(solver.lifetimes_hold(0)) : holds;
}

}  // namespace seamlint::rust
