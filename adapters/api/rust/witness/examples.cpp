#include "adapters/api/rust/witness/examples.h"

#include "adapters/api/rust/model/names.h"
#include "adapters/api/rust/types/normal_form.h"
#include "adapters/api/rust/types/spelling.h"
#include "adapters/api/rust/types/standard.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

std::string in_brackets(const std::vector<std::string>& parts) {
  return parts.empty() ? "" : "<" + join(parts, ", ") + ">";
}

bool is_sized_bound(const Predicate& predicate) {
  return predicate.subject.is(Term::Kind::parameter) && predicate.bound.item == standard().sized_bound().item;
}

/// Writes pieces of code in the scope of one item.
class SampleWriter {
 public:
  /// Generics before `first` are declared elsewhere.
  explicit SampleWriter(const Item& item, std::string_view self = "Subject", std::size_t first = 0)
      : item_(item), signature_(*item.signature), first_(first), code_(self, signature_.generics) {}

  std::string operator()(const Term& term) { return code_(term); }

  std::optional<std::string> checked(std::string text) const {
    return code_.is_valid() ? std::optional(std::move(text)) : std::nullopt;
  }

  std::string generics() {
    std::vector<std::string> lifetimes;
    std::vector<std::string> others;
    for (std::size_t i = first_; i < signature_.generics.size(); ++i) {
      const Generic& generic = signature_.generics[i];
      const std::string name = code_(generic_term(generic, i));
      if (generic.kind == Generic::Kind::lifetime) {
        lifetimes.push_back(name);
      } else if (generic.kind == Generic::Kind::constant) {
        others.push_back(fmt::format("const {}: {}", name, code_(*generic.type)));
      } else {
        others.push_back(is_sized(i) ? name : name + ": ?Sized");
      }
    }
    add_all(lifetimes, others);
    return in_brackets(lifetimes);
  }

  /// The names of the generics from `first` on for which `is_wanted` holds.
  template <class Test>
  std::string arguments(std::size_t first, Test is_wanted) {
    std::vector<std::string> names;
    for (std::size_t i = first; i < signature_.generics.size(); ++i) {
      if (is_wanted(signature_.generics[i])) names.push_back(code_(generic_term(signature_.generics[i], i)));
    }
    return in_brackets(names);
  }

  std::string where_clause(std::vector<std::string> all = {}, bool with_inherited = true) {
    for (const Predicate& predicate : signature_.predicates) {
      const bool is_declared = is_sized_bound(predicate) && predicate.subject.index >= first_;
      const bool is_wanted = predicate.role == Predicate::Role::required ||
                             (with_inherited && predicate.role == Predicate::Role::inherited);
      if (is_wanted && !is_declared) all.push_back(code_(predicate));
    }
    return all.empty() ? "" : " where " + join(all, ", ");
  }

  std::string function(std::string_view inputs, std::string_view result, std::string_view body) {
    return fmt::format("fn witness{}({}){}{}{} {{ {} }}", generics(), inputs, result.empty() ? "" : " -> ",
                       result, where_clause(), body);
  }

  /// A call that compiles only if `goals` follow from the item's bounds.
  std::string proof(const std::vector<std::string>& goals) {
    const std::string types =
        arguments(0, [](const Generic& generic) { return generic.kind != Generic::Kind::lifetime; });
    return fmt::format("fn needs{}(){} {{}} {}", generics(), where_clause(goals),
                       function("", "", fmt::format("needs{}{}()", types.empty() ? "" : "::", types)));
  }

  std::string result() {
    const Term& type = item_.declared_result();
    return type.is_unit() ? "" : code_(type);
  }

 private:
  bool is_sized(std::size_t index) const {
    const auto is_it = [&](const Term& part) {
      return part.is(Term::Kind::parameter) && part.index == index;
    };
    const auto holds_it = [&](const Term& type) {
      return !type.is(Term::Kind::reference) && mentions(type, is_it);
    };
    // A trait may declare a method that passes an unsized `Self`, but nobody can call it so.
    const bool is_passed_self =
        signature_.generics[index].name == "Self" && item_.is(ItemKind::function) &&
        (std::ranges::any_of(signature_.inputs, is_it) ||
         (holds_it(*signature_.type) && !signature_.type->is(Term::Kind::projection)));
    return item_.is_synthetic || is_passed_self ||
           std::ranges::any_of(signature_.predicates, [&](const Predicate& predicate) {
             return is_sized_bound(predicate) && predicate.subject.index == index &&
                    predicate.role != Predicate::Role::promised;
           });
  }

  const Item& item_;
  const Signature& signature_;
  std::size_t first_;
  CodeSpeller code_;
};

/// How users write a function or a value.
std::string value_path(const Entry& entry, SampleWriter& write) {
  const Signature& signature = *entry.item->signature;
  if (signature.self == nullptr) return entry.path();
  const std::string trait = signature.trait != nullptr ? " as " + write(*signature.trait) : "";
  return fmt::format("<{}{}>::{}", write(*signature.self), trait, identifier(entry.name));
}

std::optional<std::string> call_sample(const Entry& entry) {
  const Item& item = *entry.item;
  SampleWriter write(item);
  std::vector<std::string> inputs;
  std::vector<std::string> names;
  for (const Term& input : item.signature->inputs) {
    names.push_back(fmt::format("a{}", names.size()));
    inputs.push_back(fmt::format("{}: {}", names.back(), write(input)));
  }
  const std::string types = write.arguments(item.signature->inherited, [](const Generic& generic) {
    return generic.kind != Generic::Kind::lifetime && !generic.is_implicit;
  });
  std::string call = fmt::format("{}{}{}({}){}", value_path(entry, write), types.empty() ? "" : "::", types,
                                 join(names, ", "), item.is_async ? ".await" : "");
  if (item.is_unsafe) call = fmt::format("unsafe {{ {} }}", call);
  const auto& features = item.details().target_features;
  const std::string attribute =
      features.empty() ? "" : fmt::format("#[target_feature(enable = \"{}\")] ", join(features, ","));
  return write.checked(attribute + (item.is_const ? "const " : "") + (item.is_async ? "async " : "") +
                       write.function(join(inputs, ", "), write.result(), call));
}

std::optional<std::string> value_sample(const Entry& entry) {
  const Item& item = *entry.item;
  if (item.signature->type == nullptr) return std::nullopt;
  SampleWriter write(item);
  const std::string type = write(*item.signature->type);
  const std::string path = value_path(entry, write);
  if (item.is(ItemKind::constant)) return write.checked(write.function("", type, path));
  if (item.is_mutable) return write.checked(write.function("", "*mut " + type, "&raw mut " + path));
  return write.checked(item.is_unsafe ? write.function("", "*const " + type, "&raw const " + path)
                                      : write.function("", "&'static " + type, "&" + path));
}

std::optional<std::string> field_sample(const Entry& entry) {
  const Signature& signature = *entry.item->signature;
  if (signature.type == nullptr) return std::nullopt;
  SampleWriter write(*entry.item);
  const std::string value = "value: &" + write(*signature.self);
  const std::string pointer = "*const " + write(*signature.type);
  if (entry.role != Role::variant_field)
    return write.checked(write.function(value, pointer, "&raw const value." + identifier(entry.name)));
  return write.checked(
      write.function(value, "",
                     fmt::format("if let {} {{ {}: field, .. }} = value {{ let _: {} = field; }}",
                                 entry.parent->path(), identifier(entry.name), pointer)));
}

/// Its path with all of its generics, and with those alone that have no default.
std::vector<std::string> applied_paths(const Entry& entry, SampleWriter& write) {
  const std::string all =
      entry.path() + write.arguments(0, [](const Generic& generic) { return !generic.is_implicit; });
  const std::string least = entry.path() + write.arguments(0, [](const Generic& generic) {
    return !generic.is_implicit && generic.fallback == nullptr;
  });
  return all == least ? std::vector{all} : std::vector{all, least};
}

std::optional<std::string> type_sample(const Entry& entry) {
  const Item& item = entry.written_item();
  SampleWriter write(item);
  const std::vector<std::string> paths = applied_paths(entry, write);
  std::string inputs = "value: *const " + paths.front();
  if (paths.size() > 1) inputs += ", _: *const " + paths.back();
  return write.checked(write.function(
      inputs, "*const " + (item.signature->type != nullptr ? write(*item.signature->type) : paths.front()),
      "value"));
}

std::optional<std::string> trait_sample(const Entry& entry) {
  SampleWriter write(*entry.item);
  const std::vector<std::string> paths = applied_paths(entry, write);
  std::vector<std::string> goals;
  for (const Predicate& predicate : entry.item->signature->predicates) {
    const bool is_nameable = predicate.bound.item == nullptr || !predicate.bound.item->is_local() ||
                             predicate.bound.item->reach == Reach::visible;
    if (predicate.role == Predicate::Role::promised && is_nameable)
      goals.push_back("Subject: " + write(predicate.bound));
  }
  const std::string least = paths.size() > 1 ? fmt::format(" fn least{}(){} {{}}", write.generics(),
                                                           write.where_clause({"Subject: " + paths.back()}))
                                             : "";
  return write.checked(write.proof(goals) + least);
}

std::optional<std::string> impl_sample(const Item& impl, const Item* associated) {
  SampleWriter write(impl);
  std::string trait = write(*impl.signature->trait);
  const Term& self = *impl.signature->self;
  // A header such as `&'a Type<T>` implies bounds that a function would have to spell out.
  const bool implies_bounds =
      self.is(Term::Kind::reference) && mentions(self[1], [](const Term& part) { return part.is_generic(); });
  if (implies_bounds || Standard::is_function_trait(*impl.signature->trait->item)) return std::nullopt;
  if (associated != nullptr) {
    if (!associated->written.generics.empty() || associated->signature->type == nullptr) return std::nullopt;
    const std::string binding =
        fmt::format("{} = {}>", associated->name, write(*associated->signature->type));
    trait = trait.ends_with('>') ? trait.substr(0, trait.size() - 1) + ", " + binding : trait + "<" + binding;
  }
  // The compiler's own impls leave out the bounds of their type.
  std::vector<std::string> goals{write(*impl.signature->self) + ": " + trait};
  if (impl.is_synthetic) {
    const Item* type = impl.signature->self->item;
    if (type == nullptr || type->signature == nullptr ||
        !std::ranges::all_of(type->signature->predicates, is_sized_bound))
      return std::nullopt;
  }
  return write.checked(write.proof(goals));
}

std::string pattern_of(const Entry& entry) {
  const bool is_whole = is_exhaustive(entry) && (entry.role == Role::variant || entry.has_constructor);
  if (is_whole && entry.item->shape == Shape::unit) return entry.path();
  if (is_whole && entry.item->shape == Shape::tuple)
    return fmt::format("{}({})", entry.path(),
                       join(std::vector<std::string_view>(entry.parts.size(), "_"), ", "));
  std::vector<std::string> fields;
  for (const Entry& field : entry.parts) {
    if (field.is_public) fields.push_back(identifier(field.name) + ": _");
  }
  if (!is_exhaustive(entry)) fields.emplace_back("..");
  return fmt::format("{} {{ {} }}", entry.path(), join(fields, ", "));
}

std::optional<std::string> member_definition(const Item& member) {
  const Signature& signature = *member.signature;
  SampleWriter write(member, "Self", signature.inherited);
  const std::string name = identifier(member.name);
  if (member.is(ItemKind::constant))
    return write.checked(fmt::format("const {}: {} = panic!();", name, write(*signature.type)));
  if (member.is(ItemKind::associated_type)) {
    const bool is_free = member.written.generics.empty() && member.written.predicates.empty();
    return is_free ? std::optional(fmt::format("type {} = *const ();", name)) : std::nullopt;
  }
  const auto is_impl_argument = [](const Generic& generic) {
    return generic.is_implicit && generic.kind == Generic::Kind::type;
  };
  const auto is_opaque = [](const Term& part) { return part.is(Term::Kind::opaque) && !part.flag; };
  if (!member.is(ItemKind::function) || std::ranges::any_of(signature.own_generics(), is_impl_argument) ||
      mentions(*signature.type, is_opaque)) {
    return std::nullopt;
  }
  std::vector<std::string> inputs;
  for (const Term& input : signature.inputs)
    inputs.push_back((inputs.empty() && member.has_receiver() ? "self: " : "_: ") + write(input));
  const std::string abi =
      member.abi == "Rust" ? ""
                           : fmt::format("extern \"{}{}\" ", member.abi, member.can_unwind ? "-unwind" : "");
  const std::string result = write.result();
  return write.checked(fmt::format("{}{}{}fn {}{}({}){}{}{} {{ loop {{}} }}", member.is_async ? "async " : "",
                                   member.is_unsafe ? "unsafe " : "", abi, name, write.generics(),
                                   join(inputs, ", "), result.empty() ? "" : " -> ", result,
                                   write.where_clause({}, false)));
}

}  // namespace

std::optional<std::string> lost_import(const Change& change) {
  if (change.state != Change::State::removed || change.parent != nullptr || change.baseline->is_anonymous)
    return std::nullopt;
  if (change.leftover != nullptr && change.leftover->is_public) return std::nullopt;
  return fmt::format("use {};", change.baseline->path());
}

bool is_exhaustive(const Entry& entry) {
  return !entry.item->is_non_exhaustive && entry.role != Role::unnameable_type &&
         std::ranges::all_of(entry.parts, &Entry::is_public);
}

std::optional<std::string> usage_sample(const Entry& entry) {
  switch (entry.role) {
    case Role::function:
    case Role::method:
    case Role::trait_method:
      return call_sample(entry);
    case Role::constant:
    case Role::static_value:
    case Role::associated_constant:
    case Role::trait_constant:
      return value_sample(entry);
    case Role::struct_field:
    case Role::union_field:
    case Role::variant_field:
      return field_sample(entry);
    case Role::structure:
    case Role::enumeration:
    case Role::union_type:
    case Role::type_alias:
      return type_sample(entry);
    case Role::variant:
      return pattern_sample(entry);
    case Role::trait:
      return trait_sample(entry);
    case Role::impl:
      return impl_sample(*entry.item, nullptr);
    case Role::impl_type:
      return impl_sample(*entry.parent->item, entry.item);
    default:
      return std::nullopt;
  }
}

std::optional<std::string> pattern_sample(const Entry& entry) {
  if (entry.role == Role::union_type || entry.role == Role::unnameable_type) return std::nullopt;
  std::vector<std::string> arms;
  if (entry.role != Role::enumeration) arms.push_back(pattern_of(entry) + " => {}");
  for (const Entry& variant : entry.parts) {
    if (variant.role == Role::variant && variant.is_public) arms.push_back(variant.path() + " { .. } => {}");
  }
  if (entry.role == Role::variant || (entry.role == Role::enumeration && !is_exhaustive(entry)))
    arms.emplace_back("_ => {}");
  SampleWriter write(*entry.item);
  return write.checked(write.function("value: &" + write(*entry.item->signature->self), "",
                                      fmt::format("match *value {{ {} }}", join(arms, " "))));
}

std::optional<std::string> implementation_sample(const Entry& entry) {
  const Item& trait =
      entry.role == Role::trait || entry.parent == nullptr ? *entry.item : *entry.parent->item;
  if (!trait.is(ItemKind::trait) || trait.sealing != Sealing::open) return std::nullopt;
  const auto is_given = [](const Predicate& predicate) {
    return predicate.role != Predicate::Role::promised || predicate.bound.is_lifetime() ||
           is_sized_bound(predicate) ||
           (predicate.bound.item != nullptr && Standard::is_auto_trait(*predicate.bound.item));
  };
  if (!std::ranges::all_of(trait.signature->predicates, is_given)) return std::nullopt;
  std::string body;
  for (const Item* member : trait.members) {
    if (member->has_default && member != entry.item) continue;
    const std::optional<std::string> definition = member_definition(*member);
    if (!definition) return std::nullopt;
    body += *definition + " ";
  }
  SampleWriter write(trait, "Witness", 1);
  return write.checked(fmt::format("struct Witness; {}impl{} {} for Witness{} {{ {}}}",
                                   trait.is_unsafe ? "unsafe " : "", write.generics(),
                                   write(*trait.signature->trait), write.where_clause({}, false), body));
}

}  // namespace seamlint::rust
