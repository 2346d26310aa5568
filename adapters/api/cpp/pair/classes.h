#pragma once

#include <optional>

#include "adapters/api/cpp/pair/pairs.h"
#include "adapters/api/cpp/pair/renames.h"

namespace seamlint::cpp_api {

/// Nothing unless the name stands for a class or enum on both sides, and is the way to its members.
std::optional<ClassPair> pair_classes(const ItemPair& pair, const Renames& renames);

LayoutPair pair_layouts(const cpp::Entity& old_tag, const cpp::Entity& new_tag, const Renames& renames);

}  // namespace seamlint::cpp_api
