#pragma once

#include <string>
#include <string_view>

#include "adapters/api/cpp/packages/library.h"

// The text of headers that a build would write.
namespace seamlint::cpp {

/// As the build would with default settings. Each line of a template stays at its number.
std::string render_template(const Library& library, const HeaderTemplate& source);

/// The macros of an export header, for one that is included as `name`. Empty for any other header.
std::string export_stand_in(const Library& library, std::string_view name);

}  // namespace seamlint::cpp
