#include "adapters/links/helm/usage.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/sources/helm/values/near_miss.h"
#include "base/lists.h"
#include "base/parallel.h"

namespace seamlint::helm {
namespace {

class KeyLister {
 public:
  explicit KeyLister(UsedLayer& used) : used_(used) {
    if (used.layer.yaml == nullptr) return;
    for (const Span& anchor : used.layer.yaml->anchors) anchors_.insert(anchor.begin);
  }

  /// Whether an alias refers to something in the map.
  bool add_keys(const Node& map, const SetKey* parent, const std::vector<const Thing*>& outer,
                bool is_whole) {
    bool has_anchor = false;
    for (const Node& entry : map.entries()) {
      SetKey& key = used_.keys.emplace_back(SetKey{&used_, parent, &entry});
      if (!is_whole) key.reads = reads_below(outer, key_in_values(entry));
      // A value that an alias brings in is written before its key, and is judged where it is used.
      const bool is_anchored =
          anchors_.contains(entry.span.begin) && entry.span.begin >= entry.key_span.begin;
      const bool is_brought_in = used_.layer.yaml != nullptr && parent != nullptr &&
                                 entry.key_span.begin < parent->node->key_span.begin;
      key.is_read_whole =
          is_whole || is_anchored || is_brought_in || std::ranges::any_of(key.reads, &Thing::is_read_whole);
      const bool holds_anchor = add_keys(entry, &key, key.reads, key.is_read_whole) || is_anchored;
      key.is_read = key.is_read_whole || holds_anchor || !key.reads.empty();
      key.is_only_tested =
          !key.is_read_whole && key.is_read &&
          std::ranges::all_of(key.reads, [](const Thing* thing) { return thing->keys.empty(); });
      has_anchor = has_anchor || holds_anchor;
    }
    return has_anchor;
  }

 private:
  static std::vector<const Thing*> reads_below(const std::vector<const Thing*>& outer, std::string_view key) {
    std::vector<const Thing*> found;
    for (const Thing* thing : outer) {
      for (const std::string_view name : {key, any_key}) {
        if (const auto inner = thing->keys.find(name); inner != thing->keys.end())
          found.push_back(inner->second);
      }
    }
    sort_unique(found);
    return found;
  }

  UsedLayer& used_;
  std::unordered_set<std::uint32_t> anchors_;
};

void describe(UsedLayer& used) {
  KeyLister(used).add_keys(*used.layer.root, nullptr, used.readers,
                           std::ranges::any_of(used.readers, &Thing::is_read_whole));
  const Yaml* yaml = used.layer.yaml;
  if (yaml == nullptr || used.layer.root != yaml->roots.data()) return;
  for (const RepeatedKey& repeated : yaml->repeats) used.repeats.push_back(Repeat::of(repeated));
}

}  // namespace

std::string SetKey::path() const { return parent == nullptr ? node->key : parent->path() + '.' + node->key; }

std::vector<SetKey::NearMiss> SetKey::near_misses() const {
  std::vector<NearMiss> found;
  for (const Thing* outer : parent == nullptr ? layer->readers : parent->reads) {
    for (const auto& [name, inner] : outer->keys) {
      if (inner->first_read && is_near_miss(name, node->key)) found.push_back({inner->first_read, name});
    }
  }
  return found;
}

Usage::Usage(const Repo& repo) {
  const auto& releases = repo.get<Releases>();
  std::vector<const Chart*> charts;
  for (const Chart* chart : repo.get<Charts>().own()) {
    if (!releases.of(*chart).empty()) reads_[charts.emplace_back(chart)];
  }
  parallel_for(charts.size(), [&](std::size_t index) {
    std::vector<Layer> layers;
    std::unordered_set<const Node*> seen;
    for (const Release* release : releases.of(*charts[index]))
      std::ranges::copy_if(release->layers, std::back_inserter(layers),
                           [&](const Layer& layer) { return seen.insert(layer.root).second; });
    reads_.at(charts[index]) = std::make_unique<Reads>(*charts[index], layers);
  });
  for (const Chart* top : charts) {
    for (const auto& [chart, values] : reads_.at(top)->values) {
      if (!chart->is_own || chart->is_library()) continue;
      for (const Layer& layer : default_layers(*chart)) add_reader(layer, *values);
    }
  }
  for (const Release* release : releases.all()) {
    for (const Layer& layer : release->layers)
      add_reader(layer, *reads_.at(release->chart)->values.front().second);
  }
  parallel_for(layers_.size(), [this](std::size_t index) { describe(layers_[index]); });
}

void Usage::add_reader(const Layer& layer, const Thing& values) {
  UsedLayer*& used = by_root_[layer.root];
  if (used == nullptr) used = &layers_.emplace_back(UsedLayer{layer});
  add_once(used->readers, &values);
}

const Reads* Usage::reads_of(const Chart& chart) const {
  const auto found = reads_.find(&chart);
  return found == reads_.end() ? nullptr : found->second.get();
}

const SetKey* Usage::key_at(const Node& node) const {
  const auto& by_node = by_node_.get([this] {
    std::unordered_map<const Node*, const SetKey*> all;
    for (const UsedLayer& used : layers_) {
      for (const SetKey& key : used.keys) all.emplace(key.node, &key);
    }
    return all;
  });
  const auto found = by_node.find(&node);
  return found == by_node.end() ? nullptr : found->second;
}

}  // namespace seamlint::helm
