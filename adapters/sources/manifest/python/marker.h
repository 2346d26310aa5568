#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/python/requirement.h"

// What an environment marker says without an environment to test it in.
namespace seamlint::manifest {

/// The normalised names that it compares `extra` with.
std::vector<std::string> extras_in_marker(std::string_view marker);

/// Adds the requirement once for each extra that its marker names, or else as it is.
void add_by_marker(std::vector<Requirement>& list, const Requirement& requirement);

/// Whether `marker` is seen to hold wherever `other` does on the `supported` Pythons, whatever the extra.
bool holds_wherever(std::string_view marker, std::string_view other, const VersionRange& supported);

/// The Pythons that a marker, or Poetry's `python` key, is known to admit.
VersionRange pythons_of_marker(std::string_view marker);

/// The Pythons on which it may hold, on some platform.
VersionRange possible_pythons(std::string_view marker);

/// Whether it asks for no Python at all, or for two things of one variable that exclude each other.
bool is_contradiction(std::string_view marker);

}  // namespace seamlint::manifest
