#include "adapters/links/deploy/generated.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/core/repo/written_path.h"
#include "adapters/links/deploy/script_words.h"
#include "adapters/links/deploy/word_set.h"
#include "adapters/sources/manifest/go.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

bool is_in_output_folder(std::string_view path) {
  return is_one_of(before(without_prefix(path, "./"), "/"), {"bin", "build", "dist", "out", "target"});
}

/// As `api/target/api.jar` is beside `api/pom.xml`, if `api/target` is absent.
bool is_in_tool_output(const Repo& repo, std::string_view path) {
  const std::string_view folder = first_absent_part(repo, path);
  return std::ranges::any_of(embedded_table("adapters/links/deploy/build-outputs.tsv"), [&](const auto& row) {
    return row[0] == file_name(folder) && repo.find(join_path(parent_path(folder), row[1])) != nullptr;
  });
}

/// `go build` and GoReleaser name a program after its module or its folder.
bool is_go_program(const Repo& repo, std::string_view path) {
  const manifest::GoModule* module = manifest::go_module_in(repo, parent_path(path));
  if (module == nullptr) return false;
  const std::string_view name = file_name(path);
  return file_name(module->name) == name ||
         repo.find(join_path(module->directory, fmt::format("cmd/{}/main.go", name))) != nullptr;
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

/// The names that follow `-o`, `>` and the like in the commands that a file holds or quotes.
struct OutputNames : WordSet {
  explicit OutputNames(const File& file) {
    for (const std::string_view line : split_lines(file.text_if_readable().value_or(""))) {
      const std::vector<std::string_view> words = split_words(line);
      // A first `>` starts a quotation.
      for (std::size_t index = 2; index < words.size(); ++index) {
        if (is_one_of(words[index - 1],
                      {">", ">>", "-o", "--output", "--out", "--outfile", "-out", "-keyout"}))
          add(file_name(words[index]));
      }
    }
  }
};

bool is_program(const File& file) {
  return is_one_of(extension(file.path()), {".go", ".py", ".js", ".mjs", ".cjs", ".ts"});
}

bool may_hold_commands(const File& file) {
  const std::string_view name = file_name(file.path());
  return is_one_of(name, {"package.json", "README.md"}) ||
         (contains(name, "compose") && is_one_of(extension(name), {".yaml", ".yml"}));
}

struct PossibleWriters {
  explicit PossibleWriters(const Repo& repo) {
    for (const File* file : repo.files()) {
      if (is_program(*file) || may_hold_commands(*file))
        by_directory[parent_path(file->path())].push_back(file);
    }
  }

  std::unordered_map<std::string_view, std::vector<const File*>> by_directory;
};

/// Whether a program or a command beside it, or in a directory above, writes a file of its name.
bool is_written_nearby(const Repo& repo, std::string_view path) {
  const auto& writers = repo.get<PossibleWriters>().by_directory;
  const auto writes_it = [&](const File* file) {
    return is_program(*file) ? file->get<Writer>().may_write(path)
                             : file->get<OutputNames>().has(file_name(path));
  };
  for (std::string_view directory = path; !directory.empty();) {
    directory = parent_path(directory);
    const auto found = writers.find(directory);
    if (found != writers.end() && std::ranges::any_of(found->second, writes_it)) return true;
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
  if (path.ends_with(".clusterserviceversion.yaml")) return is_named_by_script(repo, "operator-sdk");
  return (path.ends_with("config/webhook/manifests.yaml") || path.ends_with("config/rbac/role.yaml")) &&
         is_named_by_script(repo, "controller-gen");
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
         is_downloaded_by_hand(repo, path) || is_named_by_script(repo, file_name(path)) ||
         is_named_by_step(repo, file_name(path)) || is_made_by_operator_tool(repo, path) ||
         is_in_tool_output(repo, path) || is_go_program(repo, path) || is_written_nearby(repo, path);
}

}  // namespace seamlint::deploy
