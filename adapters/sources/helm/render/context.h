#pragma once

#include <unordered_map>

#include "adapters/sources/helm/charts/instance.h"

namespace seamlint::helm {

/// What the templates of each chart of a release get as their dot: `.Values`, `.Chart`, `.Release` and the
/// rest.
class Contexts {
 public:
  /// The values must be merged.
  Contexts(Heap& heap, const Release& release, const Instance& top);

  /// With `.Template` set for it.
  Value for_template(const NamedTemplate& named);
  /// The chart that a `.Files` belongs to, or null.
  const Chart* chart_of(const Map& files) const;

 private:
  Value add(const Instance& instance);

  Heap& heap_;
  Value release_;
  Value capabilities_;
  std::unordered_map<const Instance*, Map*> contexts_;
  std::unordered_map<const Map*, const Chart*> charts_;
};

}  // namespace seamlint::helm
