#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint::migrations {

/// One step of a database's history.
struct Migration {
  enum class Framework : std::uint8_t { django, alembic, flyway };

  Framework framework = Framework::django;
  const File* file = nullptr;

  /// What a database records once it has run: `app.0001_initial`, Alembic's revision or Flyway's version.
  Fact<std::string> id() const;
  /// The ids in the `replaces` of a squashed Django migration.
  std::vector<std::string> replaces() const;
  /// Python's tokens without comments, docstrings, imports or formatting, and unknown if it does not parse.
  /// SQL as written, without line breaks.
  const Fact<std::string>& code() const;
};

std::string_view name_of(Migration::Framework framework);

/// Null if the file holds none, or is not linted.
const Migration* migration_in(const File& file);

/// By path. Get them with `repo.get<Migrations>()`.
struct Migrations {
  explicit Migrations(const Repo& repo);

  std::vector<const Migration*> all;
};

}  // namespace seamlint::migrations
