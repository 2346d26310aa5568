#pragma once

#include <string_view>

#include "adapters/core/repo/repo.h"

// What the scripts of a tree name. They are not understood, only searched for words.
namespace seamlint::deploy {

/// In a script, the file of a builder such as Bake, or the arguments that CI gives to a builder whose options
/// are not read.
bool may_be_passed_to_build(const Repo& repo, std::string_view argument);

}  // namespace seamlint::deploy
