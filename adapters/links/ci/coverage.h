#pragma once

#include <string_view>
#include <vector>

#include "adapters/links/commands/words.h"
#include "adapters/sources/manifest/python/project.h"
#include "engine/graph/neighbors.h"

namespace seamlint::ci_links {

/// The projects that hold a command's path operands, or without any, its directory. It is incomplete if
/// those are unknown or lie in no project.
Partial<const manifest::PythonProject*> projects_worked_on(const ci::Command& command);

/// Adds what CI runs with a program that the regular expression `programs` matches: all of it, or with a
/// `project`, what is not confined to other projects.
void add_ci_commands(const Repo& repo, const manifest::PythonProject* project, std::string_view programs,
                     engine::Neighbors& out);

}  // namespace seamlint::ci_links
