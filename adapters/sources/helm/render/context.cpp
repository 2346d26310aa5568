#include "adapters/sources/helm/render/context.h"

#include "adapters/sources/helm/functions/semver.h"
#include "adapters/sources/helm/template/methods.h"
#include "adapters/sources/helm/values/print.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

Value release_of(Heap& heap, const Release& release) {
  const auto stated_or = [&](std::string_view stated, std::string_view guess) {
    return stated.empty() ? make_string(heap, guess, {.marks = Mark::guessed_name})
                          : make_string(heap, stated);
  };
  Map& map = make_map(heap);
  map.set(heap, "Name", stated_or(release.name, release.chart->name()));
  map.set(heap, "Namespace", stated_or(release.namespace_name, "default"));
  map.set(heap, "Service", make_string(heap, "Helm"));
  map.set(heap, "IsInstall", Value::of(true));
  map.set(heap, "IsUpgrade", Value::of(false));
  map.set(heap, "Revision", Value::of_int(1));
  return Value::of(map);
}

/// The string fields of a Go struct, which `Chart.yaml` spells with a small first letter.
Map& fields_of(Heap& heap, const Node& node, std::initializer_list<std::string_view> names) {
  Map& map = make_map(heap);
  for (const std::string_view name : names) {
    const std::string key = name == "APIVersion" ? "apiVersion"
                            : name == "URL"      ? "url"
                                                 : to_lower(name.substr(0, 1)).append(name.substr(1));
    map.set(heap, name,
            Value::of(make_text(heap, node[key].is_scalar() ? std::string_view(node[key].text) : "")));
  }
  return map;
}

/// Without quotes, `1.10` is a number, of which Helm makes `1.1`.
std::string text_of_version(Heap& heap, const Node& node) {
  return node.kind == Node::Kind::real ? std::string(text_of(heap, value_of(heap, node, false)).chars)
                                       : node.text;
}

Value metadata_of(Heap& heap, const Instance& instance) {
  const Node& written = *instance.chart->metadata;
  Map& map =
      fields_of(heap, written,
                {"APIVersion", "Condition", "Description", "Home", "Icon", "KubeVersion", "Tags", "Type"});
  map.set(heap, "Name", make_string(heap, instance.name));
  const std::string version = text_of_version(heap, written["version"]);
  // A build fills in what is no version.
  map.set(heap, "Version",
          make_string(heap, SemanticVersion::parse(version) ? version : unknown_mark,
                      {.marks = Mark::chart_version}));
  map.set(heap, "AppVersion",
          make_string(heap, text_of_version(heap, written["appVersion"]), {.marks = Mark::app_version}));
  map.set(heap, "IsRoot", Value::of(instance.dependency == nullptr));
  map.set(heap, "Deprecated", Value::of(written["deprecated"].is_true()));
  Map& annotations = make_map(heap, Map::Type::strings);
  for (const Node& entry : written["annotations"].entries())
    annotations.set(heap, entry.key, Value::of(make_text(heap, entry.text)));
  map.set(heap, "Annotations", Value::of(annotations));
  for (const auto& [name, key] : {std::pair("Keywords", "keywords"), std::pair("Sources", "sources")})
    map.set(heap, name, written[key].is_list() ? value_of(heap, written[key], false) : make_list(heap, {}));
  std::vector<Value> maintainers;
  for (const Node& one : written["maintainers"].items())
    maintainers.push_back(Value::of(fields_of(heap, one, {"Name", "Email", "URL"})));
  map.set(heap, "Maintainers", make_list(heap, maintainers));
  map.set(heap, "Dependencies",
          instance.chart->dependencies.empty() ? make_list(heap, {}) : Value::unknown());
  return Value::of(map);
}

}  // namespace

Contexts::Contexts(Heap& heap, const Release& release, const Instance& top)
    : heap_(heap), release_(release_of(heap, release)), capabilities_(make_capabilities(heap)) {
  add(top);
}

Value Contexts::add(const Instance& instance) {
  if (instance.chart == nullptr) return Value::unknown();
  Map& files = make_map(heap_, Map::Type::files);
  charts_[&files] = instance.chart;
  for (const ChartFile& file : instance.chart->files) {
    if (!is_one_of(file.name, {"Chart.yaml", "Chart.lock", "values.yaml", "values.schema.json"}))
      files.set(heap_, file.name, {.kind = Value::Kind::file, .file = &file});
  }
  Map& subcharts = make_map(heap_);
  for (const Instance& child : instance.children) subcharts.set(heap_, child.name, add(child));
  instance.values->type = Map::Type::values;
  Map& context = *(contexts_[&instance] = &make_map(heap_));
  context.set(heap_, "Capabilities", capabilities_);
  context.set(heap_, "Chart", metadata_of(heap_, instance));
  context.set(heap_, "Files", Value::of(files));
  context.set(heap_, "Release", release_);
  context.set(heap_, "Subcharts", Value::of(subcharts));
  context.set(heap_, "Values", Value::of(*instance.values));
  return Value::of(context);
}

Value Contexts::for_template(const NamedTemplate& named) {
  Map& place = make_map(heap_);
  place.set(heap_, "BasePath", make_string(heap_, named.instance->path + "/templates"));
  place.set(heap_, "Name", make_string(heap_, named.name));
  Map& context = *contexts_.at(named.instance);
  context.set(heap_, "Template", Value::of(place));
  return Value::of(context);
}

const Chart* Contexts::chart_of(const Map& files) const {
  const auto found = charts_.find(&files);
  return found == charts_.end() ? nullptr : found->second;
}

}  // namespace seamlint::helm
