#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/shell.h"
#include "adapters/core/repo/repo.h"

// A Compose service, after interpolation and merging. The place of each text is the line that uses it.
namespace seamlint::compose {

using shell::Text;

class Interpolation;

/// An entry of `environment`, `args` or the like. A bare name takes its value from outside, so it is unknown.
struct Setting {
  /// From `name=value`, or a bare name.
  static Setting of_pair(const Text& text);

  Span span;
  std::string name;
  std::string value;
};

struct Path {
  Text text;
  /// The directory that it is relative to.
  std::string base;

  /// Unknown if it is computed, remote or outside the repository.
  Fact<std::string> resolve() const;
};

struct EnvironmentFile {
  Path path;
  /// Its values are taken as written, with no quotes, comments or variables.
  bool is_raw = false;
  /// Null if it is not tracked or not read.
  const File* file = nullptr;
};

struct BuildSection {
  Span span;
  /// `.` unless it is stated.
  Path context;
  bool has_context = false;
  std::optional<Text> dockerfile;
  /// Where that path starts, if not at the context.
  std::optional<std::string> dockerfile_base;
  bool has_inline_dockerfile = false;
  std::optional<Text> target;
  std::vector<Setting> arguments;
  std::vector<Setting> named_contexts;
  std::vector<Text> tags;

  /// The path of the Dockerfile, which need not exist.
  Fact<std::string> dockerfile_path(const Repo& repo) const;
  bool finds_dockerfile(const Repo& repo) const;
  /// If the Dockerfile is found only from a directory above the context's base, that becomes the base.
  void run_from_above(const Repo& repo);
};

struct Port {
  /// Where the container's side is written.
  Span span;
  /// Of the host; empty for all.
  std::string address;
  /// A number or a range; empty if Docker chooses.
  std::string published;
  /// The container's side. The two are equal unless it is a range.
  Fact<std::int64_t> first = unknown;
  Fact<std::int64_t> last = unknown;
  std::string protocol;
};

/// An entry of `volumes`, `tmpfs`, `configs` or `secrets`.
struct Mount {
  Span span;
  std::string_view key;
  /// Empty for an anonymous volume.
  std::string source;
  std::string target;
  /// Set for a bind mount of a relative path.
  std::optional<Path> bound;
};

struct Service {
  /// Its key in the last file that defines it.
  Span span;
  std::string name;
  /// The last of the files that Compose is given for it.
  const File* project_file = nullptr;

  std::optional<Text> image;
  std::optional<BuildSection> build;
  std::optional<std::vector<Text>> entrypoint;
  std::optional<std::vector<Text>> command;
  std::optional<Text> working_directory;
  std::optional<Text> user;
  std::optional<Text> network_mode;
  std::optional<Text> container_name;
  /// Its `hostname`, and its aliases in any network.
  std::vector<std::string> aliases;
  /// The keys of its `networks`.
  std::vector<std::string> networks;
  /// See `extra_hosts_of`.
  std::vector<std::string> extra_hosts;
  /// The words of its own health check. Empty if that is switched off.
  std::optional<std::vector<Text>> health_check;
  std::vector<Setting> environment;
  std::vector<EnvironmentFile> environment_files;
  /// That of its project, which also serves those files.
  std::shared_ptr<const Interpolation> interpolation;
  /// What `variables_of` keeps.
  Once<std::vector<Setting>> variables;
  std::vector<Port> ports;
  /// `volumes_from` is one with an unknown target.
  std::vector<Mount> mounts;

  /// Part of it is in a file that cannot be read, or in one that the user names at run time.
  bool is_partial = false;
  /// A file that may change anything of it does not parse, or is not tracked.
  bool has_unread_part = false;
  /// A Compose file of its directory that does not parse, and may hold a variant.
  const File* broken_neighbor = nullptr;
  /// Another Compose file of its directory does not parse, and may add to it.
  bool has_unread_variant = false;
  /// The same service if its file is run without the main one, where it can be.
  const Service* standalone = nullptr;
  /// The services of its name in all Compose files of its directory, itself too.
  std::span<const Service* const> variants;
  /// All services of those files, itself too.
  std::span<const Service* const> siblings;
};

/// The directory's `Dockerfile`, or its `dockerfile` if it has only that.
std::string default_dockerfile(const Repo& repo, std::string_view directory);

}  // namespace seamlint::compose
