#pragma once

#include <optional>
#include <string>

#include "adapters/api/rust/pair/changes.h"

// One line of a user's code that compiles against an entry's own version. Nothing where none can be written.
namespace seamlint::rust {

/// Uses it with the types, generics and bounds that it declares.
std::optional<std::string> usage_sample(const Entry& entry);
/// Takes a struct, enum or variant apart, as fully as users may.
std::optional<std::string> pattern_sample(const Entry& entry);
/// Implements a trait with its required members, or the trait of a member with that member too.
std::optional<std::string> implementation_sample(const Entry& entry);

/// Imports the path of something that is gone, unless that path now names something else.
std::optional<std::string> lost_import(const Change& change);

/// Whether users can write a literal of a struct or variant, or a `match` on an enum with no wildcard.
bool is_exhaustive(const Entry& entry);

}  // namespace seamlint::rust
