#include "adapters/api/rust/types/normal_form.h"

#include "adapters/api/rust/types/spelling.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

/// Of aliases and default arguments, in one signature.
constexpr int deepest_expansion = 32;
constexpr int most_expansions = 10'000;

/// Builds the normal form of one item.
class Normalizer {
 public:
  Normalizer(const Item& item, const Signature* owner, const Standard& standard, Arena& arena,
             bool captures_all)
      : item_(item), standard_(standard), arena_(arena), captures_all_(captures_all) {
    if (owner != nullptr) inherit(*owner);
  }

  Signature run() {
    const Signature& written = item_.written;
    if (item_.is(ItemKind::trait)) result_.self = keep(declare({.is_implicit = true, .name = "Self"}));
    const std::size_t first = generics_.size();
    for (const Generic& generic : written.generics) declare(generic);
    find_head(first);
    for (std::size_t i = first; i < first + written.generics.size(); ++i) {
      if (generics_[i].fallback != nullptr) generics_[i].fallback = keep(normal(*generics_[i].fallback, {}));
      if (generics_[i].type != nullptr) generics_[i].type = keep(normal(*generics_[i].type, {}));
      if (generics_[i].kind == Generic::Kind::type)
        add_sized(generic_term(generics_[i], i), Predicate::Role::required);
    }
    add_predicates();
    add_inputs_and_type();
    result_.generics = keep_all(arena_, generics_);
    result_.predicates = keep_all(arena_, predicates_);
    return result_;
  }

 private:
  using Names = std::vector<std::pair<std::string_view, Term>>;

  /// What depends on where a type is written.
  struct Place {
    /// What an elided lifetime means. In an input, each is a new generic instead.
    Term elided = any_lifetime;
    bool is_input = false;
    /// The default lifetime of a `dyn`.
    Term object = static_lifetime;
    /// Inside an alias or a default: its parameters.
    const Names* names = nullptr;
    int depth = 0;
  };

  bool may_expand(const Place& place) {
    return place.depth < deepest_expansion && ++expansions_ <= most_expansions;
  }

  const Term* keep(const Term& term) { return &arena_.keep(term); }

  void inherit(const Signature& owner) {
    for (const Generic& generic : owner.generics) declare(generic);
    result_.inherited = owner.generics.size();
    result_.self = owner.self;
    result_.trait = owner.trait;
    // An inherent impl is no item of the API, so its bounds count as those of its members.
    const bool is_inherent = item_.parent->is(ItemKind::impl) && owner.trait == nullptr;
    for (Predicate predicate : owner.predicates) {
      if (!is_inherent) predicate.role = Predicate::Role::inherited;
      predicates_.push_back(predicate);
    }
  }

  Term declare(const Generic& generic) {
    generics_.push_back(generic);
    return names_.emplace_back(generic.name, generic_term(generic, generics_.size() - 1)).second;
  }

  void find_head(std::size_t first) {
    const auto applied = [&](Term::Kind kind) {
      std::vector<Term> arguments;
      for (std::size_t i = first; i < generics_.size(); ++i)
        arguments.push_back(generic_term(generics_[i], i));
      return keep(with_parts({.kind = kind, .item = &item_}, arguments, arena_));
    };
    if (item_.is_data_type()) result_.self = applied(Term::Kind::named);
    if (item_.is(ItemKind::trait)) {
      result_.trait = applied(Term::Kind::trait);
      predicates_.push_back({*result_.self, *result_.trait, Predicate::Role::inherited});
    }
    if (item_.written.self != nullptr) result_.self = keep(normal(*item_.written.self, {.is_input = true}));
    if (result_.self != nullptr) names_.emplace_back("Self", *result_.self);
    if (item_.written.trait != nullptr) {
      result_.trait = keep(bound(*item_.written.trait, *result_.self, {.is_input = true}));
    }
  }

  static bool relaxes_sized(const Term& bound) { return bound.is(Term::Kind::trait) && bound.flag; }

  void add_sized(const Term& subject, Predicate::Role role) {
    const bool is_relaxed = std::ranges::any_of(item_.written.predicates, [&](const Predicate& predicate) {
      return relaxes_sized(predicate.bound) &&
             (role == Predicate::Role::promised ? predicate.role == role
                                                : predicate.subject.name == subject.name);
    });
    // Neither the compiler's own impls nor the table's state which parameters may be unsized.
    if (!is_relaxed && !item_.is_synthetic && !item_.is_described) {
      predicates_.push_back({subject, standard_.sized_bound(), role});
    }
  }

  void add_predicates() {
    // The bounds of an associated type are about a type that each impl chooses, so it is one more generic.
    const bool is_associated =
        item_.is(ItemKind::associated_type) && item_.parent != nullptr && item_.parent->is(ItemKind::trait);
    Term associated;
    if (is_associated) {
      associated = declare({.is_implicit = true, .name = arena_.copy(fmt::format("Self::{}", item_.name))});
      add_sized(associated, Predicate::Role::promised);
    }
    for (const Predicate& written : item_.written.predicates) {
      if (relaxes_sized(written.bound)) continue;
      const bool is_on_self = written.subject.is(Term::Kind::parameter) && written.subject.name == "Self";
      const bool is_promised =
          written.role == Predicate::Role::promised || (is_on_self && item_.is(ItemKind::trait));
      const Term subject = is_promised && is_associated ? associated : normal(written.subject, {});
      predicates_.push_back({subject, bound(written.bound, subject, {}),
                             is_promised ? Predicate::Role::promised : written.role});
    }
  }

  void add_inputs_and_type() {
    input_lifetimes_.clear();
    std::vector<Term> inputs;
    std::optional<Term> of_receiver;
    for (const Term& input : item_.written.inputs) {
      inputs.push_back(normal(input, {.is_input = true}));
      if (inputs.size() > 1 || !item_.has_receiver()) continue;
      if (mentions(input, [](const Term& part) { return part.is(Term::Kind::reference); }))
        of_receiver = input_lifetimes_.front();
      input_lifetimes_.clear();
    }
    result_.inputs = keep_all(arena_, inputs);
    if (item_.written.type == nullptr) return;

    Place place;
    if (item_.is(ItemKind::constant) || item_.is(ItemKind::static_value)) place.elided = static_lifetime;
    if (!input_lifetimes_.empty()) place.elided = input_lifetimes_.front();
    if (of_receiver) place.elided = *of_receiver;
    Term type = normal(*item_.written.type, place);
    if (item_.is_async) {
      const Term output = with_parts({.kind = Term::Kind::binding, .name = "Output"}, {type}, arena_);
      type = with_parts({Term::Kind::opaque, true}, {with_parts(standard_.future_bound(), {output}, arena_)},
                        arena_);
    }
    result_.type = keep(type);
  }

  const Term* look_up(std::string_view name, const Place& place) const {
    const Names& names = place.names != nullptr ? *place.names : names_;
    const auto found =
        std::find_if(names.rbegin(), names.rend(), [&](const auto& entry) { return entry.first == name; });
    return found == names.rend() ? nullptr : &found->second;
  }

  Term normal(const Term& term, const Place& place) {
    using enum Term::Kind;
    Place inner = place;
    inner.object = static_lifetime;
    switch (term.kind) {
      case parameter:
      case constant:
        if (const Term* known = look_up(term.name, place)) return *known;
        return term.is(constant) ? term : Term();
      case lifetime:
        return normal_lifetime(term, place);
      case named:
        return normal_named(term, inner);
      case trait:
        return bound(term, Term(), inner);
      case opaque:
        return place.is_input ? argument_generic(term) : normal_opaque(term, inner);
      case reference:
        inner.object = normal_lifetime(term[0], place);
        return with_parts(term, {inner.object, normal(term[1], inner)}, arena_);
      case function:
        inner = without_elision(inner);
        break;
      case object:
        return map_parts(term, arena_, [&](const Term& part) {
          return &part == term.first && part.is(Term::Kind::unknown) ? place.object : normal(part, inner);
        });
      case projection:
        // `T::Name` leaves out the trait's arguments, so their defaults do not apply.
        return map_parts(term, arena_, [&](const Term& part) {
          return part.is(trait) ? applied(part, inner) : normal(part, inner);
        });
      default:
        break;
    }
    return map_parts(term, arena_, [&](const Term& part) { return normal(part, inner); });
  }

  /// In `fn(&T)` and `Fn(&T)`, an elided lifetime belongs to that function.
  static Place without_elision(Place place) {
    place.elided = any_lifetime;
    place.is_input = false;
    return place;
  }

  Term normal_lifetime(const Term& term, const Place& place) {
    Term result = term;
    if (term.name == "'_") {
      result = place.is_input ? declare({Generic::Kind::lifetime, true, "'_"}) : place.elided;
    } else if (!term.is_static()) {
      const Term* known = look_up(term.name, place);
      result = known != nullptr ? *known : any_lifetime;
    }
    if (place.is_input) input_lifetimes_.push_back(result);
    return result;
  }

  /// A `named` or `trait` term with its own arguments normalised.
  Term applied(const Term& term, Place place) {
    const Item& target = standard_.described(*term.item);
    if (standard_.is_function_trait(target)) place = without_elision(place);
    // `Ref<'a, dyn Trait>` takes its default from a bound that a foreign type does not show.
    if (term.count > 0 && term[0].is_lifetime()) place.object = any_lifetime;
    Term result = map_parts(term, arena_, [&](const Term& part) { return normal(part, place); });
    result.item = &target;
    return result;
  }

  /// Pairs the generics of `term.item` with the arguments of `term`, or else with their defaults.
  Names bind_arguments(const Term& term, const Term& self, const Place& place) {
    Names names{{"Self", self}};
    std::span<const Term> rest = term.arguments();
    for (const Generic& generic : term.item->written.generics) {
      const bool wants_lifetime = generic.kind == Generic::Kind::lifetime;
      Term value = wants_lifetime ? any_lifetime : Term();
      if (!rest.empty() && rest.front().is_lifetime() == wants_lifetime) {
        value = rest.front();
        rest = rest.subspan(1);
      } else if (generic.fallback != nullptr && may_expand(place)) {
        value = normal(*generic.fallback, {.names = &names, .depth = place.depth + 1});
      }
      names.emplace_back(generic.name, value);
    }
    return names;
  }

  Term with_defaults(const Term& term, const Term& self, const Place& place) {
    const std::size_t given = term.arguments().size();
    if (given >= term.item->written.generics.size()) return term;
    std::vector<Term> parts;
    for (const auto& [name, value] : bind_arguments(term, self, place)) {
      if (name != "Self") parts.push_back(value);
    }
    parts.insert(parts.end(), term.first + given, term.first + term.count);
    return with_parts(term, parts, arena_);
  }

  Term normal_named(const Term& written, const Place& place) {
    const Term term = applied(written, place);
    const Item& target = *term.item;
    if (!target.is(ItemKind::type_alias) || target.written.type == nullptr)
      return with_defaults(term, Term(), place);
    if (!may_expand(place)) return {};
    const Names names = bind_arguments(term, Term(), place);
    return normal(*target.written.type, {.names = &names, .depth = place.depth + 1});
  }

  Term bound(const Term& term, const Term& subject, const Place& place) {
    return term.is(Term::Kind::trait) ? with_defaults(applied(term, place), subject, place)
                                      : normal(term, place);
  }

  Term argument_generic(const Term& opaque) {
    const Term generic = declare({.is_implicit = true, .name = arena_.copy(spell(opaque))});
    if (std::ranges::none_of(opaque.parts(), relaxes_sized)) {
      predicates_.push_back({generic, standard_.sized_bound()});
    }
    // Its lifetimes take no part in elision.
    const std::size_t lifetimes = input_lifetimes_.size();
    for (const Term& part : opaque.parts()) {
      if (!relaxes_sized(part)) predicates_.push_back({generic, bound(part, generic, {.is_input = true})});
    }
    input_lifetimes_.resize(lifetimes);
    return generic;
  }

  Term normal_opaque(const Term& opaque, const Place& place) {
    std::vector<Term> parts;
    for (const Term& part : opaque.parts()) {
      if (!relaxes_sized(part)) parts.push_back(bound(part, Term(), place));
    }
    if (std::ranges::none_of(parts, [](const Term& part) { return part.is(Term::Kind::captures); })) {
      parts.push_back(with_parts({Term::Kind::captures}, captured_by(parts), arena_));
    }
    return with_parts(opaque, parts, arena_);
  }

  std::vector<Term> captured_by(std::span<const Term> bounds) const {
    std::vector<Term> captured;
    // With `+ 'a`, nothing that it borrows from ends before `'a` does.
    std::ranges::copy_if(bounds, std::back_inserter(captured), &Term::is_lifetime);
    if (!captured.empty()) return captured.front().is_static() ? std::vector<Term>() : captured;
    const bool captures_all = captures_all_ || result_.trait != nullptr;
    for (std::size_t i = 0; i < generics_.size(); ++i) {
      if (generics_[i].kind != Generic::Kind::lifetime) continue;
      const auto is_it = [&](const Term& part) { return part.is_generic() && part.index == i; };
      if (captures_all ||
          std::ranges::any_of(bounds, [&](const Term& part) { return mentions(part, is_it); })) {
        captured.push_back(generic_term(generics_[i], i));
      }
    }
    return captured;
  }

  const Item& item_;
  const Standard& standard_;
  Arena& arena_;
  bool captures_all_;
  Signature result_;
  std::vector<Generic> generics_;
  std::vector<Predicate> predicates_;
  Names names_;
  std::vector<Term> input_lifetimes_;
  int expansions_ = 0;
};

}  // namespace

Term generic_term(const Generic& generic, std::size_t index) {
  return {.kind = generic.kind == Generic::Kind::lifetime ? Term::Kind::lifetime : Term::Kind::parameter,
          .index = static_cast<std::uint32_t>(index),
          .name = generic.name};
}

void normalize_signatures(std::deque<Item>& items, const Standard& standard, Arena& arena,
                          bool captures_all_lifetimes) {
  const auto normalize = [&](Item& item, const Signature* owner) {
    item.signature = &arena.keep(Normalizer(item, owner, standard, arena, captures_all_lifetimes).run());
  };
  for (Item& item : items) {
    const bool is_member = item.parent != nullptr && !item.parent->is(ItemKind::module);
    if ((!item.is_local() && !item.is_described) || is_member) continue;
    normalize(item, nullptr);
    if (item.is(ItemKind::module)) continue;
    for (Item* member : item.members) {
      // The trait fixes the methods of its impls, so they are never compared.
      if (member->is(ItemKind::function) && item.written.trait != nullptr && !member->details().export_name)
        continue;
      normalize(*member, item.signature);
      for (Item* field : member->members) normalize(*field, member->signature);
    }
  }
}

}  // namespace seamlint::rust
