#pragma once

#include <string_view>

#include "adapters/core/repo/repo.h"

// What the scripts of a tree name. They are not understood, only searched for words.
namespace seamlint::deploy {

/// In a shell script, or the file of a tool such as make or GoReleaser.
bool is_named_by_script(const Repo& repo, std::string_view word);

/// In a step of CI that builds no image, or in a command that Skaffold runs before a build.
bool is_named_by_step(const Repo& repo, std::string_view word);

/// In a script, the file of a builder such as Bake, or the arguments that CI gives to a builder whose options
/// are not read.
bool may_be_passed_to_build(const Repo& repo, std::string_view argument);

}  // namespace seamlint::deploy
