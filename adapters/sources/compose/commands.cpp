#include "adapters/sources/compose/commands.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/secrets.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

bool is_main_guide(std::string_view path) {
  const std::string name = to_lower(file_name(path));
  return name.starts_with("readme") || name.starts_with("contributing");
}

bool is_other_guide(const File& file) { return file.path().ends_with(".md") && !is_main_guide(file.path()); }

bool may_hold_commands(std::string_view path) {
  const std::string name = to_lower(file_name(path));
  const std::string_view suffix = extension(name);
  if (is_one_of(suffix, {".yml", ".yaml"})) {
    return !contains(name, "compose") && (path.starts_with('.') || name.starts_with("taskfile"));
  }
  return is_one_of(suffix, {".md", ".sh", ".bash", ".ps1", ".bat", ".mk", ".just"}) ||
         is_one_of(name,
                   {"makefile", "justfile", "jenkinsfile", "package.json", "devcontainer.json", ".envrc"}) ||
         (suffix.empty() && is_one_of(file_name(parent_path(path)), {"bin", "script", "scripts"}));
}

struct CommandFiles {
  explicit CommandFiles(const Repo& repo) {
    for (const File* file : repo.files()) {
      if (!may_hold_commands(file->path()) || !file->is_linted() || !file->text_if_readable()) continue;
      if (!is_other_guide(*file) || file->holds("compose -f")) all.push_back(file);
    }
  }

  std::vector<const File*> all;
};

class StatedSets {
 public:
  explicit StatedSets(const Repo& repo) {
    for (const File* file : command_files(repo)) {
      for (const std::string_view line : lines_with(*file, "-f")) read_options(line, *file);
      for (const std::string_view line : lines_with(*file, "COMPOSE_FILE"))
        read_list(after(line, "COMPOSE_FILE"), *file);
      const std::string_view list = after(file->text(), "\"dockerComposeFile\"");
      if (!list.empty()) read_list(before(list, contains(before(list, "\n"), "[") ? "]" : "\n"), *file);
    }
    for (const File* file : repo.files()) {
      if (!has_env_file_name(file->path()) || !file->is_linted() || !file->holds("COMPOSE_FILE")) continue;
      for (const std::string_view line : split_lines(file->text()))
        read_list(after(line, "COMPOSE_FILE"), *file);
    }
  }

  std::vector<StatedSet> all;

 private:
  void add(const std::vector<std::string_view>& names, const File& script, bool is_exact) {
    StatedSet set{.is_exact = is_exact, .script = &script};
    for (const std::string_view name : names) {
      const File* file = file_named_in(script, name);
      if (file != nullptr && is_one_of(extension(name), {".yml", ".yaml"}) && file->is_linted()) {
        add_once(set.files, file);
      } else {
        set.is_exact = false;
      }
    }
    if (!set.files.empty()) all.push_back(std::move(set));
  }

  void read_options(std::string_view line, const File& script) {
    static const Regex whole(R"((docker|podman)[ -]compose( [^$]*)? (up|run|build|down|config|pull)\b)");
    if (!contains(line, ".y") || !contains(to_lower(line), "compose")) return;
    const std::vector<std::string_view> words = loose_words(line);
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
      if (is_one_of(words[at], {"-f", "--file"})) names.push_back(words[at + 1]);
    }
    // A page of the docs may be out of date, and `...` leaves files out.
    const bool is_exact = whole.is_found_in(line) && !contains(line, "...") && !is_other_guide(script);
    if (!contains(line, "kubectl") && !contains(line, "helm ")) add(names, script, is_exact);
  }

  void read_list(std::string_view text, const File& script) {
    std::vector<std::string_view> names;
    for (const std::string_view word : loose_words(text)) {
      for (const std::string_view part : split(word, contains(word, ";") ? ';' : ':')) {
        if (contains(part, ".y") || contains(part, "$")) names.push_back(part);
      }
    }
    add(names, script, file_name(script.path()) == ".env");
  }
};

}  // namespace

const std::vector<const File*>& command_files(const Repo& repo) { return repo.get<CommandFiles>().all; }

std::vector<std::string_view> lines_with(const File& file, std::string_view word) {
  const std::string_view text = file.text();
  const auto is_continued = [&](std::size_t line_end) { return line_end > 0 && text[line_end - 1] == '\\'; };
  std::vector<std::string_view> lines;
  for (std::size_t at = find_text(text, word); at != std::string_view::npos; at = find_text(text, word, at)) {
    std::size_t begin = text.rfind('\n', at);
    while (begin != std::string_view::npos && is_continued(begin)) begin = text.rfind('\n', begin - 1);
    at = text.find('\n', at);
    while (at != std::string_view::npos && is_continued(at)) at = text.find('\n', at + 1);
    at = std::min(at, text.size());
    const std::string_view line = trim(text.substr(begin + 1, at - (begin + 1)));
    if (!line.starts_with('#')) lines.push_back(line);
  }
  return lines;
}

std::vector<std::string_view> loose_words(std::string_view line) {
  constexpr std::string_view separators = " \t\n\\\"'`=,[]";
  std::vector<std::string_view> words;
  for (std::size_t at = line.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = line.find_first_of(separators, at);
    words.push_back(line.substr(at, end - at));
    at = line.find_first_not_of(separators, end);
  }
  return words;
}

const File* file_named_in(const File& script, std::string_view written) {
  // A computed start is most often the script's folder or the root.
  if (written.starts_with('$') && contains(written, "/")) written = after(written, "/");
  for (std::string_view start = parent_path(script.path());; start = parent_path(start)) {
    const std::optional<std::string> path = resolve_path(start, written);
    if (const File* file = path ? script.repo().find(*path) : nullptr) return file;
    if (start.empty()) return nullptr;
  }
}

const std::vector<StatedSet>& stated_sets(const Repo& repo) { return repo.get<StatedSets>().all; }

bool is_run_without(const File& file, const File& other) {
  return std::ranges::any_of(stated_sets(file.repo()), [&](const StatedSet& set) {
    return has_item(set.files, &file) && !has_item(set.files, &other);
  });
}

}  // namespace seamlint::compose
