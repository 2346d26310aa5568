#include "adapters/links/runtime/bindings.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/commands/absence.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/links/runtime/endpoints.h"
#include "adapters/links/runtime/given.h"
#include "adapters/links/runtime/listeners.h"
#include "adapters/links/runtime/names.h"
#include "adapters/links/runtime/uses.h"
#include "adapters/sources/compose/files.h"
#include "adapters/sources/docker/bindings.h"
#include "base/lists.h"
#include "base/path.h"

namespace seamlint::runtime {
namespace {

using engine::Arguments;
using engine::Bindings;
using engine::Neighbors;

/// A program that code starts or looks up by a literal name.
struct Spawn {
  const Start* start = nullptr;
  const code::Use* use = nullptr;
};

std::vector<Spawn> spawns_of(const Program& program, code::Role role) {
  std::vector<Spawn> spawns;
  for (const Start& start : code_of(program)) {
    for (const code::Use& use : uses_in(*start.sources, role)) {
      if (is_known(use.name)) spawns.push_back({&start, &use});
    }
  }
  return spawns;
}

Fact<std::vector<std::int64_t>> ports_of(const Program& program) {
  const Partial<Listener>& listeners = listeners_of(program);
  if (!listeners.complete) return unknown;
  std::vector<std::int64_t> ports;
  for (const Listener& listener : listeners) add_once(ports, listener.port);
  return ports;
}

std::vector<const EnvRead*> reads_named(const Program& program, const Arguments& arguments) {
  const std::string_view wanted = arguments["name"].as_string();
  std::vector<const EnvRead*> reads;
  for (const EnvRead& read : reads_of(program)) {
    if (wanted.empty() || read.name == wanted) reads.push_back(&read);
  }
  return reads;
}

/// A file that is used with others may have its paths start in another directory.
Fact<commands::Absence> absence_of_mount(const compose::Mount& mount) {
  if (!mount.bound) return std::nullopt;
  const Fact<std::string> path = mount.bound->resolve();
  // Behind a variable, users choose the path.
  if (!path || contains(before(mount.span.text(), ":/"), "$")) return unknown;
  const Repo& repo = repo_of(mount.span);
  Fact<commands::Absence> absence = commands::absence_of(repo, *path);
  for (const std::string& directory :
       absence ? compose::other_directories_of(file_of(mount.span)) : std::vector<std::string>()) {
    const Fact<std::string> other = compose::Path{mount.bound->text, directory}.resolve();
    if (other && repo.exists(*other) != Truth::no && !compose::has_main_name(file_of(mount.span)))
      return unknown;
  }
  return absence;
}

void bind_programs(Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("container_program", [](const Repo& repo) -> const auto& { return repo.get<Programs>().all; })
      .edge("env_read_site", read_sites);
  bindings.extend<Container>()
      .property("schemes", schemes_of)
      .edge("program",
            [](const Container& container) -> const auto& {
              return repo_of(container.span).get<Programs>().by_container.at(&container);
            })
      .edge("endpoint", endpoints_of);
  bindings.extend<compose::Service>().edge("container", [](const compose::Service& service) {
    const auto& containers = repo_of(service.span).get<Programs>().by_service;
    return containers.contains(&service) ? containers.at(&service) : nullptr;
  });
  bindings.extend<compose::Mount>().edge("absence", absence_of_mount);
  bindings.type<Program>("ContainerProgram")
      .property("description", &Program::description)
      .property("ports", ports_of)
      .edge("container", &Program::container)
      .edge("process", &Program::process)
      .edge("variable", [](const Program& program, const Arguments& arguments,
                           Neighbors& out) { docker::add_variables(program.variables(), arguments, out); })
      .edge("env_read", reads_named)
      .edge("mention",
            [](const Program& program, const Arguments& arguments) {
              return find_mention(program, arguments["name"].as_string());
            })
      .edge("spawn", [](const Program& program) { return spawns_of(program, code::Role::spawn); })
      .edge("lookup", [](const Program& program) { return spawns_of(program, code::Role::find); })
      .edge("listener", [](const Program& program) -> const auto& { return listeners_of(program).items; });
  bindings.type<Spawn>("ProgramSpawn")
      .located([](const Spawn& spawn) { return spawn.use->span; })
      .property("name", [](const Spawn& spawn) { return file_name(spawn.use->name); })
      .property("is_caught", [](const Spawn& spawn) { return spawn.use->is_caught; })
      .property("is_in_image", [](const Spawn& spawn) {
        return deploy::has_tool(spawn.start->run->moment.contents(), file_name(spawn.use->name));
      });
  bindings.type<Listener>("ProgramListener").located(&Listener::span).property("port", &Listener::port);
}

void bind_reads(Bindings& bindings) {
  bindings.type<ReadSite>("EnvReadSite")
      .located([](const ReadSite& site) { return site.reads.front()->span; })
      .property("name", [](const ReadSite& site) -> const auto& { return site.reads.front()->name; })
      .property("language", [](const ReadSite& site) { return site.reads.front()->language; })
      .edge("read", &ReadSite::reads);
  bindings.type<EnvRead>("EnvRead")
      .located(&EnvRead::span)
      .property("name", &EnvRead::name)
      .property("language", &EnvRead::language)
      .property("is_required", &EnvRead::is_required)
      .property("is_given", is_given)
      .edge("program", &EnvRead::program);
  bindings.filter_operator<std::string_view, std::string_view>("near_variable", are_near_variables);
  bindings.filter_operator<std::string_view, std::string_view>("near_miss", is_near_miss);
}

void bind_endpoints(Bindings& bindings) {
  bindings.type<Endpoint>("ContainerEndpoint")
      .located(&Endpoint::span)
      .property("source", &Endpoint::source)
      .property("setting", &Endpoint::setting)
      .property("scheme", [](const Endpoint& endpoint) { return if_stated(endpoint.scheme); })
      .property("host", &Endpoint::host)
      .property("port", &Endpoint::port)
      .property("label", [](const Endpoint& endpoint) { return if_stated(endpoint.label); })
      .edge("server", [](const Endpoint& endpoint, const Arguments& arguments) {
        return servers_named(*endpoint.container, endpoint.host, arguments["anywhere"].as_boolean());
      });
}

}  // namespace

void bind_runtime(Bindings& bindings) {
  bind_programs(bindings);
  bind_reads(bindings);
  bind_endpoints(bindings);
}

}  // namespace seamlint::runtime
