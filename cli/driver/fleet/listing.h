#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "cli/driver/project.h"

// The file that `--repos` names, and its shards.
namespace seamlint::driver {

struct ListedRepository {
  /// As the list has it.
  std::string name;
  std::string path;

  auto fields() { return std::tie(name, path); }
};

struct Shard {
  /// From 1.
  std::size_t number = 1;
  std::size_t count = 1;

  /// Throws `Error` unless the text is `K/N`.
  static Shard parse(std::string_view text);
  std::string text() const;
  /// The same in every build and on every machine, whatever else is listed.
  bool holds(std::string_view name) const;
};

struct Listing {
  /// Of the whole list, so that its shards can be told from those of another.
  std::string id;
  Shard shard;
  /// Those of the shard, in the order of the list.
  std::vector<ListedRepository> repositories;
};

/// Throws `Error` for a list that is empty or has a name twice.
Listing read_listing(const std::filesystem::path& file, Shard shard);

/// Whatever their order.
std::string listing_id(std::vector<std::string> names);

/// `options` for that repository. Throws `Error` unless it is the top of a git repository with a sound
/// `HEAD`.
ProjectOptions options_for(const ListedRepository& repository, ProjectOptions options);

/// Call it in a `catch`. The place, the fact and the help of the exception, on one line.
std::string current_failure();

}  // namespace seamlint::driver
