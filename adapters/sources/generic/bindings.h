#pragma once

#include "engine/graph/bindings.h"

// Sources for what no other adapter models: data files, plain text and syntax trees.
namespace seamlint::generic {

void bind_data(engine::Bindings& bindings);
void bind_text(engine::Bindings& bindings);
void bind_syntax(engine::Bindings& bindings);

inline void bind_generic(engine::Bindings& bindings) {
  bind_data(bindings);
  bind_text(bindings);
  bind_syntax(bindings);
}

}  // namespace seamlint::generic
