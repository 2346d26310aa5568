#include "adapters/links/references/bindings.h"

#include "adapters/links/references/action_commands.h"
#include "adapters/links/references/paths.h"
#include "adapters/links/references/plugins.h"
#include "adapters/links/references/triggers.h"

namespace seamlint::references {
namespace {

using engine::Arguments;
using engine::Neighbors;

/// `Paths` is what its `Owner` makes once.
template <class Owner, class Paths>
void add_references(const Owner& owner, const Arguments& /*arguments*/, Neighbors& out) {
  for (const PathList& list : owner.template get<Paths>().lists) {
    if (!out.add(list.references)) return;
  }
}

void bind_paths(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("path_reference", add_references<Repo, ConfigPaths>);
  bindings.extend<manifest::PythonProject>().edge("path_reference",
                                                  add_references<manifest::PythonProject, PackagingPaths>);
  bindings.type<PathReference>("PathReference")
      .located(&PathReference::span)
      .property("key", [](const PathReference& reference) { return &reference.list->key; })
      .property("text", &PathReference::text)
      .property("need", &PathReference::need)
      .property("exists", &PathReference::exists)
      .property("list_has_match", [](const PathReference& reference) { return reference.list->has_match(); })
      .edge("source", [](const PathReference& reference) { return &file_of(reference.span); })
      .edge("absence", &PathReference::absence);
}

void bind_plugins(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("plugin_use", [](const Repo& repo) { return &repo.get<PluginUses>().all; });
  bindings.type<PluginUse>("PluginUse")
      .located([](const PluginUse& use) { return use.written.span; })
      .property("tool", &PluginUse::tool)
      .property("text", [](const PluginUse& use) { return &use.written.value; })
      .property("package", [](const PluginUse& use) { return &use.packages.front(); })
      .edge("source", [](const PluginUse& use) { return &file_of(use.written.span); })
      .edge("provider", &PluginUse::providers)
      .edge("tool_provider", &PluginUse::tool_providers);
}

void bind_workflow_parts(engine::Bindings& bindings) {
  bindings.extend<ci::Step>().edge("input_command",
                                   [](const ci::Step& step) { return &input_commands(step); });
  bindings.extend<ci::Workflow>().edge("ref_filter", ref_filters);
  bindings.type<RefFilter>("CiRefFilter")
      .located(&RefFilter::span)
      .property("event", &RefFilter::event)
      .property("key", &RefFilter::key)
      .property("patterns", &RefFilter::patterns)
      .property("has_match", &RefFilter::has_match)
      .edge("admitting", [](const RefFilter& filter, const Arguments& arguments) {
        return filter.admits(arguments["name"].as_string()) ? &filter : nullptr;
      });
}

}  // namespace

void bind_references(engine::Bindings& bindings) {
  bind_paths(bindings);
  bind_plugins(bindings);
  bind_workflow_parts(bindings);
}

}  // namespace seamlint::references
