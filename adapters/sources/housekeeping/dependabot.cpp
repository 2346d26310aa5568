#include "adapters/sources/housekeeping/dependabot.h"

#include "adapters/core/repo/documents.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::housekeeping {

std::optional<std::string> DependabotDirectory::path() const {
  if (may_be_glob && text.find_first_of("*?[{") != std::string::npos) return std::nullopt;
  auto resolved = resolve_path("", "./" + text);
  if (resolved && repo_of(span).is_in_submodule(*resolved)) return std::nullopt;
  return resolved;
}

Truth DependabotDirectory::exists() const {
  const auto directory = path();
  return directory ? truth(directory->empty() || repo_of(span).has_directory(*directory)) : Truth::unknown;
}

Truth DependabotDirectory::has_file(std::string_view name) const {
  const auto directory = path();
  return directory ? truth(repo_of(span).find(join_path(*directory, name)) != nullptr) : Truth::unknown;
}

std::optional<std::string_view> DependabotUpdate::manifest_name() const {
  if (ecosystem == "npm") return "package.json";
  if (ecosystem == "cargo") return "Cargo.toml";
  if (ecosystem == "gomod") return "go.mod";
  return std::nullopt;
}

Dependabot::Dependabot(const Repo& repo) {
  const File* file = repo.find(".github/dependabot.yml");
  if (file == nullptr) file = repo.find(".github/dependabot.yaml");
  if (file == nullptr) return;

  const Document& document = yaml_of(*file);
  updates.complete = !document.problem;
  const auto nodes = document.root()["updates"].items();
  // Directories point at their update, which must not move.
  updates.items.reserve(nodes.size());
  for (const Node& node : nodes) {
    DependabotUpdate& update = updates.items.emplace_back(
        DependabotUpdate{.ecosystem = node["package-ecosystem"].text, .span = node.span});
    if (const Node& branch = node["target-branch"]; branch.is_scalar()) update.target_branch = branch.text;
    for (const std::string_view key : {"directory", "directories"}) {
      for (const Node& directory : node[key].one_or_many()) {
        if (!directory.is_scalar()) continue;
        update.directories.push_back({&update, directory.text, directory.span, key == "directories"});
      }
    }
  }
}

}  // namespace seamlint::housekeeping
