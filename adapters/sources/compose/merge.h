#pragma once

#include <memory>
#include <string>

#include "adapters/core/formats/document.h"
#include "adapters/sources/compose/interpolation.h"
#include "adapters/sources/compose/service.h"

namespace seamlint::compose {

/// One entry of a file's `services`, with what gives it its meaning.
struct Definition {
  const Node* node = nullptr;
  std::shared_ptr<const Interpolation> interpolation;
  /// Where its relative paths start, and the directory of its project. They differ under `extends`.
  std::string directory;
  std::string project_directory;
  /// It is extended, so its `!reset` and `!override` do not act on what the service has so far.
  bool is_base = false;
};

/// Lays a definition over a service by Compose's rules, `!reset` and `!override` among them. It does not
/// follow `extends`.
void merge(Service& service, const Definition& definition);

}  // namespace seamlint::compose
