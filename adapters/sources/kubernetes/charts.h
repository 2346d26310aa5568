#pragma once

#include <vector>

#include "adapters/sources/helm/charts/release.h"
#include "adapters/sources/kubernetes/resource.h"

// The objects that Helm charts render.
namespace seamlint::kubernetes {

/// Incomplete if the release may make further objects.
Partial<Resource> resources_of(const helm::Release& release);

/// For an entry of a kustomization's `helmCharts`. Incomplete too if the tree lacks its chart.
Partial<Resource> resources_of_chart_entry(const Node& entry);

/// Whether a chart takes the file for one of its templates.
bool is_chart_template(const File& file);

}  // namespace seamlint::kubernetes
