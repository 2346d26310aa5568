#include "cli/driver/fix/moved_path.h"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "adapters/core/repo/repo.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

bool ends_path(char c) { return is_space(c) || contains("\"'`=:,;()[]{}<>|&#!", std::string_view(&c, 1)); }

/// A word that ends as a path does. Offsets count from the start of the file.
struct PathWord {
  std::size_t begin = 0;
  /// Where the end of the path starts. Before it stands what leads to the folder `base`, such as `../`.
  std::size_t tail = 0;
  std::size_t end = 0;
  std::string_view base;
  bool has_computed_start = false;
  bool is_address = false;
  /// As in `--chown=app`.
  bool is_in_longer_word = false;

  auto rank() const { return std::tuple(is_in_longer_word, begin, tail); }
};

std::optional<PathWord> word_at(std::string_view text, std::size_t tail, std::size_t end) {
  PathWord word{.begin = tail, .tail = tail, .end = end};
  while (word.begin > 0 && !ends_path(text[word.begin - 1])) --word.begin;
  // A recipe's line may start with a mark for make or just.
  const bool starts_line = trim(text.substr(0, word.begin).substr(line_start(text, word.begin))).empty();
  if (starts_line && word.begin < tail && text[word.begin] == '@') ++word.begin;
  const std::string_view lead = text.substr(word.begin, tail - word.begin);
  const std::string_view outside = word.begin == 0 ? " " : text.substr(word.begin - 1, 1);
  word.has_computed_start =
      contains(lead, "$") ||
      (lead.starts_with('/') && contains("})`\"", outside) &&
       (outside != "\"" || contains(text.substr(0, tail).substr(line_start(text, tail)), "$")));
  word.is_in_longer_word = outside == "=" || outside == ":";
  // An address on a forge ends in the path.
  word.is_address = outside == ":" && lead.starts_with("//");
  const bool is_plain_lead = word.is_address || lead.find_first_not_of("./") == std::string_view::npos;
  const bool starts_well =
      lead.empty() || (lead.ends_with('/') && (is_plain_lead || word.has_computed_start));

  const std::string_view rest = without_prefix(text.substr(end), "/");
  const bool ends_well = rest.empty() || ends_path(rest[0]) || (text[end] == '/' && rest[0] == '*');
  return starts_well && ends_well ? std::optional(word) : std::nullopt;
}

/// The place may be just the first part of the word that is absent.
std::optional<PathWord> word_for(Span place, std::string_view path) {
  const std::string_view whole = place.source->text();
  const std::string_view rest = whole.substr(place.end);
  const std::string_view text(whole.begin(),
                              rest.starts_with('/') ? std::ranges::find_if(rest, ends_path) : rest.begin());
  std::optional<PathWord> best;
  for (std::string_view tail = path; !tail.empty(); tail = after(tail, "/")) {
    const std::size_t first = place.begin - std::min<std::size_t>(place.begin, tail.size() - 1);
    for (auto at = text.find(tail, first); at != std::string_view::npos; at = text.find(tail, at + 1)) {
      std::optional<PathWord> word = word_at(text, at, at + tail.size());
      if (!word || (word->is_address && tail != path) || (best && best->rank() <= word->rank())) continue;
      word->base = without_suffix(without_suffix(path, tail), "/");
      best = word;
    }
  }
  return best;
}

std::string path_from(std::string_view folder, std::string_view path) {
  const std::filesystem::path root = "/";
  return (root / path).lexically_relative(root / folder).generic_string();
}

}  // namespace

std::optional<Span> word_for_path(Span place, std::string_view path) {
  const std::optional<PathWord> word = place.has_lines() ? word_for(place, path) : std::nullopt;
  return word ? std::optional(place.source->span(word->begin, word->end)) : std::nullopt;
}

std::optional<Respelling> respell_path(Span place, std::string_view from, std::string_view to) {
  const std::string_view text = place.source->text();
  const std::optional<PathWord> word = word_for(place, from);
  if (!word || to.empty()) return std::nullopt;
  const std::string_view written = text.substr(word->begin, word->end - word->begin);
  const std::string_view folder = parent_path(place.path());
  if (written.starts_with("../") && resolve_path(folder, written) == from)
    return Respelling{{word->begin, word->end, path_from(folder, to)}};

  Respelling result{{word->tail, word->end, path_from(word->base, to)},
                    !word->has_computed_start || word->base.empty()};
  if (!is_within(to, word->base)) {
    // No path of a Dockerfile can leave the context.
    const std::string name = to_lower(file_name(place.path()));
    if (contains(name, "dockerfile") || contains(name, "containerfile")) return std::nullopt;
    if (written.starts_with("./")) result.splice.begin = word->begin;
    // Many tools confine a path to its base, and a link in prose is free.
    result.is_certain = word->base == folder && is_one_of(extension(name), {".md", ".mdx", ".rst", ".adoc"});
  }

  // A shell would look for a bare name on the search path.
  const File* target = repo_of(place).find(to);
  const bool is_program = target != nullptr && target->entry().kind == TreeEntry::Kind::executable;
  if (is_program && word->begin == word->tail && contains(written, "/") && !contains(result.splice.text, "/"))
    result.splice.text.insert(0, "./");
  return result;
}

}  // namespace seamlint::driver
