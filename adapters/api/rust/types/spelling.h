#pragma once

#include <string>
#include <string_view>

#include "adapters/api/rust/model/crate.h"

namespace seamlint::rust {

/// For people: `Option<&shop::Cart>`, `T: Clone`.
std::string spell(const Term& term);
std::string spell(const Predicate& predicate);

/// Spells terms as code that compiles in another crate.
class CodeSpeller {
 public:
  /// `self` is written for the `Self` of a trait. `generics` are those in scope, which `use<..>` must list.
  CodeSpeller(std::string_view self, std::span<const Generic> generics) : self_(self), generics_(generics) {}

  std::string operator()(const Term& term);
  std::string operator()(const Predicate& predicate);
  /// False once it has met something that users cannot write, or whose public path is not known.
  bool is_valid() const { return is_valid_; }

 private:
  std::string_view self_;
  std::span<const Generic> generics_;
  bool is_valid_ = true;
};

}  // namespace seamlint::rust
