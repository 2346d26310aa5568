#include "cli/driver/fix/fixer.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "adapters/core/formats/syntax.h"
#include "adapters/core/repo/saved_file.h"
#include "adapters/core/tree/patch.h"
#include "adapters/sources/generic/languages.h"
#include "base/disk.h"
#include "base/encoding.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/files.h"
#include "cli/driver/fix/data_edits.h"

namespace seamlint::driver {
namespace {

/// Only a lint whose fix leaves its finding in place gets this far.
constexpr std::size_t max_passes = 100;

std::string key_of(const Finding& finding, const Fix& fix) {
  return fmt::format("{}\n{}\n{}\n{}", finding.lint, finding.place.path, finding.message, fix.title);
}

std::string text_of(const std::string& bytes) {
  return normalize_text(is_utf16(bytes) ? utf16_to_utf8(bytes) : bytes);
}

/// For the formats that no lint may have asked for.
bool parses(const std::string& path, const std::string& bytes) {
  const TextSource source(path, text_of(bytes));
  const std::optional<Language> language = generic::language_of(path);
  if (!language) return is_sound_data(source);
  const SyntaxTree tree(*language, source.text(), SyntaxTree::Errors::limited);
  return tree.root() && !tree.first_error();
}

/// What a report says of one file.
struct FileReport {
  /// Those with any end in it.
  std::vector<const Finding*> findings;
  std::set<std::string_view> messages;
  std::vector<const Remark*> notices;
  bool parses = true;
};

std::map<std::string, FileReport> by_file(const Report& report) {
  std::map<std::string, FileReport> files;
  for (const Finding& finding : report.findings) {
    finding.touches([&](const Place& place) {
      std::vector<const Finding*>& known = files[place.path].findings;
      if (!finding.is_unproven && (known.empty() || known.back() != &finding)) known.push_back(&finding);
      if (!finding.is_unproven) files[place.path].messages.insert(finding.message);
      return false;
    });
  }
  for (const Remark& notice : report.notices) {
    // A fix rightly leaves an ignore comment with nothing to hide.
    if (!contains(notice.message, "ignore comment")) files[notice.place.path].notices.push_back(&notice);
  }
  return files;
}

/// What is worse in a file after a pass in which `edit`, of a fix of `mended`, changed it. Empty if nothing.
std::string harm_of(const TextEdit& edit, const Fix& fix, const Finding& mended, const FileReport& old,
                    const FileReport& now) {
  if (old.parses && !now.parses) return "the file does not parse";
  if (now.notices.size() > old.notices.size()) return now.notices.back()->message;
  if (!fix.is_safe) return {};
  const auto asks_again = [&](const Finding* finding) {
    return finding->message == mended.message && has_item(finding->fixes, fix.title, &Fix::title);
  };
  if (const auto count = std::ranges::count_if(now.findings, asks_again);
      count > 0 && count >= std::ranges::count_if(old.findings, asks_again)) {
    return mended.message;
  }
  for (const Finding* finding : now.findings) {
    // A missing Dockerfile, say, hides the lesser faults of what it builds.
    if (old.messages.contains(finding->message) || finding->severity < mended.severity) continue;
    const auto count_in = [&](const FileReport& file) {
      return std::ranges::count(file.findings, finding->lint, &Finding::lint);
    };
    // One line may serve several jobs or builds, of which the fix mends one and breaks another.
    const bool is_about_edit = finding->lint == mended.lint && finding->place.line == edit.start.line &&
                               !edit.text.empty() && contains(finding->message, file_name(edit.text));
    if (is_about_edit || count_in(now) > count_in(old)) return finding->message;
  }
  return {};
}

}  // namespace

std::string with_edits(std::string bytes, std::vector<TextEdit> edits) {
  const SavedOffsets offsets(bytes);
  // From the end, so that the places of earlier edits hold.
  std::ranges::sort(edits, std::greater());
  for (const TextEdit& edit : edits) {
    const std::size_t begin = offsets.of(edit.begin);
    bytes.replace(begin, offsets.of(edit.end) - begin,
                  is_utf16(bytes) ? utf8_to_utf16(edit.text, bytes.starts_with('\xFE')) : edit.text);
  }
  return bytes;
}

Fixer::Fixer(LiveProject& project, bool takes_unsafe)
    : project_(project), takes_unsafe_(takes_unsafe), report_(project.check()) {
  for (std::size_t passes = 1; run_pass(); ++passes) {
    if (passes < max_passes) continue;
    refusals_.push_back({.message = fmt::format("fixing stopped after {} passes", max_passes),
                         .help = "run it again, or mend the lint whose fix leaves its finding in place"});
    break;
  }
  std::erase_if(files_, [](const auto& file) { return file.second.bytes == file.second.original; });
}

bool Fixer::run_pass() {
  const std::vector<Choice> choices = choose();
  if (choices.empty()) return false;
  std::map<std::string, std::vector<TextEdit>> edits;
  std::map<std::string, std::size_t> fix_counts;
  for (const auto& [finding, fix] : choices) {
    ++fix_counts[fix->edits[0].path];
    for (const TextEdit& edit : fix->edits) edits[edit.path].push_back(edit);
  }
  std::map<std::string, std::string> edited;
  for (const auto& [path, some] : edits)
    project_.set_buffer(path, edited[path] = with_edits(files_[path].bytes, some));
  Report later = project_.check();

  std::map<std::string, FileReport> old = by_file(report_);
  std::map<std::string, FileReport> now = by_file(later);
  for (const auto& [path, bytes] : edited) {
    old[path].parses = parses(path, files_[path].bytes);
    now[path].parses = parses(path, bytes);
  }
  bool did_harm = false;
  for (const auto& [finding, fix] : choices) {
    for (const TextEdit& edit : fix->edits) {
      const std::string harm = harm_of(edit, *fix, *finding, old[edit.path], now[edit.path]);
      if (harm.empty()) continue;
      did_harm = true;
      if (edits[edit.path].size() > fix->edits.size()) {
        suspect_files_.insert(edit.path);
      } else if (spent_.insert(key_of(*finding, *fix)).second) {
        refusals_.push_back({finding->place, fmt::format("the fix \"{}\" is left out, since after it: {}",
                                                         fix->title, harm)});
      }
    }
  }
  if (did_harm) {
    for (const auto& [path, some] : edits) project_.set_buffer(path, files_[path].bytes);
    return true;
  }

  for (const auto& [finding, fix] : choices) {
    if (!fix->is_safe) spent_.insert(key_of(*finding, *fix));
  }
  for (auto& [path, bytes] : edited) files_[path].bytes = std::move(bytes);
  for (const auto& [path, count] : fix_counts) files_[path].fixes += count;
  report_ = std::move(later);
  return true;
}

std::vector<Fixer::Choice> Fixer::choose() {
  std::vector<Choice> chosen;
  std::map<std::string, std::vector<const Fix*>> taken;
  const auto is_free = [&](const Fix& fix) {
    return std::ranges::all_of(fix.edits, [&](const TextEdit& edit) {
      const std::vector<const Fix*>& others = taken[edit.path];
      if (suspect_files_.contains(edit.path) && !others.empty()) return false;
      return open(edit.path) &&
             std::ranges::none_of(others, [&](const Fix* other) { return other->overlaps(fix); });
    });
  };
  // A safe fix may make an unsafe one needless.
  for (const bool wants_safe : {true, false}) {
    if (!wants_safe && (!takes_unsafe_ || !chosen.empty())) break;
    for (const Finding& finding : report_.findings) {
      const auto fix = std::ranges::find(finding.fixes, wants_safe, &Fix::is_safe);
      if (fix == finding.fixes.end() || spent_.contains(key_of(finding, *fix)) || !is_free(*fix)) continue;
      chosen.push_back({&finding, &*fix});
      for (const TextEdit& edit : fix->edits) taken[edit.path].push_back(&*fix);
    }
  }
  return chosen;
}

bool Fixer::open(const std::string& path) {
  if (files_.contains(path) || closed_files_.contains(path)) return files_.contains(path);
  const File* file = project_.work_tree().find(path);
  const std::filesystem::path on_disk = project_.project().root() / path;
  std::error_code absent;
  const std::optional<std::string> bytes = file != nullptr ? saved_bytes(*file) : std::nullopt;
  if (!exists(on_disk, absent)) {
    refuse_file(path, "it is not checked out");
  } else if (canonical(on_disk, absent) != on_disk) {
    refuse_file(path, "it is a symlink, or lies behind one");
  } else if (::access(on_disk.c_str(), W_OK) != 0) {
    refuse_file(path, "it is read-only");
  } else if (!bytes || text_of(*bytes) != file->text()) {
    refuse_file(path, "it has changed since it was read");
  } else {
    files_[path] = {*bytes, *bytes, file->entry().kind == TreeEntry::Kind::executable};
  }
  return files_.contains(path);
}

void Fixer::refuse_file(const std::string& path, std::string_view reason) {
  closed_files_.insert(path);
  refusals_.push_back({{path}, fmt::format("is not fixed: {}", reason)});
}

std::optional<std::string> Fixer::bytes_of(const std::string& path) const {
  return files_.contains(path) ? std::optional(files_.at(path).bytes) : std::nullopt;
}

std::string Fixer::patch() const {
  std::string text;
  for (const auto& [path, file] : files_)
    text += patch_between(join_path(report_.prefix, path), file.original, file.bytes, file.is_executable);
  return text;
}

Report Fixer::write() {
  const std::filesystem::path root = project_.project().root();
  const std::size_t refused = closed_files_.size();
  for (const auto& [path, file] : files_) {
    try {
      refuse_symlinks(root, root / path);
      if (read_file(root / path) != file.original) throw Error("it has changed since it was read");
      write_file(root / path, file.bytes);
    } catch (const Error& error) {
      refuse_file(path, error.what());
      project_.set_buffer(path, std::nullopt);
    }
  }
  std::erase_if(files_, [&](const auto& file) { return closed_files_.contains(file.first); });
  Report left = closed_files_.size() == refused ? report_ : project_.check();
  add_all(left.notices, refusals_);
  return left;
}

std::string Fixer::summary(std::string_view verb) const {
  std::size_t fixes = 0;
  for (const auto& [path, file] : files_) fixes += file.fixes;
  const std::size_t unsafe = std::ranges::count_if(report_.findings, [](const Finding& finding) {
    return !finding.fixes.empty() && !finding.fixes[0].is_safe;
  });
  return fmt::format("{} {} {} to {}{}", verb, fixes, fixes == 1 ? "fix" : "fixes",
                     plural(files_.size(), "file"),
                     takes_unsafe_ || unsafe == 0
                         ? ""
                         : fmt::format("; `--unsafe-fixes` has one for {}", plural(unsafe, "more finding")));
}

}  // namespace seamlint::driver
