#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/helm/charts/release.h"
#include "adapters/sources/helm/template/evaluator.h"

namespace seamlint::helm {

/// A chart in its place among the dependencies of a release. One chart may have several, by aliases.
struct Instance {
  /// With all dependencies, enabled or not. Throws `LimitReached`.
  static Instance of(Heap& heap, const Chart& chart);

  /// This one and all below it.
  std::vector<const Instance*> all() const;

  /// Null if it is absent.
  const Chart* chart = nullptr;
  /// Null at the top.
  const Dependency* dependency = nullptr;
  /// Its `.Chart.Name`.
  std::string_view name;
  /// Such as `shop/charts/cache`.
  std::string path;
  std::vector<Instance> children;
  /// Its `.Values`, once they are merged.
  Map* values = nullptr;
};

/// A template under the name that Helm gives it.
struct NamedTemplate {
  std::string_view name;
  const Instance* instance;
  const TemplateFile* file;
  const Template* parsed;
};

/// All templates of a release.
struct TemplateSet {
  TemplateSet(Heap& heap, const Instance& top);

  /// Those that can be read, in the order in which Helm runs them: the deepest first, then by falling name.
  std::vector<NamedTemplate> templates;
  Definitions definitions;
  /// The names and aliases of the dependencies that are absent.
  std::vector<std::string> absent_names;
  /// False if a template cannot be read.
  bool is_complete = true;
};

/// Gives each instance its values, and takes out those that a condition or tag disables.
void merge_values(Heap& heap, const Release& release, Instance& top);

}  // namespace seamlint::helm
