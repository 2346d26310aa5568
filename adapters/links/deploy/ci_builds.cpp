#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/commands/write_index.h"
#include "adapters/links/deploy/build_sources.h"
#include "adapters/sources/ci/model.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Build;
using docker::BuildPath;
using shell::Text;

/// Where the byte at `offset` stands in the text as written. For one from a variable, that is the variable.
Span place_of_use(const Text& text, std::size_t offset) {
  const Span whole = text.written;
  const auto is_inside = [&](Span span) {
    return span.source == whole.source && span.begin >= whole.begin && span.end <= whole.end;
  };
  if (const Span origin = text.origin(offset); is_inside(origin)) return origin;
  std::uint32_t from = whole.begin;
  for (const Text::Piece& piece : text.pieces) {
    if (piece.end <= offset && is_inside(piece.origin)) from = piece.origin.end;
  }
  const std::size_t sign = whole.source->text().find('$', from);
  return sign < whole.end ? whole.source->span(sign, whole.end) : whole;
}

/// The items of an action's list input, each at its own line.
std::vector<Text> list_items(const Text* input, std::string_view separators) {
  std::vector<Text> items;
  const std::string_view text = input != nullptr ? std::string_view(input->value) : "";
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
    const std::string_view item = trim(text.substr(begin, end - begin));
    if (!item.empty() && !item.starts_with('#')) {
      const std::string_view bare = item.starts_with('"') ? without_suffix(item.substr(1), "\"") : item;
      items.push_back(Text::of(bare, place_of_use(*input, item.data() - text.data())));
    }
    begin = end + 1;
  }
  return items;
}

/// What a CI step says of a build, whether as inputs or as options.
struct Request {
  Span span;
  BuildPath context;
  BuildPath file;
  const Text* target = nullptr;
  std::vector<Text> arguments;
  std::vector<Text> named_contexts;
  std::vector<Text> tags;
  bool is_git_context = false;
  /// It may have options that cannot be read.
  bool is_partial = false;
  /// It may fail, or runs only for some rows of a matrix, so a missing path proves nothing.
  bool is_tolerated = false;
  /// Podman can be given another ignore file than Docker's, and a file of arguments.
  bool has_own_ignore_file = false;
  bool has_argument_file = false;
};

BuildPath path_in(const ci::Directory& directory, const Text& word) {
  BuildPath path{.span = word.written, .text = word.value};
  if (const std::optional<std::string> from_top = ci::path_from_top(word)) {
    // A job may point the variable elsewhere, so only a path that is there counts.
    const Fact<std::string> found = directory.top().resolve(*from_top);
    path.text = *from_top;
    if (found && repo_of(word.written).exists(*found) == Truth::yes) path.path = found;
  } else if (word.value != "-" && !contains(word.value, ":") && !contains(word.value, "{{")) {
    path.path = directory.resolve(word.value);
  }
  return path;
}

BuildPath default_file(const Repo& repo, const BuildPath& context, bool is_podman) {
  BuildPath file{.span = context.span, .text = "Dockerfile"};
  if (!context.path) return file;
  const std::string preferred = join_path(*context.path, "Containerfile");
  file.path =
      is_podman && repo.find(preferred) != nullptr ? preferred : join_path(*context.path, "Dockerfile");
  return file;
}

/// The images of each `docker/metadata-action` step whose tags a step uses.
std::vector<Text> metadata_images(const ci::Step& step) {
  std::vector<Text> images;
  const std::string_view written =
      step.written_inputs != nullptr ? (*step.written_inputs)["tags"].text : std::string_view();
  for (const ci::Step& other : step.leg->steps) {
    if (other.action != "docker/metadata-action" || other.index > step.index) continue;
    const bool is_used = contains(written, fmt::format("steps.{}.outputs.", other.id)) ||
                         contains(written, "DOCKER_METADATA_OUTPUT_TAGS");
    for (const Text& item : is_used ? list_items(other.input("images"), ",\n") : std::vector<Text>()) {
      const std::string_view name = without_prefix(item.value, "name=");
      if (contains(name, "=")) continue;
      images.push_back(Text::of(fmt::format("{}:{}", to_lower(name), unknown_text), item.written));
    }
  }
  return images;
}

/// The directory of this commit that the builder fetches itself, with no `context` or
/// `{{defaultContext}}:dir`.
std::optional<std::string> git_context_directory(const Text* context) {
  if (context == nullptr) return ".";
  const std::string text = replace_all(context->value, " ", "");
  if (before(text, ":") != "{{defaultContext}}") return std::nullopt;
  const std::string_view directory = without_prefix(after(text, ":"), "/");
  return std::string(directory.empty() ? "." : directory);
}

Request action_request(const Repo& repo, const ci::Step& step) {
  const auto input = [&](std::string_view name) {
    const Text* value = step.input(name);
    return value != nullptr && !trim(value->value).empty() ? value : nullptr;
  };
  const Text* context = input("context");
  const Span place = context != nullptr ? context->written : step.uses->written;
  const std::optional<std::string> fetched = git_context_directory(context);
  const ci::Directory top = fetched ? ci::Directory::in_tree("") : step.workspace;
  Request request{.span = step.uses->written,
                  .is_git_context = fetched.has_value(),
                  .is_tolerated = static_cast<bool>(step.context.tolerance)};
  request.context = path_in(top, fetched ? Text::of(*fetched, place) : *context);
  request.file = default_file(repo, request.context, false);
  const bool is_remote = contains(request.context.text, ":") || contains(request.context.text, "{{");
  if (const Text* file = input("file"); file != nullptr && !is_remote) {
    request.file = path_in(fetched ? top.enter(*fetched) : top, *file);
  }
  request.target = input("target");
  request.arguments = list_items(input("build-args"), "\n");
  request.named_contexts = list_items(input("build-contexts"), "\n");
  request.tags = list_items(input("tags"), ",\n");
  for (Text& image : metadata_images(step)) request.tags.push_back(std::move(image));
  return request;
}

/// The operands after `docker [buildx] build`; nothing for any other command.
std::optional<std::span<const Text>> build_operands(const shell::CommandLine& line) {
  const std::size_t at = is_one_of(line.operand(0), {"builder", "buildx", "image"}) ? 1 : 0;
  if (line.operand(at) != "build") return std::nullopt;
  return std::span(line.operands).subspan(at + 1);
}

std::optional<Request> command_request(const Repo& repo, const ci::Command& command,
                                       const shell::CommandLine& line) {
  const auto operands = build_operands(line);
  if (!operands || operands->empty()) return std::nullopt;
  const ci::Directory& directory = command.context.directory;
  Request request{.span = command.span(),
                  .is_partial = operands->size() > 1,
                  .is_tolerated = static_cast<bool>(command.context.tolerance)};
  // Unknown words beside the context are taken for options.
  const auto is_path = [](const Text& word) { return word.is_known() || ci::path_from_top(word); };
  const bool has_context = std::ranges::count_if(*operands, is_path) == 1;
  const Text& context = has_context ? *std::ranges::find_if(*operands, is_path) : operands->back();
  request.context = path_in(has_context ? directory : ci::Directory(), context);
  request.file = default_file(repo, request.context, command.program == "podman");
  if (const Text* file = line.value({"-f", "--file"})) {
    const bool is_remote = context.value == "-" || contains(context.value, ":");
    request.file = path_in(is_remote ? ci::Directory() : directory, *file);
  }
  request.target = line.value({"--target"});
  request.arguments = line.values({"--build-arg"});
  for (Text& argument : request.arguments) {
    // A bare name takes its value from the environment.
    const Text* value = command.context.variables.find(argument.value);
    if (value != nullptr) argument = Text::of(argument.value + "=" + value->value, argument.written);
  }
  request.named_contexts = line.values({"--build-context"});
  request.tags = line.values({"-t", "--tag"});
  const bool has_podman_ignore_file =
      command.program == "podman" && request.context.path &&
      repo.find(join_path(*request.context.path, ".containerignore")) != nullptr;
  request.has_own_ignore_file = has_podman_ignore_file || line.value({"--ignorefile"}) != nullptr;
  request.has_argument_file = line.value({"--build-arg-file"}) != nullptr;
  return request;
}

/// Whether it writes or removes a `.dockerignore`, or is given one and may.
bool may_change_ignore_file(const ci::Command& command) {
  const auto is_it = [](const Text& word) { return word.value.ends_with(".dockerignore"); };
  const bool edits = is_one_of(command.program, {"rm", "mv", "git", "sed", "find"});
  return (edits && std::ranges::any_of(command.arguments, is_it)) ||
         std::ranges::any_of(commands::effects_of(command).writes, is_it, &shell::Write::path);
}

bool follows_ignore_file_change(const ci::Step& step) {
  return std::ranges::any_of(step.leg->steps, [&](const ci::Step& other) {
    return other.index <= step.index && std::ranges::any_of(other.commands, may_change_ignore_file);
  });
}

docker::BuildSetting setting_of(const Text& pair) {
  return as_build_setting(compose::Setting::of_pair(pair));
}

Build build_of_request(const Repo& repo, const Request& request) {
  Build build;
  build.repo = &repo;
  build.span = request.span;
  set_paths(build, request.context, request.file);
  for (BuildPath* path : {&build.context, &build.file}) {
    if (path->exists == Truth::no && (request.is_tolerated || request.is_partial)) {
      path->exists = Truth::unknown;
    }
  }
  build.is_git_context = request.is_git_context;
  build.is_ignore_file_unknown = request.has_own_ignore_file;
  if (request.target != nullptr && !request.target->value.empty()) {
    build.target = {request.target->written, request.target->value};
  }
  build.arguments.complete = !request.is_partial && !request.has_argument_file;
  for (const Text& argument : request.arguments) build.arguments.items.push_back(setting_of(argument));
  for (const Text& named : request.named_contexts) build.named_contexts.push_back(setting_of(named));
  for (const Text& tag : request.tags) {
    build.images.push_back(docker::parse_reference(tag.value, tag.written));
  }
  return build;
}

/// Equal for the legs of a matrix that make the same build.
std::string fingerprint(const Build& build) {
  std::string text =
      fmt::format("{}:{}\n{}\n{}\n{}", build.span.path(), build.span.begin, build.context.path.value_or("?"),
                  build.file.path.value_or("?"), build.target ? build.target->name : "");
  for (const auto* settings : {&build.arguments.items, &build.named_contexts}) {
    for (const docker::BuildSetting& setting : *settings) {
      text += fmt::format("\n{}={}", setting.name, setting.value);
    }
  }
  for (const docker::ImageReference& image : build.images) text += '\n' + image.text;
  return text;
}

}  // namespace

bool add_build_of_command(const Repo& repo, const ci::Command& command, std::deque<Build>& builds) {
  const std::optional<Request> request = command_request(repo, command, command.line);
  if (request) builds.push_back(build_of_request(repo, *request));
  return request.has_value();
}

void add_ci_builds(const Repo& repo, std::deque<Build>& builds) {
  std::unordered_set<std::string> seen;
  const auto add = [&](const Request& request, const ci::Step& step) {
    Build build = build_of_request(repo, request);
    build.source = "ci";
    build.description = fmt::format("CI job `{}`", step.leg->job->id);
    build.is_ignore_file_unknown |= !build.is_git_context && follows_ignore_file_change(step);
    if (seen.insert(fingerprint(build)).second) builds.push_back(std::move(build));
  };
  for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
    for (const ci::Step& step : leg->steps) {
      if (step.action == "docker/build-push-action") add(action_request(repo, step), step);
      for (const ci::Command& command : step.commands) {
        if (!is_one_of(command.program, {"docker", "podman"})) continue;
        const shell::CommandLine line = command.command_line();
        if (const auto request = command_request(repo, command, line)) add(*request, step);
      }
    }
  }
}

}  // namespace seamlint::deploy
