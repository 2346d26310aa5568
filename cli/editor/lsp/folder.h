#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "cli/editor/lsp/half_typed.h"
#include "cli/editor/lsp/positions.h"
#include "cli/editor/watched_project.h"

namespace seamlint::editor {

/// A file that is open in the editor.
struct OpenFile {
  std::string uri;
  std::int64_t version = 0;
  std::string text;
};

/// One folder of the client's workspace: its project, its open files and its latest report. Paths start at
/// the project's root.
class Folder {
 public:
  /// `options.path` is the folder as the client names it, perhaps through a symlink.
  Folder(const driver::ProjectOptions& options, Encoding encoding);

  const std::filesystem::path& named() const { return named_; }
  Encoding encoding() const { return encoding_; }
  WatchedProject& watched() { return watched_; }
  driver::LiveProject& live() { return watched_.live(); }

  /// Nothing for a file outside the root.
  std::optional<std::string> path_of(const std::filesystem::path& file);
  std::string uri_of(const std::string& path);

  const std::map<std::string, OpenFile>& open_files() const { return open_files_; }
  /// With nothing, the file is closed.
  void set_open(const std::string& path, std::optional<OpenFile> file);

  /// Whether the report is behind the files.
  bool needs_check();
  /// False if it gave up because `is_outdated` held. A failure becomes the report's one broken lint.
  bool check(std::function<bool()> is_outdated = {});
  const driver::Report& report() const { return report_; }
  /// Null while the project cannot be opened.
  const driver::Project* project() const { return project_; }
  /// The text that the report's places are in. Null if there is no such file.
  const Source* source_of(const std::string& path);
  std::string range_of(const std::string& path, Position start, Position stop);
  std::string range_of(const driver::Place& place);

  /// The files that were opened or edited since the last call.
  std::set<std::string> take_touched() { return std::exchange(touched_, {}); }
  /// The messages without a place that the client has had.
  std::set<std::string>& told() { return told_; }
  /// The diagnostics that it has, as JSON, by path.
  std::map<std::string, std::string>& published() { return published_; }

 private:
  std::filesystem::path named_;
  Encoding encoding_;
  WatchedProject watched_;
  std::map<std::string, OpenFile> open_files_;
  std::set<std::string> touched_;
  std::set<std::string> edited_;
  bool is_behind_ = true;
  const driver::Project* project_ = nullptr;
  driver::Report report_;
  HalfTypedFiles half_typed_;
  /// Of the files that are no part of the tree, such as ignored settings.
  std::map<std::string, std::unique_ptr<const Source>> other_sources_;
  std::set<std::string> told_;
  std::map<std::string, std::string> published_;
};

}  // namespace seamlint::editor
