#pragma once

#include "adapters/core/formats/document.h"

namespace seamlint::kubernetes {

/// Applies a list of RFC 6902 operations. False if one of them cannot be applied.
bool apply_json_patch(Node& object, const Node& operations);

}  // namespace seamlint::kubernetes
