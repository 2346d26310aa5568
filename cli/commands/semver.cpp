#include "cli/driver/semver/semver.h"

#include "base/text.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/semver/archive.h"

namespace seamlint::cli {
namespace {

std::vector<Flag> in_section(std::string_view section, std::vector<Flag> flags) {
  for (Flag& flag : flags) flag.section = section;
  return flags;
}

std::vector<Flag> header_flags() {
  return in_section("C and C++",
                    {
                        {"--abi", "", "Fail on an ABI break, unless the release is major"},
                        {"--header", "PATH", "A public header, or a folder of them, in place of those found",
                         Flag::Count::repeated},
                        {.name = "--include-dir",
                         .value = "FOLDER",
                         .help = "Also look for includes here",
                         .count = Flag::Count::repeated,
                         .letter = "-I"},
                        {.name = "--define",
                         .value = "NAME[=VALUE]",
                         .help = "Define a macro on both sides",
                         .count = Flag::Count::repeated,
                         .letter = "-D"},
                    });
}

std::vector<Flag> cargo_flags() {
  return in_section(
      "Rust, as in cargo-semver-checks",
      {
          {"--manifest-path", "FILE", "Check the package or workspace of this Cargo.toml"},
          {"--workspace", "", "Check every package of the repository, wherever PATH is"},
          {"--baseline-rev", "REV", "Compare with a revision"},
          {"--baseline-root", "FOLDER", "Compare with a folder"},
          {"--baseline-version", "VERSION", "Compare with this published release"},
          {"--baseline-rustdoc", "FILE", "Read the baseline from rustdoc JSON"},
          {"--current-rustdoc", "FILE", "Read the current API from rustdoc JSON"},
          {"--features", "NAMES", "Also turn on these features", Flag::Count::comma_separated},
          {"--baseline-features", "NAMES", "The same, for the baseline alone", Flag::Count::comma_separated},
          {"--current-features", "NAMES", "The same, for the current version alone",
           Flag::Count::comma_separated},
          {"--all-features", "", "Turn on every feature, unstable ones too"},
          {"--default-features", "", "Turn on only the default features and those named"},
          {"--only-explicit-features", "", "Turn on only the features named"},
          {"--target", "TRIPLE", "Document both sides for this target"},
      });
}

/// The one of `names` that is given, or nothing. Throws `Error` for several.
std::string_view one_of(const Arguments& arguments, std::initializer_list<std::string_view> names) {
  std::string_view given;
  for (const std::string_view name : names) {
    if (!arguments.has(name)) continue;
    if (!given.empty()) throw Error(fmt::format("`{}` and `{}` exclude each other", given, name));
    given = name;
  }
  return given;
}

std::vector<std::string> features_of(const Arguments& arguments, std::string_view side) {
  std::vector<std::string> features;
  for (const std::string_view name : {std::string_view("--features"), side}) {
    for (const std::string& words : arguments.all(name)) {
      for (const std::string_view word : split_words(words)) features.emplace_back(word);
    }
  }
  return features;
}

ApiOptions api_options(const Arguments& arguments) {
  using Features = ApiOptions::Features;
  const std::string_view set =
      one_of(arguments, {"--all-features", "--default-features", "--only-explicit-features"});
  return {
      .exclude = arguments.all("--exclude-api"),
      .include_directories = arguments.all("--include-dir"),
      .defines = arguments.all("--define"),
      .headers = arguments.all("--header"),
      .features = set.empty()                   ? Features::usual
                  : set == "--all-features"     ? Features::all
                  : set == "--default-features" ? Features::default_only
                                                : Features::explicit_only,
      .baseline_features = features_of(arguments, "--baseline-features"),
      .current_features = features_of(arguments, "--current-features"),
      .target = arguments.one("--target"),
      .baseline_rustdoc = arguments.one("--baseline-rustdoc"),
      .current_rustdoc = arguments.one("--current-rustdoc"),
  };
}

std::string baseline_of(const Arguments& arguments) {
  const std::string_view flag =
      one_of(arguments, {"--baseline", "--baseline-rev", "--baseline-root", "--baseline-version"});
  if (flag == "--baseline-version") return std::string(driver::published_baseline);
  if (flag != "--baseline-root") return arguments.one(flag);
  // The dot keeps a folder from being taken for a revision of the same name.
  const std::filesystem::path folder = "." / std::filesystem::path(arguments.one(flag));
  return folder.filename() == "Cargo.toml" ? folder.parent_path() : folder;
}

driver::ExitStatus run_semver(const Arguments& arguments) {
  const driver::Outputs outputs = outputs_of(arguments);
  driver::SemverRequest request{
      .lints = lint_choice(arguments),
      .tree = tree_choice(arguments),
      .baseline = baseline_of(arguments),
      .published_version = arguments.one("--baseline-version"),
      .packages = arguments.all("--package"),
      .excluded_packages = arguments.all("--exclude"),
      .languages = arguments.all("--language"),
      .is_whole_repository = arguments.has("--workspace"),
      .release_type = engine::level_named<engine::Bump>(arguments.one("--release-type")),
      .options = {.api = api_options(arguments)},
  };
  if (arguments.has("--abi")) request.options.gates_abi = true;
  std::filesystem::path path = arguments.one(one_of(arguments, {"PATH", "--manifest-path"}), ".");
  if (path.filename() == "Cargo.toml") path.replace_filename(".");
  if (driver::is_archive_name(path.filename().string())) {
    request.archive = path;
    // The tags and the settings are those of the repository around the archive, or else around the user.
    path = driver::marked_root(path).value_or(".");
  }

  return report_on(project_options(arguments, path), outputs,
                   [&](const driver::Project& project) { return driver::semver(project, request); });
}

}  // namespace

Command semver_command() {
  const std::vector<Flag> own = {
      {"PATH", "",
       "The folder of the packages to check, or a wheel, sdist or crate (default: the current folder)"},
      {"--baseline", "BASELINE",
       "A revision, folder or archive, or `published` (default: the tag of the release before)"},
      {.name = "--package",
       .value = "NAME",
       .help = "Check only this package",
       .count = Flag::Count::comma_separated,
       .letter = "-p"},
      {"--exclude", "NAME", "Do not check this package", Flag::Count::comma_separated},
      {"--language",
       "NAME",
       "Check only packages in this language",
       Flag::Count::comma_separated,
       {"python", "rust", "cpp"}},
      {.name = "--release-type",
       .value = "BUMP",
       .help = "Assume this release, whatever the versions say",
       .choices = {"major", "minor", "patch"}},
      {"--exclude-api", "GLOB", "Leave paths such as `shop.internal.*` out of the public API",
       Flag::Count::repeated},
      {.name = "--verbose",
       .help = "List every change, however many share a cause or a kind",
       .letter = "-v"},
  };
  return {"semver", "Check that each package's version bump covers the changes to its API",
          joined({own, tree_flags(), lint_flags(), library_flags(), output_flags(), running_flags(),
                  header_flags(), cargo_flags()}),
          run_semver};
}

}  // namespace seamlint::cli
