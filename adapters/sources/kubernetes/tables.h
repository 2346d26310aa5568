#pragma once

#include <span>
#include <string_view>

// What is known about Kubernetes' API, read from the tables in this folder.
namespace seamlint::kubernetes {

struct KindFacts {
  /// Set for a custom resource.
  std::string_view group;
  /// Empty if it holds no pod, and `.` for a Pod.
  std::string_view pod_path;
  bool is_cluster_wide = false;
  bool has_fixed_name = false;
};

const KindFacts& facts_of_kind(std::string_view group, std::string_view kind);
bool is_built_in(std::string_view group);
/// Whether it is a custom resource whose controller may make or change objects that others name.
bool has_unknown_effects(std::string_view group, std::string_view kind);

struct ReferenceField {
  std::string_view from;
  /// Of the map that holds the name, and the name's key there.
  std::string_view path;
  std::string_view key;
  /// Empty if `kind` stands beside the name.
  std::string_view kind;
};

std::span<const ReferenceField> reference_fields();

/// The fields that identify an item of the list `key` below `parent`. None if a patch replaces the list.
std::span<const std::string_view> merge_keys(std::string_view parent, std::string_view key);

bool is_controller_label(std::string_view key);

}  // namespace seamlint::kubernetes
