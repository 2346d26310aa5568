#pragma once

#include <vector>

#include "engine/language/checked.h"
#include "engine/language/shared_fragments.h"

namespace seamlint::engine {

/// A fragment's parameter, with what stands for it in one use.
struct FragmentArgument {
  std::string_view name;
  Operand value;
};

/// What a `...Name` and its directives come to.
struct Spread {
  const syntax::Fragment* fragment = nullptr;
  /// Set if the fragment is of another group: the file in which its own spreads are sought.
  std::span<const syntax::Fragment> foreign_file;
  std::vector<FragmentArgument> arguments;
  /// The tags that it defines for the place of use.
  std::vector<syntax::Name> given_tags;
};

/// `outer` is the use of the fragment in which the spread is written, or null. Throws `Error` if there is no
/// such fragment, or the arguments do not suit its parameters.
Spread read_spread(const syntax::Selection& spread, const Spread* outer,
                   std::span<const syntax::Fragment> own, const SharedFragments& shared);

}  // namespace seamlint::engine
