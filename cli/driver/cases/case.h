#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "adapters/core/formats/document.h"

namespace seamlint::driver {

/// Paths and their bytes.
using CaseFiles = std::map<std::string, std::string>;

/// A `.txtar` file: a TOML header, then files, each opened by a line `-- path --`.
struct Case {
  /// Throws `Error` at a mistake in the header or in a path.
  Case(const std::string& name, std::string bytes);

  bool is_semver() const { return !header["lint"]; }

  /// The case's bytes with these keys of the header set to these TOML values.
  std::string with_values(const std::map<std::string, std::string>& values) const;

  std::unique_ptr<const Source> header_source;
  Node header;
  /// The bytes after the header.
  std::string body;
  CaseFiles files;
  /// The `+fixed/path` and `+unsafe/path` files: what `--fix` makes of them, without and with
  /// `--unsafe-fixes`.
  CaseFiles fixed;
  CaseFiles fixed_unsafely;
  /// The `@TAG/path` files, by tag in the order of their first appearance.
  std::vector<std::pair<std::string, CaseFiles>> tagged;
};

}  // namespace seamlint::driver
