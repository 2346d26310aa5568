#include "adapters/sources/compose/bindings.h"

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/compose/interpolation.h"
#include "adapters/sources/compose/model.h"

namespace seamlint::compose {
namespace {

Fact<std::string_view> stated(const std::optional<Text>& text) {
  return text ? if_stated(text->value) : Fact<std::string_view>();
}

Fact<std::vector<std::string_view>> stated(const std::optional<std::vector<Text>>& words) {
  if (!words) return {};
  std::vector<std::string_view> values;
  for (const Text& word : *words) {
    if (!word.is_known()) return unknown;
    values.push_back(word.value);
  }
  return values;
}

/// The setting in force for each name, or for the one that is asked for.
Partial<const Setting*> find_variables(const Service& service, const engine::Arguments& arguments) {
  const std::string_view wanted = arguments["name"].as_string();
  Partial<const Setting*> found;
  for (const Setting& setting : variables_of(service)) {
    if (!is_known(setting.name)) {
      found.complete = false;
    } else if (wanted.empty() || setting.name == wanted) {
      found.items.push_back(&setting);
    }
  }
  return found;
}

}  // namespace

void bind_compose(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("compose_service",
                               [](const Repo& repo) -> const auto& { return repo.get<Model>().services; });
  bindings.type<Service>("ComposeService")
      .located(&Service::span)
      .property("name", &Service::name)
      .property("project_file",
                [](const Service& service) -> const auto& { return service.project_file->path(); })
      .property("image", [](const Service& service) { return stated(service.image); })
      .property("entrypoint", [](const Service& service) { return stated(service.entrypoint); })
      .property("command", [](const Service& service) { return stated(service.command); })
      .property("working_directory", [](const Service& service) { return stated(service.working_directory); })
      .property("user", [](const Service& service) { return stated(service.user); })
      .property("network_mode", [](const Service& service) { return stated(service.network_mode); })
      .edge("variable", find_variables)
      .edge("port", &Service::ports)
      .edge("mount", &Service::mounts)
      .edge("variant",
            [](const Service& service, const engine::Arguments& /*arguments*/, engine::Neighbors& out) {
              if (const File* file = service.broken_neighbor)
                out.mark_incomplete({"this file could not be read", file->whole()});
              out.add(service.variants);
            });
  bindings.type<Setting>("ComposeVariable")
      .located(&Setting::span)
      .property("name", &Setting::name)
      .property("value", [](const Setting& setting) { return if_known(setting.value); });
  bindings.type<Port>("ComposePort")
      .located(&Port::span)
      .property("published", [](const Port& port) { return if_stated(port.published); })
      .property("target", &Port::first)
      .property("last_target", &Port::last)
      .property("protocol", [](const Port& port) { return if_stated(port.protocol); });
  bindings.type<Mount>("ComposeMount")
      .located(&Mount::span)
      .property("key", &Mount::key)
      .property("source", [](const Mount& mount) { return if_stated(mount.source); })
      .property("target", [](const Mount& mount) { return if_stated(mount.target); });
}

}  // namespace seamlint::compose
