#include "adapters/api/rust/types/spelling.h"

#include "adapters/api/rust/types/normal_form.h"
#include "adapters/api/rust/types/standard.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

class Speller {
 public:
  Speller() = default;
  Speller(std::string_view self, std::span<const Generic> generics, bool& is_valid)
      : self_(self), generics_(generics), is_valid_(&is_valid) {}

  bool has_unbound_lifetime() const { return has_unbound_lifetime_; }

  std::string text(const Predicate& predicate) {
    // An `impl Trait` argument is named by its bounds.
    if (!is_code() && predicate.subject.name.starts_with("impl "))
      return fmt::format("impl {}", text(predicate.bound));
    const std::string spelled = fmt::format("{}: {}", text(predicate.subject), text(predicate.bound));
    return is_code() && has_unbound_lifetime_ ? "for<'any> " + spelled : spelled;
  }

  std::string text(const Term& term) {
    using enum Term::Kind;
    switch (term.kind) {
      case primitive:
        return term.name == "never" ? "!" : std::string(term.name);
      case parameter:
        return parameter_name(term);
      case lifetime:
        return lifetime_name(term);
      case constant:
        if (!term.flag) reject();
        return std::string(term.name);
      case named:
      case trait:
        return applied(term);
      case reference: {
        const std::string life = text(term[0]);
        return fmt::format("&{}{}{}", life == "'_" ? "" : life + " ", term.flag ? "mut " : "",
                           pointee(term[1], term[0]));
      }
      case pointer:
        return fmt::format("*{} {}", term.flag ? "mut" : "const", pointee(term[0], static_lifetime));
      case slice:
        return fmt::format("[{}]", text(term[0]));
      case array:
        return fmt::format("[{}; {}]", text(term[0]), text(term[1]));
      case tuple:
        return fmt::format("({}{})", list(term.parts(), ", "), term.count == 1 ? "," : "");
      case function:
        return fmt::format("{}{}fn{}", term.flag ? "unsafe " : "",
                           term.name == "Rust" ? "" : fmt::format("extern \"{}\" ", term.name),
                           call(term.parts().first(term.count - 1), term.last()));
      case object:
        return this->object(term, static_lifetime);
      case opaque:
        return "impl " + promises(term);
      case projection:
        return this->projection(term);
      case binding:
        return fmt::format("{} = {}", term.name, text(term[0]));
      case constraint:
        return fmt::format("{}: {}", term.name, list(term.parts(), " + "));
      case captures:
        return this->captures(term);
      default:
        reject();
        return "_";
    }
  }

 private:
  bool is_code() const { return is_valid_ != nullptr; }
  void reject() {
    if (is_code()) *is_valid_ = false;
  }

  std::string list(std::span<const Term> terms, std::string_view separator) {
    std::vector<std::string> all;
    for (const Term& term : terms) all.push_back(text(term));
    return join(all, separator);
  }

  std::string lifetime_name(const Term& term) {
    if (!is_code() || term.name != "'_" || (term.flag && function_depth_ > 0)) return std::string(term.name);
    has_unbound_lifetime_ |= term.flag;
    return term.flag ? "'any" : fmt::format("'l{}", term.index);
  }

  /// What follows `fn` or `Fn`, where lifetimes may be elided.
  std::string call(std::span<const Term> inputs, const Term& result) {
    ++function_depth_;
    std::string spelled =
        fmt::format("({}){}", list(inputs, ", "), result.is_unit() ? "" : " -> " + text(result));
    --function_depth_;
    return spelled;
  }

  std::string parameter_name(const Term& term) {
    if (is_code() && term.name == "Self") return std::string(self_);
    const bool is_unnamed = !std::ranges::all_of(term.name, is_word_char);
    return is_code() && is_unnamed ? fmt::format("Arg{}", term.index) : std::string(term.name);
  }

  std::string item_name(const Item& item) {
    if (item.is_local()) {
      if (item.reach == Reach::none) reject();
      return std::string(item.reach == Reach::none ? item.name : item.path);
    }
    if (item.is_described &&
        is_one_of(item.name, {"Box",     "Vec",  "String", "Option", "Result",   "Clone",       "Copy",
                              "Default", "Send", "Sync",   "Sized",  "Unpin",    "Fn",          "FnMut",
                              "FnOnce",  "From", "Into",   "AsRef",  "Iterator", "IntoIterator"})) {
      return std::string(item.name);
    }
    if (item.is_described && is_code()) return std::string(item.path);
    const std::string_view module = item.is_standard ? standard_module(item) : before(item.path, "::");
    if (is_code()) {
      // Elsewhere, the path where an item is defined does not tell where it can be imported.
      if (!item.is_standard || is_one_of(module, {"collections", "sync", "os", "task", "arch"})) reject();
      return fmt::format("std::{}::{}", module, item.name);
    }
    const bool needs_module =
        !item.is_standard || item.is(ItemKind::type_alias) ||
        (is_one_of(item.name, {"Error", "Iter", "IntoIter", "Write", "Ordering"}) && module != "error");
    return needs_module ? fmt::format("{}::{}", module, item.name) : std::string(item.name);
  }

  std::string applied(const Term& term) {
    const std::string name = (term.flag ? "?" : "") + item_name(*term.item);
    if (Standard::is_function_trait(*term.item) && term.count > 0 && term[0].is(Term::Kind::tuple)) {
      return name + call(term[0].parts(), term.count > 1 && term[1].count > 0 ? term[1][0] : unit_type);
    }
    return term.count == 0 ? name : fmt::format("{}<{}>", name, list(term.parts(), ", "));
  }

  std::string object(const Term& term, const Term& implied) {
    const Term& life = term[0];
    const bool is_implied =
        !life.is_lifetime() || life.flag || (life.name == implied.name && life.index == implied.index);
    return fmt::format("dyn {}{}", list(term.parts().subspan(1), " + "),
                       is_implied ? "" : " + " + text(life));
  }

  std::string pointee(const Term& type, const Term& lifetime) {
    const std::string spelled = type.is(Term::Kind::object) ? object(type, lifetime) : text(type);
    const bool has_bounds = spelled.starts_with("dyn ") || spelled.starts_with("impl ");
    return has_bounds && contains(spelled, " + ") ? "(" + spelled + ")" : spelled;
  }

  std::string captures(const Term& term) {
    std::vector<Term> all(term.first, term.first + term.count);
    for (std::size_t i = 0; i < generics_.size(); ++i) {
      if (generics_[i].kind != Generic::Kind::lifetime) all.push_back(generic_term(generics_[i], i));
    }
    return fmt::format("use<{}>", list(all, ", "));
  }

  std::string promises(const Term& opaque) {
    std::vector<std::string> all;
    const bool has_lifetime = std::ranges::any_of(opaque.parts(), &Term::is_lifetime);
    for (const Term& part : opaque.parts()) {
      if (!part.is(Term::Kind::captures) || (!has_lifetime && (part.count > 0 || is_code())))
        all.push_back(text(part));
    }
    return join(all, " + ");
  }

  std::string projection(const Term& term) {
    const std::string arguments = term.count > 2 ? "<" + list(term.parts().subspan(2), ", ") + ">" : "";
    const bool is_short = !term[1].is(Term::Kind::trait) ||
                          (term[1].count == 0 && (!is_code() || term[0].is(Term::Kind::parameter)));
    return is_short ? fmt::format("{}::{}{}", text(term[0]), term.name, arguments)
                    : fmt::format("<{} as {}>::{}{}", text(term[0]), text(term[1]), term.name, arguments);
  }

  std::string_view self_;
  std::span<const Generic> generics_;
  bool* is_valid_ = nullptr;
  int function_depth_ = 0;
  bool has_unbound_lifetime_ = false;
};

}  // namespace

std::string spell(const Term& term) { return Speller().text(term); }

std::string spell(const Predicate& predicate) { return Speller().text(predicate); }

std::string CodeSpeller::operator()(const Term& term) {
  Speller speller(self_, generics_, is_valid_);
  std::string code = speller.text(term);
  // Only a bound can declare it.
  is_valid_ &= !speller.has_unbound_lifetime();
  return code;
}

std::string CodeSpeller::operator()(const Predicate& predicate) {
  return Speller(self_, generics_, is_valid_).text(predicate);
}

}  // namespace seamlint::rust
