#pragma once

#include "adapters/api/rust/model/crate.h"

namespace seamlint::rust {

/// Sets `sealing` on each trait. It needs the paths and the normal forms.
void find_sealed_traits(Crate& crate);

}  // namespace seamlint::rust
