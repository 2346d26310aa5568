#pragma once

#include "adapters/sources/helm/render/rendered.h"

namespace seamlint::helm {

/// Reads the text of one template into `rendered`: its objects, which start as copies of `blank`, and the
/// keys that they repeat. `fallback` is the place of text that has none. Throws `Failure` and `LimitReached`.
void add_objects(Heap& heap, const Text& text, const RenderedObject& blank, Span fallback,
                 Rendered& rendered);

}  // namespace seamlint::helm
