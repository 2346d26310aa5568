#pragma once

#include "adapters/core/formats/document.h"

namespace seamlint {

/// HCL, as Terraform and Docker Bake write it. A body is a map, in which a name may repeat, and the block
/// `a "b" { ... }` is the map `a` that holds the map `b`.
Document parse_hcl(const Source& source);

/// Whether the node is a value that HCL computes. It is then a string in the form of a template: `var.a` has
/// the text `${var.a}`.
bool is_hcl_expression(const Node& node);

}  // namespace seamlint
