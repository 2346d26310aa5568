#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "adapters/sources/helm/charts/chart.h"

namespace seamlint::helm {

/// A map of values: a document of a file, the part of a manifest, or one flag.
struct Layer {
  enum class Kind : std::uint8_t { defaults, file, guessed_file, embedded, flag };

  Kind kind = Kind::file;
  const Node* root = nullptr;
  /// The file that it is part of, if that holds only values.
  const Yaml* yaml = nullptr;
};

/// A chart with a name and values.
struct Release {
  enum class Kind : std::uint8_t { guess, command, argo_cd, flux, helmfile, skaffold, kustomize };

  /// Whether all that an install gives to the chart is known.
  bool is_complete() const { return kind != Kind::guess && !has_unread_layer; }
  /// Adds each document of a file. Null stands for one that is not there.
  void add_file(const File* file, Layer::Kind layer_kind = Layer::Kind::file);

  Kind kind = Kind::guess;
  const Chart* chart = nullptr;
  /// What states it. For a guess, its values file or else the chart.
  Span span;
  /// Empty if they are not known.
  std::string name;
  std::string namespace_name;
  /// Without the chart's defaults. A later one wins.
  std::vector<Layer> layers;
  /// Those that may be given too.
  std::vector<Layer> possible_layers;
  std::vector<std::string> values_files;
  bool has_unread_layer = false;
  /// Whatever states it is ready for it to fail.
  bool may_fail = false;
  /// It is only rendered for a check, with values that need not fit together.
  bool is_trial = false;
  bool skips_schema = false;
  /// A post-renderer or a patch changes its objects.
  bool is_patched = false;
  /// The layers that no file holds as such.
  std::vector<std::shared_ptr<const Node>> made_nodes;
};

std::string_view name_of(Layer::Kind kind);
std::string_view name_of(Release::Kind kind);

/// Those of its `values.yaml`.
std::vector<Layer> default_layers(const Chart& chart);

}  // namespace seamlint::helm
