#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/commands/words.h"
#include "adapters/sources/git/removals.h"

namespace seamlint::commands {

/// Something which suggests that a path is made before it is needed.
struct Sign {
  /// A value of `PathSignKind` in the schema, in lower case.
  std::string_view kind;
  Span span;
  /// A command is seen to write the path.
  bool is_certain = false;

  /// Such as "this program is given the path or its folder, and may write it".
  std::string_view description() const;
  /// True if it is certain; else unknown, with the description as the cause.
  Fact<bool> makes_it() const;
};

/// A point in a leg of CI.
struct Moment {
  const ci::Step* step = nullptr;
  /// Null for the start of the step.
  const Command* command = nullptr;
};

/// A path that the tree lacks, and the evidence about it.
struct Absence {
  const Repo* repo = nullptr;
  std::string path;
  /// When CI needs it. With none, it is needed at no particular time, so any command may have run.
  std::vector<Moment> moments;

  /// The commands that run first and write it, or may by a computed name or an opaque program.
  Partial<Sign> writers() const;
  /// All that is weaker than a writer.
  std::vector<Sign> signs() const;
  Fact<const git::Removal*> removal() const { return git::removal_of(*repo, path); }

  /// Whether it has a writer, or has a sign and is not known to have been tracked.
  bool may_be_made() const;
};

/// The cause for a path of which it is not known whether it exists.
Doubt why_unknown(const Repo& repo, std::string_view path);

/// Absent if the path is there. Unknown where `Repo::exists` is.
Fact<Absence> absence_of(const Repo& repo, std::string_view path, std::vector<Moment> moments = {});

/// As `Absence::may_be_made`, and true for an unknown one.
bool may_be_made(const Fact<Absence>& absence);

/// The moments at which CI runs the command or action whose first word is written at `place`.
std::vector<Moment> moments_at(Span place);

}  // namespace seamlint::commands
