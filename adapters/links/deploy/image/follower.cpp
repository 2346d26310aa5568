#include "adapters/links/deploy/image/follower.h"

#include <algorithm>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/package_script.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/copies.h"
#include "adapters/links/deploy/image/outputs.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/links/deploy/packages.h"
#include "adapters/sources/imports/written.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Command;
using shell::Text;

constexpr std::size_t max_runs = 2000;

struct ShellFile {
  explicit ShellFile(const File& file) : script(shell::parse_script(file.text())) {}

  shell::Script script;
};

/// Programs that the table of effects lacks, and that write nothing which a later command runs.
bool is_harmless(const Command& command) {
  static const std::vector<std::string_view> programs = split_words(
      "addgroup adduser groupadd useradd usermod groupmod deluser userdel passwd chpasswd setcap export "
      "local "
      "readonly declare nc ping pg_isready update-ca-certificates locale-gen dpkg-reconfigure ldconfig "
      "dos2unix "
      "corepack fc-cache apt-key apt-mark gpg getent hostname nproc arch sync seq expr shopt break continue "
      "env");
  return has_item(programs, command.program) ||
         (is_one_of(command.program, {"poetry", "uv"}) &&
          is_one_of(command.subcommand(), {"config", "lock", "cache"}));
}

/// The table speaks of what a repository's other commands may need. In an image, what a task runner, a
/// compiler or git leaves behind counts too.
bool may_write_anything(const Command& command, const shell::Effects& effects) {
  if (!effects.is_listed) return !is_harmless(command);
  if (is_one_of(command.program, {"go", "cargo", "git", "npm", "pnpm", "yarn"})) {
    const bool only_installs = !effects.ecosystem.empty() && command.program != "go";
    return !only_installs && !is_one_of(command.subcommand(), {"", "mod", "env", "version", "fetch", "config",
                                                               "cache", "prune", "clone"});
  }
  return is_one_of(command.program, {"make", "gmake", "just", "tox", "nox", "cmake", "tsc"}) ||
         (command.program == "find" && contains(command.text, "-exec"));
}

std::string path_of(const Command& command, std::string_view word) {
  return docker::image_path(command.directory, as_pattern(word));
}

/// Whether a setting, a variable, an option or an edit may keep an install from running the package's hooks.
bool may_skip_hooks(const Run& run, std::string_view directory) {
  static const Regex sign(
      R"((?i)(ignore|enable)[-_]?scripts|skip-build|lock(file)?-only|update-lockfile|--filter|--workspace)"
      R"(|pkg (delete|set)|set-script|^(sed|jq|node) .*package\.json)");
  const auto is_in_file = [&](const char* name) {
    const File* file = run.moment.contents().find(join_path(directory, name));
    return file != nullptr && sign.is_found_in(file->text());
  };
  const auto is_in_name = [](const docker::Variable* variable) { return sign.is_found_in(variable->name); };
  const auto is_in_command = [](const Run& other) { return sign.is_found_in(other.command.text); };
  return run.command.command_line().has({"-F", "-w"}) ||
         std::ranges::any_of(
             std::array{".npmrc", ".yarnrc", ".yarnrc.yml", "pnpm-workspace.yaml", "bunfig.toml"},
             is_in_file) ||
         std::ranges::any_of(run.command.variables.all(), is_in_name) ||
         std::ranges::any_of(run.moment.trace->runs, is_in_command);
}

}  // namespace

std::optional<Text> script_word(const Command& command) {
  if (!is_one_of(command.program, {"bun", "deno", "ruby", "php"})) return shell::script_of(command);
  const auto first =
      command.arguments.begin() + (!command.arguments.empty() && command.arguments[0].value == "run");
  const bool is_file = first != command.arguments.end() && !first->value.starts_with('-') &&
                       !contains(first->value, ":") &&
                       is_one_of(extension(first->value), {".js", ".mjs", ".ts", ".rb", ".php"});
  return is_file ? std::optional(*first) : std::nullopt;
}

const Text* jar_word(const Command& command) {
  if (command.program != "java") return nullptr;
  const auto option = std::ranges::find(command.arguments, "-jar", &Text::value);
  const auto jar = std::find_if(option, command.arguments.end(), [](const Text& word) {
    return !word.value.starts_with('-') && is_one_of(extension(word.value), {".jar", ".war"});
  });
  return jar == command.arguments.end() ? nullptr : &*jar;
}

const java::Project* started_project(const Run& run) {
  const Text* jar = jar_word(run.command);
  if (jar == nullptr) return nullptr;
  const Contents contents = run.moment.contents();
  const File* manifest = contents.source_of(path_of(run.command, jar->value));
  if (manifest == nullptr) return nullptr;
  const auto read =
      file_name(manifest->path()) == "pom.xml" ? java::maven_project_in : java::gradle_project_in;
  return manifest->path().ends_with(".jar") ? nullptr : read(manifest->repo(), parent_path(manifest->path()));
}

Partial<std::string> places_of_script(const Command& command, const Text& word) {
  const bool is_program = word.value == command.word.value;
  Partial<std::string> places;
  if (contains(word.value, "/") || !is_program) places.items.push_back(path_of(command, word.value));
  if (!contains(word.value, "/") && (is_program || is_one_of(command.program, {"bash", "source", "."}))) {
    const Partial<std::string> folders = search_path(command);
    for (const std::string& folder : folders) places.items.push_back(join_path(folder, word.value));
    places.complete = folders.complete || !is_program;
  }
  if (!is_program && is_one_of(command.program, {"node", "tsx", "ts-node", "bun"}) &&
      !imports::is_script(word.value)) {
    const std::string path = places.items.front();
    for (const char* ending : {".js", ".cjs", ".mjs", ".ts", "/index.js", "/index.ts"})
      places.items.push_back(path + ending);
  }
  return places;
}

std::optional<PlacedPackage> package_of(const Run& run) {
  const Command& command = run.command;
  if (!is_one_of(command.program, {"npm", "pnpm", "yarn", "bun"})) return std::nullopt;
  const shell::CommandLine line = command.command_line();
  const Text* aimed = line.value({"--prefix", "--cwd", "--dir", "-C"});
  const Contents contents = run.moment.contents();
  for (std::string directory = path_of(command, aimed != nullptr ? aimed->value : ".");;
       directory = std::string(parent_path(directory))) {
    if (const File* file = contents.find(join_path(directory, "package.json"))) {
      const auto* package = manifest::npm_package_in(file->repo(), parent_path(file->path()));
      if (package == nullptr || package->file != file) return std::nullopt;
      return PlacedPackage{package, directory};
    }
    if (directory.empty() || contents.presence(join_path(directory, "package.json")) > Presence::foreign)
      return std::nullopt;
  }
}

std::string_view interpreter_of(const File& script) {
  const std::string_view line = before(script.text().substr(0, 200), "\n");
  for (const std::string_view word : split_words(line.starts_with("#!") ? line.substr(2) : "")) {
    if (!is_one_of(file_name(word), {"env", "dumb-init", "with-contenv"}) && !word.starts_with('-'))
      return file_name(word);
  }
  return {};
}

Run& Follower::record(Command command) {
  const docker::Step* step = command.step;
  Run& run = trace_.runs.emplace_back(Run{std::move(command), trace_.now(step), phase_});
  for (const shell::Wrapper& wrapper : run.command.wrappers) {
    if (!is_one_of(wrapper.name, {"gosu", "su-exec"}) || wrapper.line.operands.empty()) continue;
    const Text& user = wrapper.line.operands.front();
    trace_.users.push_back({user.written, std::string(before(user.value, ":")), run.moment});
  }
  // `set -- gosu app "$@"` prepares the same.
  const std::vector<Text>& words = run.command.arguments;
  if (run.command.program == "set" && words.size() > 2 && is_one_of(words[1].value, {"gosu", "su-exec"})) {
    trace_.users.push_back({words[2].written, std::string(before(words[2].value, ":")), run.moment});
  }
  return run;
}

void Follower::on_inline_script(const Command& command) { record(command).is_followed = true; }

void Follower::on_variable(const docker::VariableUse& use) {
  if (phase_ == Run::Phase::start) trace_.variable_uses.push_back(use);
}

void Follower::on_command(Command command, Command& shell) {
  if (trace_.runs.size() >= max_runs) return mark_incomplete();
  Run& run = record(std::move(command));
  run.is_followed = follow_handover(run) || follow_script(run, shell) || follow_package_script(run) ||
                    follow_supervisor(run);
  // What takes the shell's place in a branch writes nothing for the commands of the other branches.
  if (!run.is_followed && !(run.command.is_conditional && run.command.wrapper("exec") != nullptr))
    add_effects(run);
  for (const Text& output : run.command.outputs) {
    std::string path = path_of(run.command, output.value);
    // `echo app:x:1000:... >> /etc/passwd` adds one account.
    if (path == "etc/passwd" && run.command.program == "echo")
      path = join_path(path, before(run.command.subcommand(), ":"));
    if (!path.starts_with("dev/")) add_writes(trace_, {{Write::Kind::open, std::move(path)}});
  }
  follow_install(run);
}

/// `wait-for-it.sh db:5432 -- COMMAND` and its kin.
bool Follower::follow_handover(const Run& run) {
  const Command& command = run.command;
  const auto dashes = std::ranges::find(command.arguments, "--", &Text::value);
  const auto waits = [](std::string_view word) { return file_name(word).starts_with("wait"); };
  if (dashes == command.arguments.end() || !(waits(command.program) || waits(command.subcommand())))
    return false;
  if (const std::optional<Text> word = shell::script_of(command); word && !run.is_followed) {
    trace_.runs.back().script = run.moment.contents().find(path_of(command, word->value));
  }
  add({dashes + 1, command.arguments.end()}, command.started());
  return true;
}

bool Follower::follow_script(Run& run, Command& shell) {
  const Command& command = run.command;
  const Text word = script_word(command).value_or(command.word);
  const Contents contents = run.moment.contents();
  std::string place;
  for (const std::string& path : places_of_script(command, word)) {
    if (run.script != nullptr) break;
    run.script = contents.source_of(path);
    if (run.script != nullptr) place = path;
  }
  const bool is_sourced = is_one_of(command.program, {"source", "."});
  const bool is_direct = word.value == command.word.value;
  if (run.script == nullptr) {
    if (is_sourced && file_name(word.value) != "activate") shell.variables.set_unknown(trace_.variables);
    // An entry script from elsewhere most often ends by running its arguments.
    if (phase_ == Run::Phase::start && is_direct &&
        (word.value.ends_with(".sh") || contains(word.value, "entrypoint"))) {
      mark_incomplete();
      add_effects(run);
      Command start = command.started();
      start.is_tolerated = true;
      add(command.arguments, start);
      return !command.arguments.empty();
    }
    return false;
  }
  const std::string_view interpreter = interpreter_of(*run.script);
  const bool is_shell =
      is_direct ? shell::is_posix_shell(interpreter) || (interpreter.empty() && place.ends_with(".sh"))
                : is_sourced || shell::is_posix_shell(command.program);
  if (!is_shell || is_one_of(file_name(place), {"mvnw", "gradlew"})) return false;

  std::vector<Text> arguments{Text::of("/" + place, word.written)};
  const std::vector<Text> operands = command.command_line(shell::OptionsEnd::at_first_operand).operands;
  add_all(arguments, is_direct ? std::span(command.arguments) : std::span(operands).subspan(1));
  Command state = command.started();
  const File& file = *run.script;
  run_script({file.get<ShellFile>().script, file.text(),
              [&](std::size_t begin, std::size_t end) { return file.span(begin, end); }},
             state, std::move(arguments));
  if (is_sourced) {
    shell.variables = state.variables;
    shell.directory = state.directory;
  }
  return true;
}

void Follower::run_package_scripts(const manifest::NpmPackage& package,
                                   std::initializer_list<std::string_view> names, Command start) {
  for (const std::string_view name : names) {
    const auto script = std::ranges::find(package.scripts, name, &manifest::NpmScript::name);
    if (script == package.scripts.end()) continue;
    start.span = script->span;
    add_script(Text::of(script->command, script->span), start);
  }
}

bool Follower::follow_package_script(const Run& run) {
  const std::optional<shell::PackageScript> script = shell::package_script_of(run.command);
  const std::optional<PlacedPackage> placed = script && !script->member ? package_of(run) : std::nullopt;
  if (!placed) return false;
  const std::string& name = script->name.value;
  Command start = run.command.started();
  start.directory = placed->directory;
  if (!has_item(placed->package->scripts, name, &manifest::NpmScript::name)) {
    const bool has_default =
        name == "start" && run.moment.contents().find(join_path(start.directory, "server.js")) != nullptr;
    if (has_default) add({Text::of("node", start.span), Text::of("server.js", start.span)}, start);
    return has_default || (!script->may_be_program && is_known(name));
  }
  run_package_scripts(*placed->package, {"pre" + name, name, "post" + name}, start);
  return true;
}

/// An install runs the package's own hooks, unless it is told not to.
void Follower::follow_install(const Run& run) {
  const Command& command = run.command;
  if (!is_one_of(command.subcommand(), {"", "install", "i", "ci"}) ||
      contains(command.text, "--ignore-scripts"))
    return;
  const std::optional<PlacedPackage> placed =
      command.command_line().operands.size() < 2 ? package_of(run) : std::nullopt;
  if (!placed) return;
  Command start = command.started();
  start.directory = placed->directory;
  start.is_tolerated |= may_skip_hooks(run, placed->directory);
  run_package_scripts(*placed->package, {"preinstall", "install", "postinstall"}, start);
  // The managers differ in when they run this one.
  start.is_tolerated = true;
  run_package_scripts(*placed->package, {"prepare"}, start);
}

bool Follower::follow_supervisor(const Run& run) {
  const Command& command = run.command;
  if (command.program != "supervisord") return false;
  const shell::CommandLine line =
      shell::split_arguments(command.arguments, std::vector<std::string_view>{"-c", "--configuration"});
  const Text* named = line.value({"-c", "--configuration"});
  const Contents contents = run.moment.contents();
  std::vector<const File*> files;
  for (const char* usual :
       {"supervisord.conf", "/etc/supervisord.conf", "/etc/supervisor/supervisord.conf"}) {
    if (files.empty() || files[0] == nullptr)
      files = {contents.find(path_of(command, named != nullptr ? named->value : usual))};
  }
  // The file of the distribution's package includes this folder.
  for (const docker::ImageFile& file :
       files[0] == nullptr ? contents.list("etc/supervisor/conf.d") : std::vector<docker::ImageFile>()) {
    files.push_back(file.source);
  }
  std::erase(files, nullptr);
  for (const File* file : files) {
    const Document document = parse_ini(*file);
    if (document.problem || document.root()["include"]) mark_incomplete();
    for (const Node& section : document.root().entries()) {
      if (!section.key.starts_with("program:") || !section["command"]) continue;
      const auto value_of = [](const Node& node) { return as_pattern(replace_all(node.text, "%(", "[")); };
      Command start = command.started();
      start.span = section["command"].span;
      start.directory =
          path_of(command, value_of(section["directory"] ? section["directory"]
                                                         : document.root()["supervisord"]["directory"]));
      start.is_conditional |= section["autostart"] && section["autostart"].text != "true";
      if (section["environment"] || document.root()["supervisord"]["environment"])
        start.variables.set_unknown(trace_.variables);
      const std::size_t first_write = trace_.writes.size();
      add_script(Text::of(value_of(section["command"]), start.span), start);
      // A server makes nothing that its siblings need.
      if (!trace_.runs.back().is_followed)
        trace_.writes.resize(std::max(first_write, trace_.runs.back().moment.write_count));
    }
  }
  return !files.empty();
}

void Follower::add_effects(const Run& run) {
  const Command& command = run.command;
  const Contents contents = run.moment.contents();
  if (const std::optional<std::vector<Write>> outputs = outputs_of(command, contents))
    return add_writes(trace_, *outputs);

  const shell::Effects effects = shell::effects_of(command);
  std::vector<Write> writes = system_writes(command, effects);
  const bool is_opaque = may_write_anything(command, effects);
  if (is_opaque) writes.push_back({Write::Kind::vague, command.directory, nullptr, &command});
  for (const shell::Write& write : effects.writes) {
    using enum shell::Write::Kind;
    if (write.kind == given && !is_opaque) continue;
    const Write::Kind kind = write.kind == given          ? Write::Kind::vague
                             : write.kind == empty_folder ? Write::Kind::empty_folder
                                                          : Write::Kind::open;
    std::string path = path_of(command, write.path.value);
    // `cp tool /usr/local/bin` adds one name to the folder, which has a write of its own.
    if (write.kind == file && command.program != "git" && (path.empty() || contents.is_folder(path)))
      continue;
    if (write.kind == given &&
        (is_within(path, command.directory) || write.path.value.starts_with(unknown_text)))
      continue;
    writes.push_back({kind, std::move(path)});
  }
  // A project's own scripts land beside its interpreter.
  if (effects.ecosystem == "npm" ? contains(command.text, " -g") : !installs_of(command).empty()) {
    writes.push_back({Write::Kind::vague, "usr/local/bin"});
  }
  add_all(writes, moved_outputs(command, contents));
  add_writes(trace_, writes);
}

}  // namespace seamlint::deploy
