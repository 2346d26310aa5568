#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/driver/report.h"
#include "cli/driver/tree_choice.h"

namespace seamlint::driver {

/// What is linked in a repository, from the file that states a build to the containers that run its image.
struct LinkMap {
  struct Node {
    /// `source`, `build`, `dockerfile`, `package` or `container`.
    std::string kind;
    std::string name;
    std::string path;
    /// Zero for a whole file.
    std::int64_t line = 0;

    /// The name, and the place where that says more.
    std::string text() const;
    auto operator<=>(const Node&) const = default;
  };

  struct Link {
    Node from;
    /// `states`, `builds`, `ships` or `runs in`.
    std::string relation;
    Node to;

    auto operator<=>(const Link&) const = default;
  };

  struct LooseEnd {
    std::string problem;
    std::set<Node> nodes;
    /// The lines of `seamlint.toml` that would tie it; empty if none can.
    std::string setting;
    /// Whether the setting names a Dockerfile, since one is named like the image.
    bool is_likely_built_here = false;
  };

  std::set<Node> nodes;
  std::set<Link> links;
  std::vector<LooseEnd> loose_ends;
  std::vector<Remark> notices;
};

/// The links and loose ends that touch the project's scope.
LinkMap map_links(const Project& project, const TreeChoice& tree);

}  // namespace seamlint::driver
