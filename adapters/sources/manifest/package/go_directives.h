#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::manifest {

/// One line of a `go.mod` or `go.work`. A line of a block has the block's verb.
struct GoDirective {
  std::string_view verb;
  /// Never empty. Without quotes, and as views into the file's text.
  std::vector<std::string_view> words;
  std::string_view comment;
};

std::vector<GoDirective> go_directives(const File& file);

/// The `N` of a module path that ends in `/vN` or `.vN`; else 1.
std::uint64_t major_of_module(std::string_view path);

}  // namespace seamlint::manifest
