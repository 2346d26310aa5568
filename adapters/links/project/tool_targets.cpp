#include "adapters/links/project/tool_targets.h"

#include <optional>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/python/interpreter.h"
#include "adapters/sources/tasks/pre_commit.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::project {
namespace {

using manifest::PythonProject;

std::optional<ToolTarget> lowest_target(std::string_view tool, const Node& setting) {
  std::optional<ToolTarget> lowest;
  for (const Node& tag : setting.one_or_many()) {
    const auto version = manifest::python_of_tag(to_lower(tag.text));
    if (version && (!lowest || *version < lowest->version)) lowest = {tool, *version, tag.span};
  }
  return lowest;
}

void add_pyupgrade_targets(const Repo& repo, std::vector<ToolTarget>& targets) {
  const tasks::PreCommitConfig* config = tasks::pre_commit_config_in(repo, "");
  if (config == nullptr) return;
  for (const tasks::Hook& hook : config->hooks) {
    if (hook.id != "pyupgrade" || (*hook.node)["files"]) continue;
    for (const auto& [text, span] : hook.arguments) {
      if (!text.ends_with("-plus")) continue;
      if (const auto version = manifest::python_of_tag(without_suffix(without_prefix(text, "--"), "-plus"))) {
        targets.push_back({"pyupgrade", *version, span});
      }
    }
  }
}

}  // namespace

ToolTargets::ToolTargets(const PythonProject& project) {
  const auto add = [this](std::string_view tool, const Node& setting) {
    if (auto target = lowest_target(tool, setting)) all.push_back(std::move(*target));
  };
  add("ruff", project.tool("ruff")["target-version"]);
  for (const char* name : {".ruff.toml", "ruff.toml"}) {
    const File* file = project.repo().find(join_path(project.directory, name));
    if (file != nullptr) add("ruff", toml_of(*file).root()["target-version"]);
  }
  for (const char* key : {"target-version", "target_version"}) add("black", project.tool("black")[key]);
  if (project.directory.empty()) add_pyupgrade_targets(project.repo(), all);
}

}  // namespace seamlint::project
