#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/driver/fleet/listing.h"
#include "cli/driver/product.h"
#include "cli/driver/tree_choice.h"

namespace seamlint::driver {

struct QueryRequest {
  /// A file, `-` for standard input, or a lint's id.
  std::string source;
  /// Each is `NAME=JSON`.
  std::vector<std::string> arguments;
  std::optional<std::size_t> limit;
  bool is_distinct = false;
  bool explains = false;
  std::string baseline;
  TreeChoice tree;
  std::string format = "table";
};

/// Prints a query's rows over one or more repositories, or its plan.
void query(const std::vector<ProjectOptions>& repositories, const QueryRequest& request);

/// The same with a first column `repository`. One that cannot be read is named, and the rest go on.
ExitStatus query(const std::vector<ListedRepository>& repositories, const ProjectOptions& options,
                 const QueryRequest& request);

}  // namespace seamlint::driver
