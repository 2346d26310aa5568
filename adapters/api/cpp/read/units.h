#pragma once

#include <span>
#include <vector>

#include "adapters/api/cpp/packages/flags.h"
#include "adapters/api/cpp/read/stage.h"

namespace seamlint::cpp {

/// Parses all public headers in as few units as they allow, and notes on each header how that went.
std::vector<Unit> read_units(Stage& stage, const Flags& flags);

/// The language of `.h` files: the one that the libraries agree on, else the one with fewer errors.
Language choose_language(std::span<const std::unique_ptr<Stage>> stages, const Flags& flags);

/// Parses a unit that includes only `header`.
Unit parse_alone(const Stage& stage, const Flags& flags, const Header& header, Language language,
                 bool wants_declarations);

Language language_of(const Header& header, const Flags& flags);

}  // namespace seamlint::cpp
