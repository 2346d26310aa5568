#pragma once

#include <string_view>

// Names that a person may have meant to be the same. Equal names are neither.
namespace seamlint::runtime {

/// For variables. They differ only in case, `_` or word order; or in one word without digits, by one edit, as
/// a prefix, or as a known pair such as `URL` and `URI`.
bool are_near_variables(std::string_view left, std::string_view right);

/// For hosts and images. They have the same digits, and differ by a suffix such as `-svc`, or by up to two
/// edits in five characters or more.
bool is_near_miss(std::string_view left, std::string_view right);

}  // namespace seamlint::runtime
