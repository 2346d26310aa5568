#include "adapters/sources/helm/charts/instance.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

void add_children(Heap& heap, Instance& parent, std::size_t depth) {
  if (parent.chart == nullptr) return;
  if (depth > max_subchart_depth)
    throw LimitReached{fmt::format("its subcharts nest more than {} deep", max_subchart_depth)};
  heap.spend(100 + parent.chart->templates.size() + parent.chart->files.size());
  for (const Dependency& dependency : parent.chart->dependencies) {
    Instance child{dependency.chart, &dependency, dependency.key,
                   fmt::format("{}/charts/{}", parent.path, dependency.key)};
    heap.charge(sizeof(Instance) + child.path.size());
    add_children(heap, child, depth + 1);
    parent.children.push_back(std::move(child));
  }
}

}  // namespace

Instance Instance::of(Heap& heap, const Chart& chart) {
  Instance top{.chart = &chart, .name = chart.name(), .path = std::string(chart.name())};
  add_children(heap, top, 0);
  return top;
}

std::vector<const Instance*> Instance::all() const {
  std::vector<const Instance*> found = {this};
  for (std::size_t index = 0; index < found.size(); ++index) {
    for (const Instance& child : found[index]->children) found.push_back(&child);
  }
  return found;
}

TemplateSet::TemplateSet(Heap& heap, const Instance& top) {
  for (const Instance* instance : top.all()) {
    if (instance->chart == nullptr) {
      absent_names.emplace_back(instance->name);
      if (const Node& name = (*instance->dependency->entry)["name"]) absent_names.push_back(name.text);
      continue;
    }
    is_complete = is_complete && !instance->chart->may_have_more_files;
    for (const TemplateFile& file : instance->chart->templates) {
      if (instance->chart->is_library() && file.is_run()) continue;
      const Template* parsed = file.parsed();
      is_complete = is_complete && parsed != nullptr && !parsed->fault;
      if (parsed == nullptr) continue;
      heap.spend(parsed->definitions.size());
      templates.push_back(
          {heap.copy(fmt::format("{}/{}", instance->path, file.name)), instance, &file, parsed});
    }
  }
  sort_unique(absent_names);
  std::ranges::sort(templates, std::greater(), [](const NamedTemplate& one) {
    return std::pair(std::ranges::count(one.name, '/'), one.name);
  });
  for (const NamedTemplate& one : templates) {
    definitions.add(one.name, one.parsed->root);
    definitions.add_all_in(*one.parsed);
  }
  definitions.is_open = !is_complete || !absent_names.empty();
}

}  // namespace seamlint::helm
