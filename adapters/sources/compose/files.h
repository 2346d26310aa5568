#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/core/repo/repo.h"

// Compose files as they are written, and which of them are used together.
namespace seamlint::compose {

/// A `$X` or `${X}`.
struct Placeholder {
  Span span;
  std::string name;
  /// Such as `:-`; empty if there is none.
  std::string modifier;
};

/// A name in `depends_on`, `links`, `volumes_from` or after `service:`.
struct ServiceReference {
  Span span;
  std::string name;
  std::string_view key;
  bool is_required = true;
};

struct ComposeFile {
  const File* file = nullptr;
  std::vector<std::string> service_names;
  std::vector<Placeholder> placeholders;
  std::vector<ServiceReference> references;
  /// Those that it includes or extends.
  std::vector<const ComposeFile*> parts;
  /// Those that include or extend it.
  std::vector<const ComposeFile*> users;
  /// It does not parse, or includes what cannot be read.
  bool is_partial = false;
};

/// `repo.get<ComposeFiles>()`: those of the model, and those that a stated set names.
class ComposeFiles {
 public:
  explicit ComposeFiles(const Repo& repo);

  const std::deque<ComposeFile>& all() const { return all_; }
  const ComposeFile* find(const File* file) const;

  /// The files that may be used with one, itself too.
  Partial<const ComposeFile*> companions_of(const ComposeFile& file) const;

 private:
  ComposeFile* add(const File& file);
  void link_parts(ComposeFile& file);
  void add_used_with(const ComposeFile& file, std::vector<const ComposeFile*>& companions) const;

  std::deque<ComposeFile> all_;
  std::unordered_map<const File*, ComposeFile*> by_file_;
  std::unordered_map<std::string_view, std::vector<const ComposeFile*>> by_directory_;
};

/// `compose.yaml`, `docker-compose.yml` and their kin, which Compose finds by itself.
bool has_main_name(const File& file);

/// The directories from which the relative paths of a file may start, besides its own.
std::vector<std::string> other_directories_of(const File& file);

}  // namespace seamlint::compose
