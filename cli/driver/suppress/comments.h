#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/driver/library.h"
#include "cli/driver/report.h"

namespace seamlint::driver {

/// The `# seamlint: ignore[ID] reason` comments of one tree.
class IgnoreComments {
 public:
  explicit IgnoreComments(const Repo& repo) : repo_(repo) {}

  /// Removes each finding with such a comment at one of its ends, and returns them.
  std::vector<Finding> apply(std::vector<Finding>& findings);

  /// Whether the file has a comment that it lacks in `older`, or has at another line of code there.
  bool has_more_than(IgnoreComments& older, const std::string& path);

  /// Reads `files` for comments that name no lint or give no reason, and for those
  /// that name lints of `lints_run`, which is sorted, and have hidden nothing.
  std::vector<Remark> audit(const std::vector<const File*>& files, const LintLibrary& library,
                            const std::vector<std::string>& lints_run);

 private:
  /// One for each id between the brackets.
  struct Comment {
    std::string pattern;
    std::string reason;
    Span span;
    std::uint32_t line = 0;
    /// The line that it speaks of: its own after code, else the next one that is not a comment.
    std::uint32_t target = 0;
    bool is_used = false;
  };

  static std::vector<Comment> parse(const File& file);
  std::vector<Comment>& comments_in(const std::string& path);
  bool hides(const Finding& finding, const Place& place);

  const Repo& repo_;
  std::map<std::string, std::vector<Comment>> by_path_;
};

}  // namespace seamlint::driver
