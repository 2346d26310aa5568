#pragma once

#include "engine/graph/bindings.h"

// The parts of `bind_rust` that have vertices of their own.
namespace seamlint::rust {

void bind_generics(engine::Bindings& bindings);
void bind_functions(engine::Bindings& bindings);

}  // namespace seamlint::rust
