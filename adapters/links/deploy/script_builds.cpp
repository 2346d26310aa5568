#include <algorithm>
#include <array>

#include "adapters/core/formats/hcl.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/links/commands/scripts.h"
#include "adapters/links/deploy/build_sources.h"
#include "adapters/sources/ci/script.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Build;
using shell::Text;

constexpr int max_bake_depth = 8;

/// A build whose paths are computed is left to the default build of its Dockerfile.
bool is_placed(const Build& build) { return build.context.path && build.file.path; }

/// A script may run in the root or in its own folder: the one that has the Dockerfile is meant.
void add_command_build(const Repo& repo, ci::Command command, std::string_view source,
                       const std::string& description, std::deque<Build>& builds) {
  if (!is_one_of(command.program, {"docker", "podman"})) return;
  std::vector<ci::Directory> directories;
  for (const std::string& path : command.context.directory.candidates())
    directories.push_back(ci::Directory::in_tree(path));
  std::deque<Build> readings;
  for (const ci::Directory& directory : directories) {
    command.context.directory = directory;
    if (!add_build_of_command(repo, command, readings) || !is_placed(readings.back())) return;
  }
  const auto finds_file = [](const Build& build) { return build.file.exists == Truth::yes; };
  const auto found = std::ranges::find_if(readings, finds_file);
  if (readings.empty() || std::ranges::count_if(readings, finds_file) > 1) return;
  if (found == readings.end() && (!command.is_certain() || readings.back().file.exists == Truth::unknown))
    return;
  command.context.directory = directories[found == readings.end() ? 0 : found - readings.begin()];
  add_build_of_command(repo, command, builds);
  builds.back().source = source;
  builds.back().description = description;
}

void add_builds_of_file(const File& file, std::deque<Build>& builds) {
  // The script may swap the ignore file, or change the Dockerfile, before it builds.
  const bool names_ignore_file = file.holds(".dockerignore");
  for (const commands::Script& script : commands::scripts_in(file)) {
    const std::string description = script.kind == commands::Script::Kind::shell
                                        ? fmt::format("the build in `{}`", file.path())
                                        : fmt::format("{} task `{}`", name_of(script.kind), script.name);
    const std::size_t first = builds.size();
    for (const ci::Command& command : script.commands)
      add_command_build(file.repo(), command, "script", description, builds);
    for (std::size_t index = first; index < builds.size(); ++index)
      builds[index].is_ignore_file_unknown |= names_ignore_file;
  }
}

/// With a mark for each substitution, such as `$COMMIT_SHA`.
Text substituted(const Node& node) {
  return Text::of(shell::expand(shell::parse_template(node.text), {}).value, node.span);
}

void add_cloud_builds(const File& file, std::deque<Build>& builds) {
  const Repo& repo = file.repo();
  for (const Node& step : yaml_of(file).root()["steps"].items()) {
    if (file_name(before(step["name"].text, ":")) != "docker" || step["entrypoint"] ||
        !step["args"].is_list())
      continue;
    std::vector<Text> words{Text::of("docker", step["args"].span)};
    for (const Node& word : step["args"].items()) words.push_back(substituted(word));
    ci::Context context{.directory = ci::Directory::root_or(parent_path(file.path()))};
    if (step["dir"]) context.directory = context.directory.enter(substituted(step["dir"]).value);
    const std::string description = step["id"] ? fmt::format("Cloud Build step `{}`", step["id"].text)
                                               : fmt::format("a step of `{}`", file.path());
    add_command_build(repo, ci::make_command(std::move(words), context), "cloudbuild", description, builds);
  }
}

/// The targets of one Bake file.
class Bake {
 public:
  explicit Bake(const File& file) : file_(file) {
    const Document& document = file.path().ends_with(".json") ? json_of(file) : hcl_of(file);
    for (const Node& block : document.problem ? std::span<const Node>() : document.root().entries()) {
      for (const Node& target : block.key == "target" ? block.entries() : std::span<const Node>())
        targets_.push_back(&target);
    }
  }

  void add_builds(std::deque<Build>& builds) const {
    for (const Node* target : targets_) {
      const auto inherits_it = [&](const Node* other) {
        return has_item(texts_of((*other)["inherits"]), target->key);
      };
      // One that others inherit from, or that states nothing, is not built itself.
      const bool is_whole =
          field(*target, "context") || field(*target, "dockerfile") || field(*target, "target");
      if (is_whole && !field(*target, "dockerfile-inline") && std::ranges::none_of(targets_, inherits_it))
        add_build(*target, builds);
    }
  }

 private:
  const Node& field(const Node& target, std::string_view key, int depth = 0) const {
    const Node* found = &target[key];
    for (const Node& name :
         *found || depth == max_bake_depth ? std::span<const Node>() : target["inherits"].items()) {
      const auto base = std::ranges::find(targets_, name.text, &Node::key);
      const Node& value = base != targets_.end() ? field(**base, key, depth + 1) : missing_node();
      if (value) found = &value;
    }
    return *found;
  }

  static Text text_of(const Node& node) {
    return is_hcl_expression(node) ? Text::unknown_at(node.span) : substituted(node);
  }

  docker::BuildPath path_of(const Node& target, std::string_view key, std::string_view fallback,
                            const std::string& base) const {
    const Node& stated = field(target, key);
    const Text text = stated ? text_of(stated) : Text::of(fallback, target.key_span);
    return {.span = text.written, .text = text.value, .path = compose::Path{text, base}.resolve()};
  }

  void add_build(const Node& target, std::deque<Build>& builds) const {
    Build build;
    build.repo = &file_.repo();
    build.source = "bake";
    build.description = fmt::format("Bake target `{}`", target.key);
    build.span = target.key_span;
    // Paths count from where Bake is run, which may be above its file.
    for (const std::string_view base : {std::string_view(), parent_path(file_.path())}) {
      if (build.file.exists == Truth::yes) break;
      const docker::BuildPath context = path_of(target, "context", ".", std::string(base));
      set_paths(
          build, context,
          path_of(target, "dockerfile", "Dockerfile", context.path.value_or(std::string(unknown_text))));
      if (build.file.exists == Truth::yes && !is_within(*build.file.path, parent_path(file_.path())) &&
          !field(target, "dockerfile")) {
        build.file.exists = Truth::unknown;
      }
    }
    if (!is_placed(build)) return;
    if (const Node& stage = field(target, "target")) build.target = {stage.span, text_of(stage).value};
    // Arguments and contexts merge along `inherits`, and the command line adds to them.
    build.arguments.complete = false;
    for (const Node& entry : field(target, "contexts").entries()) {
      build.named_contexts.push_back({entry.key_span, entry.key, text_of(entry).value});
    }
    for (const Node& tag : field(target, "tags").items())
      build.images.push_back(docker::parse_reference(text_of(tag).value, tag.span));
    builds.push_back(std::move(build));
  }

  const File& file_;
  std::vector<const Node*> targets_;
};

}  // namespace

std::vector<const File*> cloud_build_files(const Repo& repo) {
  std::vector<const File*> files;
  for (const char* suffix : {".yaml", ".yml"}) {
    for (const File* file : repo.files_with_extension(suffix)) {
      const std::string& path = file->path();
      const bool may_be_one =
          (contains(path, "build") || contains(path, "deploy")) && !path.starts_with(".github/");
      if (may_be_one && file->is_linted() &&
          (file->holds("cloud-builders/") || contains(path, "cloudbuild")) && !is_template(*file)) {
        files.push_back(file);
      }
    }
  }
  return files;
}

void add_script_builds(const Repo& repo, std::deque<Build>& builds) {
  for (const File* file : commands::script_files(repo)) {
    const auto is_held = [&](const char* words) { return file->holds(words); };
    const bool may_build = std::ranges::any_of(
        std::array{"docker build", "podman build", "docker image build", "DOCKER) build"}, is_held);
    if (may_build) add_builds_of_file(*file, builds);
  }
  for (const File* file : cloud_build_files(repo)) add_cloud_builds(*file, builds);
  for (const char* name : {"docker-bake.hcl", "docker-bake.json"}) {
    for (const File* file : repo.files_named(name)) {
      if (file->is_linted()) Bake(*file).add_builds(builds);
    }
  }
}

}  // namespace seamlint::deploy
