#include "adapters/sources/compose/bindings.h"

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/sources/compose/env_files.h"
#include "adapters/sources/compose/files.h"
#include "adapters/sources/compose/interpolation.h"
#include "adapters/sources/compose/model.h"
#include "adapters/sources/compose/network.h"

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

bool is_forwarded(const Setting& setting) {
  const std::string_view line = setting.span.source->line(setting.span.start().line);
  static const Regex no_value(R"(^["']?:?\s*(?:$|[,\]}#]))");
  return !is_env_file(*setting.span.source) &&
         (contains(line, "$") || no_value.is_found_in(after(line, setting.name)));
}

void bind_files(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge(
      "compose_file", [](const Repo& repo) -> const auto& { return repo.get<ComposeFiles>().all(); });
  bindings.type<ComposeFile>("ComposeFile")
      .located([](const ComposeFile& file) { return file.file->whole(); })
      .edge("source", &ComposeFile::file)
      .property("service_names", &ComposeFile::service_names)
      .property("has_dotenv", [](const ComposeFile& file) { return has_dotenv(*file.file); })
      .edge("placeholder", &ComposeFile::placeholders)
      .edge("reference", &ComposeFile::references)
      .edge("companion",
            [](const ComposeFile& file) { return file.file->repo().get<ComposeFiles>().companions_of(file); })
      .edge("provision", [](const ComposeFile& file, const engine::Arguments& arguments) {
        return provisions_of(*file.file, arguments["name"].as_string());
      });
  bindings.type<Placeholder>("ComposePlaceholder")
      .located(&Placeholder::span)
      .property("name", &Placeholder::name)
      .property("modifier", [](const Placeholder& placeholder) { return if_stated(placeholder.modifier); });
  bindings.type<ServiceReference>("ComposeReference")
      .located(&ServiceReference::span)
      .property("name", &ServiceReference::name)
      .property("key", &ServiceReference::key)
      .property("is_required", &ServiceReference::is_required);
  bindings.type<Provision>("ComposeProvision").located(&Provision::span).property("kind", &Provision::kind);
}

}  // namespace

void bind_compose(engine::Bindings& bindings) {
  bind_files(bindings);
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
      .property("networks", networks_of)
      .property("joins_external_network", joins_external_network)
      .property("extra_hosts", extra_hosts_of)
      .edge("compose_file",
            [](const Service& service) {
              return repo_of(service.span).get<ComposeFiles>().find(service.project_file);
            })
      .edge("sibling", &Service::siblings)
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
      .property("value", [](const Setting& setting) { return if_known(setting.value); })
      .property("is_forwarded", is_forwarded);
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
