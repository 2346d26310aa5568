#pragma once

#include <optional>
#include <string>
#include <string_view>

// What a build's checks of the platform would find. None is run, and both versions get the same answers.
namespace seamlint::cpp {

/// Whether a word of `text`, as in `HAVE_WINSOCK2_H` or `libshop.dylib`, belongs to another system or
/// compiler.
bool names_other_platform(std::string_view text);

/// Whether a check for this header, function, type or feature succeeds.
bool platform_has(std::string_view subject);

/// As a number, or else as an expression of C. Nothing if the platform lacks the type.
std::optional<std::string> size_of_type(std::string_view type);

/// The value that checks by convention give a name such as `SHOP_HAVE_STDINT_H` or `SIZEOF_LONG`.
std::optional<std::string> usual_check_result(std::string_view name);

}  // namespace seamlint::cpp
