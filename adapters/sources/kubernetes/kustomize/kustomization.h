#pragma once

#include <array>
#include <deque>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/written_path.h"

namespace seamlint::kubernetes {

struct Kustomization;

/// An entry of a kustomization that names a file or directory.
struct PathEntry {
  /// The kustomization's field: `resources`, `patches`, `configMapGenerator`, ...
  std::string_view field;
  /// Its path is unknown if it is remote.
  WrittenPath written;
  bool is_remote = false;
  /// The file, or the kustomization file of the directory.
  Fact<const File*> target;
  /// Of the directory. Null if it is skipped or refused.
  const Kustomization* kustomization = nullptr;
  /// Following it would never end, or would pass a limit.
  bool is_refused = false;

  /// Null unless it names a file that can be read.
  const std::vector<Node>* documents() const;
};

/// An entry that changes resources gathered before it. A patch file gives one for each of its documents.
struct Override {
  const Kustomization* owner = nullptr;
  /// `patches`, `images`, `replicas`, `configMapGenerator`, ...
  std::string_view field;
  /// From the entry's first line.
  Span span;
  const Node* entry = nullptr;
  /// A strategic-merge patch or a list of JSON operations. Null if it is no patch, or cannot be read.
  const Node* patch = nullptr;

  bool is_patch() const { return field.starts_with("patches"); }
  /// A patch's `target`; missing if it has none.
  const Node& target() const { return (*entry)["target"]; }
  /// What it is aimed at. Either may be missing.
  const Node& name() const;
  Fact<std::string_view> kind() const;
};

/// `ConfigMap` or `Secret` for the field of a generator, and else nothing.
std::string_view kind_generated_by(std::string_view field);
/// Whether the `behavior` of a generator is to merge into or replace an object gathered before.
bool changes_existing(const Node& generator);

struct Kustomization {
  /// Reads the file and its patches, but not its resources.
  Kustomization(const File& source, const Node& written);
  Kustomization(const Kustomization&) = delete;
  Kustomization& operator=(const Kustomization&) = delete;

  std::string_view directory() const;
  bool is_component() const { return (*node)["kind"].text == "Component"; }
  /// Whether it is applied as it stands, being no Component and part of no other.
  bool is_overlay() const { return !is_component() && includers.empty() && !has_unread_includer; }

  const File* file;
  const Node* node;
  std::vector<PathEntry> paths;
  std::vector<Override> overrides;
  std::vector<const Kustomization*> includers;
  /// A kustomization that cannot be read names it.
  bool has_unread_includer = false;
  /// Holds the inline patches.
  std::deque<Document> embedded;
};

/// The path that a string of this kustomization names, which may come after `key=` for a generator.
PathEntry path_entry(const Kustomization& kustomization, std::string_view field, const Node& node,
                     bool may_have_key = false);

/// The names that Kustomize looks for in a directory.
inline constexpr std::array<std::string_view, 3> kustomization_names = {"kustomization.yaml",
                                                                        "kustomization.yml", "Kustomization"};

}  // namespace seamlint::kubernetes
