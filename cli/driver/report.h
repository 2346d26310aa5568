#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "adapters/core/repo/workspace.h"
#include "base/excerpt.h"
#include "cli/driver/fix/fix.h"
#include "cli/driver/product.h"
#include "engine/lint/finding.h"

// The outcome of `check` or `semver` as plain data that points into no tree, so that it can be cached.
namespace seamlint::driver {

using engine::Bump;
using engine::Severity;

struct Place {
  /// Empty for no place at all.
  std::string path;
  /// The revision or archive; empty in the tree under check.
  std::string origin;
  /// Zero for a whole file.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t end_line = 0;
  std::uint32_t end_column = 0;
  Excerpt excerpt;

  bool is_current() const { return !path.empty() && origin.empty(); }
  /// `path:line:column`, and the origin if there is one.
  std::string text() const;

  auto fields() { return std::tie(path, origin, line, column, end_line, end_column, excerpt); }
};

/// Another end of a seam, or a notice.
struct Remark {
  Place place;
  std::string message;
  std::string help;

  /// The place, the message and the help on one line.
  std::string text() const;

  auto fields() { return std::tie(place, message, help); }
};

struct Finding {
  std::string lint;
  Severity severity = Severity::error;
  std::string message;
  std::vector<engine::MessagePart> parts;
  std::string help;
  Place place;
  std::vector<Remark> related;
  std::string item;
  std::optional<Bump> bump;
  bool breaks_abi = false;
  std::string witness;
  /// Whether it depends on something unknown. It is then a note, and its first related place is the cause.
  bool is_unproven = false;
  /// The safe ones first.
  std::vector<Fix> fixes;
  /// For a break: whether its item is gone, and whether the baseline had announced that.
  bool is_removal = false;
  bool was_deprecated = false;
  /// For a break of a re-export: the path under which the item was defined.
  std::string home;

  /// The package that it is about, in `semver`, as a position in `Report::packages`.
  std::optional<std::size_t> package;
  /// Whether it is a break that the declared version permits.
  bool is_covered = false;
  /// Whether it only adds to an API.
  bool is_addition = false;
  /// Whether it makes the run fail.
  bool fails = false;

  /// What tells it from others of its lint in its file, wherever lines move.
  const std::string& subject() const { return item.empty() ? message : item; }
  /// The severity for a system that knows nothing of versions.
  Severity level() const;
  /// Whether its place or a related one satisfies `test`.
  template <class Test>
  bool touches(Test test) const {
    for (const Remark& other : related) {
      if (test(other.place)) return true;
    }
    return test(place);
  }

  auto fields() {
    return std::tie(lint, severity, message, parts, help, place, related, item, bump, breaks_abi, witness,
                    is_unproven, is_removal, was_deprecated, home, fails, fixes);
  }
};

struct PackageVerdict {
  std::string name;
  std::string language;
  /// The tag, revision, folder or archive.
  std::string baseline;
  /// How it was chosen, such as "the highest release tag below 1.4.0".
  std::string baseline_reason;
  /// Each is empty if nothing states it.
  std::string baseline_version;
  std::string current_version;
  /// Where the version is written.
  Place place;
  /// Before the 0.x rule.
  Bump required_bump = Bump::patch;
  /// What the step between the versions permits, after the 0.x rule.
  Bump declared_bump = Bump::minor;
  /// The lowest version that permits the changes; empty if the baseline has no version.
  std::string required_version;
  /// Nothing for a language with no ABI.
  std::optional<bool> breaks_abi;
  /// Whether all of both APIs could be read.
  bool is_complete = true;
  bool fails = false;
  /// What was compared.
  std::string summary;
  /// Such as "needs 2.0.0, declared 1.4.0".
  std::string verdict;

  /// Such as "shop 1.4.0 against v1.3.0".
  std::string title() const;
};

struct Report {
  bool is_semver = false;
  /// The path of the root from the top of its git work tree.
  std::string prefix;
  /// The path and the flags that narrow the run, which tell it from other runs on the commit.
  std::vector<std::string> narrowed_by;
  std::vector<Finding> findings;
  std::vector<PackageVerdict> packages;
  std::vector<Remark> notices;
  std::vector<std::string> lints_run;
  /// The description of each lint that has a finding.
  std::map<std::string, std::string> descriptions;
  /// The first counts the whole, and any others are parts of it.
  std::vector<Tally> checked;
  std::vector<Tally> left_out;

  /// Counts of the findings that are not shown.
  std::size_t ignored = 0;
  std::size_t accepted = 0;
  std::size_t preexisting = 0;
  std::size_t unproven = 0;
  /// Those that have no end within the path that was checked.
  std::size_t outside = 0;

  /// Why lints of the user's did not run.
  std::vector<Error> broken_lints;

  /// Whether all of every API could be read.
  bool is_complete() const;
  ExitStatus status() const;
  /// Where a finding goes in a system that shows only the tree under check.
  Place anchor(const Finding& finding) const;
  /// The path of a place as a CI system names it, which is from the top of the checkout.
  std::string checkout_path(const Place& place) const;
};

/// `current` is the tree under check.
Place place_of(Span span, const Repo& current);
Remark remark_of(const Diagnostic& problem, const Repo& current);
Remark remark_of(const Error& error);
/// What the adapters have had to say so far.
std::vector<Remark> notices_of(const Repo& current);
Finding finding_of(engine::Finding finding, const Repo& current);

/// Moves the findings that satisfy `test` out of `findings`. It is asked about each, in order.
std::vector<Finding> take_findings(std::vector<Finding>& findings,
                                   const std::function<bool(const Finding&)>& test);

/// Findings by file, line and lint, and notices by place and without repeats.
void sort_report(Report& report);

}  // namespace seamlint::driver
