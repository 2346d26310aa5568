#include "adapters/core/repo/changes.h"

namespace seamlint {
namespace {

bool has_changed(const File& old_file, const File& new_file) {
  if (old_file.entry().kind != new_file.entry().kind) return true;
  if (old_file.content_id() == new_file.content_id()) return false;
  if (old_file.entry().recorded_id && new_file.entry().recorded_id) {
    return old_file.entry().recorded_id != new_file.entry().recorded_id;
  }
  // Git may have changed the line ends on checkout.
  return !old_file.text_if_readable() || old_file.text_if_readable() != new_file.text_if_readable();
}

}  // namespace

std::string_view ChangedFile::status() const {
  if (old_file == nullptr) return "added";
  return new_file == nullptr ? "deleted" : "modified";
}

std::vector<ChangedFile> changed_files(const Repo* before, const Repo& after) {
  std::vector<ChangedFile> changes;
  const std::span<const File* const> old_files =
      before != nullptr ? before->files() : std::span<const File* const>();
  auto old = old_files.begin();
  for (const File* file : after.files()) {
    for (; old != old_files.end() && (*old)->path() < file->path(); ++old) changes.push_back({*old, nullptr});
    const File* counterpart = old != old_files.end() && (*old)->path() == file->path() ? *old++ : nullptr;
    if (counterpart == nullptr || has_changed(*counterpart, *file)) changes.push_back({counterpart, file});
  }
  for (; old != old_files.end(); ++old) changes.push_back({*old, nullptr});
  return changes;
}

}  // namespace seamlint
