#include <algorithm>

#include "adapters/sources/helm/charts/instance.h"
#include "base/lists.h"
#include "base/text.h"

// How the layers of a release and the defaults of its charts become `.Values`.
namespace seamlint::helm {
namespace {

/// A null in a layer deletes a default, so it stays until it has met the subchart that it is meant for.
enum class Nulls : std::uint8_t { delete_defaults, stay };

class Merger {
 public:
  explicit Merger(Heap& heap) : heap_(heap) {}

  Map& overlaid(const std::vector<Layer>& layers, bool is_own) {
    Map& values = make_map(heap_);
    for (const Layer& layer : layers) {
      if (const Value read = value_of(heap_, *layer.root, is_own); read.is_map()) overlay(values, *read.map);
    }
    return values;
  }

  /// Fills `values` with the defaults of a chart and of its subcharts.
  void coalesce(Instance& instance, Map& values, bool imports = true) {
    instance.values = &values;
    if (instance.chart == nullptr) return open_all(values);
    Map& defaults = overlaid(default_layers(*instance.chart), instance.chart->is_own);
    if (instance.chart->find("values.yaml") != nullptr && instance.chart->yaml("values.yaml") == nullptr)
      defaults.is_open = true;
    if (imports) import_values(instance, defaults);
    for (const Instance& child : instance.children) {
      const Value given = values.get(child.name);
      if (!given.is_map() || !defaults.get(child.name).is_map()) continue;
      fill(*given.map, *defaults.get(child.name).map, Nulls::stay);
      defaults.erase(heap_, child.name);
    }
    fill(values, defaults, Nulls::delete_defaults);
    if (defaults.is_open) open_all(values);
    for (Instance& child : instance.children) {
      Map& inner = map_at(values, child.name);
      Map& globals = map_at(inner, "global");
      if (const Value outer = deep_copy(heap_, values.get("global")); outer.is_map())
        overlay(globals, *outer.map);
      coalesce(child, inner);
    }
  }

  /// What only `layer` sets may or may not be there.
  void add_possible(Map& values, const Map& layer) {
    for (const auto& [key, value] : layer.entries()) {
      const Value* old = values.find(key);
      if (old == nullptr || old->is_nothing()) {
        values.set(heap_, key, Value::perhaps());
      } else if (old->is_map() && value.is_map()) {
        add_possible(*old->map, *value.map);
      }
    }
  }

 private:
  void overlay(Map& values, const Map& layer) {
    values.is_open = values.is_open || layer.is_open;
    for (const auto& [key, value] : layer.entries()) {
      const Value old = values.get(key);
      old.is_map() && value.is_map() ? overlay(*old.map, *value.map) : values.set(heap_, key, value);
    }
  }

  void fill(Map& values, const Map& defaults, Nulls nulls) {
    values.is_open = values.is_open || defaults.is_open;
    for (auto [key, value] : defaults.entries()) {
      heap_.spend();
      const Value* old = values.find(key);
      if (old == nullptr && value.is_map() && nulls == Nulls::delete_defaults) {
        // A copy without the nulls.
        const Map& written = *std::exchange(value.map, &make_map(heap_));
        fill(*value.map, written, nulls);
        values.set(heap_, key, value);
      } else if (old == nullptr) {
        if (!value.is_nothing() || nulls == Nulls::stay) values.set(heap_, key, value);
      } else if (old->is_nothing() && nulls == Nulls::delete_defaults) {
        values.erase(heap_, key);
      } else if (old->is_map() && value.is_map()) {
        fill(*old->map, *value.map, nulls);
      }
    }
  }

  void open_all(Map& values) {
    values.is_open = true;
    for (const Map::Entry& entry : values.entries()) {
      heap_.spend();
      if (entry.value.is_map()) open_all(*entry.value.map);
    }
  }

  Map& map_at(Map& values, std::string_view key) {
    const Value old = values.get(key);
    if (old.is_map()) return *old.map;
    Map& added = make_map(heap_);
    added.is_open = old.is_unknown();
    values.set(heap_, key, Value::of(added));
    return added;
  }

  /// Helm imports from the defaults alone.
  void import_values(const Instance& parent, Map& defaults) {
    const auto imports_of = [](const Instance& child) {
      return (*child.dependency->entry)["import-values"].items();
    };
    if (std::ranges::all_of(parent.children,
                            [&](const Instance& child) { return imports_of(child).empty(); }))
      return;
    Instance alone = parent;
    coalesce(alone, make_map(heap_), false);
    for (const Instance& child : alone.children) {
      for (const Node& entry : imports_of(child)) {
        const Value source =
            value_at(*child.values, entry.is_map() ? entry["child"].text : "exports." + entry.text);
        if (!source.is_map() && !source.is_unknown()) continue;
        Map* target = &defaults;
        const std::vector<std::string_view> keys = split(entry["parent"].text, '.');
        for (std::size_t index = 0; index < std::min(keys.size(), max_document_depth); ++index) {
          if (!keys[index].empty()) target = &map_at(*target, keys[index]);
        }
        source.is_map() ? fill(*target, *source.map, Nulls::delete_defaults) : open_all(*target);
      }
    }
  }

  Heap& heap_;
};

Truth is_enabled(const Dependency& dependency, Map& values, Map& top_values) {
  for (const std::string_view path : split((*dependency.entry)["condition"].text, ',')) {
    const Value value = path.empty() ? Value() : value_at(values, trim(path));
    if (value.kind == Value::Kind::boolean || value.is_unknown()) return value.truth();
  }
  std::optional<Truth> any;
  for (const Node& tag : (*dependency.entry)["tags"].items()) {
    const Value value = value_at(top_values, "tags." + tag.text);
    if (value.kind == Value::Kind::boolean || value.is_unknown())
      any = either(any.value_or(Truth::no), value.truth());
  }
  return any.value_or(Truth::yes);
}

/// One that may be disabled is taken for absent, and one that is absent stays. Whether any has changed.
bool drop_disabled(Instance& parent, Map& top_values) {
  bool has_changed = false;
  std::vector<Instance> kept;
  for (Instance& child : parent.children) {
    const Truth is_on =
        child.chart == nullptr ? Truth::yes : is_enabled(*child.dependency, *parent.values, top_values);
    if (is_on == Truth::unknown) {
      child.chart = nullptr;
      child.children.clear();
    }
    has_changed = drop_disabled(child, top_values) || is_on != Truth::yes || has_changed;
    if (is_on != Truth::no) kept.push_back(std::move(child));
  }
  parent.children = std::move(kept);
  return has_changed;
}

void note_places(Map& values) {
  for (const auto& [key, value] : values.entries()) {
    if (!value.is_map()) continue;
    value.map->parent = &values;
    value.map->name = key;
    note_places(*value.map);
  }
}

}  // namespace

void merge_values(Heap& heap, const Release& release, Instance& top) {
  Merger merger(heap);
  merger.coalesce(top, merger.overlaid(release.layers, true));
  if (drop_disabled(top, *top.values)) merger.coalesce(top, merger.overlaid(release.layers, true));
  merger.add_possible(*top.values, merger.overlaid(release.possible_layers, true));
  top.values->parent = top.values;
  note_places(*top.values);
}

}  // namespace seamlint::helm
