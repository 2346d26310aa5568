#pragma once

#include "adapters/api/cpp/model/entity.h"

// What a macro is for, as far as its definition and its name tell.
namespace seamlint::cpp {

/// Whether it stands for attributes, or stands in the headers' own declarations for nothing at all.
bool is_annotation(const Entity& macro);

/// Whether the first word of its name also starts the library's name, or another public one.
bool has_library_prefix(const Entity& entity);

}  // namespace seamlint::cpp
