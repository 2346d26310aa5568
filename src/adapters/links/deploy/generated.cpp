#include "adapters/links/deploy/generated.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/ci/model.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// The names of files and variables in some texts, which must outlive it.
class WordSet {
 public:
  void add(std::string_view text) {
    for_each_word(text, [this](std::string_view word) { words_.insert(word); });
  }

  bool has(std::string_view name) const {
    bool has_all = !name.empty();
    for_each_word(name, [&](std::string_view word) { has_all = has_all && words_.contains(word); });
    return has_all;
  }

 private:
  template <class Visit>
  static void for_each_word(std::string_view text, Visit visit) {
    const auto is_part = [](char c) { return is_word_char(c) || c == '.' || c == '-' || (c & 0x80) != 0; };
    for (auto next = text.begin(); next != text.end();) {
      const auto first = std::find_if(next, text.end(), [&](char c) { return is_part(c) && c != '-'; });
      next = std::find_if_not(first, text.end(), is_part);
      if (first != next) visit(without_suffix(std::string_view(first, next), "."));
    }
  }

  std::unordered_set<std::string_view> words_;
};

bool is_build_script(const File& file) {
  const std::string name = to_lower(file_name(file.path()));
  if (is_one_of(extension(name), {".sh", ".bash", ".ps1", ".bat", ".cmd", ".mk", ".just"})) return true;
  const std::string_view stem = before(without_prefix(name, "."), ".");
  if (is_one_of(stem, {"makefile", "gnumakefile", "justfile", "magefile", "noxfile", "tiltfile"}))
    return true;
  if (is_one_of(stem, {"goreleaser", "taskfile"})) return is_one_of(extension(name), {".yaml", ".yml"});
  if (file.entry().kind != TreeEntry::Kind::executable || !extension(name).empty()) return false;
  const std::string_view first_line = before(file.text_if_readable().value_or(""), "\n");
  return first_line.starts_with("#!") && contains(first_line, "sh");
}

struct ScriptWords {
  explicit ScriptWords(const Repo& repo) {
    for (const File* file : repo.files()) {
      if (!file->is_linted()) continue;
      if (file_name(file->path()).starts_with("docker-bake.")) {
        of_bake_files.add(file->text());
      } else if (is_build_script(*file)) {
        // PowerShell's own editor saves UTF-16, which is worth no notice.
        of_scripts.add(file->path().ends_with(".ps1") ? file->text_if_readable().value_or("") : file->text());
      }
    }
  }

  WordSet of_scripts;
  WordSet of_bake_files;
};

/// Whether a command only builds, names or pushes an image, or goes to where it is built.
bool is_part_of_image_build(const ci::Command& command) {
  if (!is_one_of(command.program, {"docker", "podman"})) return is_one_of(command.program, {"cd", "pushd"});
  return is_one_of(command.subcommand(), {"build", "builder", "buildx", "image", "pull", "push", "tag"});
}

struct CiWords {
  explicit CiWords(const Repo& repo) {
    for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
      for (const ci::Step& step : leg->steps) add(step);
    }
    for (const ci::OtherSystem& system : repo.get<ci::Model>().other_systems) {
      words.add(system.file->text_if_readable().value_or(""));
    }
  }

  void add(const ci::Step& step) {
    if (step.action.starts_with("docker/") || step.action == "actions/checkout") return;
    for (const ci::Variable& input : step.inputs) {
      words.add(input.value.value);
      if (contains(input.name, "arg")) of_other_builders.add(input.value.value);
    }
    if (step.uses) return;
    if (std::ranges::none_of(step.commands, is_part_of_image_build)) words.add(step.script);
    for (const ci::Command& command : step.commands) {
      if (is_part_of_image_build(command)) continue;
      for (const shell::Text& word : command.words) words.add(word.value);
      for (const shell::Text& target : command.redirects) words.add(target.value);
      if (contains(step.script, "--build-arg")) {
        for (const shell::Text& word : command.words) of_other_builders.add(word.value);
      }
    }
  }

  WordSet words;
  /// From the steps that pass build arguments to a tool such as Kaniko or Buildah.
  WordSet of_other_builders;
};

bool is_in_output_folder(std::string_view path) {
  return is_one_of(before(without_prefix(path, "./"), "/"), {"bin", "build", "dist", "out", "target"});
}

/// `app.conf.example`, `app.conf_example`, `app.example.conf`, `example.app.conf` or `app.in` for `app.conf`.
bool has_twin(const Repo& repo, std::string_view path) {
  const std::string_view name = file_name(path);
  const std::string_view ending = extension(name);
  const std::string_view stem = without_suffix(name, ending);
  const std::string_view visible = without_prefix(name, ".");
  const auto is_there = [&](const std::string& twin) {
    return repo.exists(join_path(parent_path(path), twin)) == Truth::yes;
  };
  for (const std::string_view mark : {"example", "sample", "template", "dist", "in", "tpl", "tmpl", "j2"}) {
    // A short mark is a suffix only: `app-dist.conf` and `in.conf` are files of their own.
    const bool is_word = mark.size() > std::string_view("dist").size();
    for (const char dot : std::string_view(is_word ? "._-" : ".")) {
      if (is_there(fmt::format("{}{}{}", name, dot, mark))) return true;
      if (is_there(fmt::format("{}{}{}{}", stem, dot, mark, ending))) return true;
    }
    if (repo.find(join_path(parent_path(path), fmt::format("{}.{}", stem, mark))) != nullptr) return true;
    if (is_word && is_there(fmt::format("{}.{}", mark, visible))) return true;
    if (is_word && is_there(fmt::format("{}.{}", visible, mark))) return true;
  }
  return false;
}

/// What a program's text shows of the files that it writes.
class Writer {
 public:
  explicit Writer(const File& program) : text_(program.text_if_readable().value_or("")) {
    constexpr std::array signs{"WriteFile", "writeFile", "os.Create", ".write_",
                               "\"w\"",     "'w'",       "\"wb\"",    "'wb'"};
    for (const std::string_view line : split_lines(text_)) {
      if (std::ranges::none_of(signs, [&](const char* sign) { return contains(line, sign); })) continue;
      writes_ = true;
      written_.add(line);
    }
  }

  /// The name is on a line that writes, or elsewhere in a string with its directory, or in two strings that
  /// part at its suffix.
  bool may_write(std::string_view path) const {
    if (!writes_) return false;
    const std::string_view name = file_name(path);
    const std::string_view ending = extension(name);
    const std::string_view folder = file_name(parent_path(path));
    return written_.has(name) || (!folder.empty() && ends_a_string(fmt::format("{}/{}", folder, name))) ||
           (!ending.empty() && is_a_string(without_suffix(name, ending)) && is_a_string(ending));
  }

 private:
  bool ends_a_string(std::string_view part) const {
    return contains(text_, fmt::format("{}\"", part)) || contains(text_, fmt::format("{}'", part));
  }

  bool is_a_string(std::string_view part) const {
    return contains(text_, fmt::format("\"{}\"", part)) || contains(text_, fmt::format("'{}'", part));
  }

  std::string_view text_;
  bool writes_ = false;
  WordSet written_;
};

/// The Go, Python and JavaScript files by directory.
struct Programs {
  explicit Programs(const Repo& repo) {
    for (const File* file : repo.files()) {
      if (is_one_of(extension(file->path()), {".go", ".py", ".js", ".mjs", ".cjs", ".ts"}))
        by_directory[parent_path(file->path())].push_back(file);
    }
  }

  std::unordered_map<std::string_view, std::vector<const File*>> by_directory;
};

/// Whether a program beside it, or in a directory above, writes a file of its name.
bool is_written_by_program(const Repo& repo, std::string_view path) {
  const auto& programs = repo.get<Programs>().by_directory;
  const auto writes_it = [&](const File* file) { return file->get<Writer>().may_write(path); };
  for (std::string_view directory = path; !directory.empty();) {
    directory = parent_path(directory);
    const auto found = programs.find(directory);
    if (found != programs.end() && std::ranges::any_of(found->second, writes_it)) return true;
  }
  return false;
}

/// Git takes `./NAME` in a `.gitignore` for no match, but its author meant the path to be left out.
bool is_meant_to_be_ignored(const Repo& repo, std::string_view path) {
  const File* rules = repo.find(join_path(parent_path(path), ".gitignore"));
  if (rules == nullptr) return false;
  return std::ranges::any_of(split_lines(rules->text()), [&](std::string_view line) {
    return line.starts_with("./") && without_suffix(trim(line.substr(2)), "/") == file_name(path);
  });
}

/// As in `generated-manifest.yaml` or `api.generated.ts`.
bool is_called_generated(std::string_view path) { return contains(to_lower(file_name(path)), "generated"); }

/// The generators of Kubernetes operators write these files without being told their names.
bool is_made_by_operator_tool(const Repo& repo, std::string_view path) {
  const WordSet& words = repo.get<ScriptWords>().of_scripts;
  if (path.ends_with(".clusterserviceversion.yaml")) return words.has("operator-sdk");
  return (path.ends_with("config/webhook/manifests.yaml") || path.ends_with("config/rbac/role.yaml")) &&
         words.has("controller-gen");
}

/// Whether a paragraph of the README beside it tells the reader to download it.
bool is_downloaded_by_hand(const Repo& repo, std::string_view path) {
  const File* readme = repo.find(join_path(parent_path(path), "README.md"));
  const std::string text = readme != nullptr ? to_lower(readme->text()) : "";
  for (std::string_view rest = text; !rest.empty(); rest = after(rest, "\n\n")) {
    const std::string_view paragraph = before(rest, "\n\n");
    WordSet words;
    if (contains(paragraph, "download")) words.add(paragraph);
    if (words.has(to_lower(file_name(path)))) return true;
  }
  return false;
}

}  // namespace

bool may_be_generated(const Repo& repo, std::string_view path, std::string_view written) {
  return repo.exists(path) == Truth::unknown || is_in_output_folder(path) || is_in_output_folder(written) ||
         is_called_generated(path) || is_meant_to_be_ignored(repo, path) || has_twin(repo, path) ||
         is_downloaded_by_hand(repo, path) || repo.get<ScriptWords>().of_scripts.has(file_name(path)) ||
         repo.get<CiWords>().words.has(file_name(path)) || is_made_by_operator_tool(repo, path) ||
         is_written_by_program(repo, path);
}

bool is_named_by_build_script(const Repo& repo, std::string_view word) {
  const auto& words = repo.get<ScriptWords>();
  return words.of_scripts.has(word) || words.of_bake_files.has(word) ||
         repo.get<CiWords>().of_other_builders.has(word);
}

}  // namespace seamlint::deploy
