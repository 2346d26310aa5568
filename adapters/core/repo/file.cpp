#include "adapters/core/repo/repo.h"
#include "adapters/core/repo/workspace.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

bool is_utf16_or_32(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// The readers of YAML and XML, PowerShell, pip and uv follow a byte order mark. Most other tools do not.
bool may_be_utf16(std::string_view path) {
  const std::string_view suffix = extension(path);
  if (is_one_of(suffix, {".txt", ".in"}))
    return contains(path, "requirements") || contains(path, "constraints");
  return is_one_of(suffix, {".yaml", ".yml", ".xml", ".ps1"});
}

/// Empty for text.
std::string_view why_binary(std::string_view bytes) {
  // Git looks this far to tell binary files from text.
  if (bytes.substr(0, 8000).find('\0') != std::string_view::npos) {
    return "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8";
  }
  const bool is_pointer = bytes.starts_with("version https://git-lfs.github.com/spec/");
  return is_pointer ? "it is a Git LFS pointer, not the content; run `git lfs pull`" : "";
}

}  // namespace

File::File(const Repo& repo, const TreeEntry& entry) : Source(entry.path), repo_(repo), entry_(entry) {}

const File* File::target() const {
  if (entry_.kind != TreeEntry::Kind::symlink) return this;
  const std::optional<std::string> real = repo_.real_path(path());
  return real ? repo_.find(*real) : nullptr;
}

const File::Content& File::content() const {
  return content_.get([this] { return read_content(); });
}

File::Content File::read_content() const {
  const File* real = target();
  if (real == nullptr)
    return {.problem = "it is a symlink that leads to no file of the repository", .may_be_text = false};
  if (real != this) return real->content();
  try {
    std::string bytes = repo_.tree().read(entry_);
    if (is_utf16(bytes) && may_be_utf16(path())) bytes = utf16_to_utf8(bytes);
    if (is_utf16_or_32(bytes)) return {.problem = "it is in UTF-16 or UTF-32; save it as UTF-8"};
    if (const std::string_view cause = why_binary(bytes); !cause.empty()) {
      return {.problem = std::string(cause), .may_be_text = false};
    }
    return {.text = normalize_text(std::move(bytes))};
  } catch (const ReadError& error) {
    return {.problem = error.what()};
  }
}

bool File::holds(std::string_view part) const {
  const Content* kept = content_.peek();
  return kept != nullptr ? contains(kept->text, part) : contains(read_content().text, part);
}

std::optional<std::string_view> File::text_if_readable() const {
  const Content& read = content();
  return read.problem.empty() ? std::optional<std::string_view>(read.text) : std::nullopt;
}

std::string_view File::text() const {
  const Content& read = content();
  if (read.problem.empty()) return read.text;
  was_noticed_.get([this] {
    repo_.notice({whole(), "could not be read: " + content().problem});
    return true;
  });
  return read.text;
}

bool File::is_readable() const { return !text().empty() || content().problem.empty(); }

bool File::may_be_text() const { return content().may_be_text; }

std::string_view File::origin() const { return repo_.origin(); }

std::optional<ContentId> File::readable_id() const {
  return id_.get([this]() -> std::optional<ContentId> {
    const File* real = target();
    if (real != this) return real != nullptr ? real->readable_id() : std::nullopt;
    if (const std::optional<ContentId> known = repo_.tree().known_id(entry_)) return known;
    const std::optional<std::string_view> read = text_if_readable();
    // Text with a `\r\n` left in it must not share the id of a blob that holds those bytes.
    if (!read || normalize_text(std::string(*read)) != *read) return std::nullopt;
    return content_id_of(*read);
  });
}

ContentId File::content_id() const {
  if (const std::optional<ContentId> id = readable_id()) return *id;
  try {
    return content_id_of(repo_.tree().read(entry_));
  } catch (const ReadError&) {
    return {};
  }
}

Fact<std::uint64_t> File::size() const {
  const File* real = target();
  if (real == nullptr) return unknown;
  try {
    return repo_.tree().size(real->entry_);
  } catch (const ReadError&) {
    return unknown;
  }
}

bool File::is_linted() const {
  if (is_linted_ == Truth::unknown) is_linted_ = truth(repo_.workspace().is_linted(path()));
  return is_linted_ == Truth::yes;
}

}  // namespace seamlint
