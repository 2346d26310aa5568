#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/formats/version.h"
#include "adapters/core/repo/repo.h"
#include "engine/lint/finding.h"

// What `semver` needs from a language. The flow itself is the driver's, and the same for all.
namespace seamlint {

/// Something with a public API that is released under a version.
struct Package {
  const Repo* repo = nullptr;
  /// `python`, `cpp` or `rust`. Its lints are in the group `<language>-api`.
  std::string language;
  std::string name;
  std::string directory;
  /// Absent if the files do not state one; a tag or an archive's name may then.
  std::optional<std::string> version;
  /// Where the version is written, else the manifest.
  Span span;
  /// False for one that is never published, which is compared only when asked for by name.
  bool is_published = true;
};

/// The flags and settings that shape an API.
struct ApiOptions {
  /// Globs over paths such as `shop.internal.*` that are not public.
  std::vector<std::string> exclude;

  std::vector<std::string> include_directories;
  std::vector<std::string> defines;
  std::vector<std::string> headers;

  enum class Features { usual, all, default_only, explicit_only };
  Features features = Features::usual;
  std::vector<std::string> baseline_features;
  std::vector<std::string> current_features;
  std::string target;
  std::filesystem::path baseline_rustdoc;
  std::filesystem::path current_rustdoc;
};

/// Two versions of one package.
struct PackagePair {
  Package baseline;
  Package current;
  ApiOptions options;

  /// The `T(pair)`, made once: a language's two loaded APIs.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }

  OncePerType facts;
};

/// A package's own setting for one lint.
struct LintOverride {
  std::string lint;
  std::optional<engine::Severity> severity;
  std::optional<engine::Bump> bump;
};

/// How loading both sides went.
struct ApiStatus {
  /// What was compared, such as "41 headers parsed, 1 skipped".
  std::string summary;
  /// Parts of the API that could not be read. With any, the run cannot pass.
  std::vector<Diagnostic> unread;
  /// Set where only the loaded API states the versions, as a ready-made rustdoc file does.
  std::optional<std::string> baseline_version;
  std::optional<std::string> current_version;
  bool has_abi = false;
  /// Whether the project promises a stable ABI, by a `SOVERSION`.
  bool promises_abi = false;
  /// Whether that `SOVERSION` differs from the baseline's, which permits an ABI break.
  bool abi_version_changed = false;
  std::vector<LintOverride> overrides;
};

/// The published release to fetch: `exact`, or else the highest that the limit admits.
struct WantedRelease {
  std::string exact;
  std::optional<Version> limit;
  bool includes_limit = false;
};

/// What the baseline had at the path that a break is about.
struct FormerItem {
  /// Whether it could have been marked as deprecated, and has no successor.
  bool is_removed = false;
  /// Whether it, or what holds it, was so marked.
  bool was_deprecated = false;
  std::vector<std::string> deprecated_parameters;
  /// The path under which it was defined, if that is another one.
  std::string home;
};

struct ApiLanguage {
  std::string_view name;
  /// Quick: reads manifests only.
  std::function<std::vector<Package>(const Repo&)> find_packages;
  /// Reads both APIs. Throws `Error` if that cannot be done at all.
  std::function<ApiStatus(const PackagePair&)> load;
  /// Looks up the item of a finding, once the pair is loaded. `line` is that of the finding in the baseline,
  /// or zero, and tells overloads apart.
  std::function<FormerItem(const PackagePair&, std::string_view path, std::uint32_t line)> former_item;
  /// Gets a release through the user's package client. May be empty.
  std::function<const Repo&(const Package&, const WantedRelease&)> fetch_published;
  /// Names all that a comparison depends on beside the two trees and the options, such as a compiler's
  /// version. If the function is empty, no comparison is cached.
  std::function<std::string(const PackagePair&)> outside_inputs;
  /// Why the machine cannot read a package that has `manifest`; empty if it can. The function may be empty.
  std::string_view manifest;
  std::function<std::string()> tool_problem;
};

}  // namespace seamlint
