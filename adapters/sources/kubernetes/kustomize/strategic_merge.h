#pragma once

#include "adapters/core/formats/document.h"

namespace seamlint::kubernetes {

/// Whether a patch, or a part of one, removes what it is aimed at.
bool is_deletion(const Node& patch);

/// Applies a strategic-merge patch. Without a schema for the kind, it replaces each list.
/// False if Kustomize may come to another result.
bool apply_strategic_merge(Node& object, const Node& patch, bool has_schema);

}  // namespace seamlint::kubernetes
