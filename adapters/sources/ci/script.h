#pragma once

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"
#include "adapters/sources/ci/command.h"

// Each of these runs through a script, following `cd` and assignments in `context`. The list is incomplete if
// part of the script does not parse. A text is parsed once, however many legs run it.
namespace seamlint::ci {

/// A script of a CI file. `expressions` gives the values of `${{ }}`, and is empty for GitLab.
Partial<Command> run_script(const Node& script, const Lookup& expressions, Context& context);

Partial<Command> run_script(const File& script, Context& context);

/// A script that is put together from several places.
Partial<Command> run_script(const Repo& repo, const Text& script, Context& context);

}  // namespace seamlint::ci
