#include "adapters/sources/helm/reads/reads.h"

#include "base/text.h"

namespace seamlint::helm {
namespace {

class Reader {
 public:
  Reader(Heap& heap, Things& things, const Chart& chart, Reads& reads)
      : heap_(heap),
        things_(things),
        reads_(reads),
        top_(Instance::of(heap, chart)),
        set_(heap, top_),
        walk_(heap, things, set_.definitions) {}

  void read(Thing& values, const std::vector<Layer>& layers) {
    add_context(top_, values, values);
    reads_.absent_names = set_.absent_names;
    if (!set_.is_complete) things_.read_whole({&values});
    for (const Layer& layer : layers) add_texts(*layer.root);
    for (const Instance* instance : top_.all()) add_texts(instance->chart);

    walk_.calls = &reads_.calls;
    for (const NamedTemplate& named : set_.templates) {
      if (named.file->is_run()) run(named.parsed->root, *named.instance);
    }
    walk_.calls = nullptr;
    if (const Shape dot = walk_.text_contexts; !dot.empty()) {
      walk_.fallback_values = things_.field(dot, "Values", {});
      unite(walk_.fallback_values, {&values});
      for (const Template* text : texts_) walk_.run(text->root, dot);
    }
    // A chart that has this one as a dependency may call them.
    for (const NamedTemplate& named : set_.templates) {
      for (const Definition& definition : named.parsed->definitions) {
        if (named.file->is_own && !walk_.has_run(definition)) run_uncalled(definition, *named.instance);
      }
    }
  }

 private:
  void run(const Definition& definition, const Instance& instance) {
    walk_.fallback_values = contexts_.at(&instance)->fields.at("Values");
    walk_.run(definition, {contexts_.at(&instance)});
  }

  /// Its dot may be anything, so only what it spells out from `.Values` on counts.
  void run_uncalled(const Definition& definition, const Instance& instance) {
    walk_.fallback_values = contexts_.at(&instance)->fields.at("Values");
    walk_.run(definition, things_.other());
  }

  Thing& at_path(Thing& values, std::string_view path) {
    Thing* thing = &values;
    for (; !path.empty(); path = after(path, ".")) thing = &things_.below(*thing, before(path, "."));
    return *thing;
  }

  Shape add_context(const Instance& instance, Thing& values, Thing& top_values) {
    if (instance.chart == nullptr) {
      things_.read_whole({&values});
      return things_.other();
    }
    if (&instance != &top_) reads_.values.emplace_back(instance.chart, &values);
    things_.read_whole({&things_.below(values, "exports")});
    Thing& subcharts = things_.make();
    for (const Instance& child : instance.children) {
      const Node& entry = *child.dependency->entry;
      Thing& inner = things_.below(values, child.name);
      things_.merge({&things_.below(inner, "global")}, {&things_.below(values, "global")});
      subcharts.fields[child.name] = add_context(child, inner, top_values);
      for (const std::string_view path : split(entry["condition"].text, ',')) at_path(values, trim(path));
      for (const Node& tag : entry["tags"].items())
        things_.below(things_.below(top_values, "tags"), tag.text);
      for (const Node& import : entry["import-values"].items()) {
        if (import.is_map()) things_.read_whole({&at_path(inner, import["child"].text)});
      }
    }
    Thing& place = things_.make();
    place.fields["BasePath"] = things_.literal(heap_.copy(instance.path + "/templates"));
    Thing& context = *(contexts_[&instance] = &things_.make());
    context.fields = {{"Values", {&values}},      {"Subcharts", {&subcharts}},  {"Template", {&place}},
                      {"Chart", things_.other()}, {"Release", things_.other()}, {"Files", things_.other()}};
    return {&context};
  }

  void add_text(std::string_view chars) {
    if (!contains(chars, "{{")) return;
    const Template& parsed = heap_.keep(parse_template(heap_, make_text(heap_, chars)));
    if (parsed.fault) return;
    texts_.push_back(&parsed);
    for (const Definition& definition : parsed.definitions) {
      if (set_.definitions.find(definition.name) == nullptr)
        set_.definitions.add(definition.name, definition);
    }
  }

  void add_texts(const Node& node) {
    heap_.spend();
    add_text(node.text);
    add_text(node.key);
    for (const Node& child : node.children) add_texts(child);
  }

  void add_texts(const Chart* chart) {
    if (chart == nullptr || !charts_with_texts_.insert(chart).second) return;
    for (const Layer& layer : default_layers(*chart)) add_texts(*layer.root);
    const auto uses_files = [](const TemplateFile& file) {
      return contains(file.chars().value_or(""), "Files");
    };
    if (std::ranges::none_of(chart->templates, uses_files) && chart->dependencies.empty()) return;
    for (const ChartFile& file : chart->files) {
      if (!file.name.ends_with(".md") && !file.name.starts_with("values") && !file.name.starts_with("crds/"))
        add_text(file.chars().value_or(""));
    }
  }

  Heap& heap_;
  Things& things_;
  Reads& reads_;
  Instance top_;
  TemplateSet set_;
  Walk walk_;
  std::unordered_map<const Instance*, Thing*> contexts_;
  /// The strings and files that may pass through `tpl`.
  std::vector<const Template*> texts_;
  std::unordered_set<const Chart*> charts_with_texts_;
};

}  // namespace

Reads::Reads(const Chart& chart, const std::vector<Layer>& layers) {
  Thing& top = things_.make();
  top.is_path = true;
  values.emplace_back(&chart, &top);
  try {
    Reader(heap_, things_, chart, *this).read(top, layers);
  } catch (const LimitReached& limit) {
    chart.repo->notice({chart.span, "what this chart reads is not checked: " + limit.cause});
    for (auto& [instance, thing] : values) thing = &top;
    top.is_read_whole = true;
  }
}

}  // namespace seamlint::helm
