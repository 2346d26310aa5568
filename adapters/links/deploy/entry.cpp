#include "adapters/links/deploy/entry.h"

#include <algorithm>
#include <utility>

#include "adapters/links/commands/absence.h"
#include "adapters/sources/git/history.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Command;
using shell::Text;

/// An entry as its command names it.
struct Target {
  Entry entry;
  /// Where its Python looks first.
  std::vector<std::string> directories;
  /// `python -m`, which runs the `__main__` of a package.
  bool is_main = false;
  /// A bare name, which the shell seeks on the `PATH`.
  bool is_on_path = false;
};

bool is_dotted_name(std::string_view text) {
  return std::ranges::all_of(split(text, '.'), [](std::string_view part) {
    return !part.empty() && !is_digit(part[0]) && std::ranges::all_of(part, is_word_char);
  });
}

Fact<Target> script_target(const Command& command, const Text& word) {
  if (!word.is_known() || word.value.find_first_of("~$*") != std::string::npos) return unknown;
  if (!is_one_of(extension(word.value), {".py", ".sh"})) return {};
  const std::string path = docker::image_path(command.directory, word.value);
  return Target{.entry = {.span = place_of_word(word.written, word.value),
                          .is_script = true,
                          .name = word.value,
                          .paths = {path}},
                .directories = {std::string(parent_path(path))}};
}

/// For `module`, `module:name` and `module:name()`.
Fact<Target> module_target(const Text& word, std::vector<std::string> directories) {
  const std::string_view module = before(word.value, ":");
  const std::string_view attribute = before(after(word.value, ":"), "(");
  if (!is_dotted_name(module) || module.ends_with(".py") ||
      (!attribute.empty() && !is_dotted_name(attribute))) {
    return unknown;
  }
  return Target{.entry = {.span = place_of_word(word.written, word.value),
                          .name = std::string(module),
                          .attribute = std::string(before(attribute, "."))},
                .directories = std::move(directories)};
}

/// The options that a server takes from its variables.
std::vector<shell::Option> options_from_variables(const Command& server) {
  const auto value_of = [&](std::string_view name) {
    const auto variable = server.variables.find(name);
    return variable ? std::string_view((*variable)->value) : std::string_view();
  };
  shell::Call call{.program = server.program};
  if (server.program == "gunicorn") {
    for (const std::string_view word : split_words(value_of("GUNICORN_CMD_ARGS"))) {
      call.arguments.push_back(Text::of(word));
    }
  } else if (const auto directory = value_of("UVICORN_APP_DIR");
             server.program == "uvicorn" && !directory.empty()) {
    call.arguments = {Text::of("--app-dir"), Text::of(directory)};
  }
  return call.command_line().options;
}

Fact<Target> server_target(const Command& command) {
  shell::CommandLine line = command.command_line();
  const std::vector<shell::Option> defaults = options_from_variables(command);
  line.options.insert(line.options.begin(), defaults.begin(), defaults.end());
  if (line.operands.size() != 1) return unknown;
  std::string directory = command.directory;
  if (const Text* changed = line.value({"--chdir"})) {
    directory = docker::image_path(directory, changed->value);
  }
  std::vector<std::string> directories;
  for (const Text& list : line.values({"--app-dir", "--pythonpath"})) {
    for (const std::string_view part : split(list.value, ',')) {
      directories.push_back(docker::image_path(directory, part));
    }
  }
  directories.push_back(directory);
  Fact<Target> target = module_target(line.operands[0], std::move(directories));
  if (target && command.program == "gunicorn") {
    target->entry.has_config_file =
        line.has({"-c", "--config"}) ||
        docker::ImageFiles::of(command).find(join_path(command.directory, "gunicorn.conf.py"));
  }
  return target;
}

Fact<Target> fastapi_target(const Command& command) {
  const shell::CommandLine line = command.command_line();
  if (!is_one_of(line.operand(0), {"run", "dev"})) return {};
  if (const Text* named = line.value({"-e", "--entrypoint"})) {
    return module_target(*named, {command.directory});
  }
  const docker::ImageFiles files = docker::ImageFiles::of(command);
  const auto has = [&](std::string_view directory, std::string_view name) {
    return files.find(join_path(directory, name)).has_value();
  };
  std::vector<Text> paths(line.operands.begin() + 1, line.operands.end());
  for (const char* usual : {"main.py", "app.py", "api.py", "app/main.py", "app/app.py", "app/api.py"}) {
    if (paths.empty() && has(command.directory, usual)) {
      paths.push_back(Text::of(usual, command.word.written));
    }
  }
  Fact<Target> target = paths.size() == 1 ? script_target(command, paths[0]) : unknown;
  if (!target) return unknown;
  // It imports the file as a part of the outermost package around it.
  std::string& root = target->directories.front();
  while (!root.empty() && has(root, "__init__.py")) root = std::string(parent_path(root));
  return target;
}

Fact<Target> target_of(const Command& command) {
  if (is_one_of(command.program, {"gunicorn", "hypercorn", "uvicorn"})) return server_target(command);
  if (command.program == "fastapi") return fastapi_target(command);
  const shell::Wrapper* uv = command.wrapper("uv run");
  if (command.is_module() || (uv != nullptr && uv->line.has({"-m", "--module"}))) {
    Fact<Target> target = module_target(command.word, {command.directory});
    if (target) target->is_main = true;
    return target;
  }
  if (is_one_of(command.program, {"python", "sh", "bash"})) {
    const shell::CommandLine line = command.command_line(shell::OptionsEnd::at_first_operand);
    if (line.operands.empty() || line.has({"-c"})) return {};
    Fact<Target> target = script_target(command, line.operands[0]);
    if (target) target->is_on_path = command.program == "bash" && !contains(target->entry.name, "/");
    return target;
  }
  Fact<Target> target = script_target(command, command.word);
  if (target) target->is_on_path = !contains(target->entry.name, "/");
  return target;
}

void seek_script(Target& target, const ModuleSearch& search) {
  Entry& entry = target.entry;
  if (auto file = search.find_file(entry.paths.front())) {
    entry.file = {std::move(*file), target.directories.front()};
  }
  if (entry.file || !target.is_on_path) return;
  // The `PATH` may hold any directory, so only a name that is nowhere is missing.
  const Partial<docker::ImageFile> namesakes = search.files().list(entry.name);
  if (!namesakes.items.empty()) {
    entry.file = {namesakes.items[0], std::string(parent_path(namesakes.items[0].path))};
  }
  for (const char* directory : {"usr/local/bin", "usr/bin", "bin"}) {
    entry.paths.push_back(join_path(directory, entry.name));
  }
}

void seek_module(Target& target, const ModuleSearch& search) {
  Entry& entry = target.entry;
  entry.paths = search.paths_of(entry.name);
  entry.file = search.find_module(entry.name);
  const bool is_package =
      entry.file ? file_name(entry.file->file.path) == "__init__.py" : search.has_package(entry.name);
  if (!target.is_main || !is_package) return;
  entry.paths = search.paths_of(entry.name + ".__main__");
  entry.file = search.find_module(entry.name + ".__main__");
}

/// Whether the context is a guess, and a directory above it would put a file at one of the entry's paths.
bool is_in_wider_context(const Entry& entry, const ModuleSearch& search) {
  const docker::Build& build = *entry.process->build;
  if (!build.is_context_guessed || !build.context.path) return false;
  for (const std::string& path : entry.paths) {
    for (const std::string& source : search.files().sources_of(path)) {
      const std::string_view relative = without_prefix(source, *build.context.path + "/");
      for (std::string_view wider = *build.context.path; !wider.empty();) {
        wider = parent_path(wider);
        if (build.repo->find(join_path(wider, relative)) != nullptr) return true;
      }
    }
  }
  return false;
}

}  // namespace

Program::Program(const Process& process) {
  const Fact<const Command*>& command = process.get<Launch>().command;
  const Trace& trace = Trace::of(process);
  const Run* main = trace.main();
  const Fact<Target> behind =
      main != nullptr && main->command.is_certain() ? target_of(main->command) : Fact<Target>();
  if (behind && !behind->entry.name.ends_with(".sh") &&
      (!command || (*command)->text != main->command.text)) {
    find_entry(process, main->command, main->moment);
  } else if (command) {
    find_entry(process, **command, trace.runs.empty() ? trace.now() : trace.runs.front().moment);
  } else if (command.is_unknown()) {
    entry = unknown;
  }
}

void Program::find_entry(const Process& process, const Command& command, Moment moment) {
  Fact<Target> target = target_of(command);
  if (target.is_unknown()) entry = unknown;
  if (!target) return;
  search.emplace(process, command, moment, target->directories);
  (target->entry.is_script ? seek_script : seek_module)(*target, *search);
  entry = std::move(target->entry);
  entry->process = &process;
  entry->is_in_image = entry->file ? Truth::yes : search->has_untracked(entry->paths);
  if (entry->is_in_image == Truth::no && is_in_wider_context(*entry, *search)) {
    entry->is_in_image = Truth::unknown;
  }
}

Truth is_first_party(const Entry& entry) {
  const docker::Build& build = *entry.process->build;
  if (!build.context.path) return Truth::unknown;
  const std::string& context = *build.context.path;
  const std::string_view top_level = before(entry.name, ".");
  const std::string wanted =
      entry.is_script ? std::string(file_name(entry.name)) : fmt::format("{}.py", top_level);
  const std::string package = fmt::format("/{}/", top_level);
  const auto is_named_so = [&](std::string_view path) {
    if (file_name(path) == wanted) return true;
    return !entry.is_script && path.ends_with(".py") &&
           contains(fmt::format("/{}", relative_path(path, context)), package);
  };
  if (std::ranges::any_of(build.repo->files_under(context), is_named_so, &File::path)) return Truth::yes;
  return build.repo->get<git::History>().ever_held(
      [&](std::string_view path) { return is_within(path, context) && is_named_so(path); });
}

bool may_be_generated(const Entry& entry) {
  const docker::Build& build = *entry.process->build;
  const std::string context = build.context.path.value_or("");
  const std::string spelled = entry.is_script ? entry.name : replace_all(entry.name, ".", "/") + ".py";
  std::vector<std::string> sources;
  if (auto beside = resolve_path(context, spelled)) sources.push_back(std::move(*beside));
  for (const std::string& path : entry.paths) {
    for (std::string& source : entry.process->get<Program>().search->files().sources_of(path)) {
      sources.push_back(std::move(source));
    }
  }
  return std::ranges::any_of(sources, [&](const std::string& source) {
    const Truth exists = build.repo->exists(source);
    // Every package has an `__init__.py`, so a script that names one says nothing.
    if (exists != Truth::no || file_name(source) == "__init__.py") return exists == Truth::unknown;
    return commands::Absence{build.repo, source}.may_be_made();
  });
}

}  // namespace seamlint::deploy
