#include "adapters/sources/compose/network.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

/// The entries of the top-level `networks` under this key, in the files of the service's directory.
std::vector<const Node*> declarations_of(const Service& service, std::string_view network) {
  std::vector<const Source*> files;
  for (const Service* sibling : service.siblings) {
    add_once(files, sibling->project_file);
    add_once(files, sibling->span.source);
  }
  std::vector<const Node*> declarations;
  for (const Source* file : files) {
    if (const Node& entry = yaml_of(file_of(file->whole())).root()["networks"][network])
      declarations.push_back(&entry);
  }
  return declarations;
}

std::vector<std::string> network_keys_of(const Service& service) {
  std::vector<std::string> keys;
  for (const Service* variant : service.variants) {
    const bool is_default = variant->networks.empty() ||
                            (variant->standalone != nullptr && variant->standalone->networks.empty());
    if (is_default) add_once(keys, "default");
    for (const std::string& key : variant->networks) add_once(keys, key);
  }
  return keys;
}

}  // namespace

std::vector<std::string> host_names_of(const Service& service) {
  std::vector<std::string> names{service.name};
  for (const Service* variant : service.variants) {
    add_all(names, variant->aliases);
    if (variant->container_name) {
      names.push_back(variant->container_name->value);
      continue;
    }
    for (const char separator : {'-', '_'}) {
      names.push_back(fmt::format("{0}{1}{2}{1}1", unknown_text, separator, service.name));
    }
  }
  for (std::string& name : names) name = to_lower(name);
  sort_unique(names);
  return names;
}

Fact<std::vector<std::string>> networks_of(const Service& service) {
  const auto is_in_doubt = [](const Service* variant) {
    return variant->network_mode || variant->is_partial;
  };
  if (std::ranges::any_of(service.variants, is_in_doubt)) return unknown;
  std::vector<std::string> names = network_keys_of(service);
  for (const std::string& key : network_keys_of(service)) {
    for (const Node* declaration : declarations_of(service, key)) {
      const Node& name = (*declaration)["name"] ? (*declaration)["name"] : (*declaration)["external"]["name"];
      if (name) add_once(names, name.text);
    }
  }
  if (!std::ranges::all_of(names, is_known)) return unknown;
  return names;
}

bool joins_external_network(const Service& service) {
  return std::ranges::any_of(network_keys_of(service), [&](const std::string& key) {
    return std::ranges::any_of(declarations_of(service, key), [](const Node* declaration) {
      return ((*declaration)["external"] && !(*declaration)["external"].is_false()) || (*declaration)["name"];
    });
  });
}

Fact<std::vector<std::string>> extra_hosts_of(const Service& service) {
  std::vector<std::string> names;
  for (const Service* variant : service.variants) {
    for (const std::string& name : variant->extra_hosts) names.push_back(to_lower(name));
  }
  if (!std::ranges::all_of(names, is_known)) return unknown;
  return names;
}

}  // namespace seamlint::compose
