#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::manifest {

/// A distribution that something asks for.
struct Requirement {
  enum class Kind : std::uint8_t { runtime, extra, group, build };
  /// The kind of table or file that holds it. `standard` is `[project]`, `[dependency-groups]` or
  /// `[build-system]`, `uv` is `tool.uv.dev-dependencies`, and `tool` a table of rye, PDM or Hatch.
  enum class Origin : std::uint8_t { standard, uv, poetry, setuptools, file, lock, tool };

  /// Normalised, as are `extras` and `section`.
  std::string name;
  std::vector<std::string> extras;
  /// Everything, without a specifier. Unknown for a URL, a path or a specifier that cannot be read.
  Fact<VersionRange> range;
  /// The version of a lone `==` clause.
  std::optional<Version> pin;
  /// What follows `@`.
  std::string url;
  std::string marker;
  Span span;

  Kind kind = Kind::runtime;
  /// The name of its extra or group.
  std::string section;
  Origin origin = Origin::standard;
  /// It together with those of its name and section that apply wherever it does. Set only by `PythonLock`,
  /// and only for a name that stands more than once.
  std::shared_ptr<const Requirement> joint;
};

std::string_view name_of(Requirement::Kind kind);
std::string_view name_of(Requirement::Origin origin);

/// Reads PEP 508: `name[extra] >=1, <2 ; marker` or `name @ url`. Nothing for a path or a bare URL.
std::optional<Requirement> parse_requirement(std::string_view text, Span span = {});

/// Sets the `range` and `pin` from PEP 440 clauses.
void set_specifier(Requirement& requirement, std::string_view specifier);

/// A file for `pip install -r`. Get one with `file.get<RequirementsFile>()`.
struct RequirementsFile {
  explicit RequirementsFile(const File& source);

  const File* file;
  /// Incomplete if a line asks for a path or a URL without a name. Those of `includes` are not here.
  Partial<Requirement> requirements;
  /// The operands of `-r`, as written.
  std::vector<StatedText> includes;
  /// The paths and URLs that are asked for without a name or a marker, less their extras.
  std::vector<std::string> locations;
};

/// The linted `*requirements*` and `*constraints*` files ending in `.txt` or `.in`, and all of those endings
/// in a `requirements` directory.
std::vector<const RequirementsFile*> requirements_files(const Repo& repo);

}  // namespace seamlint::manifest
