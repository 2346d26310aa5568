#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/compose/service.h"

// Where the variables of a Compose project come from, besides the user's own shell.
namespace seamlint::compose {

/// Whether its name has a mark such as `example`, so that users copy it and fill it in.
bool is_example(const Source& env_file);

/// The tracked example of an env file, such as `.env.example` for `.env`; or null.
const File* twin_of(const Repo& repo, std::string_view path);

/// The settings of an env file. For an example also the keys that are commented out, whose values are
/// unknown.
const std::vector<Setting>& entries_of(const File& env_file);

/// A place that gives a variable to Compose.
struct Provision {
  Span span;
  /// `dotenv` for the project's `.env`, or `shell` for a command that sets it.
  std::string_view kind;
};

/// Whether the project of a Compose file has a `.env`: tracked, as a twin, or written by a command.
bool has_dotenv(const File& compose_file);

/// Incomplete if an env file of the project cannot be read.
Partial<Provision> provisions_of(const File& compose_file, std::string_view name);

}  // namespace seamlint::compose
