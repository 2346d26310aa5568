#include "adapters/core/repo/secrets.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/words.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

class EnvFiles {
 public:
  explicit EnvFiles(const Repo& repo) {
    for (const File* file : repo.files()) {
      if (has_env_file_name(file->path())) by_path_.emplace(file->path(), file);
    }
  }

  void add(const File& file) const {
    const std::scoped_lock lock(mutex_);
    by_path_.emplace(file.path(), &file);
  }

  bool has(const File& file) const {
    const std::scoped_lock lock(mutex_);
    return by_path_.contains(file.path());
  }

  std::map<std::string_view, const File*> all() const {
    const std::scoped_lock lock(mutex_);
    return by_path_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string_view, const File*> by_path_;
};

struct EnvValues {
  explicit EnvValues(const File& file) {
    if (file.text_if_readable()) document = parse_dotenv(file);
  }

  Document document;
};

/// For each line, from 1, how many of its bytes may be shown.
using Cuts = std::map<std::uint32_t, std::size_t>;

Cuts cuts_in_env_file(const Source& source) {
  static const Regex key(R"(^\s*#?\s*(?:export\s+)?[\w.-]+\s*[=:])");
  Cuts cuts;
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const std::vector<std::string_view> found = key.find(source.line(number));
    cuts[number] = found.empty() ? 0 : found[0].size();
  }
  // The later lines of a quoted value may look like keys.
  const Document document = parse_dotenv(source);
  for (const Node& entry : document.root().entries()) {
    for (auto line = entry.span.start().line + 1; line <= entry.span.stop().line; ++line) cuts[line] = 0;
  }
  return cuts;
}

/// Goes by indentation and not by a parse, since broken files and templates hold secrets too.
void add_cuts_in_document(Cuts& cuts, std::string_view document, const Source& source) {
  static const Regex secret(R"(kind"?\s*:\s*["']?Secret\b|secretGenerator"?\s*:)");
  static const Regex opener(R"re(\b(?:data|stringData|literals)"?\s*:)re");
  static const Regex key(R"(^\s*(?:- +["']?[\w.-]+=|["']?[\w.-]+["']?\s*:))");
  if (!secret.is_found_in(document)) return;
  constexpr std::size_t none = std::string_view::npos;
  std::size_t block_indent = none;
  std::size_t key_indent = none;
  for (const std::string_view line : split_lines(document)) {
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == none) continue;
    const std::uint32_t number = source.span_of(line).start().line;
    const bool is_inside =
        block_indent != none && (indent > block_indent || line[indent] == '#' || line[indent] == '{' ||
                                 (indent == block_indent && line[indent] == '-'));
    if (is_inside) {
      if (line[indent] != '#' && line[indent] != '{') key_indent = std::min(key_indent, indent);
      const auto found = indent == key_indent ? key.find(line) : std::vector<std::string_view>();
      cuts[number] = found.empty() ? indent : found[0].size();
      continue;
    }
    block_indent = key_indent = none;
    const std::vector<std::string_view> found = opener.find(line);
    if (found.empty()) continue;
    block_indent = line.find_first_not_of(" \t-");
    cuts[number] = found[0].data() + found[0].size() - line.data();
  }
}

Cuts cuts_in(const Source& source) {
  if (is_env_file(source)) return cuts_in_env_file(source);
  Cuts cuts;
  const std::string_view name = file_name(source.path());
  const bool may_be_manifest = contains(name, ".y") || is_one_of(extension(name), {"", ".json", ".tpl"});
  if (!may_be_manifest || !contains(source.text(), "ecret")) return cuts;
  for (std::string_view rest = source.text(); !rest.empty(); rest = after(rest, "\n---")) {
    add_cuts_in_document(cuts, before(rest, "\n---"), source);
  }
  return cuts;
}

struct FileCuts {
  explicit FileCuts(const File& file) : cuts(cuts_in(file)) {}

  Cuts cuts;
};

/// Whether the quotes around this position hold the path of a tracked file, which is no secret.
bool is_in_tracked_path(std::string_view text, std::size_t at, const Repo& repo) {
  const std::string_view path = before(text.substr(text.rfind('`', at) + 1), "`");
  return contains(path, "/") && repo.exists(path) == Truth::yes;
}

/// A plain word of a sentence is not taken for a value, and nor is the `1` of `db-1`.
std::string with_name_for(std::string text, const Node& entry, const Repo& repo) {
  const std::string& value = entry.text;
  const std::string name = fmt::format("${{{}}}", entry.key);
  for (std::size_t at = find_word(text, value); at != std::string::npos; at = find_word(text, value, at)) {
    const bool is_quoted = std::count(text.begin(), text.begin() + at, '`') % 2 == 1;
    const bool is_whole = is_quoted && text[at - 1] == '`' && text[at + value.size()] == '`';
    const bool is_value =
        is_whole || (value.size() > 2 && (is_quoted ? !is_in_tracked_path(text, at, repo)
                                                    : !std::ranges::all_of(value, is_alpha)));
    if (is_value) text.replace(at, value.size(), name);
    at += is_value ? name.size() : value.size();
  }
  return text;
}

}  // namespace

bool has_env_file_name(std::string_view path) {
  const std::string_view name = file_name(path);
  if (!contains(name, "env")) return false;
  static const Regex form(R"(\.env([._-].*)?|.*\.env(\.[a-z]+)?|env[._-](example|sample|template|dist))");
  return form.matches_whole(name) &&
         !is_one_of(extension(name), {".js", ".cjs", ".mjs", ".ts", ".py", ".json", ".yml", ".yaml", ".md"});
}

void note_env_file(const File& file) { file.repo().get<EnvFiles>().add(file); }

bool is_env_file(const Source& source) {
  const auto* file = dynamic_cast<const File*>(&source);
  return has_env_file_name(source.path()) || (file != nullptr && file->repo().get<EnvFiles>().has(*file));
}

Excerpt excerpt_without_secrets(Span span) {
  const auto* file = span.has_lines() ? dynamic_cast<const File*>(span.source) : nullptr;
  if (file == nullptr) return Excerpt::of(span);
  const Cuts& cuts = file->get<FileCuts>().cuts;
  const Position start = span.start();
  const Position stop = span.stop();
  if (cuts.lower_bound(start.line) == cuts.upper_bound(stop.line)) return Excerpt::of(span);

  std::string text;
  std::size_t begin = 0;
  std::size_t end = 0;
  for (std::uint32_t number = start.line; number <= stop.line; ++number) {
    const std::string_view line = file->line(number);
    const std::size_t kept = cuts.contains(number) ? std::min(cuts.at(number), line.size()) : line.size();
    const std::string_view mask = trim(line.substr(kept)).empty() ? "" : line[kept] == ' ' ? " ***" : "***";
    const std::size_t first = file->offset({number, 1});
    if (number == start.line) begin = std::min(span.begin - first, kept);
    if (number == stop.line)
      end = text.size() + (span.end - first > kept ? kept + mask.size() : span.end - first);
    text += fmt::format("{}{}\n", line.substr(0, kept), mask);
  }
  const TextSource masked(file->path(), std::move(text));
  return Excerpt::of(masked.span(begin, end));
}

std::string without_secrets(std::string text, std::span<const Span> places, const Repo& repo) {
  for (const auto& [path, file] : repo.get<EnvFiles>().all()) {
    for (const Node& entry : file->get<EnvValues>().document.root().entries()) {
      const auto spells_it = [&](const Span& place) {
        return place && (has_word(place.path(), entry.text) ||
                         (!is_env_file(*place.source) && has_word(place.source->text(), entry.text)));
      };
      if (has_word(text, entry.text) && std::ranges::none_of(places, spells_it)) {
        text = with_name_for(std::move(text), entry, repo);
      }
    }
  }
  return text;
}

}  // namespace seamlint
