#pragma once

#include <string>
#include <vector>

#include "adapters/sources/compose/service.h"

// How Compose services find each other. Each fact takes in all variants of a service, so that it holds
// whichever files are used.
namespace seamlint::compose {

/// Its name, `container_name`, `hostname` and aliases, and the names that Compose gives its container, in
/// lower case. The project's part of those may be unknown.
std::vector<std::string> host_names_of(const Service& service);

/// By the names that Docker knows them under, where those are stated. Unknown under `network_mode`.
Fact<std::vector<std::string>> networks_of(const Service& service);
bool joins_external_network(const Service& service);

/// The names of its `extra_hosts`, `external_links` and the aliases of its `links`.
Fact<std::vector<std::string>> extra_hosts_of(const Service& service);

}  // namespace seamlint::compose
