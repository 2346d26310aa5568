#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/deploy/image/trace.h"
#include "adapters/sources/docker/context.h"

// What one command needs of its image.
namespace seamlint::deploy {

/// Something that a command names, or cannot do without.
struct Need {
  const Run* run = nullptr;
  /// `program`, `script`, `jar`, `Go package` or `npm script` for a target; `tool`; `input`.
  std::string_view kind;
  Span span;
  std::string name;
  Truth is_met = Truth::unknown;
  /// The tracked file that an input is.
  const File* source = nullptr;
  /// False for an input without which the command may go on, and leave the failure to a later one.
  bool is_required = true;
  /// Whether a copy or a mount has brought an input.
  bool is_copied = false;
};

/// The line of the build's ignore file that keeps an input out of the context.
std::optional<docker::IgnoreRule> exclusion_of(const Need& input);

/// What it starts or compiles.
std::vector<Need> targets_of(const Run& run);
/// The tools of the system that it, its shell or the first line of its script asks for.
std::vector<Need> tools_of(const Run& run);
/// The tracked files that an install reads besides its own manifest.
std::vector<Need> install_inputs_of(const Run& run);

/// Whether the image holds a tracked file or an output with the same suffix as the target, so that it is not
/// one whose code is mounted when it is run.
bool has_kin(const Need& target);

}  // namespace seamlint::deploy
