#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/formats/document.h"

namespace seamlint::ci {

/// A scalar as GitHub's expressions see it. A matrix's `include` and `exclude` compare by the same rules.
class GithubValue {
 public:
  /// `kind` is missing if the type is not known.
  GithubValue(std::string_view text, Node::Kind kind);

  bool is_true() const;
  /// Values of different types compare as numbers, so `3.10` is `'3.10'` but `true` is not `'true'`. One of
  /// unknown type is taken to have the type of the other. Case is ignored.
  bool equals(const GithubValue& other) const;

 private:
  /// Nothing for a string that spells no number, which equals none.
  std::optional<double> number() const;

  std::string text_;
  Node::Kind kind_;
};

}  // namespace seamlint::ci
