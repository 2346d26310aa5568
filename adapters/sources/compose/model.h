#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "adapters/sources/compose/service.h"

namespace seamlint::compose {

/// Owns the services of one directory.
struct DirectoryServices {
  std::deque<Service> all;
  std::vector<const Service*> merged;
  std::map<std::string_view, std::vector<const Service*>> by_name;
};

/// The Compose files of one tree: `repo.get<compose::Model>()`.
struct Model {
  explicit Model(const Repo& repo);

  /// For each directory, those of its main file with the override merged in, and then those that each other
  /// file defines, merged over the main one.
  std::vector<const Service*> services;
  /// All that Compose would read for them, also what does not parse, by path.
  std::vector<const File*> files;

 private:
  void find_environment_files(const Repo& repo);

  std::vector<DirectoryServices> directories_;
};

/// The linted YAML files whose names start with one of `stems`, less templates, by path.
std::vector<const File*> yaml_files_starting(const Repo& repo, std::initializer_list<std::string_view> stems);

}  // namespace seamlint::compose
