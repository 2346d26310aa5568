#pragma once

#include <string>
#include <string_view>

#include "cli/driver/report.h"

// What makes a finding the same one as before, after a patch release or in other words.
namespace seamlint::driver {

/// `python:3.9.18@sha256:0a1b` becomes `python:3.9`.
std::string without_patch_versions(std::string_view text);

/// The message without its context and its patch versions.
std::string identity_of(const Finding& finding);

/// From the weakest to the strongest.
enum class Likeness {
  none,
  /// In other words, and all that it quotes or numbers is in the finding's message.
  facts,
  /// In other words, and it holds each value that identifies the finding.
  values,
  /// It differs in context or patch versions at most.
  identity,
};

/// How like a finding is the item or message that an earlier run stored. `spell` gives text as it is stored.
Likeness likeness_of(const Finding& finding, std::string_view stored, std::string (*spell)(std::string_view));

}  // namespace seamlint::driver
