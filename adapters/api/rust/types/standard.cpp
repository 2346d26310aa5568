#include "adapters/api/rust/types/standard.h"

#include "adapters/api/rust/types/normal_form.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {

/// Turns the table's rows into items, as rustdoc would have written them.
class Standard::RowReader {
 public:
  explicit RowReader(Standard& standard) : standard_(standard), arena_(standard.arena_) {}

  void read(std::vector<std::string_view> row) {
    row.resize(4);
    const std::string_view kind = row[0];
    for (const std::string_view subject : split(row[1], '|')) {
      if (is_one_of(kind, {"type", "alias", "trait"})) {
        declare(kind, subject, row[2], row[3]);
      } else if (kind == "plain") {
        standard_.plain_.push_back(start(subject).type());
      } else if (is_one_of(kind, {"impl", "each", "lacks"})) {
        for (const Term& trait : start(row[2]).bounds()) add_impl(kind, start(subject).type(), trait, row[3]);
      } else {
        for (const Term& trait : start(subject).bounds()) standard_.marks_.emplace(kind, trait.item);
      }
    }
  }

  void finish() {
    for (auto& [trait, impls] : impls_) by_name_[trait->path]->impls = keep_all(arena_, impls);
  }

 private:
  RowReader& start(std::string_view text) {
    rest_ = text;
    return *this;
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view word() {
    rest_ = trim(rest_);
    std::size_t size = 0;
    while (size < rest_.size() &&
           (is_word_char(rest_[size]) || rest_[size] == '\'' || rest_.substr(size, 2) == "::")) {
      size += rest_[size] == ':' ? 2 : 1;
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::vector<Term> list(std::string_view close) {
    std::vector<Term> parts;
    for (; !take(close); take(",")) parts.push_back(type());
    return parts;
  }

  Term type() {
    using enum Term::Kind;
    if (take("&")) {
      const bool is_mutable = take("mut ");
      return with_parts({reference, is_mutable}, {any_lifetime, type()}, arena_);
    }
    if (take("(")) return with_parts({tuple}, list(")"), arena_);
    if (take("[")) {
      const Term element = type();
      return take("]") || !take(";") ? with_parts({slice}, {element}, arena_)
                                     : with_parts({array}, {element, list("]")[0]}, arena_);
    }
    if (take("<")) {
      const Term subject = type();
      take("as ");
      const Term owner = list(">::")[0];
      return with_parts({.kind = projection, .name = word()}, {subject, owner}, arena_);
    }
    const std::string_view name = word();
    if (name.starts_with('\'')) return name == "'static" ? static_lifetime : any_lifetime;
    if (take("=")) return with_parts({.kind = binding, .name = name}, {type()}, arena_);
    if (name.size() == 1 || name == "Self") return {.kind = parameter, .name = name};
    if (!contains(name, "::") && name == to_lower(name)) return {.kind = primitive, .name = name};
    const Item* item = by_name_.at(name);
    return with_parts({.kind = item->is(ItemKind::trait) ? trait : named, .item = item},
                      take("<") ? list(">") : std::vector<Term>(), arena_);
  }

  std::vector<Term> bounds() {
    std::vector<Term> all;
    for (; !trim(rest_).empty(); take("+")) all.push_back(type());
    return all;
  }

  Item& add_item(ItemKind kind, std::string_view name) {
    return standard_.items_.emplace_back(
        Item{.kind = kind, .is_standard = true, .is_described = true, .name = name});
  }

  void add_associated_types(Item& owner, std::span<const Term> bindings) {
    std::vector<Item*> members;
    for (const Term& binding : bindings) {
      members.push_back(&add_item(ItemKind::associated_type, binding.name));
      members.back()->parent = &owner;
      members.back()->written.type = binding.first;
    }
    owner.members = keep_all(arena_, members);
  }

  void declare(std::string_view kind, std::string_view subject, std::string_view value,
               std::string_view associated) {
    const std::string_view path = start(subject).word();
    Item& item = add_item(kind == "type"    ? ItemKind::structure
                          : kind == "alias" ? ItemKind::type_alias
                                            : ItemKind::trait,
                          after_last(path, "::"));
    item.path = arena_.copy(fmt::format("std::{}", path));
    standard_.by_key_[{standard_module(item), item.name}] = &item;
    for (const std::string_view name : {item.path, path, item.name}) by_name_.try_emplace(name, &item);

    std::vector<Generic> generics;
    for (const Term& part : take("<") ? list(">") : std::vector<Term>()) {
      generics.push_back({.kind = part.is_lifetime() ? Generic::Kind::lifetime : Generic::Kind::type,
                          .name = part.name,
                          .fallback = part.first});
    }
    item.written.generics = keep_all(arena_, generics);
    if (kind == "alias") {
      item.written.type = &arena_.keep(start(value).type());
    } else {
      item.written.predicates =
          predicates({.kind = Term::Kind::parameter, .name = "Self"}, start(value).bounds());
    }
    if (!associated.empty()) add_associated_types(item, std::vector{Term{.name = associated}});
  }

  std::span<const Predicate> predicates(const Term& subject, std::span<const Term> bounds) {
    std::vector<Predicate> all;
    for (const Term& bound : bounds) all.push_back({subject, bound});
    return keep_all(arena_, all);
  }

  void add_impl(std::string_view kind, const Term& self, Term trait, std::string_view condition) {
    Item& impl = add_item(ItemKind::impl, {});
    impl.is_negative = kind == "lacks";
    add_associated_types(impl, trait.parts().subspan(trait.arguments().size()));
    trait.count = trait.arguments().size();
    std::vector<Generic> generics;
    std::vector<Predicate> of_each;
    const auto note = [&](const Term& part) {
      if (part.is(Term::Kind::parameter) && !has_item(generics, part.name, &Generic::name)) {
        generics.push_back({.name = part.name});
        if (kind == "each" && part.name != "N") of_each.push_back({part, trait});
      }
      return false;
    };
    mentions(self, note);
    mentions(trait, note);
    impl.written = {.generics = keep_all(arena_, generics),
                    .predicates = keep_all(arena_, of_each),
                    .self = &arena_.keep(self),
                    .trait = &arena_.keep(trait)};
    if (!condition.empty()) {
      const Term subject = start(before(condition, ": ")).type();
      impl.written.predicates = predicates(subject, start(after(condition, ": ")).bounds());
    }
    impls_[trait.item].push_back(&impl);
  }

  Standard& standard_;
  Arena& arena_;
  std::string_view rest_;
  /// By full path, by path within `std`, and by last segment.
  std::map<std::string_view, Item*> by_name_;
  std::map<const Item*, std::vector<Item*>> impls_;
};

Standard::Standard() {
  RowReader reader(*this);
  for (const auto& row : embedded_table("adapters/api/rust/types/rust-std.tsv")) reader.read(row);
  reader.finish();
  sized_ = by_key_.at({"marker", "Sized"});
  future_ = by_key_.at({"future", "Future"});
  deref_ = by_key_.at({"ops", "Deref"});
  normalize_signatures(items_, *this, arena_, false);
}

const Item& Standard::described(const Item& item) const {
  const auto found = item.is_standard ? by_key_.find({standard_module(item), item.name}) : by_key_.end();
  return found == by_key_.end() ? item : *found->second;
}

bool Standard::is_function_trait(const Item& trait) {
  return trait.is_standard && is_one_of(without_prefix(trait.name, "Async"), {"Fn", "FnMut", "FnOnce"});
}

bool Standard::is_auto_trait(const Item& trait) {
  return trait.is_standard && is_one_of(trait.name, {"Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"});
}

bool Standard::is_plain(const Term& type) const {
  return std::ranges::any_of(plain_, [&](const Term& plain) {
    return plain.kind == type.kind && plain.name == type.name && plain.item == type.item;
  });
}

const Standard& standard() {
  static const Standard table;
  return table;
}

std::string_view standard_module(const Item& item) { return before(after(item.path, "::"), "::"); }

}  // namespace seamlint::rust
