#include "cli/driver/suppress/comments.h"

#include <algorithm>
#include <set>

#include "adapters/core/formats/words.h"
#include "adapters/core/repo/codec.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/reads.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

constexpr std::string_view comment_mark = "seamlint:";

bool is_prose(std::string_view path) { return is_one_of(to_lower(extension(path)), {".md", ".mdx", ".rst"}); }

/// The opener of a comment that `text` ends with. In prose a `#` starts a heading or a quoted example.
std::string_view final_opener(std::string_view text, bool in_prose) {
  for (const std::string_view opener : {"<!--", "..", "#", "//", "/*", "--", ";"}) {
    if (!text.ends_with(opener)) continue;
    const std::string_view lead = without_suffix(text, opener);
    const bool suits_prose = opener == "<!--" || opener == "..";
    if ((lead.empty() || is_space(lead.back())) && (suits_prose || !in_prose)) return opener;
  }
  return {};
}

bool may_hold_comments(const File& file) {
  return file.entry().kind != TreeEntry::Kind::symlink &&
         !is_one_of(to_lower(extension(file.path())),
                    {".png",   ".jpg",   ".jpeg", ".gif", ".webp",    ".ico", ".svg",   ".pdf",
                     ".woff",  ".woff2", ".ttf",  ".zip", ".gz",      ".xz",  ".whl",   ".jar",
                     ".so",    ".a",     ".bin",  ".mp3", ".mp4",     ".mo",  ".po",    ".json",
                     ".jsonl", ".ipynb", ".csv",  ".tsv", ".parquet", ".map", ".txtar", ".patch"});
}

bool holds_mark(const File& file) {
  // Larger files are generated or data.
  constexpr std::uint64_t largest_searched = 256 << 10;
  const Fact<std::uint64_t> size = file.size();
  return size && *size > 0 && *size <= largest_searched && file.holds(comment_mark);
}

struct HoldsMark {
  explicit HoldsMark(const File& file) : is_so(holds_mark(file)) {}

  bool is_so;
};

/// The files of a folder share a cache entry, so that a repeat run reads only the folders that changed.
std::vector<std::string> marked_among(const std::vector<const File*>& siblings) {
  const Repo& repo = siblings.front()->repo();
  std::string key = "ignore comments";
  // A project that lives through edits has the answers at hand.
  bool is_cached = repo.workspace().cache_directory().has_value() && !is_recording_reads();
  for (const File* file : siblings) {
    const std::optional<ContentId> id = is_cached ? repo.tree().known_id(file->entry()) : std::nullopt;
    is_cached = id.has_value();
    if (id) key.append(id->begin(), id->end()).append(file->path()) += '\0';
  }
  const std::optional<std::string> bytes = is_cached ? repo.workspace().cache_load(key) : std::nullopt;
  if (auto paths = bytes ? decode<std::vector<std::string>>(*bytes) : std::nullopt) return std::move(*paths);

  std::vector<std::string> paths;
  for (const File* file : siblings) {
    if (file->get<HoldsMark>().is_so) paths.push_back(file->path());
  }
  if (is_cached) repo.workspace().cache_store(key, encode(paths));
  return paths;
}

std::vector<std::string> marked_paths(const std::vector<const File*>& files) {
  std::vector<std::vector<const File*>> folders;
  for (const File* file : files) {
    if (!may_hold_comments(*file)) continue;
    if (folders.empty() || parent_path(folders.back()[0]->path()) != parent_path(file->path()))
      folders.emplace_back();
    folders.back().push_back(file);
  }
  std::vector<std::vector<std::string>> by_folder(folders.size());
  parallel_for(folders.size(), [&](std::size_t i) { by_folder[i] = marked_among(folders[i]); });
  std::vector<std::string> paths;
  for (const std::vector<std::string>& some : by_folder) add_all(paths, some);
  return paths;
}

bool names_item(std::string_view reason, std::string_view item) {
  return has_word(reason, after_last(after_last(item, "."), "::"));
}

}  // namespace

std::vector<IgnoreComments::Comment> IgnoreComments::parse(const File& file) {
  std::vector<Comment> comments;
  if (!contains(file.text_if_readable().value_or(""), comment_mark)) return comments;
  std::uint32_t target = 0;
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) {
    const std::string_view line = file.line(number);
    const std::string_view directive = trim(after(line, comment_mark));
    if (!directive.starts_with("ignore")) continue;
    const std::string_view lead = trim(before(line, comment_mark));
    const std::string_view opener = final_opener(lead, is_prose(file.path()));
    if (opener.empty()) continue;

    // Within a block of comments the end is known already.
    target = std::max(target, number);
    while (lead.starts_with(opener) && trim(file.line(target)).starts_with(opener)) ++target;
    const std::string_view reason = trim(without_suffix(without_suffix(after(directive, "]"), "-->"), "*/"));
    const std::string_view ids = directive.starts_with("ignore[") ? before(after(directive, "["), "]") : "";
    for (const std::string_view id : split(ids, ',')) {
      comments.push_back(
          {std::string(trim(id)), std::string(reason), file.span_of(directive), number, target});
    }
  }
  return comments;
}

std::vector<IgnoreComments::Comment>& IgnoreComments::comments_in(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  if (const File* file = is_new ? repo_.find(path) : nullptr) entry->second = parse(*file);
  return entry->second;
}

bool IgnoreComments::hides(const Finding& finding, const Place& place) {
  bool is_hidden = false;
  for (Comment& comment : comments_in(place.path)) {
    // What is gone from an API has no line left for a comment, so the comment names it.
    const bool is_gone = !place.origin.empty() || (finding.package && place.line == 0);
    const bool is_near =
        is_gone && !finding.item.empty()
            ? names_item(comment.reason, finding.item)
            : place.line == 0 || (!is_gone && (place.line == comment.target || place.line == comment.line));
    if (is_near && names_lint(comment.pattern, finding.lint)) is_hidden = comment.is_used = true;
  }
  return is_hidden;
}

bool IgnoreComments::has_more_than(IgnoreComments& older, const std::string& path) {
  const auto described = [&](IgnoreComments& tree) {
    std::multiset<std::pair<std::string, std::string_view>> all;
    for (const Comment& comment : tree.comments_in(path))
      all.emplace(comment.pattern, trim(comment.span.source->line(comment.target)));
    return all;
  };
  return !std::ranges::includes(described(older), described(*this));
}

std::vector<Finding> IgnoreComments::apply(std::vector<Finding>& findings) {
  return take_findings(findings, [this](const Finding& finding) {
    // Every end is visited, so that a comment at each counts as used.
    bool is_hidden = hides(finding, finding.place);
    for (const Remark& other : finding.related) is_hidden = hides(finding, other.place) || is_hidden;
    return is_hidden;
  });
}

std::vector<Remark> IgnoreComments::audit(const std::vector<const File*>& files, const LintLibrary& library,
                                          const std::vector<std::string>& lints_run) {
  std::vector<Remark> notices;
  for (const std::string& path : marked_paths(files)) {
    for (const Comment& comment : comments_in(path)) {
      const auto notice = [&](const std::string& message, const std::string& help) {
        notices.push_back({place_of(comment.span, repo_), message, help});
      };
      std::size_t named = 0;
      bool all_ran = true;
      for (const LintFile* lint : library.lints()) {
        if (!names_lint(comment.pattern, lint->id)) continue;
        ++named;
        all_ran = all_ran && std::binary_search(lints_run.begin(), lints_run.end(), lint->id);
      }
      if (comment.pattern.empty()) {
        notice("this ignore comment names no lint", "write `seamlint: ignore[ID] reason`");
      } else if (named == 0) {
        notice(fmt::format("unknown lint `{}` in an ignore comment", comment.pattern),
               library.suggest(comment.pattern));
      } else if (!comment.is_used && all_ran) {
        notice(fmt::format("unused ignore comment: `{}` finds nothing here", comment.pattern), "remove it");
      } else if (comment.is_used && comment.reason.empty()) {
        notice("this ignore comment gives no reason", "add one after the `]`");
      }
    }
  }
  return notices;
}

}  // namespace seamlint::driver
