#include "adapters/links/deploy/ports.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/formats/words.h"
#include "adapters/links/deploy/entry.h"
#include "adapters/sources/docker/files.h"
#include "adapters/sources/git/history.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// Whether the words after the program belong to another that it starts, as with `entrypoint.sh` or `gosu`.
bool starts_another_program(const docker::Command& command) {
  const std::string_view suffix = extension(command.program);
  if (command.program.empty() || suffix == ".sh" || is_one_of(command.program, {"sh", "bash"})) return true;
  const std::string path = docker::image_path(command.directory, command.word.value);
  const bool is_tracked = contains(command.word.value, "/") && docker::ImageFiles::of(command).find(path);
  return (is_tracked && suffix != ".py") ||
         std::ranges::any_of(command.arguments, [](const shell::Text& word) {
           return is_one_of(shell::program_name(word),
                            {"--", "fastapi", "flask", "gunicorn", "hypercorn", "node", "python", "uvicorn"});
         });
}

/// What stands for the port in `option value`: a number, an unknown text, or something else.
std::string_view port_text(std::string_view option, std::string_view value) {
  if (is_one_of(option, {"--port", "runserver"})) return after_last(value, ":");
  if (!is_one_of(option, {"-b", "--bind", "--http", "--http-socket", "--socket"}) || contains(value, "/"))
    return {};
  return contains(value, ":") || !is_known(value) ? after_last(value, ":") : std::string_view();
}

std::optional<Occurrence> find_in_file(const File& file, std::string_view word) {
  const std::size_t at = find_word(file.text(), word);
  if (at == std::string_view::npos) return std::nullopt;
  return Occurrence{file.span(at, at + word.size())};
}

/// The image holds what is compiled or bundled from these files, so they are sought in the context.
std::optional<Occurrence> find_in_compiled_sources(const docker::Build& build, std::string_view word) {
  if (!build.context.path) return std::nullopt;
  for (const File* file : build.repo->files_under(*build.context.path)) {
    const bool is_source = is_one_of(
        extension(file->path()),
        {".c", ".cc", ".cjs", ".cpp", ".cs", ".go", ".h", ".java", ".js", ".kt", ".mjs", ".rs", ".ts"});
    if (!is_source || !file->is_linted() || !file->text_if_readable()) continue;
    if (auto found = find_in_file(*file, word)) return found;
  }
  return std::nullopt;
}

/// A container that names a release runs the Dockerfile of that git tag, which may have had another port.
std::optional<Occurrence> find_in_released_dockerfile(const Process& process, std::string_view word) {
  if (process.container == nullptr || !process.container->image) return std::nullopt;
  const std::string_view release = without_prefix(process.container->image->tag, "v");
  const File& current = *process.build->dockerfile->file;
  for (const git::Reference& tag : current.repo().get<git::History>().tags()) {
    const Repo* tree = without_prefix(tag.name, "v") == release ? tag.repo() : nullptr;
    const File* released = tree != nullptr ? tree->find(current.path()) : nullptr;
    if (released != nullptr && !has_word(current.text(), word)) return find_in_file(*released, word);
  }
  return std::nullopt;
}

}  // namespace

Fact<std::vector<std::int64_t>> stated_ports(const Process& process) {
  const Fact<const docker::Command*>& command = process.get<Launch>().command;
  if (command.is_absent()) return {};
  return command ? stated_ports(**command) : unknown;
}

Fact<std::vector<std::int64_t>> stated_ports(const docker::Command& command) {
  if (starts_another_program(command)) return unknown;
  std::vector<std::int64_t> ports;
  std::string_view previous;
  for (const shell::Text& argument : command.arguments) {
    const std::string_view word = argument.value;
    std::string_view text = port_text(previous, word);
    if (word.starts_with("--")) text = port_text(before(word, "="), after(word, "="));
    if (word.starts_with("-b")) text = port_text("-b", word.substr(2));
    if (!is_known(text)) return unknown;
    if (const auto number = parse_integer(text)) ports.push_back(*number);
    // `runserver --noreload 0.0.0.0:8000`
    if (previous != "runserver" || !word.starts_with('-')) previous = word;
  }
  if (ports.empty()) return {};
  return ports;
}

std::optional<Occurrence> find_occurrence(const Process& process, std::string_view word) {
  const auto& launch = process.get<Launch>();
  for (const docker::Variable* variable : launch.environment.all()) {
    if (has_word(variable->value, word)) return Occurrence{variable->span};
  }
  for (const docker::Command* command : launch.stated_commands) {
    if (has_word(command->text, word)) return Occurrence{command->span};
  }
  std::optional<Occurrence> found = find_in_released_dockerfile(process, word);
  if (found) return found;
  docker::ImageFiles::of(process.stage()).for_each("", [&](const docker::ImageFile& file) {
    if (file.path.ends_with(".py")) found = find_in_file(*file.source, word);
    return !found;
  });
  return found || process.get<Program>().entry ? found : find_in_compiled_sources(*process.build, word);
}

}  // namespace seamlint::deploy
