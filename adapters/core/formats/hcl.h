#pragma once

#include "adapters/core/formats/document.h"

namespace seamlint {

/// The tag of a value that is computed, in HCL or by a template, and so not known.
inline constexpr std::string_view expression_tag = "${}";

/// HCL, as Terraform and Docker Bake write it. A body is a map, in which a name may repeat, and the block
/// `a "b" { ... }` is the map `a` that holds the map `b`.
Document parse_hcl(const Source& source);

/// Whether the node is a value that HCL computes. It is then a string in the form of a template: `var.a` has
/// the text `${var.a}`.
bool is_hcl_expression(const Node& node);

}  // namespace seamlint
