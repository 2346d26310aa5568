#include "adapters/api/rust/read/generate.h"

#include <algorithm>

#include "adapters/api/rust/read/rustdoc/rustdoc.h"
#include "base/json_writer.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

bool has_dependencies(const manifest::CargoManifest& manifest) {
  const Node& root = *manifest.root;
  return !root["dependencies"].entries().empty() || !root["build-dependencies"].entries().empty() ||
         root["target"];
}

/// The lines of a lock file that fix the content of packages from elsewhere.
std::string pinned_lines(std::string_view lock_text) {
  std::string pins;
  for (const std::string_view line : split_lines(lock_text)) {
    if (line.starts_with("checksum") || line.starts_with("source")) pins += line;
  }
  return pins;
}

/// The file that Cargo's last message about an artifact names.
std::filesystem::path last_artifact(std::string_view messages) {
  std::string_view last;
  for (const std::string_view line : split_lines(messages)) {
    if (contains(line, "\"compiler-artifact\"")) last = line;
  }
  const TextSource source("Cargo's output", std::string(last));
  return parse_json(source).root()["filenames"][0].text;
}

std::string describe(const Build& build) {
  const std::string& origin = build.manifest->repo().origin();
  return fmt::format("`{}`{}{}", build.manifest->name, origin.empty() ? "" : " of " + origin,
                     build.label.empty() ? "" : " with " + build.label);
}

/// rustdoc names a file from wherever it was built, so the longest end of its path that the tree has is
/// taken.
const Source* find_source_file(const Repo& repo, std::string_view directory, std::string_view name) {
  const std::string normal =
      std::filesystem::path(replace_all(name, "\\", "/")).lexically_normal().generic_string();
  for (std::string_view rest = normal; !rest.empty(); rest = after(rest, "/")) {
    for (const std::string_view base : {directory, std::string_view()}) {
      const auto path = resolve_path(base, rest);
      if (const File* file = path ? repo.find(*path) : nullptr) return file;
    }
  }
  return nullptr;
}

}  // namespace

Generator::Generator(const PackagePair& pair, std::span<const Build> builds)
    : workspace_(pair.current.repo->workspace()),
      target_(pair.options.target),
      cargo_(*pair.current.repo, pair.current.directory),
      area_(workspace_, cargo_.identity() + target_),
      first_(builds.front()) {
  if (!has_dependencies(*first_.manifest)) return;
  resolve_dependencies(first_);
  const auto is_cold = [&](const Build& build) {
    return &build != &first_ && !exists(target_directory(build));
  };
  if (pinned_lines(lock_text_).empty() || std::ranges::none_of(builds, is_cold)) return;
  // Cargo locks a target directory, so builds cannot share one. Asked for its version, rustdoc ends at once,
  // which leaves just the dependencies to copy.
  workspace_.progress("compiling the dependencies of " + describe(first_));
  run_rustdoc(first_, {"--version"});
  for (const Build& build : builds) {
    if (is_cold(build)) copy_target_directory(target_directory(first_), target_directory(build));
  }
}

std::filesystem::path Generator::stand_in_folder(const Build& build) const {
  return area_.path() / build.slot / "for" / build.manifest->library;
}

std::filesystem::path Generator::target_directory(const Build& build) const {
  return area_.path() / build.slot / "target";
}

std::filesystem::path Generator::write_manifest(const Build& build) const {
  const manifest::CargoManifest& manifest = *build.manifest;
  std::vector<std::string> features;
  features.reserve(build.features.size());
  for (const std::string& feature : build.features) features.push_back(json_quote(feature));
  const std::string source = fmt::format(
      "path = {}, default-features = false, features = [{}]",
      json_quote(absolute(manifest.repo().on_disk() / manifest.directory).string()), join(features, ", "));
  return write_stand_in(stand_in_folder(build), manifest.name, source, patch_tables(manifest));
}

void Generator::resolve_dependencies(const Build& build) {
  // The versions that the user builds with are known to compile, and need no network.
  const manifest::CargoManifest& root = workspace_root(*build.manifest);
  const std::string users_lock = text_on_disk(root.repo().on_disk() / root.directory / "Cargo.lock");
  const std::filesystem::path folder = stand_in_folder(build);
  if (users_lock != text_on_disk(folder / "users.lock")) {
    std::filesystem::remove(folder / "Cargo.lock");
    if (!users_lock.empty()) write_file(folder / "Cargo.lock", users_lock);
    write_file(folder / "users.lock", users_lock);
  }
  cargo_.run({"update", "--workspace", "--manifest-path", write_manifest(build).string()},
             fmt::format("the dependencies of {} cannot be resolved", describe(build)));
  lock_text_ = read_file(folder / "Cargo.lock");
}

std::string Generator::run_rustdoc(const Build& build, std::initializer_list<std::string_view> flags) const {
  const manifest::CargoManifest& manifest = *build.manifest;
  // A crate may depend on another version of itself.
  const std::string package = manifest.name + (manifest.version ? "@" + manifest.version->value.text() : "");
  std::vector<std::string> arguments{"rustdoc",
                                     "--lib",
                                     "--manifest-path",
                                     write_manifest(build).string(),
                                     "--package",
                                     package,
                                     "-Zunstable-options",
                                     "--output-format=json",
                                     "--message-format=json-render-diagnostics"};
  if (!target_.empty()) arguments.push_back("--target=" + target_);
  arguments.emplace_back("--");
  add_all(arguments, flags);
  return cargo_.run(std::move(arguments), describe(build) + " cannot be built",
                    manifest.features.empty()
                        ? ""
                        : "if some of its features do not go together, choose with `--default-features`, "
                          "`--only-explicit-features` and `--features`",
                    target_directory(build));
}

std::filesystem::path Generator::generate(const Build& build) const {
  const Repo& repo = build.manifest->repo();
  // Cargo does not notice that another build has written the same JSON file since, so a stamp says what it
  // holds.
  const std::string key = to_hex(content_id_of(
      fmt::format("{}\n{}\n{}\n{}\n{}", to_hex(repo.content_id()), repo.tree().folder().value_or("").string(),
                  build.manifest->directory, join(build.features, ","), pinned_lines(lock_text_))));
  const std::filesystem::path stamp_file = stand_in_folder(build) / "stamp";
  const std::string stamp = text_on_disk(stamp_file);
  std::filesystem::path last_file = target_directory(build) / after(stamp, "\n");
  const bool is_current = before(stamp, "\n") == key && is_regular_file(last_file);
  // A folder may use files that git ignores or that lie outside it, so Cargo has the last word there.
  if (is_current && !repo.tree().folder()) return last_file;
  if (!is_current) {
    if (last_file.extension() == ".json" && !contains(stamp, "..")) remove(last_file);
    remove(stamp_file);
    if (&build != &first_ && !lock_text_.empty())
      write_file(stand_in_folder(build) / "Cargo.lock", lock_text_);
    workspace_.progress("running rustdoc on " + describe(build));
  }
  std::filesystem::path file = last_artifact(
      run_rustdoc(build, {"--document-private-items", "--document-hidden-items", "--cap-lints=allow"}));
  if (file.extension() != ".json")
    throw Error(fmt::format("Cargo wrote no rustdoc JSON for {}", describe(build)));
  write_file(stamp_file, key + "\n" + relative(file, target_directory(build)).string());
  return file;
}

std::unique_ptr<rust::Crate> Generator::load(const Build& build) const {
  const std::filesystem::path file = generate(build);
  try {
    return load_rustdoc(file, build.manifest->repo(), build.manifest);
  } catch (const Error&) {
    // A damaged file in the cache is a miss.
    remove(file);
    return load_rustdoc(generate(build), build.manifest->repo(), build.manifest);
  }
}

std::unique_ptr<rust::Crate> load_rustdoc(const std::filesystem::path& file, const Repo& repo,
                                          const manifest::CargoManifest* manifest) {
  if (manifest == nullptr) return rust::load_crate(file, {});
  return rust::load_crate(
      file, {.find_source =
                 [&](std::string_view name) { return find_source_file(repo, manifest->directory, name); },
             .manifest = manifest->file->whole(),
             .captures_all_lifetimes = parse_integer(package_key(*manifest, "edition").text) >= 2024});
}

}  // namespace seamlint::rust_api
