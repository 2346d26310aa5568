#include "adapters/sources/compose/skaffold.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "adapters/core/formats/command_line.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/compose/model.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

constexpr std::string_view artifacts_pointer = "/build/artifacts/";
/// No setting of an artifact lies deeper.
constexpr std::size_t max_pointer_steps = 8;

std::optional<Text> skaffold_text(const Node& node) {
  if (!node.is_scalar() || node.text.empty()) return std::nullopt;
  return Text::of(mark_placeholders(node.text), node.span);
}

/// Skaffold hands `cliFlags` to `docker build` after its own options.
void add_flags(const Node& flags, BuildSection& build) {
  std::vector<Text> words;
  for (const Node& flag : flags.items()) words.push_back(Text::of(mark_placeholders(flag.text), flag.span));
  if (words.empty()) return;
  const shell::CommandLine line = shell::split_arguments(words, shell::valued_options("docker"));
  if (const Text* target = line.value({"--target"})) build.target = *target;
  for (const Text& pair : line.values({"--build-arg"})) build.arguments.push_back(Setting::of_pair(pair));
  for (const Text& pair : line.values({"--build-context"})) {
    build.named_contexts.push_back(Setting::of_pair(pair));
  }
}

/// Skaffold reads paths from where it is run, and looks there for a Dockerfile that the context lacks.
void settle_paths(BuildSection& build, const File& file) {
  if (!is_one_of(file_name(file.path()), {"skaffold.yaml", "skaffold.yml"}))
    build.run_from_above(file.repo());
  // Another image's `Dockerfile` is never what is meant.
  if (!build.dockerfile || build.dockerfile->value == "Dockerfile" || build.finds_dockerfile(file.repo()))
    return;
  build.dockerfile_base = build.context.base;
  if (!build.finds_dockerfile(file.repo())) build.dockerfile_base.reset();
}

BuildSection build_of_artifact(const Node& artifact, Span image) {
  const Node& docker = artifact["kaniko"] ? artifact["kaniko"] : artifact["docker"];
  // Kaniko unpacks the context, and then goes to a directory of its own choice below it.
  const auto context =
      docker["contextSubPath"] ? Text::unknown_at(image) : skaffold_text(artifact["context"]);
  BuildSection build{
      .span = image,
      .context = {context.value_or(Text::of(".", image)), std::string(parent_path(image.path()))},
      .has_context = context.has_value(),
      .dockerfile = skaffold_text(docker["dockerfile"]),
      .target = skaffold_text(docker["target"])};
  for (const Node& argument : docker["buildArgs"].entries()) {
    build.arguments.push_back(
        {argument.key_span, mark_placeholders(argument.key),
         argument.is_scalar() ? mark_placeholders(argument.text) : std::string(unknown_text)});
  }
  add_flags(docker["cliFlags"], build);
  settle_paths(build, file_of(image));
  return build;
}

/// Applies a patch whose pointer, below `map`, runs through maps alone.
void patch_map(Node& map, std::string_view pointer, const Node& patch) {
  const std::vector<std::string_view> keys = split(pointer, '/');
  if (keys.size() > max_pointer_steps) return;
  Node* parent = &map;
  for (const std::string_view key : std::span(keys).first(keys.size() - 1)) {
    if (!parent->is_map()) return;
    if (parent->find(key) == nullptr) {
      parent->children.push_back({.kind = Node::Kind::map, .key = std::string(key)});
    }
    parent = parent->find(key);
  }
  std::erase_if(parent->children, [&](const Node& child) { return child.key == keys.back(); });
  if (patch["op"].text == "remove") return;
  Node& value = parent->children.emplace_back(patch["value"]);
  value.key = keys.back();
  value.key_span = patch["path"].span;
}

/// The artifacts as one profile has them.
struct ProfileArtifacts {
  struct Item {
    const Node* written = nullptr;
    /// Whether it makes a build of its own.
    bool is_changed = false;
    std::vector<const Node*> patches;
  };

  void assign(const Node& list, bool are_changed) {
    items.clear();
    for (const Node& node : list.items()) items.push_back({&node, are_changed});
  }

  /// False for a patch that changes artifacts in a way that is not followed.
  bool apply(const Node& patch) {
    const std::string path = patch["path"].text + '/';
    const std::string_view operation = patch["op"].text;
    if (!path.starts_with(artifacts_pointer) || operation == "test") return true;
    if (patch["from"]) return false;
    const std::string_view pointer = without_prefix(path, artifacts_pointer);
    if (pointer.empty()) {
      assign(patch["value"], true);
      return true;
    }
    const std::string_view step = before(pointer, "/");
    const std::size_t index = step == "-" ? items.size() : parse_integer(step).value_or(-1);
    if (!after(pointer, "/").empty()) {
      if (index >= items.size()) return false;
      items[index].patches.push_back(&patch);
      if (after(pointer, "/").starts_with("docker")) items[index].is_changed = true;
      return true;
    }
    if (index > items.size()) return false;
    if (operation != "add" && index < items.size()) items.erase(items.begin() + index);
    if (operation != "remove") items.insert(items.begin() + index, {&patch["value"], true});
    return true;
  }

  std::vector<Item> items;
};

}  // namespace

Skaffold::Skaffold(const Repo& repo) {
  const std::vector<const File*> files = yaml_files_starting(repo, {"skaffold"});
  parallel_for(files.size(), [&](std::size_t index) { yaml_of(*files[index]); });
  for (const File* file : files) {
    for (const Node& root : yaml_of(*file).roots) {
      if (!root["apiVersion"].text.starts_with("skaffold/")) continue;
      repo.checked("Skaffold file", file->path());
      add_hooks(root["build"]);
      for (const Node& node : root["build"]["artifacts"].items()) add_artifact(node, "");
      for (const Node& profile : root["profiles"].items()) add_profile(profile, root);
    }
  }
}

void Skaffold::add_artifact(const Node& node, std::string_view profile) {
  constexpr std::array other_builders{"bazel", "buildpacks", "custom", "jib", "jibGradle", "jibMaven", "ko"};
  const auto image = skaffold_text(node["image"]);
  const auto is_given = [&](std::string_view key) { return static_cast<bool>(node[key]); };
  if (!image || std::ranges::any_of(other_builders, is_given)) return;

  SkaffoldArtifact artifact{.image = *image,
                            .profile = std::string(profile),
                            .build = build_of_artifact(node, image->written),
                            .filled_arguments = {"SKAFFOLD_RUN_MODE", "SKAFFOLD_GO_GCFLAGS"}};
  for (const Node& needed : node["requires"].items()) {
    artifact.filled_arguments.push_back((needed["alias"] ? needed["alias"] : needed["image"]).text);
  }
  artifacts.push_back(std::move(artifact));
  add_hooks(node);
}

/// Adds the artifacts that it declares, and those whose Docker settings it patches.
void Skaffold::add_profile(const Node& profile, const Node& root) {
  add_hooks(profile["build"]);
  const Node& own = profile["build"]["artifacts"];
  const bool has_own = !own.items().empty();
  if (!has_own && !profile["patches"]) return;
  ProfileArtifacts list;
  list.assign(has_own ? own : root["build"]["artifacts"], has_own);
  for (const Node& patch : profile["patches"].items()) {
    if (!list.apply(patch)) return;
  }
  for (const ProfileArtifacts::Item& item : list.items) {
    if (!item.is_changed) continue;
    Node patched = *item.written;
    for (const Node* patch : item.patches) {
      patch_map(patched, after(without_prefix((*patch)["path"].text, artifacts_pointer), "/"), *patch);
    }
    add_artifact(patched, profile["name"].text);
  }
}

void Skaffold::add_hooks(const Node& owner) {
  for (const Node& hook : owner["hooks"]["before"].items()) {
    for (const Node& word : hook["command"].items()) hook_words.push_back(word.text);
  }
}

}  // namespace seamlint::compose
