#include "adapters/links/runtime/endpoints.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/formats/words.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/links/deploy/deployment.h"
#include "adapters/links/runtime/listeners.h"
#include "adapters/sources/compose/env_files.h"
#include "adapters/sources/compose/network.h"
#include "adapters/sources/kubernetes/model.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

/// Its value is for a browser, or says where the container itself is.
bool is_about_own_address(std::string_view name) {
  static const Regex words(
      "PUBLIC|^VITE_|ORIGIN|^REACT_APP_|^VUE_APP_|BROWSER|REDIRECT|CALLBACK|EXTERNAL|ADVERTISE|ALLOWED|"
      "NO_PROXY|BIND|LISTEN|VIRTUAL_HOST|LETSENCRYPT|ISSUER|ROOT_HOST|^HOST$");
  return words.is_found_in(to_upper(name));
}

/// The host, port and scheme of one address. Its host is empty if it is none.
Endpoint parse_address(std::string_view text, std::string_view name) {
  static const Regex url(
      R"(^(?:jdbc:|r2dbc:)?([a-z][a-z0-9]*)[\w+.-]*://(?:[^/]*@)?([\w.-]+)(?::(\d{1,5})|:\x1a)?(?:[/?;]|$))");
  static const Regex pair(R"(^()([A-Za-z][\w.-]*)(?::(\d{1,5}))?$)");
  static const Regex calls(R"((?i)HOST|ADDR|URL|URI|ENDPOINT|SERVER|BROKER)");
  std::vector<std::string_view> found = url.find(text);
  if (found.empty() && calls.is_found_in(name)) found = pair.find(text);
  const bool is_bare = !found.empty() && found[1].empty() && found[3].empty();
  if (found.empty() || (is_bare && !name.ends_with("_HOST")) ||
      is_one_of(found[1], {"s3", "gs", "file", "unix", "sqlite"}))
    return {};
  return {.scheme = std::string(found[1]), .host = to_lower(found[2]), .port = parse_integer(found[3])};
}

/// Moves the endpoint to where its host is spelled, if that is on the line of its variable or, in a
/// manifest, the next.
void place(Endpoint& endpoint, bool is_in_manifest) {
  const Source& source = *endpoint.span.source;
  const std::string_view rest = source.text().substr(endpoint.span.begin);
  std::size_t end = rest.find('\n');
  if (is_in_manifest && end != std::string_view::npos) end = rest.find('\n', end + 1);
  const std::string_view written = rest.substr(0, end);
  const std::string address =
      endpoint.port ? fmt::format("{}:{}", endpoint.host, *endpoint.port) : endpoint.host;
  // In a manifest, no part of the text comes from an env file.
  if (is_in_manifest) endpoint.label = address;
  const std::size_t at = find_word(written, address, contains(written, "@") ? written.rfind('@') : 0);
  if (at == std::string_view::npos) return;
  endpoint.span = source.span_of(written.substr(at, address.size()));
  // An example is made to be read, but even there no whole value is shown.
  if (!is_env_file(source) || (compose::is_example(source) && !endpoint.scheme.empty()))
    endpoint.label = address;
}

/// `DB_PORT` goes with `DB_HOST`.
void add_paired_port(const Container& container, Endpoint& endpoint) {
  if (endpoint.port || !endpoint.scheme.empty()) return;
  const std::string name = fmt::format("{}_PORT", without_suffix(endpoint.setting, "_HOST"));
  const auto port =
      std::ranges::find(container.given.rbegin(), container.given.rend(), name, &docker::Variable::name);
  // A port from another file may be meant for another host, such as the developer's own.
  if (port == container.given.rend() || port->span.source != endpoint.span.source) return;
  endpoint.port = parse_integer(port->value);
  if (endpoint.port && !endpoint.label.empty()) endpoint.label += ":" + port->value;
}

/// In its own namespace, `orders.shop.svc.cluster.local` is `orders`.
void shorten_cluster_name(const kubernetes::Object& workload, std::string& host) {
  const std::string_view domain = without_suffix(without_suffix(after(host, "."), ".cluster.local"), ".svc");
  if (workload.namespace_name && domain == *workload.namespace_name && !domain.empty())
    host.resize(host.find('.'));
}

void add_variable_endpoints(const Container& container, std::vector<Endpoint>& endpoints) {
  for (const docker::Variable& variable : container.given) {
    if (!variable.span.has_lines() || is_about_own_address(variable.name)) continue;
    for (const std::string_view address : split(variable.value, ',')) {
      Endpoint endpoint = parse_address(trim(address), variable.name);
      if (endpoint.host.empty()) continue;
      endpoint.span = variable.span;
      endpoint.source = is_env_file(*variable.span.source) ? "env_file" : "environment";
      endpoint.setting = variable.name;
      place(endpoint, container.in_pod != nullptr && endpoint.source == "environment");
      add_paired_port(container, endpoint);
      if (container.in_pod != nullptr) shorten_cluster_name(*container.in_pod->pod->workload, endpoint.host);
      endpoints.push_back(std::move(endpoint));
    }
  }
}

void add_nginx_endpoints(const Program& program, std::vector<Endpoint>& endpoints) {
  static const Regex directive(
      R"((?m)^(?:[^#\n]*?[{;])??\s*(proxy_pass|fastcgi_pass|uwsgi_pass|grpc_pass|server|upstream)\s+([^\s;{]+))");
  std::vector<std::string> upstreams;
  const std::size_t first = endpoints.size();
  for (const docker::ImageFile& file : nginx_files(program)) {
    const std::string_view text = file.source->text();
    for (auto found = directive.find(text); !found.empty();
         found = directive.find(text, found[0].data() + found[0].size() - text.data())) {
      if (found[1] == "upstream") upstreams.push_back(to_lower(found[2]));
      Endpoint endpoint = parse_address(found[2], "_HOST");
      if (endpoint.host.empty() || found[1] == "upstream") continue;
      endpoint.span = file.source->span_of(found[2]);
      endpoint.source = "configuration";
      endpoint.setting = found[1];
      place(endpoint, false);
      endpoints.push_back(std::move(endpoint));
    }
  }
  const auto is_upstream = [&](const Endpoint& endpoint) { return has_item(upstreams, endpoint.host); };
  endpoints.erase(std::remove_if(endpoints.begin() + first, endpoints.end(), is_upstream), endpoints.end());
}

struct HostIndex {
  explicit HostIndex(const Repo& repo) {
    for (const Container& container : repo.get<deploy::Deployment>().containers()) {
      if (container.service == nullptr) continue;
      for (const std::string& name : compose::host_names_of(*container.service)) {
        by_name[name].push_back(&container);
        if (!is_known(name) && !name.ends_with('1'))
          computed[container.service->siblings.data()].push_back(name);
      }
    }
  }

  std::unordered_map<std::string, std::vector<const Container*>> by_name;
  /// By directory, the names with unknown parts that users have written.
  std::unordered_map<const void*, std::vector<std::string>> computed;
};

}  // namespace

std::vector<Endpoint> endpoints_of(const Container& container) {
  std::vector<Endpoint> endpoints;
  add_variable_endpoints(container, endpoints);
  for (const Program* program : repo_of(container.span).get<Programs>().by_container.at(&container))
    add_nginx_endpoints(*program, endpoints);
  for (Endpoint& endpoint : endpoints) endpoint.container = &container;
  return endpoints;
}

Partial<const Container*> servers_named(const Container& caller, std::string_view host, bool is_anywhere) {
  const auto& index = repo_of(caller.span).get<HostIndex>();
  const void* directory = caller.service != nullptr ? caller.service->siblings.data() : nullptr;
  Partial<const Container*> servers;
  const auto add = [&](const std::string& name) {
    const auto found = index.by_name.find(name);
    for (const Container* server :
         found != index.by_name.end() ? std::span(found->second) : std::span<const Container* const>()) {
      if (is_anywhere || server->service->siblings.data() == directory) servers.items.push_back(server);
    }
  };
  add(std::string(host));
  // Compose calls a container `PROJECT-name-1`.
  for (std::size_t at = host.find_first_of("-_"); at != std::string_view::npos && host.ends_with('1');
       at = host.find_first_of("-_", at + 1)) {
    add(fmt::format("{}{}", unknown_text, host.substr(at)));
  }
  const auto computed = index.computed.find(directory);
  const auto fits = [&](const std::string& name) { return deploy::fits_pattern(name, host); };
  servers.complete = !servers.items.empty() || computed == index.computed.end() ||
                     std::ranges::none_of(computed->second, fits);
  return servers;
}

}  // namespace seamlint::runtime
