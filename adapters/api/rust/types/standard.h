#pragma once

#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/api/rust/model/crate.h"

namespace seamlint::rust {

/// The part of the standard library that `adapters/api/rust/types/rust-std.tsv` describes, as items with
/// normal forms.
class Standard {
 public:
  Standard();

  /// Our description of an item of the standard library, or else the item itself.
  const Item& described(const Item& item) const;

  Term sized_bound() const { return {.kind = Term::Kind::trait, .item = sized_}; }
  Term future_bound() const { return {.kind = Term::Kind::trait, .item = future_}; }
  Term deref_bound() const { return {.kind = Term::Kind::trait, .item = deref_}; }

  static bool is_function_trait(const Item& trait);
  /// One of the stable traits that the compiler implements by itself.
  static bool is_auto_trait(const Item& trait);
  /// The table's head explains these four.
  bool is_plain(const Term& type) const;
  bool is_closed(const Item& trait) const { return is_marked("closed", trait); }
  bool is_complete(const Item& trait) const { return is_marked("complete", trait); }
  bool is_in_prelude(const Item& trait) const { return is_marked("prelude", trait); }

 private:
  class RowReader;
  /// A module of `std` and a last segment, which stay the same when an item moves between private modules.
  using Key = std::pair<std::string_view, std::string_view>;

  bool is_marked(std::string_view mark, const Item& trait) const { return marks_.contains({mark, &trait}); }

  Arena arena_;
  std::deque<Item> items_;
  std::map<Key, Item*> by_key_;
  std::set<std::pair<std::string_view, const Item*>> marks_;
  std::vector<Term> plain_;
  const Item* sized_ = nullptr;
  const Item* future_ = nullptr;
  const Item* deref_ = nullptr;
};

const Standard& standard();

/// The module of `std` that holds an item of the standard library: `io` for `std::io::error::Error`.
std::string_view standard_module(const Item& item);

}  // namespace seamlint::rust
