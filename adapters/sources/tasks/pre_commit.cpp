#include "adapters/sources/tasks/pre_commit.h"

#include "adapters/core/repo/documents.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

std::string current_stage_name(std::string_view stage) {
  return is_one_of(stage, {"commit", "push", "merge-commit"}) ? fmt::format("pre-{}", stage)
                                                              : std::string(stage);
}

std::optional<Version> revision_version(const Node& revision) {
  if (!revision) return std::nullopt;
  const std::string_view line = revision.span.source->line(revision.span.start().line);
  const std::vector<std::string_view> frozen = split_words(after(after(line, "#"), "frozen:"));
  // A hash has no dot, though it may hold nothing but digits.
  if (contains(revision.text, ".")) return Version::parse(revision.text);
  return frozen.empty() ? std::nullopt : Version::parse(frozen[0]);
}

std::string_view tool_of(std::string_view url) {
  static const auto table = embedded_table("adapters/sources/tasks/pre-commit-tools.tsv");
  const std::string path = replace_all(to_lower(without_suffix(without_suffix(url, "/"), ".git")), ":", "/");
  for (const auto& row : table) {
    if (path.ends_with(fmt::format("/{}", row[0]))) return row[1];
  }
  return {};
}

Hook read_hook(const Node& node, const HookRepository& repository, const Node& root) {
  Hook hook{&repository, &node, node["id"].text};
  for (const Node& argument : node["args"].items()) hook.arguments.push_back({argument.text, argument.span});
  for (const Node& stage : (node["stages"][0] ? node["stages"] : root["default_stages"]).items()) {
    hook.stages.push_back(current_stage_name(stage.text));
  }
  for (const Node& skipped : root["ci"]["skip"].items())
    hook.is_skipped_when_hosted |= hook.is_called(skipped.text);
  return hook;
}

}  // namespace

bool Hook::runs_in(std::string_view stage) const {
  return stages.empty() || has_item(stages, current_stage_name(stage));
}

std::optional<Text> Hook::script() const {
  const Node& entry = (*node)["entry"];
  // The entry of these languages is a pattern or a message.
  if (!entry.is_scalar() || is_one_of((*node)["language"].text, {"pygrep", "fail"})) return std::nullopt;
  Text text = Text::of(fmt::format("{} ", trim(entry.text)), entry.span);
  for (const HookArgument& argument : arguments)
    text.append(quote_words({Text::of(argument.text, argument.span)}));
  return text;
}

PreCommitConfig::PreCommitConfig(const File& source) : file(&source) {
  const Document& document = extension(source.path()) == ".toml" ? toml_of(source) : yaml_of(source);
  const Node& root = document.root();
  is_complete = !document.problem;
  has_hosted_settings = bool(root["ci"]);
  for (const Node& node : root["repos"].items()) {
    const Node& url = node["repo"];
    const Node& revision = node["rev"];
    const Span span = revision ? revision.span : url ? url.span : node.span;
    const HookRepository& repository = repositories.emplace_back(
        HookRepository{url.text, revision.text, revision_version(revision), tool_of(url.text), span});
    for (const Node& hook : node["hooks"].items()) hooks.push_back(read_hook(hook, repository, root));
  }
}

const PreCommitConfig* pre_commit_config_in(const Repo& repo, std::string_view directory) {
  for (const std::string_view name : {".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml"}) {
    if (const File* file = repo.find(join_path(directory, name))) return &file->get<PreCommitConfig>();
  }
  return nullptr;
}

}  // namespace seamlint::tasks
