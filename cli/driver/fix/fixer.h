#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/driver/live/live_project.h"

namespace seamlint::driver {

/// Applies fixes in memory, pass by pass, and checks after each that they did no harm.
class Fixer {
 public:
  /// With `takes_unsafe`, a finding that has no safe fix gets its first one.
  Fixer(LiveProject& project, bool takes_unsafe);

  /// Nothing for a file that no fix changes.
  std::optional<std::string> bytes_of(const std::string& path) const;
  /// What `git apply` takes.
  std::string patch() const;
  /// Replaces the files on disk, and gives the report of what is left.
  Report write();
  /// Why fixes were left out.
  const std::vector<Remark>& refusals() const { return refusals_; }
  /// Such as "applied 2 fixes to 1 file".
  std::string summary(std::string_view verb) const;

 private:
  struct EditedFile {
    std::string original;
    std::string bytes;
    bool is_executable = false;
    std::size_t fixes = 0;
  };

  struct Choice {
    const Finding* finding;
    const Fix* fix;
  };

  /// False if there was nothing left to try.
  bool run_pass();
  std::vector<Choice> choose();
  /// False, with a refusal, if the file must be left alone.
  bool open(const std::string& path);
  void refuse_file(const std::string& path, std::string_view reason);

  LiveProject& project_;
  bool takes_unsafe_;
  Report report_;
  std::map<std::string, EditedFile> files_;
  std::set<std::string> closed_files_;
  /// Those in which one of several fixes did harm. They get one in each pass, to tell which.
  std::set<std::string> suspect_files_;
  /// The fixes that did harm, and the unsafe ones that were applied, lest two ends chase each other.
  std::set<std::string> spent_;
  std::vector<Remark> refusals_;
};

/// `bytes` are a file as it is saved, and the edits do not overlap.
std::string with_edits(std::string bytes, std::vector<TextEdit> edits);

}  // namespace seamlint::driver
