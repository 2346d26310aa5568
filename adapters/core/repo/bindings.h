#pragma once

#include "engine/graph/bindings.h"

namespace seamlint {

/// The entry points, files and folders, and the scalars that all sources share.
void bind_repo(engine::Bindings& bindings);

}  // namespace seamlint
