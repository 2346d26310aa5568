#include <array>

#include "adapters/api/rust/graph/parts.h"
#include "adapters/api/rust/pair/changes.h"
#include "adapters/api/rust/types/compare.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

struct GenericParameter {
  const Item* item;
  /// Among the generics of the signature, and among the item's own that are no lifetimes.
  std::size_t index;
  std::size_t position;

  const Generic& generic() const { return item->signature->generics[index]; }

  std::vector<std::size_t> occurrences() const {
    std::vector<std::size_t> found;
    std::size_t seen = 0;
    const auto note = [&](const Term& part) {
      if (part.is(Term::Kind::parameter) && part.index == index) found.push_back(seen);
      seen += part.is(Term::Kind::parameter) ? 1 : 0;
      return false;
    };
    const auto search = [&](const auto& self, const Item& owner) -> void {
      for (const Term& input : owner.signature->inputs) mentions(input, note);
      if (owner.signature->type != nullptr) mentions(*owner.signature->type, note);
      for (const Item* member : owner.members) self(self, *member);
    };
    search(search, *item);
    for (const Predicate& predicate : item->signature->predicates) {
      if (predicate.role == Predicate::Role::required) mentions(predicate.bound, note);
    }
    return found;
  }
};

/// A vertex for a `Bound`, which is itself a scalar.
struct Condition {
  Bound bound;
};

/// The type and const parameters that an item declares, or those of one kind.
void add_parameters(const Item& item, std::optional<Generic::Kind> kind, engine::Neighbors& out) {
  std::size_t position = 0;
  for (std::size_t i = item.signature->inherited; i < item.signature->generics.size(); ++i) {
    const Generic& generic = item.signature->generics[i];
    if (generic.is_implicit || generic.kind == Generic::Kind::lifetime) continue;
    if (kind.value_or(generic.kind) == generic.kind) out.add(GenericParameter{&item, i, position});
    ++position;
  }
}

/// The generic parameters of one kind that an item declares.
struct Generics {
  const Item* item;
  Generic::Kind kind;

  std::int64_t count() const { return std::ranges::count(item->written.generics, kind, &Generic::kind); }
  std::int64_t required_count() const {
    return std::ranges::count_if(item->written.generics, [&](const Generic& generic) {
      return generic.kind == kind && generic.fallback == nullptr;
    });
  }
};

struct GenericsChange {
  const Change* change;
  Generic::Kind kind;

  Generics baseline() const { return {&change->baseline->written_item(), kind}; }
  Generics current() const { return {&change->current->written_item(), kind}; }
};

void add_generics_changes(const Change& change, const engine::Arguments& arguments, engine::Neighbors& out) {
  constexpr std::array<std::string_view, 3> names = {"lifetime", "type", "const"};
  const engine::Value wanted = arguments["kind"];
  if (!wanted.is_null() && !has_item(names, wanted.as_string())) {
    throw Error(fmt::format("`{}` is no kind of generic parameter", wanted.as_string()),
                "the kinds are " + join(names, ", "));
  }
  const auto is_known = [](const Entry* entry) {
    return entry != nullptr && entry->written_item().is_local();
  };
  if (!is_known(change.baseline) || !is_known(change.current)) return;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (wanted.is_null() || wanted.as_string() == names[i])
      out.add(GenericsChange{&change, static_cast<Generic::Kind>(i)});
  }
}

template <Predicate::Role Wanted>
void add_conditions(const Entry& entry, const engine::Arguments& /*arguments*/, engine::Neighbors& out) {
  for (const Predicate& predicate : entry.item->signature->predicates) {
    if (predicate.role == Wanted) out.add(Condition{{entry.item, &predicate}});
  }
}

}  // namespace

void bind_generics(engine::Bindings& bindings) {
  using Kind = Generic::Kind;
  bindings.extend<Entry>()
      .property("bounds", [](const Entry& entry) { return Bounds{entry.item}; })
      .edge("generic",
            [](const Entry& entry, const engine::Arguments&, engine::Neighbors& out) {
              add_parameters(entry.written_item(), std::nullopt, out);
            })
      .edge("requirement", &add_conditions<Predicate::Role::required>)
      .edge("promise", &add_conditions<Predicate::Role::promised>);
  bindings.extend<Change>().edge("generics", &add_generics_changes);
  bindings.type<GenericsChange>("RustGenericsChange")
      .edge("baseline", &GenericsChange::baseline)
      .edge("current", &GenericsChange::current);
  bindings.type<Generics>("RustGenerics")
      .property("count", &Generics::count)
      .property("required_count", &Generics::required_count)
      .edge("parameter", [](const Generics& generics, const engine::Arguments&,
                            engine::Neighbors& out) { add_parameters(*generics.item, generics.kind, out); })
      .edge("any_parameter", [](const Generics& generics, const engine::Arguments&, engine::Neighbors& out) {
        add_parameters(*generics.item, std::nullopt, out);
      });
  bindings.type<GenericParameter>("RustGenericParameter")
      .property("name", [](const GenericParameter& parameter) { return parameter.generic().name; })
      .property("position", &GenericParameter::position)
      .property("is_const",
                [](const GenericParameter& parameter) { return parameter.generic().kind == Kind::constant; })
      .property("occurrences", &GenericParameter::occurrences)
      .property("default",
                [](const GenericParameter& parameter) {
                  const Term* fallback = parameter.generic().fallback;
                  return fallback != nullptr ? std::optional(Type{parameter.item, fallback}) : std::nullopt;
                })
      .property("const_type", [](const GenericParameter& parameter) {
        const Term* type = parameter.generic().type;
        return type != nullptr ? std::optional(Type{parameter.item, type}) : std::nullopt;
      });
  bindings.type<Condition>("RustCondition")
      .property("bound", &Condition::bound)
      .property("is_on_self",
                [](const Condition& condition) { return condition.bound.predicate->subject.name == "Self"; })
      .property("is_public", [](const Condition& condition) {
        const Item* trait = condition.bound.predicate->bound.item;
        return trait == nullptr || !trait->is_local() || trait->reach == Reach::visible;
      });
}

}  // namespace seamlint::rust
