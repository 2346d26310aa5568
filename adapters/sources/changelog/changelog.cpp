#include "adapters/sources/changelog/changelog.h"

#include <algorithm>
#include <map>

#include "adapters/core/formats/regex.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::changelog {
namespace {

bool is_token_char(char c) {
  return is_alpha(c) || is_digit(c) || c == '.' || c == '+' || c == '-' || c == '*';
}

/// The version or series that `text` starts with, if it is a whole token.
std::optional<Heading> version_at_start(const Source& source, std::string_view text) {
  if (text.starts_with('v') || text.starts_with('V')) text.remove_prefix(1);
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  std::size_t length = 0;
  // A dash before a digit starts a date or the end of a span, not a pre-release.
  const auto ends_here = [&] {
    return text[length] == '-' && (length + 1 == text.size() || !is_alpha(text[length + 1]));
  };
  while (length < text.size() && is_token_char(text[length]) && !ends_here()) ++length;
  std::string_view token = text.substr(0, length);

  const std::string_view plain = token.substr(0, token.find_last_not_of(".*") + 1);
  const bool is_series = token.ends_with(".*") || plain.ends_with(".x") || plain.ends_with(".X");
  token = without_suffix(without_suffix(plain, ".x"), ".X");
  auto version = Version::parse(token);
  if (!version || (!is_series && version->release().size() < 2)) return std::nullopt;
  const std::size_t series_parts = is_series ? version->release().size() : 0;
  return Heading{std::move(*version), series_parts, source.span_of(plain)};
}

/// `Python 3.8` is no release, nor is a `2024.05.01` that follows one.
bool is_other_number(const Version& number, std::string_view text_before, bool follows_version) {
  constexpr std::uint64_t earliest_year = 1970;
  const bool is_date =
      number.release().size() == 3 && std::max(number.part(0), number.part(2)) >= earliest_year;
  const bool is_python = number.release().size() == 2 && text_before.ends_with(" Python ");
  return is_python || (is_date && follows_version);
}

void add_versions_in_title(const Source& source, std::string_view title, std::vector<Heading>& headings) {
  const std::size_t earlier = headings.size();
  for (std::size_t at = 0; at < title.size(); ++at) {
    const std::string_view rest = title.substr(at);
    if (rest.starts_with("://") || rest.starts_with("](")) {
      at += std::min(rest.find_first_of(" )>"), rest.size());
    } else if (at == 0 || !(is_alpha(title[at - 1]) || is_digit(title[at - 1]) || title[at - 1] == '.')) {
      if (auto heading = version_at_start(source, rest)) {
        const bool is_release =
            !is_other_number(heading->version, title.substr(0, at), headings.size() > earlier);
        at += heading->span.text().size() - 1;
        if (is_release) headings.push_back(std::move(*heading));
      }
    }
  }
}

bool is_underline(std::string_view line) {
  line = trim(line);
  return line.size() >= 2 && contains("=-~^*+#\"'_.", line.substr(0, 1)) &&
         line.find_first_not_of(line[0]) == std::string_view::npos;
}

bool is_bullet(std::string_view line) { return is_one_of(line.substr(0, 2), {"- ", "* ", "+ "}); }

bool is_link_definition(std::string_view line) {
  return line.starts_with(".. ") || (line.starts_with('[') && after(line, "]").starts_with(':'));
}

bool is_hash_title(std::string_view line) { return line.starts_with("# ") || line.starts_with("##"); }

/// A line that starts with a version, perhaps in brackets or bold, or that is just "Version 1.2" and a date.
std::optional<Heading> version_starting_line(const Source& source, std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("[*_`"), line.size()));
  if (auto heading = version_at_start(source, line)) return heading;
  if (!line.starts_with("Version ") && !line.starts_with("Release ")) return std::nullopt;
  const std::string_view version = after(line, " ");
  const std::string_view rest = after(version, " ");
  const bool is_prose = (!rest.empty() && is_alpha(rest.front())) || line.ends_with('.');
  return is_prose ? std::nullopt : version_at_start(source, version);
}

void add_headings(const Source& source, std::span<const std::string_view> lines, std::size_t index,
                  std::vector<Heading>& headings) {
  const std::string_view line = trim(lines[index]);
  const bool is_indented = !line.empty() && is_space(lines[index].front());
  // Only a title with a line above it too may be indented.
  const bool is_underlined = index + 1 < lines.size() && is_underline(lines[index + 1]) &&
                             (!is_indented || (index > 0 && is_underline(lines[index - 1])));
  std::optional<Heading> heading;
  if (const std::string_view entry = after(line, ":release:`"); !entry.empty()) {
    heading = version_at_start(source, entry);
  } else if (is_bullet(line) || is_link_definition(line)) {
    return;
  } else if (is_underlined || (is_hash_title(line) && !lines[index].starts_with("    "))) {
    add_versions_in_title(source, line, headings);
  } else if (!is_indented) {
    heading = version_starting_line(source, line);
  }
  if (heading) headings.push_back(std::move(*heading));
}

bool has_releases_link(std::string_view text) {
  for (std::size_t at = text.find("/releases"); at != std::string_view::npos;
       at = text.find("/releases", at + 1)) {
    const std::string_view rest = text.substr(at + std::string_view("/releases").size());
    if (rest.empty() || !is_word_char(rest.front())) return true;
  }
  return false;
}

/// As in "Entries are now part of https://example.com/changelog". A bare link may lead to this very file.
bool says_notes_moved(std::string_view line) {
  const std::string text = to_lower(line);
  const std::string_view words = before(text, "://");
  const std::string_view page = after(after(text, "://"), "/");
  return (contains(words, " now ") || contains(words, " moved ")) &&
         (contains(page, "change") || contains(page, "release"));
}

/// A title such as "Full changelog" or "2.0 and later" says that the rest of the file is an excerpt.
bool is_title_of_full_notes(std::string_view title) {
  const std::string words = to_lower(trim(after(title, " ")));
  const bool is_open_ended =
      contains(title, ">=") || words.ends_with("and later") || words.ends_with("and newer");
  return is_open_ended || words.starts_with("full change") || words.starts_with("full release");
}

/// Whether no heading has three parts, or there are many and all end in `.0`.
bool leaves_out_patches(const std::vector<Heading>& headings) {
  constexpr std::size_t many = 10;
  return std::ranges::none_of(headings, [&](const Heading& heading) {
    const std::size_t parts = heading.version.release().size();
    return parts > 3 || (parts == 3 && (heading.version.part(2) > 0 || headings.size() < many));
  });
}

bool has_changelog_name(std::string_view path) {
  const std::string_view name = file_name(path);
  const std::string_view ending = extension(name);
  return is_one_of(to_lower(ending), {"", ".md", ".rst", ".txt"}) &&
         is_one_of(to_lower(without_suffix(name, ending)), {"changelog", "changes", "history", "news"});
}

/// The files of a tree that are named like changelogs, by path.
struct ChangelogFiles {
  explicit ChangelogFiles(const Repo& repo) {
    for (const File* file : repo.files()) {
      const std::string_view name = file_name(file->path());
      if (contains("CcHhNn", name.substr(0, 1)) && has_changelog_name(name)) files.push_back(file);
    }
  }

  std::span<const File* const> below(std::string_view directory) const {
    return paths_below(std::span(files), directory, &File::path);
  }

  std::vector<const File*> files;
};

/// The files that hold the notes of one release, such as `docs/release-notes/1.2.0.md`, by their package's
/// directory.
struct ReleasePages {
  explicit ReleasePages(const Repo& repo) {
    static const Regex page(
        R"((?i)^(?:(.*?)/)??(?:docs?/(?:.*/)?)?\.?(?:changelogs?|changes|releases?|release[-_]?notes|whatsnew)/)"
        R"((?:[a-z]+[-_])?v?(\d+\.\d+(?:\.\d+)?)\.(?:md|rst|txt)$)");
    for (const File* file : repo.files()) {
      if (!is_one_of(extension(file->path()), {".md", ".rst", ".txt"})) continue;
      const auto match = page.find(file->path());
      const std::optional<Version> version = match.empty() ? std::nullopt : Version::parse(match[2]);
      if (!version) continue;
      Changelog& notes = by_directory[match[1]].emplace_back(*file);
      notes.headings.push_back({*version, version->release().size() == 2 ? 2U : 0U, file->whole()});
    }
  }

  std::map<std::string_view, std::vector<Changelog>> by_directory;
};

}  // namespace

bool Heading::covers(const Version& release) const {
  return series_parts > 0 ? release.truncated(series_parts) == version
                          : VersionRange::exact(version).contains(release);
}

Changelog::Changelog(const Source& source) : span(source.whole()) {
  const auto lines = split_lines(source.text());
  bool is_in_code = false;
  bool is_in_full_notes = false;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    if (line.starts_with("```") && !contains(line.substr(3), "`")) is_in_code = !is_in_code;
    if (is_in_code) continue;
    const std::size_t earlier = headings.size();
    if (contains(line, ".")) add_headings(source, lines, index, headings);
    if (is_hash_title(line) || headings.size() > earlier) is_in_full_notes = is_title_of_full_notes(line);
    // A notice that names the version from which notes are elsewhere may itself be the first heading.
    const bool is_pointer =
        headings.empty() || ((earlier == 0 || is_in_full_notes) && !contains(line, "/releases/"));
    if (is_pointer && (has_releases_link(line) || says_notes_moved(line))) links_to_releases = true;
  }
  if (leaves_out_patches(headings)) {
    for (Heading& heading : headings) {
      if (heading.series_parts == 0 && heading.version.is_final()) heading.series_parts = 2;
    }
  }
}

const Heading* Changelog::lowest() const {
  return headings.empty() ? nullptr : &*std::ranges::min_element(headings, {}, &Heading::version);
}

const Heading* Changelog::highest() const {
  return headings.empty() ? nullptr : &*std::ranges::max_element(headings, {}, &Heading::version);
}

std::vector<const Changelog*> changelogs_in(const Repo& repo, std::string_view directory) {
  const auto& named = repo.get<ChangelogFiles>();
  std::vector<const Changelog*> found;
  const auto add = [&](const File* file) {
    if (const auto& changelog = file->get<Changelog>(); !changelog.headings.empty())
      found.push_back(&changelog);
  };
  for (const File* file : named.below(directory)) {
    if (parent_path(file->path()) == directory) add(file);
  }
  if (found.empty()) {
    for (const char* docs : {"docs", "doc"})
      std::ranges::for_each(named.below(join_path(directory, docs)), add);
  }
  const auto newest =
      std::ranges::max_element(found, {}, [](const Changelog* log) { return log->highest()->version; });
  if (newest != found.end()) std::rotate(found.begin(), newest, newest + 1);
  if (found.empty()) return found;
  const auto& pages = repo.get<ReleasePages>().by_directory;
  if (const auto own = pages.find(directory); own != pages.end()) {
    for (const Changelog& page : own->second) found.push_back(&page);
  }
  return found;
}

}  // namespace seamlint::changelog
