#include "cli/driver/live/live_project.h"

#include <fcntl.h>

#include <filesystem>
#include <utility>

#include "adapters/core/tree/git_repository.h"
#include "adapters/core/tree/work_tree_walk.h"
#include "base/disk.h"
#include "base/path.h"
#include "base/reads.h"
#include "base/text.h"
#include "cli/driver/live/edited_tree.h"
#include "cli/driver/live/kept_lints.h"
#include "cli/driver/settings/layers.h"
#include "engine/compute/dates.h"

namespace seamlint::driver {
namespace {

bool is_plain(const TreeEntry& entry) {
  return entry.kind == TreeEntry::Kind::file || entry.kind == TreeEntry::Kind::executable;
}

}  // namespace

struct LiveProject::State {
  explicit State(const ProjectOptions& options) : project(options) {}

  Project project;
  KeptLints lints;
  /// A lint may depend on it.
  std::string today = engine::current_date_key();
};

LiveProject::LiveProject(ProjectOptions options, CheckRequest request)
    : options_(std::move(options)), request_(std::move(request)) {
  options_.overlay = [this](std::unique_ptr<Tree> disk) { return overlay(std::move(disk)); };
  options_.root = options_.root.empty() ? root_of(options_.path) : existing_path(options_.root);
}

LiveProject::~LiveProject() {
  state_.reset();
  forget({});
}

void LiveProject::set_buffer(const std::string& path, std::optional<std::string> bytes) {
  std::error_code absent;
  if (!bytes) {
    buffers_.erase(path);
    changes_[path] = true;
    return;
  }
  const auto [buffer, is_new] = buffers_.try_emplace(path);
  if (is_new) buffer->second.is_unsaved = !exists(symlink_status(options_.root / path, absent));
  buffer->second.bytes = std::move(*bytes);
  changes_.try_emplace(path, false);
}

void LiveProject::changed_on_disk(const std::string& path) {
  changes_[path] = true;
  std::error_code absent;
  const auto buffer = buffers_.find(path);
  if (buffer != buffers_.end() && exists(options_.root / path, absent)) buffer->second.is_unsaved = false;
}

void LiveProject::widen_to_root() {
  options_.path = options_.root;
  start_anew();
}

bool LiveProject::update() {
  bool has_changed = false;
  if (state_ == nullptr ? !changes_.empty() : state_->today != engine::current_date_key()) is_stale_ = true;
  for (const auto& [path, has_changed_on_disk] : std::exchange(changes_, {})) {
    if (!is_stale_ && take_in(path, has_changed_on_disk)) has_changed = true;
  }
  // A comparison opens further trees and projects in each run.
  if (has_changed && (!request_.since.empty() || !is_recording_reads())) is_stale_ = true;
  return has_changed || is_stale_;
}

bool LiveProject::take_in(const std::string& path, bool has_changed_on_disk) {
  namespace fs = std::filesystem;
  if (has_changed_on_disk && steers_project(path)) return is_stale_ = true;
  const auto buffer = buffers_.find(path);
  const bool is_unsaved = buffer != buffers_.end() && buffer->second.is_unsaved;
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(options_.root / path, absent);

  const TreeEntry* entry = tree_->find(path);
  if (entry == nullptr) {
    if (tree_->has_directory(path)) return is_stale_ = has_changed_on_disk;
    const bool is_there = is_unsaved || (has_changed_on_disk && exists(status));
    return is_stale_ = is_there && !state_->project.workspace().work_tree().git_ignores(path);
  }
  if (!is_plain(*entry)) return is_stale_ = has_changed_on_disk;
  if (has_changed_on_disk && !is_unsaved) {
    const bool is_executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
    if (!is_regular_file(status) || is_executable != (entry->kind == TreeEntry::Kind::executable))
      return is_stale_ = true;
  }

  try {
    std::string bytes = buffer != buffers_.end()
                            ? buffer->second.bytes
                            : read_regular_file(AT_FDCWD, (options_.root / path).c_str());
    // After a change on disk, the tree may no longer have what was read from it.
    if ((!has_changed_on_disk || tree_->is_replaced(*entry)) && tree_->has_text(*entry, bytes)) return false;
    tree_->replace(*entry, std::move(bytes));
    return true;
  } catch (const ReadError&) {
    return is_stale_ = true;
  }
}

bool LiveProject::steers_project(const std::string& path) const {
  const std::string_view name = file_name(path);
  try {
    const Project& project = state_->project;
    if (name.ends_with(".toml") &&
        load_settings(project.steering_files(), project.settings().policy).content !=
            project.settings().content)
      return true;
  } catch (const Error&) {
    return true;
  }
  return is_one_of(name, {settings_file_name, ".gitignore", ".gitattributes", ".git"}) ||
         is_within(path, parent_path(own_lints_folder)) || name.ends_with(".graphql");
}

std::unique_ptr<Tree> LiveProject::overlay(std::unique_ptr<Tree> disk) {
  std::vector<std::string> unsaved;
  for (const auto& [path, buffer] : buffers_) {
    if (buffer.is_unsaved) unsaved.push_back(path);
  }
  auto tree = std::make_unique<EditedTree>(std::move(disk), unsaved);
  for (const auto& [path, buffer] : buffers_) {
    const TreeEntry* entry = tree->find(path);
    if (entry != nullptr && is_plain(*entry)) tree->replace(*entry, buffer.bytes);
  }
  // A check may open more workspaces, for a moment.
  if (tree_ == nullptr) tree_ = tree.get();
  return tree;
}

const Project& LiveProject::project() {
  update();
  if (!std::exchange(is_stale_, false) && state_ != nullptr) return state_->project;
  state_.reset();
  tree_ = nullptr;
  forget({});
  auto state = std::make_unique<State>(options_);
  state->project.workspace().work_tree();
  state_ = std::move(state);
  ++starts_;
  return state_->project;
}

const Repo& LiveProject::work_tree() { return project().workspace().work_tree(); }

Report LiveProject::check(std::function<bool()> is_outdated) {
  const Project& current = project();
  state_->lints.is_outdated = std::move(is_outdated);
  CheckRequest request = request_;
  request.kept = &state_->lints;
  forget({});
  // Notices and counts are those of what this run reads.
  const Making run;
  Report report = driver::check(current, request);
  current.workspace().close_cache();
  return report;
}

}  // namespace seamlint::driver
