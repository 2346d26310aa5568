#pragma once

#include <vector>

#include "adapters/links/commands/absence.h"
#include "adapters/links/deploy/image/contents.h"

namespace seamlint::deploy {

/// What a `COPY`, an `ADD` or a mount brings besides tracked files.
std::vector<Write> writes_of_input(const docker::Input& input);

/// Whether the stage that `--from` names holds a literal source. Absent for any other input.
Fact<bool> is_in_its_stage(const docker::Input& input);

/// For a literal source that its stage lacks, in a folder that is copied from the context, the evidence about
/// it there.
Fact<commands::Absence> absence_of_origin(const docker::Input& input);

/// The outputs that `cp`, `mv`, `ln` or `install` gives another place.
std::vector<Write> moved_outputs(const docker::Command& command, const Contents& contents);

}  // namespace seamlint::deploy
