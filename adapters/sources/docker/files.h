#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/docker/command.h"
#include "adapters/sources/docker/context.h"
#include "adapters/sources/docker/stage.h"

namespace seamlint::docker {

/// A tracked file at its place in an image.
struct ImageFile {
  std::string path;
  const File* source = nullptr;
  /// The instruction that puts it there. Null for a file that a container mounts.
  const Step* step = nullptr;
};

/// Files of a context that `COPY --exclude` leaves out, or that `RUN rm` takes away again.
struct Omission {
  /// In the form of a `.dockerignore` file.
  std::string patterns;
  IgnoreList rules;
  /// The path `source` of the context is `seen_as` to the rules.
  std::string source;
  std::string seen_as;
  const Omission* earlier = nullptr;
};

/// Says that all at and below `source` in a context appears at `destination`. Images are kept as lists of
/// these, so `COPY . .` costs the same in any repository.
struct Placement {
  std::string destination;
  /// Null if what appears is not known.
  const Context* context = nullptr;
  std::string source;
  const Step* step = nullptr;
  const Omission* omission = nullptr;

  /// Whether it leaves out a path of its context.
  bool omits(std::string_view path) const;
  /// Equal for placements that bring the same files, to whatever destination. It must have a context.
  std::string identity() const;
};

/// The tracked files of an image at one moment.
class ImageFiles {
 public:
  /// At the end of a stage.
  static ImageFiles of(const Stage& stage);
  /// As a command sees them, with the mounts of its `RUN`.
  static ImageFiles of(const Command& command);

  explicit ImageFiles(std::vector<const Placement*> placements) : placements_(std::move(placements)) {}

  std::optional<ImageFile> find(std::string_view path) const;
  /// The file of this name in `directory` or the nearest above it.
  std::optional<ImageFile> find_nearest(std::string_view directory, std::string_view name) const;
  /// Whether a tracked file is at or below `path`.
  bool holds(std::string_view path) const;
  /// Visits the files at or below `path` for as long as `visit` returns true, and says whether it always did.
  /// Where one file replaces another, both are visited, the later first.
  bool for_each(std::string_view path, const std::function<bool(const ImageFile&)>& visit) const;
  /// Those whose file name matches a glob, by path. Incomplete if a source in a context is unknown.
  Partial<ImageFile> list(std::string_view pattern) const;

  /// Whether `path` lies under something whose content is not known, such as an archive.
  bool is_obscured(std::string_view path) const;
  /// The paths in the repository that would be copied to `path` if they were there and not ignored.
  std::vector<std::string> sources_of(std::string_view path) const;

  /// Oldest first.
  const std::vector<const Placement*>& placements() const { return placements_; }

 private:
  std::vector<const Placement*> placements_;
};

/// Whether the stage holds nothing of an application but what is copied into it: its root image is plain,
/// and its chain runs only programs that make none, such as package managers.
bool has_closed_files(const Stage& stage);

}  // namespace seamlint::docker
