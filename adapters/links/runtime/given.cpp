#include "adapters/links/runtime/given.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/formats/words.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/links/deploy/deployment.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/links/runtime/spring.h"
#include "adapters/links/runtime/uses.h"
#include "adapters/sources/compose/env_files.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

/// The names that any container or env file of a tree has.
struct OwnNames {
  explicit OwnNames(const Repo& repo) {
    for (const Container& container : repo.get<deploy::Deployment>().containers()) {
      for (const docker::Variable& variable : container.given) all.insert(variable.name);
    }
    for (const File* file : repo.files()) {
      if (!has_env_file_name(file->path()) || !file->is_linted()) continue;
      for (const compose::Setting& setting : compose::entries_of(*file)) all.insert(setting.name);
    }
  }

  std::unordered_set<std::string_view> all;
};

/// What libraries in some sources do with variables.
struct Libraries {
  explicit Libraries(const Sources& sources) {
    const auto is_held = [&](const char* word) { return sources.holds(word); };
    loads_dotenv =
        std::ranges::any_of(std::array{"dotenv", "loadEnv", "read_env(", "ConfigModule", "gotenv"}, is_held);
    binds_fields =
        std::ranges::any_of(std::array{"BaseSettings", "envconfig", "viper", "koanf", "caarlos0/env",
                                       "envy::", "figment", "Environment::", "nconf", "ynaconf",
                                       "from_prefixed_env", "springframework", "kong", "envalid"},
                            is_held);
  }

  bool loads_dotenv = false;
  bool binds_fields = false;
};

Truth is_set_in(const File& env_file, std::string_view name) {
  return truth(has_item(compose::entries_of(env_file), name, &compose::Setting::name));
}

/// By the env files that a program has, or the `.env` that its user may have made before it was built or
/// mounted.
Truth is_loaded(const Run& run, std::string_view name) {
  const deploy::Contents contents = run.moment.contents();
  Truth found = Truth::no;
  for (const docker::ImageFile& file : contents.list("")) {
    if (has_env_file_name(file.path) && !compose::is_example(*file.source))
      found = either(found, is_set_in(*file.source, name));
    if (has_env_file_name(file.path) && !has_env_file_name(file.source->path()))
      found = either(found, Truth::unknown);
  }
  const std::string path = join_path(run.command.directory, ".env");
  if (const File* file = contents.find(path)) return either(found, is_set_in(*file, name));
  std::vector<std::string> sources;
  if (const deploy::Mount* mount = contents.mount_over(path)) {
    if (!mount->source) return either(found, Truth::unknown);
    sources.push_back(join_path(*mount->source, relative_path(path, mount->target)));
  }
  for (const docker::Placement* placement : contents.files().placements()) {
    if (placement->context == nullptr || !is_within(path, placement->destination)) continue;
    const std::string relative = join_path(placement->source, relative_path(path, placement->destination));
    if (!placement->context->ignores(relative)) sources.push_back(placement->context->repo_path(relative));
  }
  for (const std::string& source : sources) {
    const File* twin = compose::twin_of(*contents.build().repo, source);
    found = either(found, twin != nullptr ? is_set_in(*twin, name) : Truth::unknown);
  }
  const auto makes_it = [](const deploy::Write& write) { return has_env_file_name(write.path); };
  return std::ranges::any_of(contents.writes(), makes_it) ? either(found, Truth::unknown) : found;
}

Truth is_set_by_code(const EnvRead& read) {
  const Start& start = *read.start;
  Truth found = Truth::no;
  for (const code::Use& use : uses_in(*start.sources, code::Role::write)) {
    found = either(found, !is_known(use.name) ? Truth::unknown : truth(use.name == read.name));
  }
  const docker::Command& command = start.run->command;
  const bool loads_dotenv = start.sources->get<Libraries>().loads_dotenv || read.language == "prisma" ||
                            command.program == "bun" || contains(command.text, "dotenv");
  if (contains(command.text, "--env") || contains(command.text, fmt::format("{}=", read.name)))
    return either(found, Truth::unknown);
  return loads_dotenv ? either(found, is_loaded(*start.run, read.name)) : found;
}

std::optional<deploy::Occurrence> find_in(const File& file, std::string_view name) {
  const std::size_t at = find_word(file.text(), name);
  return at != std::string_view::npos ? std::optional(deploy::Occurrence{file.span(at, at + name.size())})
                                      : std::nullopt;
}

/// `APP_DB_HOST` may fill `db_host`, `DbHost` or `db.host`.
std::optional<deploy::Occurrence> find_field(const Program& program, std::string_view name) {
  if (!std::ranges::all_of(name, is_word_char)) return std::nullopt;
  const std::string_view rest = after(name, "_");
  const std::string whole = replace_all(name, "_", "[_.-]?");
  const Regex field(fmt::format(R"((?i)\b(?:{}|{})\b)", whole,
                                contains(rest, "_") ? replace_all(rest, "_", "[_.-]?") : whole));
  if (const SpringSettings* settings = spring_settings_of(program)) {
    for (const SpringProperty& property : settings->properties) {
      if (field.is_found_in(property.key)) return deploy::Occurrence{property.span};
    }
  }
  for (const Start& start : code_of(program)) {
    for (const File* file :
         start.sources->get<Libraries>().binds_fields ? start.sources->files : std::vector<const File*>()) {
      const std::vector<std::string_view> found = field.find(file->text());
      if (!found.empty()) return deploy::Occurrence{file->span_of(found[0])};
    }
  }
  return std::nullopt;
}

}  // namespace

Fact<bool> is_given(const EnvRead& read) {
  const Fact<const docker::Variable*> variable = read.variables.find(read.name);
  if (variable) return true;
  const Truth by_code = read.start != nullptr ? is_set_by_code(read) : Truth::no;
  if (by_code == Truth::yes) return true;
  if (variable.is_unknown() || by_code == Truth::unknown) return unknown;
  const docker::ImageReference* base = read.program->base();
  const bool is_base_known =
      base != nullptr && (deploy::is_listed_base(*base) || (read.program->process != nullptr &&
                                                            read.program->process->stage().has_plain_root));
  return is_base_known || read.program->repo().get<OwnNames>().all.contains(read.name) ? Fact<bool>(false)
                                                                                       : unknown;
}

std::optional<deploy::Occurrence> find_mention(const Program& program, std::string_view name) {
  for (const EnvRead& read : reads_of(program)) {
    if (read.name == name) return deploy::Occurrence{read.span};
  }
  for (const docker::Variable& variable :
       program.container != nullptr ? program.container->variables : std::vector<docker::Variable>()) {
    if (variable.name != name && has_word(variable.value, name)) return deploy::Occurrence{variable.span};
  }
  std::vector<const File*> files;
  for (const Start& start : code_of(program)) add_all(files, start.sources->files);
  for (const docker::ImageFile& file : program.files_under("")) {
    const bool may_read =
        !code::language_of(file.path).empty() ||
        is_one_of(extension(file.path), {".sh", ".prisma", ".conf", ".ini", ".template", ".rb"});
    if (may_read) files.push_back(file.source);
  }
  for (const File* file : files) {
    if (auto found = find_in(*file, name)) return found;
  }
  return find_field(program, name);
}

}  // namespace seamlint::runtime
