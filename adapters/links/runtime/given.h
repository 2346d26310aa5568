#pragma once

#include <optional>
#include <string_view>

#include "adapters/links/deploy/ports.h"
#include "adapters/links/runtime/reads.h"

namespace seamlint::runtime {

/// Whether the variable is set when it is read: by the image, the container, an entry script, the code itself
/// or a `.env` that the code loads.
Fact<bool> is_given(const EnvRead& read);

/// The first place at which a program may use a variable in any way: its name as a word of its code, scripts,
/// configuration or other variables, or a field that a library binds it to.
std::optional<deploy::Occurrence> find_mention(const Program& program, std::string_view name);

}  // namespace seamlint::runtime
