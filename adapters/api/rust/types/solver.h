#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "adapters/api/rust/model/crate.h"
#include "base/doubt.h"

namespace seamlint::rust {

/// Whether two items, of one crate or of its two versions, are the same type or trait.
Truth same_item(const Item& left, const Item& right);
/// What the newer version has in an item's place, or else the item.
const Item& newest(const Item& item);

/// Answers questions as the compiler would inside one signature, the *given* one: its generics are fixed and
/// its bounds are assumed. The generics of any other signature become variables, which the answers bind. It
/// says `no` only where that is proven. Impls are those of the newer version of the crate.
class Solver {
 public:
  enum class Variance : std::uint8_t {
    /// The left may be used as the right.
    covariant,
    invariant,
    /// Lifetimes must also be the same ones.
    exact,
  };

  Solver(const Item& given, Arena& arena) : given_(given), arena_(arena) {}

  /// A new `variable` or `region`.
  Term fresh(Term::Kind kind);
  /// A new variable for each of its generics.
  std::vector<Term> instantiate(const Signature& signature);
  /// Follows bound variables.
  Term follow(Term term) const;

  Truth relate(const Term& left, const Term& right, Variance variance);
  /// Whether a value of one type can be passed where the other is wanted.
  Truth coerces(const Term& from, const Term& to);
  /// Whether a pointer to one type becomes a pointer to a slice or `dyn`.
  Truth unsizes(const Term& from, const Term& to);
  Truth holds(const Term& subject, const Term& bound, Variance variance = Variance::covariant);

  /// The answers above leave lifetimes open. This says whether what they have asked of lifetimes since `mark`
  /// can be met, along with what they asked before.
  std::size_t lifetime_mark() const { return demands_.size(); }
  bool lifetimes_hold(std::size_t mark);

 private:
  /// `longer` must outlive `shorter`, or one of them if it is a `captures`.
  struct Demand {
    Term longer;
    Term shorter;
  };

  struct Snapshot {
    std::size_t bindings;
    std::size_t demands;
  };

  /// The bounds that a type is known to have without an impl.
  struct Facts {
    std::vector<Term> bounds;
    /// False if there may be more, as the supertraits of a foreign trait.
    bool complete = true;
  };

  struct Selection {
    Truth applies = Truth::no;
    /// Whether an impl that is not a blanket one fits the type, so that no other can.
    bool is_decisive = false;
    const Item* impl = nullptr;
    std::vector<Term> values;
  };

  /// Counts a level of recursion, so that cyclic bounds and impls end in `unknown`.
  class Step {
   public:
    explicit Step(Solver& solver) : solver_(solver) { ++solver_.depth_, ++solver_.steps_; }
    ~Step() { --solver_.depth_; }
    bool is_too_far() const { return solver_.depth_ > deepest || solver_.steps_ > most_steps; }

   private:
    static constexpr int deepest = 48;
    static constexpr int most_steps = 200'000;

    Solver& solver_;
  };

  Snapshot snapshot() const { return {trail_.size(), demands_.size()}; }
  void roll_back(Snapshot snapshot);
  /// Keeps what `question` binds only if the answer is yes.
  template <class Question>
  Truth attempt(Question question) {
    const Snapshot before = snapshot();
    const Truth answer = question();
    if (answer != Truth::yes) roll_back(before);
    return answer;
  }

  // In relate.cpp.
  void assign(const Term& variable, const Term& value);
  Term resolve(const Term& term);
  Term with_fresh_lifetimes(const Term& term);
  Truth relate_lifetimes(const Term& left, const Term& right, Variance variance);
  Truth relate_variable(const Term& left, const Term& right, Variance variance);
  Truth relate_same_kind(const Term& left, const Term& right, Variance variance);
  Truth relate_all(std::span<const Term> left, std::span<const Term> right, Variance variance);
  Truth relate_applied(const Term& left, const Term& right, const Term& self, Variance variance);
  Truth relate_promises(const Term& left, const Term& right, Variance variance);
  Truth has_traits_of(const Term& subject, const Term& promise, Variance variance);
  Truth mismatch(const Term& left, const Term& right);
  bool cannot_be_alias_of(const Term& alias, const Term& type);
  bool is_certain(const Term& term);
  std::optional<Term> through_new_alias(const Term& term);
  Truth pointee_coerces(Term from, const Term& to, bool may_deref);

  // In traits.cpp.
  const std::vector<Predicate>& assumptions();
  void elaborate(const Term& subject, const Term& bound, std::vector<Predicate>& all, int depth);
  void add_declared_bounds(const Term& projection, std::vector<Predicate>& all, bool& complete);
  bool is_same_subject(const Term& left, const Term& right) const;
  Facts facts_about(const Term& subject);
  Truth implements(const Term& subject, const Term& trait);
  Truth is_sized(const Term& subject, bool has_all_facts);
  Selection select_impl(const Term& subject, const Term& trait);
  bool knows_all_impls(const Term& subject, const Term& bound, const Facts& facts);
  Term projection_of(const Term& subject, const Term& trait, std::string_view name);
  std::optional<Term> project(const Term& projection);

  // In lifetimes.cpp.
  Truth outlives(const Term& subject, const Term& lifetime);
  std::vector<Term> fixed_ends(const Term& start, Term Demand::* from, Term Demand::* to) const;
  bool is_known_to_outlive(const Term& longer, const Term& shorter, int depth = 0);

  const Item& given_;
  Arena& arena_;
  std::vector<std::optional<Term>> values_;
  std::vector<std::uint32_t> trail_;
  std::vector<Demand> demands_;
  std::optional<std::vector<Predicate>> assumptions_;
  int depth_ = 0;
  int steps_ = 0;
};

}  // namespace seamlint::rust
