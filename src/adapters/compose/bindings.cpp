#include "adapters/compose/bindings.h"

#include <utility>

#include "adapters/compose/interpolation.h"
#include "adapters/compose/model.h"

namespace seamlint::compose {
namespace {

/// Null for an empty text.
Fact<std::string_view> stated(std::string_view text) {
  if (text.find(Text::unknown_mark) != std::string_view::npos) return unknown;
  return text.empty() ? Fact<std::string_view>() : text;
}

Fact<std::string_view> stated(const std::optional<Text>& text) {
  return text ? stated(text->value) : Fact<std::string_view>();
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
Partial<Setting> find_variables(const Service& service, const engine::Arguments& arguments) {
  const std::string_view wanted = arguments["name"].as_string();
  Partial<Setting> found;
  for (Setting& setting : variables_of(service)) {
    if (stated(setting.name).is_unknown()) {
      found.complete = false;
    } else if (wanted.empty() || setting.name == wanted) {
      found.items.push_back(std::move(setting));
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
      .edge("variant", &Service::variants);
  bindings.type<Setting>("ComposeVariable")
      .located(&Setting::span)
      .property("name", &Setting::name)
      .property("value",
                [](const Setting& setting) { return setting.value.empty() ? "" : stated(setting.value); });
  bindings.type<Port>("ComposePort")
      .located(&Port::span)
      .property("published", [](const Port& port) { return stated(port.published); })
      .property("target", &Port::first)
      .property("last_target", &Port::last)
      .property("protocol", [](const Port& port) { return stated(port.protocol); });
  bindings.type<Mount>("ComposeMount")
      .located(&Mount::span)
      .property("key", &Mount::key)
      .property("source", [](const Mount& mount) { return stated(mount.source); })
      .property("target", [](const Mount& mount) { return stated(mount.target); });
}

}  // namespace seamlint::compose
