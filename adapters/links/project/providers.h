#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/python/lock.h"

// Where a top-level module can come from.
namespace seamlint::project {

enum class Provision : std::uint8_t {
  none,
  /// The module is named like a run of the distribution's words, as `markdown_it` for `markdown-it-py`.
  likely,
  /// The module is named like the distribution, or `adapters/links/project/python-import-names.tsv` lists it.
  known,
};

/// `distribution` is normalised.
Provision provision(std::string_view distribution, std::string_view top_level);

/// The distribution of `python-distributions.tsv` that provides a top-level module; else empty.
std::string_view well_known_provider(std::string_view top_level);

/// Whether a requirement is in a dependency group, or in an extra such as `dev` or `test`.
bool is_for_development(const manifest::Requirement& requirement);

/// The distributions that may give a project each top-level module. Get them with `project.get<Providers>()`.
class Providers {
 public:
  explicit Providers(const manifest::PythonProject& project);

  /// Of its requirements, less those of the build.
  std::vector<const manifest::Requirement*> required(std::string_view top_level, Provision least) const;
  /// Of what its lock files show that installing it without extras pulls in.
  Partial<const manifest::LockedPackage*> locked(std::string_view top_level) const;
  /// Of all that its lock files have.
  std::vector<const manifest::LockedPackage*> locked_at_all(std::string_view top_level) const;
  /// The runtime requirements that bring a provider along, by `python-distributions.tsv`.
  std::vector<const manifest::Requirement*> bringing(std::string_view top_level) const;
  /// Whether each runtime requirement is locked or in that table.
  bool knows_all_that_is_brought() const;
  /// The lowest `X.Y` that the project supports on which the markers let no runtime requirement provide it.
  std::optional<Version> python_left_out(std::string_view top_level) const;

 private:
  /// By the normalised names of the modules that each may provide.
  template <class T>
  using Index = std::map<std::string, std::vector<const T*>>;

  const manifest::PythonProject& project_;
  Index<manifest::Requirement> required_;
  Once<Index<manifest::LockedPackage>> locked_;
  Once<Index<manifest::LockedPackage>> locked_at_all_;
};

}  // namespace seamlint::project
