#pragma once

#include <compare>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/driver/identity.h"

namespace seamlint::driver {

inline constexpr std::string_view accepted_file_path = ".seamlint/accepted.txt";

/// A finding without its line, so that it stays accepted when lines move.
struct AcceptedEntry {
  /// The file, or in `semver` the package and its baseline, so that a break is accepted for one release.
  std::string where;
  std::string lint;
  std::string subject;

  /// The file that `where` names.
  std::string path() const;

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

  struct Line {
    AcceptedEntry entry;
    std::uint32_t number = 0;
    /// The user's comments above it.
    std::string comments;
    bool is_used = false;
  };

  /// `source` is null if there is no file. Throws `Error` at a line that cannot be read.
  explicit AcceptedFile(const Source* source);

  std::size_t size() const { return lines_.size(); }

  /// For each finding, the line that accepts it, or null. A line accepts one finding: the one most like it.
  std::vector<const Line*> take(const Report& report, std::span<const Finding* const> findings);

  /// Those that `take` had no use for.
  std::vector<const Line*> unused() const;

  /// The file's text with an entry for each of `findings`, and of its other entries those not in `purview`.
  std::string rewritten(const Purview& purview, const Report& report,
                        std::span<const Finding* const> findings);

 private:
  const Line* take_equal(const AcceptedEntry& entry);
  const Line* take_alike(const AcceptedEntry& entry, const Finding& finding, Likeness least);

  /// Sorted by entry.
  std::vector<Line> lines_;
  std::string opening_ = "# Findings that seamlint does not report. `--accept` writes this file.\n";
  std::string closing_;
};

}  // namespace seamlint::driver
