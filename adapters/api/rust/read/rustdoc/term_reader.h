#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "adapters/api/rust/model/crate.h"
#include "adapters/api/rust/read/rustdoc/json.h"

namespace seamlint::rust {

/// Reads the types, bounds and generics of one rustdoc file into its crate, as they are written.
class TermReader {
 public:
  explicit TermReader(Crate& crate) : crate_(crate) {}

  /// The item with this id, which is blank until its own entry has been read.
  Item& item(std::uint64_t id);
  /// Null if `id` is not an id.
  Item* item(Json id);
  /// Null if nothing has mentioned it.
  Item* find_item(std::uint64_t id) const;
  /// A copy that lasts as long as the crate.
  std::string_view keep(std::string_view text) {
    return text.empty() ? std::string_view() : crate_.arena.copy(text);
  }

  /// A kind of type that this version does not know is `unknown`. Null is `()`.
  Term type(Json json);
  Term trait(Json path);
  std::vector<Term> bounds(Json list);
  /// Sets the generics and the predicates, to which `promises` are added as bounds on `Self`.
  void generics(Json json, Signature& signature, Json promises = {});
  /// Such as `Rust`, `C` or `system`, and whether it is the form that can unwind.
  std::pair<std::string_view, bool> abi(Json json);

 private:
  Term path(Term::Kind kind, Json json);
  void add_arguments(Json json, std::vector<Term>& parts);
  Term constraint(Json json);
  Term lifetime(Json name);
  Term constant(std::string_view text);
  Term object(Json json);
  Term function_pointer(Json json);
  Term projection(Json json);
  Generic generic(Json json, std::vector<Predicate>& predicates);
  void add_predicate(Json json, std::vector<Predicate>& predicates);

  Crate& crate_;
  /// The items by id. rustdoc counts them up from zero, but its format allows any number.
  static constexpr std::size_t page_size = 64;
  std::unordered_map<std::uint64_t, std::array<Item*, page_size>> pages_;
};

}  // namespace seamlint::rust
