#include "adapters/sources/helm/charts/release.h"

#include <array>

namespace seamlint::helm {

void Release::add_file(const File* file, Layer::Kind layer_kind) {
  const Yaml* yaml = file != nullptr ? values_in(*file) : nullptr;
  if (file != nullptr) values_files.push_back(file->path());
  if (yaml == nullptr) {
    has_unread_layer = true;
    return;
  }
  for (const Node& root : yaml->roots) layers.push_back({layer_kind, &root, yaml});
}

std::string_view name_of(Layer::Kind kind) {
  return std::array{"defaults", "file", "guessed_file", "embedded", "flag"}[static_cast<std::size_t>(kind)];
}

std::string_view name_of(Release::Kind kind) {
  return std::array{
      "guess", "command", "argo_cd", "flux", "helmfile", "skaffold", "kustomize"}[static_cast<std::size_t>(
      kind)];
}

std::vector<Layer> default_layers(const Chart& chart) {
  std::vector<Layer> layers;
  if (const Yaml* yaml = chart.yaml("values.yaml")) {
    for (const Node& root : yaml->roots) layers.push_back({Layer::Kind::defaults, &root, yaml});
  }
  return layers;
}

}  // namespace seamlint::helm
