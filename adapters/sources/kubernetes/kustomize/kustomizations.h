#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/kustomization.h"

namespace seamlint::kubernetes {

/// The kustomizations of a tree, linked to those that they include: `repo.get<Kustomizations>()`.
/// The links form no cycle.
class Kustomizations {
 public:
  explicit Kustomizations(const Repo& repo);

  /// Sorted by path.
  const std::vector<std::unique_ptr<Kustomization>>& all() const { return all_; }

  /// Whether the file is a kustomization, or one names it.
  bool reaches(const File& file) const { return reached_.contains(&file); }
  /// Whether a kustomization that cannot be read names this directory, or lies in it or above it.
  bool may_reach(std::string_view directory) const;

 private:
  void read(const Repo& repo);
  void link();
  void note_unread(const File& file);

  std::vector<std::unique_ptr<Kustomization>> all_;
  std::unordered_set<const File*> reached_;
  std::unordered_set<std::string_view> unread_directories_;
  /// The directories that the kustomizations in those seem to name, or to take a file from.
  std::unordered_set<std::string> named_by_unread_;
};

}  // namespace seamlint::kubernetes
