#include "adapters/links/mentions/mentions.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>

#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::mentions {
namespace {

constexpr std::size_t max_word_length = 1024;
/// A longer line is data or minified code, which nobody edits.
constexpr std::size_t max_line_length = 10'000;
/// A word that is not counted from a folder above it is compared with each lost path of its name.
constexpr std::size_t max_compared_paths = 100;

bool is_path_char(char c) {
  return is_word_char(c) || c == '.' || c == '/' || c == '-' || c == '@' || c == '+' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool ends_with_path(std::string_view path, std::string_view end) {
  return path.ends_with(end) && (path.size() == end.size() || path[path.size() - end.size() - 1] == '/');
}

/// The relative path that a word spells, given the character before it. Empty for an address.
std::string_view relative_part(std::string_view word, char previous) {
  if (word.starts_with("//") || previous == '~') return {};
  // `$ROOT/run.sh` and `${ROOT}/run.sh` start in a folder that is not known.
  if (previous == '$') return after(word, "/");
  if (word.starts_with('/')) {
    const bool is_computed = previous == '}' || previous == ')' || previous == '"' || previous == '*';
    // `/health` is more often a route than a path from the root.
    return is_computed || contains(word.substr(1), "/") || contains(word, ".") ? word.substr(1) : "";
  }
  // These mark a line of a recipe.
  return word.substr(std::min(word.find_first_not_of(previous == '\t' ? "@-+" : ""), word.size()));
}

/// Whether the word at `begin` goes on from an address, as in `http://host:${port}/index.html`.
bool continues_address(std::string_view line, std::size_t begin) {
  const std::string_view head = line.substr(0, begin);
  return head.ends_with('}') && contains(head.substr(head.find_last_of(" \t\"'`") + 1), "://");
}

class MentionFinder {
 public:
  MentionFinder(const LostPaths& lost, const File& file) : lost_(lost), file_(file) {}

  std::vector<Mention> all() const {
    std::vector<Mention> found;
    for (const std::string_view line : split_lines(file_.text_if_readable().value_or(""))) {
      if (line.size() > max_line_length || !lost_.may_be_named_in(line)) continue;
      for (std::size_t begin = 0; begin < line.size(); ++begin) {
        std::size_t end = begin;
        while (end < line.size() && is_path_char(line[end])) ++end;
        if (end > begin && !continues_address(line, begin))
          add(line.substr(begin, end - begin), begin > 0 ? line[begin - 1] : '\n', found);
        begin = end;
      }
    }
    return found;
  }

 private:
  void add(std::string_view word, char previous, std::vector<Mention>& found) const {
    // A full stop ends a sentence.
    word = word.substr(0, word.find_last_not_of('.') + 1);
    const std::string_view written = without_suffix(relative_part(word, previous), "/");
    const std::span<const std::string_view> paths = lost_.named(file_name(written));
    if (paths.empty() || word.size() > max_word_length) return;
    Mention mention{&lost_, file_.span_of(word), written};
    if (!resolve(mention, paths, word.starts_with('/'))) return;
    // Without a slash or a suffix it is just a word, and a folder needs a slash of its own: not `$OUT/doc`.
    const bool is_folder = lost_.is_folder(mention.path);
    const bool has_slash = contains(word.starts_with('/') || previous == '$' ? written : word, "/");
    if (has_slash || (!is_folder && contains(word, "."))) found.push_back(mention);
  }

  /// It is counted from the nearest folder in which the baseline had it. False unless that path is lost.
  bool resolve(Mention& mention, std::span<const std::string_view> paths, bool has_unknown_start) const {
    const Repo& current = file_.repo();
    const std::string_view own_folder = parent_path(file_.path());
    for (std::string_view folder = own_folder;; folder = parent_path(folder)) {
      if (const std::optional<std::string> path = resolve_path(folder, mention.written)) {
        const bool was_there = lost_.baseline().exists(*path) == Truth::yes;
        // The change has put a file where the word may well point.
        if (!was_there && current.exists(*path) == Truth::yes) return false;
        if (was_there && mention.path.empty()) {
          const auto lost = std::ranges::lower_bound(paths, *path);
          if (lost == paths.end() || *lost != *path) return false;
          mention.path = *lost;
          mention.base = folder == own_folder && !has_unknown_start ? "own_folder" : "folder_above";
        }
      }
      if (folder.empty() || mention.written.starts_with("../")) break;
    }
    if (!mention.path.empty()) return true;
    const auto is_meant = [&](std::string_view path) {
      return ends_with_path(path, without_prefix(mention.written, "./"));
    };
    if (paths.size() > max_compared_paths || std::ranges::count_if(paths, is_meant) != 1) return false;
    mention.path = *std::ranges::find_if(paths, is_meant);
    mention.base = "elsewhere";
    return true;
  }

  const LostPaths& lost_;
  const File& file_;
};

/// Reads past the file, which would keep its text for the rest of the run.
bool may_name_any(const File& file, const LostPaths& lost) {
  try {
    return lost.may_be_named_in(file.repo().tree().read(file.entry()));
  } catch (const ReadError&) {
    // As for a binary file, a search through all files passes over it.
    return false;
  }
}

struct Search {
  Search(const Repo& baseline, const Repo& current) : lost(baseline, current) {
    if (lost.empty()) return;
    const std::span<const File* const> files = current.files();
    std::vector<std::vector<Mention>> by_file(files.size());
    parallel_for(files.size(), [&](std::size_t index) {
      const File& file = *files[index];
      if (file.entry().kind == TreeEntry::Kind::symlink || !file.is_linted()) return;
      if (may_name_any(file, lost)) by_file[index] = MentionFinder(lost, file).all();
    });
    for (const std::vector<Mention>& some : by_file) add_all(mentions, some);
  }

  LostPaths lost;
  std::vector<Mention> mentions;
};

struct Searches {
  explicit Searches(const Repo& /*current*/) {}

  OnceMap<const Repo*, std::unique_ptr<Search>> by_baseline;
};

/// Each ending of each file and folder: `a/b` and `b` for `a/b`.
struct PathEndings {
  explicit PathEndings(const Repo& repo) {
    for (const File* file : repo.files()) {
      for (std::string_view path = file->path(); !path.empty(); path = parent_path(path)) {
        for (std::string_view end = path; !end.empty() && all.insert(end).second;) end = after(end, "/");
      }
    }
  }

  std::unordered_set<std::string_view> all;
};

}  // namespace

std::string_view Mention::line() const {
  const std::string_view text = span.source->text();
  const std::size_t begin = text.rfind('\n', span.begin) + 1;
  return before(text.substr(begin), "\n");
}

bool Mention::has_namesake() const {
  return repo_of(span).get<PathEndings>().all.contains(after_last(written, "./"));
}

const std::vector<Mention>& mentions_of_lost_paths(const Diff& diff) {
  static const std::vector<Mention> none;
  if (diff.baseline == nullptr) return none;
  const auto search = [&] { return std::make_unique<Search>(*diff.baseline, *diff.current); };
  return diff.current->get<Searches>().by_baseline.get(diff.baseline, search)->mentions;
}

}  // namespace seamlint::mentions
