#pragma once

#include <string>
#include <vector>

#include "adapters/sources/helm/charts/instance.h"
#include "adapters/sources/helm/reads/walk.h"

namespace seamlint::helm {

/// What a chart and its dependencies read and call, whatever the values are.
class Reads {
 public:
  /// `layers` are those of its releases, whose strings may pass through `tpl`.
  Reads(const Chart& chart, const std::vector<Layer>& layers);

  /// For the chart, which comes first, and for each dependency that is there: the top of its values.
  std::vector<std::pair<const Chart*, const Thing*>> values;
  /// The calls that a template reaches.
  std::vector<TemplateCall> calls;
  std::vector<std::string> absent_names;

 private:
  Heap heap_;
  Things things_{heap_};
};

}  // namespace seamlint::helm
