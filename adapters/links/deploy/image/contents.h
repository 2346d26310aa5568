#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/deploy/container.h"
#include "adapters/sources/docker/files.h"

namespace seamlint::deploy {

/// Something other than a tracked file that a base, a command or a copy puts into an image. An account is the
/// file `etc/passwd/NAME`, so that it travels with a copy of that path.
struct Write {
  enum class Kind : std::uint8_t {
    file,
    empty_folder,
    /// Anything may be at or below the path.
    open,
    /// The same, but no tool of the system and no account: a program that is not understood ran there.
    vague,
    /// The base or its packages may have anything there, but nothing of this repository.
    foreign,
    /// Of the paths that match, there are none but those written after this.
    listed,
  };

  Kind kind = Kind::open;
  /// Each `unknown_text` in it stands for any text.
  std::string path;
  /// What a file is compiled from: a main source file, or the manifest of a Java project.
  const File* source = nullptr;
  /// The command behind a vague write, whose directory holds the sources.
  const docker::Command* maker = nullptr;

  /// Whether `wanted` may be its path, or lie below it.
  bool covers(std::string_view wanted) const;
};

/// Whether a text in which each `unknown_text` stands for any other may equal `text`.
bool fits_pattern(std::string_view pattern, std::string_view text);
/// With `unknown_text` for each wildcard.
std::string as_pattern(std::string_view glob);

/// The tracked files that the bind mounts of a container put at or below `path`.
std::vector<docker::ImageFile> mounted_files(const Container& container, std::string_view path);

enum class Presence : std::uint8_t { absent, foreign, possible, present };

/// All that an image or a container holds at one moment.
class Contents {
 public:
  Contents(docker::ImageFiles files, std::span<const Write> writes, const docker::Build& build,
           const Container* container)
      : files_(std::move(files)), writes_(writes), build_(&build), container_(container) {}

  const docker::ImageFiles& files() const { return files_; }
  std::span<const Write> writes() const { return writes_; }
  const docker::Build& build() const { return *build_; }

  /// The innermost, or null.
  const Mount* mount_over(std::string_view path) const;
  /// The tracked file that is copied or mounted there, or null.
  const File* find(std::string_view path) const;
  /// That file, or else what the one there is compiled from.
  const File* source_of(std::string_view path) const;
  /// The tracked files at or below `path`, with those of bind mounts.
  std::vector<docker::ImageFile> list(std::string_view path) const;

  /// Of a file or a directory.
  Presence presence(std::string_view path) const;
  /// A name in a foreign place is absent only if it is one of this repository.
  Truth has(std::string_view path) const;
  /// Whether it is surely a directory: one of the system's, or one that was made or copied.
  bool is_folder(std::string_view path) const;
  /// Whether a tracked file or an output has this name, anywhere.
  bool has_namesake(std::string_view name) const;

 private:
  bool may_be_copied(std::string_view path) const;
  bool is_first_party(std::string_view name) const;

  docker::ImageFiles files_;
  std::span<const Write> writes_;
  const docker::Build* build_;
  const Container* container_;
};

}  // namespace seamlint::deploy
