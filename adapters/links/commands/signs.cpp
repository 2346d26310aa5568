#include "adapters/links/commands/signs.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

#include "adapters/core/repo/written_path.h"
#include "adapters/links/commands/word_set.h"
#include "adapters/sources/manifest/go.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

/// The words of a file, each with the first line that holds it.
class LinesByWord {
 public:
  void add(const File& file, std::string_view line) {
    WordSet::for_each_word(line, [&](std::string_view word) { lines_.emplace(word, file.span_of(line)); });
  }

  Span find(std::string_view name) const {
    const auto found = lines_.find(name);
    return found != lines_.end() ? found->second : Span();
  }

 private:
  std::unordered_map<std::string_view, Span> lines_;
};

struct CodeWords : LinesByWord {
  explicit CodeWords(const File& file) {
    for (const std::string_view line : split_lines(file.text_if_readable().value_or(""))) {
      if (!trim(line).starts_with('#') && !trim(line).starts_with("//")) add(file, line);
    }
  }
};

/// The lines of a program that write a file.
struct WritingLines : LinesByWord {
  explicit WritingLines(const File& program) {
    constexpr std::array calls{"WriteFile", "writeFile", "os.Create", ".write_",
                               "\"w\"",     "'w'",       "\"wb\"",    "'wb'"};
    for (const std::string_view line : split_lines(program.text_if_readable().value_or(""))) {
      if (std::ranges::none_of(calls, [&](const char* call) { return contains(line, call); })) continue;
      has_any = true;
      add(program, line);
    }
  }

  bool has_any = false;
};

/// The lines of a document that say to download a file, or show a command that writes one.
struct Instructions : LinesByWord {
  explicit Instructions(const File& file) {
    for (std::string_view rest = file.text_if_readable().value_or(""); !rest.empty();
         rest = after(rest, "\n\n")) {
      const std::string_view paragraph = before(rest, "\n\n");
      if (file.path().ends_with(".md") && contains(to_lower(paragraph), "download")) add(file, paragraph);
      for (const std::string_view line : split_lines(paragraph)) add_outputs(file, split_words(line));
    }
  }

  void add_outputs(const File& file, const std::vector<std::string_view>& words) {
    // A first `>` starts a quotation.
    for (std::size_t index = 2; index < words.size(); ++index) {
      if (is_one_of(words[index - 1], {">", ">>", "-o", "--output", "--out", "--outfile", "-out", "-keyout"}))
        add(file, file_name(words[index]));
    }
  }
};

/// Whether it holds commands in a form that is not read.
bool is_unread_script(const File& file) {
  const std::string name = to_lower(file_name(file.path()));
  const std::string_view stem = before(without_prefix(name, "."), ".");
  if (is_one_of(stem, {"goreleaser", "taskfile"})) return is_one_of(extension(name), {".yaml", ".yml"});
  return is_one_of(extension(name), {".ps1", ".bat", ".cmd"}) ||
         is_one_of(stem, {"magefile", "noxfile", "tiltfile"});
}

/// The files that may tell of a write.
struct Witnesses {
  explicit Witnesses(const Repo& repo) {
    for (const File* file : repo.files()) {
      const std::string_view name = file_name(file->path());
      if (is_unread_script(*file) && file->is_linted()) unread_scripts.push_back(file);
      if (is_one_of(extension(name), {".go", ".py", ".js", ".mjs", ".cjs", ".ts"}))
        programs[parent_path(file->path())].push_back(file);
      const bool is_build_file = contains(name, "compose") || name.starts_with("skaffold");
      if (name == "README.md" || (is_build_file && is_one_of(extension(name), {".yaml", ".yml"})))
        documents[parent_path(file->path())].push_back(file);
    }
    for (const ci::OtherSystem& system : repo.get<ci::Model>().other_systems)
      unread_scripts.push_back(system.file);
  }

  using ByFolder = std::unordered_map<std::string_view, std::vector<const File*>>;

  std::vector<const File*> unread_scripts;
  ByFolder programs;
  ByFolder documents;
};

class SignSearch {
 public:
  SignSearch(const Repo& repo, std::string_view path) : repo_(repo), path_(path), name_(file_name(path)) {}

  std::vector<Sign> all() const {
    const auto& witnesses = repo_.get<Witnesses>();
    std::vector<Sign> signs{
        {"twin", twin()},
        {"output_folder", output_folder()},
        {"source", source()},
        {"name", contains(to_lower(first_absent_part(repo_, path_)), "generated")
                     ? place_of(parent_path(first_absent_part(repo_, path_)), "")
                     : Span()},
        {"code", unread_script(witnesses.unread_scripts)},
        {"code", nearest(witnesses.programs, [&](const File& file) { return write_in(file); })},
        {"instruction", nearest(witnesses.documents,
                                [&](const File& file) { return file.get<Instructions>().find(name_); })},
    };
    std::erase_if(signs, [](const Sign& sign) { return !sign.span; });
    return signs;
  }

 private:
  /// The place of a file, or of a folder's first file.
  Span place_of(std::string_view folder, std::string_view name) const {
    const std::string path = join_path(folder, name);
    if (const File* file = repo_.find(path)) return file->whole();
    const std::span<const File* const> files = repo_.files_under(path);
    return files.empty() ? Span() : files.front()->whole();
  }

  Span first_beside(const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
      if (const Span place = place_of(parent_path(path_), name)) return place;
    }
    return {};
  }

  /// `app.conf.example`, `app.conf_example`, `app.example.conf`, `example.app.conf` or `app.in` for
  /// `app.conf`.
  Span twin() const {
    const std::string_view ending = extension(name_);
    const std::string_view stem = without_suffix(name_, ending);
    const std::string_view visible = without_prefix(name_, ".");
    std::vector<std::string> names;
    for (const std::string_view mark : {"example", "sample", "template", "dist", "in", "tpl", "tmpl", "j2"}) {
      // A short mark is a suffix only: `app-dist.conf` and `in.conf` are files of their own.
      const bool is_word = mark.size() > std::string_view("dist").size();
      for (const char dot : std::string_view(is_word ? "._-" : ".")) {
        names.push_back(fmt::format("{}{}{}", name_, dot, mark));
        names.push_back(fmt::format("{}{}{}{}", stem, dot, mark, ending));
      }
      names.push_back(fmt::format("{}.{}", stem, mark));
      if (is_word)
        names.insert(names.end(), {fmt::format("{}.{}", mark, visible), fmt::format("{}.{}", visible, mark)});
    }
    return first_beside(names);
  }

  /// What a compiler would make it from, without being told its name.
  Span source() const {
    static const auto rows = embedded_table("adapters/links/commands/compiled-files.tsv");
    const std::string_view stem = without_suffix(name_, extension(name_));
    std::vector<std::string> names;
    for (const auto& row : rows) {
      if (replace_all(row[0], "%", stem) != name_) continue;
      for (const std::string_view source : split_words(row[1]))
        names.push_back(replace_all(source, "%", stem));
    }
    const manifest::GoModule* module = manifest::go_module_in(repo_, parent_path(path_));
    if (module != nullptr && file_name(module->name) == name_) names.emplace_back("go.mod");
    return first_beside(names);
  }

  /// As `api/target/api.jar` is beside `api/pom.xml`, if `api/target` is absent.
  Span output_folder() const {
    static const auto rows = embedded_table("adapters/links/commands/build-outputs.tsv");
    const std::string_view folder = first_absent_part(repo_, path_);
    for (const auto& row : rows) {
      if (row[0] != file_name(folder)) continue;
      if (const Span place = place_of(parent_path(folder), row[1] == "*" ? "" : row[1])) return place;
    }
    return {};
  }

  Span unread_script(const std::vector<const File*>& scripts) const {
    for (const File* file : scripts) {
      if (const Span place = line_that_names(*file, name_)) return place;
    }
    return {};
  }

  /// The name is on a line that writes, or elsewhere in such a program at the end of a string, with its
  /// folder.
  Span write_in(const File& program) const {
    const auto& lines = program.get<WritingLines>();
    if (!lines.has_any) return {};
    if (const Span place = lines.find(name_)) return place;
    const std::string_view folder = file_name(parent_path(path_));
    for (const char quote : std::string_view(folder.empty() ? "" : "\"'")) {
      const std::size_t at = find_text(program.text(), fmt::format("{}/{}{}", folder, name_, quote));
      if (at != std::string_view::npos) return program.span(at, at + folder.size() + 1 + name_.size());
    }
    return {};
  }

  /// In a file beside the path, or in a folder above.
  template <class Find>
  Span nearest(const Witnesses::ByFolder& files, Find find) const {
    for (std::string_view folder = path_; !folder.empty();) {
      const auto found = files.find(folder = parent_path(folder));
      if (found == files.end()) continue;
      for (const File* file : found->second) {
        if (const Span place = find(*file)) return place;
      }
    }
    return {};
  }

  const Repo& repo_;
  std::string_view path_;
  std::string_view name_;
};

struct SignsByPath {
  explicit SignsByPath(const Repo& /*repo*/) {}

  OnceMap<std::string, std::vector<Sign>> all;
};

}  // namespace

std::vector<Sign> signs_in_tree(const Repo& repo, std::string_view path) {
  return repo.get<SignsByPath>().all.get(std::string(path), [&] { return SignSearch(repo, path).all(); });
}

Span line_that_names(const File& file, std::string_view name) { return file.get<CodeWords>().find(name); }

}  // namespace seamlint::commands
