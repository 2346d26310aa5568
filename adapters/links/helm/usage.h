#pragma once

#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/links/helm/releases.h"
#include "adapters/sources/helm/reads/reads.h"

namespace seamlint::helm {

struct UsedLayer;

/// A key that a layer sets.
struct SetKey {
  /// A key beside it that a template reads.
  struct NearMiss {
    Span span;
    std::string_view name;
  };

  std::string path() const;
  std::vector<NearMiss> near_misses() const;

  const UsedLayer* layer = nullptr;
  const SetKey* parent = nullptr;
  const Node* node = nullptr;
  /// What stands for it in each chart that gets the layer. Empty below a map that is read whole.
  std::vector<const Thing*> reads;
  bool is_read = false;
  bool is_read_whole = false;
  /// A template reads it, but names no key below it.
  bool is_only_tested = false;
};

/// A layer, and what the charts that get it make of its keys.
struct UsedLayer {
  Layer layer;
  /// The top of the values in each of those charts.
  std::vector<const Thing*> readers;
  /// Each comes before those below it. Lists are not entered.
  std::deque<SetKey> keys;
  std::vector<Repeat> repeats;
};

/// What the charts of a tree read and call, on any branch: `repo.get<Usage>()`.
class Usage {
 public:
  explicit Usage(const Repo& repo);

  const std::deque<UsedLayer>& layers() const { return layers_; }
  /// Null for a chart that has no release.
  const Reads* reads_of(const Chart& chart) const;
  /// For the root of a layer of some release.
  const UsedLayer* layer_at(const Node& root) const { return by_root_.at(&root); }
  /// Null if no layer holds the node.
  const SetKey* key_at(const Node& node) const;

 private:
  void add_reader(const Layer& layer, const Thing& values);

  std::unordered_map<const Chart*, std::unique_ptr<Reads>> reads_;
  std::deque<UsedLayer> layers_;
  std::unordered_map<const Node*, UsedLayer*> by_root_;
  Once<std::unordered_map<const Node*, const SetKey*>> by_node_;
};

}  // namespace seamlint::helm
