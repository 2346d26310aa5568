#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/links/helm/release_builder.h"
#include "adapters/sources/helm/render/rendered.h"

namespace seamlint::helm {

/// The releases of a tree, stated or guessed: `repo.get<Releases>()`.
class Releases {
 public:
  explicit Releases(const Repo& repo);

  /// By the folder of their chart.
  const std::vector<const Release*>& all() const { return all_; }
  std::span<const Release* const> of(const Chart& chart) const;
  const std::vector<StatedPath>& paths() const { return found_.paths; }

 private:
  Statements found_;
  std::vector<const Release*> all_;
  std::unordered_map<const Chart*, std::vector<const Release*>> by_chart_;
};

/// The first call renders all releases of the tree, side by side.
const Rendered& rendered_of(const Release& release);

/// Such as "`shop` with `deploy/prod.yaml`".
std::string description_of(const Release& release);

}  // namespace seamlint::helm
