#pragma once

#include <span>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"

// Which files hold Kubernetes objects.
namespace seamlint::kubernetes {

/// Whether its name and bytes suggest objects or a template for them. Nothing is parsed.
bool may_hold_objects(const File& file);

/// Whether another tool, such as Helm or ytt, makes the real YAML from it.
bool is_yaml_template(const File& file);

/// The documents of a YAML or JSON file. Null for one that is skipped or does not parse.
const std::vector<Node>* documents_in(const File& file);

/// Each document, or the items of one that is a `List`.
std::vector<const Node*> without_lists(std::span<const Node> documents);

/// Whether a document is an object for a cluster, and not the settings of some tool in the same shape.
bool is_object(const Node& document);

}  // namespace seamlint::kubernetes
