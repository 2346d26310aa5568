#pragma once

#include <compare>
#include <functional>
#include <string>
#include <vector>

#include "cli/driver/report.h"

namespace seamlint::driver {

inline constexpr std::string_view accepted_file_path = ".seamlint/accepted.txt";

/// A finding without its line, so that it stays accepted when lines move.
struct AcceptedEntry {
  /// The file, or in `semver` the package and its baseline, so that a break is accepted for one release.
  std::string where;
  std::string lint;
  std::string subject;

  auto operator<=>(const AcceptedEntry&) const = default;
};

/// The `where` of a package's entries, and the start that it shares with those of other baselines.
std::string accepted_where(const PackageVerdict& package);
std::string accepted_prefix(const PackageVerdict& package);

/// The file of findings that a project has chosen to live with.
class AcceptedFile {
 public:
  /// Whether a run would have seen the finding of an entry, if it were still there.
  using Purview = std::function<bool(const AcceptedEntry&)>;

  /// `source` is null if there is no file. Throws `Error` at a line that cannot be read.
  explicit AcceptedFile(const Source* source);

  /// Whether an entry accepts the finding. Each entry does so once.
  bool take(const Report& report, const Finding& finding);

  /// A notice for each entry that `take` had no use for.
  std::vector<Remark> unused(const Purview& purview) const;

  /// The file's text with the entries in `purview` replaced by those of `findings`.
  std::string rewritten(const Purview& purview, const Report& report,
                        const std::vector<const Finding*>& findings) const;

 private:
  struct Line {
    AcceptedEntry entry;
    std::uint32_t number = 0;
    /// The user's comments above it.
    std::string comments;
    bool is_used = false;
  };

  /// Sorted by entry.
  std::vector<Line> lines_;
  std::string opening_ = "# Findings that seamlint does not report. `--accept` writes this file.\n";
  std::string closing_;
};

}  // namespace seamlint::driver
