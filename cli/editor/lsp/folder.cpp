#include "cli/editor/lsp/folder.h"

#include "base/path.h"
#include "cli/driver/files.h"
#include "cli/driver/live/kept_lints.h"

namespace seamlint::editor {

Folder::Folder(const driver::ProjectOptions& options, Encoding encoding)
    : named_(options.path), encoding_(encoding), watched_(options, {}) {}

std::optional<std::string> Folder::path_of(const std::filesystem::path& file) {
  std::error_code unresolved;
  const std::filesystem::path real = weakly_canonical(file.parent_path(), unresolved) / file.filename();
  if (!is_within(real.native(), live().root().native()) || real == live().root()) return std::nullopt;
  return std::string(relative_path(real.native(), live().root().native()));
}

std::string Folder::uri_of(const std::string& path) {
  if (const auto open = open_files_.find(path); open != open_files_.end()) return open->second.uri;
  std::error_code unresolved;
  const std::filesystem::path file = (live().root() / path).lexically_normal();
  const std::filesystem::path real = weakly_canonical(named_, unresolved);
  return file_uri(
      is_within(file.native(), real.native()) ? named_ / relative_path(file.native(), real.native()) : file);
}

void Folder::set_open(const std::string& path, std::optional<OpenFile> file) {
  live().set_buffer(path, file ? std::optional(file->text) : std::nullopt);
  is_behind_ = true;
  edited_.insert(path);
  if (!file) {
    open_files_.erase(path);
    return;
  }
  open_files_[path] = std::move(*file);
  touched_.insert(path);
}

bool Folder::needs_check() {
  watched_.take_changes();
  if (live().update()) is_behind_ = true;
  return is_behind_;
}

bool Folder::check(std::function<bool()> is_outdated) {
  other_sources_.clear();
  project_ = nullptr;
  try {
    driver::Report report = watched_.check(std::move(is_outdated));
    half_typed_.hide_effects(report, report_, std::exchange(edited_, {}));
    report_ = std::move(report);
    project_ = &live().project();
  } catch (const driver::Outdated&) {
    return false;
  } catch (const Error& error) {
    report_ = {.broken_lints = {error}};
  }
  is_behind_ = false;
  return true;
}

const Source* Folder::source_of(const std::string& path) {
  if (const File* file = project_ != nullptr ? project_->workspace().work_tree().find(path) : nullptr)
    return file->text_if_readable() ? file : nullptr;
  const auto [source, is_new] = other_sources_.try_emplace(path);
  try {
    if (is_new) source->second = driver::read_inside(live().root(), path);
  } catch (const Error&) {
    return nullptr;
  }
  return source->second.get();
}

std::string Folder::range_of(const std::string& path, Position start, Position stop) {
  return range_json(start.line == 0 ? nullptr : source_of(path), start, stop, encoding_);
}

std::string Folder::range_of(const driver::Place& place) {
  return range_of(place.path, {place.line, place.column}, {place.end_line, place.end_column});
}

}  // namespace seamlint::editor
