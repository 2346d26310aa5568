#include "adapters/sources/compose/env_files.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/sources/compose/commands.h"
#include "adapters/sources/compose/files.h"
#include "adapters/sources/compose/interpolation.h"
#include "adapters/sources/compose/model.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

constexpr std::string_view example_marks = "example sample template dist default defaults tpl tmpl";

using ProvisionsByName = std::unordered_map<std::string_view, std::vector<Provision>>;

struct Entries {
  explicit Entries(const File& file) {
    static const Regex commented(R"(^\s*#+\s*(?:export\s+)?([A-Za-z_]\w*)\s*=)");
    for (const std::string_view line : split_lines(is_example(file) ? file.text() : "")) {
      const std::vector<std::string_view> found = commented.find(line);
      if (!found.empty())
        all.push_back({file.span_of(found[1]), std::string(found[1]), std::string(unknown_text)});
    }
    add_all(all, Interpolation().load(file));
  }

  std::vector<Setting> all;
};

/// What the commands of a tree set, export or write to a `.env`.
class CommandProvisions {
 public:
  explicit CommandProvisions(const Repo& repo) {
    for (const File* file : command_files(repo)) {
      read_assignments(*file);
      for (const char* word : {"--env-file", "source ", ". ", "include "}) {
        for (const std::string_view line : lines_with(*file, word)) read_loads(line, *file);
      }
    }
  }

  ProvisionsByName by_name;
  /// Those that a command hands to Compose or to its shell.
  std::vector<const File*> env_files;
  /// The files of the commands that write lines to a `.env`.
  std::vector<const File*> writers;

 private:
  void read_assignments(const File& file) {
    static const Regex assignment(
        R"(\b([A-Za-z_]\w*)(?:=|"?\s*[:?+]?= |"?:(?: |$))|\b(?:export|read(?: -\w+)*) ([A-Z_][A-Z0-9_]*)\b)");
    static const Regex writes_dotenv(R"((?:>|tee(?: -a)?) *"?[^ "]*\.env"?(?:$| ))");
    const bool is_guide = file.path().ends_with(".md");
    std::string_view delimiter;
    for (const std::string_view line : split_lines(file.text())) {
      const bool is_redirected = contains(line, ".env") && writes_dotenv.is_found_in(line);
      if (trim(line) == delimiter) delimiter = {};
      if (is_redirected && !loose_words(after(line, "<<")).empty()) {
        delimiter = without_prefix(loose_words(after(line, "<<")).front(), "-");
      }
      if (trim(line).starts_with('#') ||
          std::ranges::none_of(line, [](char c) { return c >= 'A' && c <= 'Z'; }))
        continue;
      const bool is_written = !is_guide && (is_redirected || !delimiter.empty());
      for (auto found = assignment.find(line); !found.empty();
           found = assignment.find(line, found[0].data() + found[0].size() - line.data())) {
        const std::string_view name = found[1].empty() ? found[2] : found[1];
        by_name[name].push_back({file.span_of(name), is_written ? "dotenv" : "shell"});
        if (is_written) add_once(writers, &file);
      }
    }
  }

  void read_loads(std::string_view line, const File& script) {
    if (!contains(line, "env")) return;
    const std::vector<std::string_view> words = loose_words(line);
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
      if (!is_one_of(words[at], {"--env-file", "source", ".", "include", "-include"})) continue;
      if (contains(line, "docker run")) continue;
      const File* file = file_named_in(script, words[at + 1]);
      for (const std::string_view start : {parent_path(script.path()), std::string_view()}) {
        if (file == nullptr) file = twin_of(script.repo(), resolve_path(start, words[at + 1]).value_or(""));
      }
      if (file != nullptr && (words[at] == "--env-file" || has_env_file_name(file->path())))
        add_once(env_files, file);
    }
  }
};

/// The env files of a tree by directory, less those that only services load.
struct ProjectEnvFiles {
  explicit ProjectEnvFiles(const Repo& repo) {
    std::unordered_set<const File*> of_services;
    for (const Service* service : repo.get<Model>().services) {
      for (const EnvironmentFile& use : service->environment_files) {
        const std::string path = use.path.resolve().value_or("");
        if (file_name(path) != ".env") of_services.insert({use.file, twin_of(repo, path)});
      }
    }
    for (const File* file : repo.files()) {
      if (!has_env_file_name(file->path()) || of_services.contains(file)) continue;
      by_directory[parent_path(file->path())].push_back(file);
    }
  }

  std::unordered_map<std::string_view, std::vector<const File*>> by_directory;
};

struct ProjectVariables {
  explicit ProjectVariables(const File& compose_file) {
    const Repo& repo = compose_file.repo();
    const auto& env_files = repo.get<ProjectEnvFiles>().by_directory;
    for (std::string_view directory = compose_file.path(); !directory.empty();) {
      directory = parent_path(directory);
      const auto found = env_files.find(directory);
      if (found == env_files.end()) continue;
      const std::string dotenv = join_path(directory, ".env");
      // A main file that lies deep in the tree is a project of its own.
      const bool is_in_reach =
          !has_main_name(compose_file) || is_within(directory, parent_path(parent_path(compose_file.path())));
      // A user may copy or name any other, such as `.env.production`.
      for (const File* file : found->second)
        add(*file, is_in_reach && (file->path() == dotenv || file == twin_of(repo, dotenv)));
    }
    const auto& commands = repo.get<CommandProvisions>();
    for (const File* file : commands.env_files) {
      add(*file, is_within(compose_file.path(), parent_path(file->path())));
    }
    has_dotenv |= !commands.writers.empty() && parent_path(compose_file.path()).empty();
  }

  void add(const File& file, bool is_dotenv) {
    has_dotenv |= is_dotenv;
    for (const Setting& setting : entries_of(file)) {
      is_complete &= is_known(setting.name);
      by_name[setting.name].push_back({setting.span, is_dotenv ? "dotenv" : "shell"});
    }
  }

  ProvisionsByName by_name;
  bool has_dotenv = false;
  bool is_complete = true;
};

}  // namespace

bool is_example(const Source& env_file) {
  const std::string_view name = file_name(env_file.path());
  return std::ranges::any_of(split_words(example_marks),
                             [&](std::string_view mark) { return contains(name, mark); });
}

const File* twin_of(const Repo& repo, std::string_view path) {
  const std::string_view name = file_name(path);
  const std::string_view bare = without_prefix(name, ".");
  for (const std::string_view mark : split_words(path.empty() ? "" : example_marks)) {
    for (const std::string& twin : {fmt::format("{}.{}", name, mark), fmt::format("{}-{}", name, mark),
                                    fmt::format("{}_{}", name, mark), fmt::format("{}.{}", bare, mark),
                                    fmt::format("{}.{}", mark, bare), fmt::format(".{}.{}", mark, bare)}) {
      if (const File* file = repo.find(join_path(parent_path(path), twin))) return file;
    }
  }
  return nullptr;
}

const std::vector<Setting>& entries_of(const File& env_file) { return env_file.get<Entries>().all; }

bool has_dotenv(const File& compose_file) { return compose_file.get<ProjectVariables>().has_dotenv; }

Partial<Provision> provisions_of(const File& compose_file, std::string_view name) {
  const auto& project = compose_file.get<ProjectVariables>();
  Partial<Provision> provisions{.complete = project.is_complete};
  for (const auto* by_name : {&project.by_name, &compose_file.repo().get<CommandProvisions>().by_name}) {
    if (const auto found = by_name->find(name); found != by_name->end())
      add_all(provisions.items, found->second);
  }
  return provisions;
}

}  // namespace seamlint::compose
