#include "adapters/api/rust/packages/published.h"

#include <algorithm>

#include "adapters/api/rust/packages/cargo.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/workspace.h"
#include "base/disk.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

const Node& entry_with_id(const Node& list, const Node& id) {
  const auto found =
      std::ranges::find_if(list.items(), [&](const Node& entry) { return entry["id"].text == id.text; });
  if (found == list.items().end())
    throw Error("the output of `cargo metadata` does not name the downloaded crate");
  return *found;
}

/// A package without tags of its own shares those of its workspace, if it takes its version from there.
const release::ReleaseLine* release_line_of(const Package& package) {
  const auto& lines = package.repo->get<release::ReleaseLines>();
  if (const release::ReleaseLine* own = lines.find(package.directory)) return own;
  const manifest::CargoManifest* manifest = manifest::cargo_manifest_in(*package.repo, package.directory);
  const bool shares_version =
      manifest != nullptr && (*manifest->root)["package"]["version"]["workspace"].is_true();
  return shares_version ? lines.find(workspace_root(*manifest).directory) : nullptr;
}

/// The release that Cargo picks for a requirement.
struct ResolvedCrate {
  ResolvedCrate(const Package& package, std::string_view requirement) {
    std::string source = fmt::format("version = {}, default-features = false", json_quote(requirement));
    if (const manifest::CargoManifest* manifest =
            manifest::cargo_manifest_in(*package.repo, package.directory)) {
      if (const Node& registry = package_key(*manifest, "publish")[0])
        source += ", registry = " + json_quote(registry.text);
    }
    const TemporaryFolder folder;
    const TextSource output(
        "Cargo's output",
        Cargo(*package.repo, package.directory)
            .run({"metadata", "--format-version=1", "--config=resolver.incompatible-rust-versions='allow'",
                  "--manifest-path", write_stand_in(folder.path(), package.name, source).string()},
                 fmt::format("no release of `{}` that matches `{}` could be downloaded", package.name,
                             requirement),
                 "pass a tag, folder or archive as `--baseline`"));
    const Document metadata = parse_json(output);
    const Node& resolve = metadata.root()["resolve"];
    const Node& release = entry_with_id(metadata.root()["packages"],
                                        entry_with_id(resolve["nodes"], resolve["root"])["dependencies"][0]);
    version = before(release["version"].text, "+");
    unpacked = std::filesystem::path(release["manifest_path"].text).parent_path();
  }

  std::string version;
  std::filesystem::path unpacked;
};

/// Cargo passes over a release whose dependencies were yanked. Asked for a later one, it names that release.
void require_no_later_release(const Package& package, std::string_view found, std::string_view limit) {
  try {
    static_cast<void>(
        ResolvedCrate(package, fmt::format(">{}{}{}", found, limit.empty() ? "" : ", ", limit)));
  } catch (const Error& error) {
    const std::string_view named =
        after(error.what(), fmt::format("required by package `{} v", package.name));
    if (named.empty()) return;
    throw Error(
        fmt::format("the baseline of `{}` is {}, whose dependencies cannot be had: Cargo{}", package.name,
                    named.substr(0, named.find_first_of("` ")), after(error.what(), ": Cargo")),
        "pass its tag as `--baseline`, or another release as `--baseline-version`");
  }
}

ResolvedCrate resolve_wanted(const Package& package, const WantedRelease& wanted) {
  if (!wanted.exact.empty()) return {package, "=" + wanted.exact};
  const auto highest = [&](const std::string& limit) {
    ResolvedCrate crate(package, limit.empty() ? "*" : limit);
    require_no_later_release(package, crate.version, limit);
    return crate;
  };
  if (!wanted.limit) return highest("");
  const std::string_view written = before(wanted.limit->text(), "+");
  const std::string limit = fmt::format("{}{}", wanted.includes_limit ? "<=" : "<", written);
  if (!contains(written, "-")) return highest(limit);
  // Under a limit that is a pre-release Cargo would take the one before it, though there is a release.
  try {
    return highest("<" + wanted.limit->base().text());
  } catch (const Error& error) {
    if (contains(error.what(), fmt::format("required by package `{} v", package.name))) throw;
    return highest(limit);
  }
}

}  // namespace

const Repo& fetch_published_crate(const Package& package, const WantedRelease& wanted) {
  const Workspace& workspace = package.repo->workspace();
  workspace.progress(fmt::format("downloading `{}`", package.name));
  const std::filesystem::path unpacked = resolve_wanted(package, wanted).unpacked;

  // Cargo unpacks `cache/REGISTRY/NAME.crate` to `src/REGISTRY/NAME`. An archive cannot change, so its API is
  // cached.
  const std::filesystem::path registry = unpacked.parent_path();
  const std::filesystem::path archive = registry.parent_path().parent_path() / "cache" / registry.filename() /
                                        (unpacked.filename().string() + ".crate");
  return workspace.outside(exists(archive) ? archive : unpacked);
}

std::optional<PublishedCrate> published_crate(const PackagePair& pair) {
  const File* record = pair.baseline.repo->find(join_path(pair.baseline.directory, ".cargo_vcs_info.json"));
  const auto version = Version::parse(pair.baseline.version.value_or(""));
  if (pair.current.language != "rust" || record == nullptr || !version) return std::nullopt;
  const Node& git = json_of(*record).root()["git"];
  if (!git["sha1"]) return std::nullopt;
  PublishedCrate crate{&pair, git["sha1"].text, git["dirty"].is_true()};
  if (const release::ReleaseLine* line = release_line_of(pair.current)) {
    for (const release::VersionTag& tag : line->candidates) {
      // A tag such as `v1.2` moves with each patch release.
      if (tag.version == *version && tag.version.release().size() > 2) crate.tags.push_back(&tag);
    }
  }
  return crate;
}

}  // namespace seamlint::rust_api
