#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::references {

/// A package that a configuration file needs.
struct PluginUse {
  /// The places that install it, or install something that is known to bring it.
  std::vector<manifest::StatedText> providers() const;
  /// The same for its tool.
  std::vector<manifest::StatedText> tool_providers() const;

  manifest::Ecosystem ecosystem = manifest::Ecosystem::npm;
  std::string_view tool;
  manifest::StatedText written;
  /// The package, then others that would serve.
  std::vector<std::string> packages;
};

/// Those of `config-plugins.tsv`: `repo.get<PluginUses>()`.
struct PluginUses {
  explicit PluginUses(const Repo& repo);

  std::vector<PluginUse> all;
};

}  // namespace seamlint::references
