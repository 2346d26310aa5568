#include "adapters/api/rust/packages/cargo.h"

#include <algorithm>
#include <cstdlib>

#include "base/disk.h"
#include "base/json_writer.h"
#include "base/once.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

constexpr std::size_t most_error_lines = 30;

/// The text of each file that Cargo may take settings from when it runs in `folder`.
std::string configuration_for(std::filesystem::path folder) {
  std::vector<std::filesystem::path> homes = {
      path_from_environment("CARGO_HOME").value_or(path_from_environment("HOME").value_or("/") / ".cargo")};
  for (;; folder = folder.parent_path()) {
    homes.push_back(folder / ".cargo");
    if (folder == folder.parent_path()) break;
  }
  std::string texts;
  for (const std::filesystem::path& home : homes)
    texts += text_on_disk(home / "config") + text_on_disk(home / "config.toml");
  return texts;
}

/// Keeps `-D warnings` from stopping a dependency. It extends the variable that Cargo will read, since
/// setting an earlier one would hide the user's flags.
std::pair<std::string, std::string> capped_lints() {
  for (const char* name : {"CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS"}) {
    if (std::getenv(name) == nullptr) continue;
    const std::string flags = environment_value(name);
    return {name, flags + (flags.empty() ? "" : name[0] == 'C' ? "\x1f" : " ") + "--cap-lints=allow"};
  }
  return {"CARGO_BUILD_RUSTFLAGS", environment_value("CARGO_BUILD_RUSTFLAGS") + " --cap-lints=allow"};
}

/// Cargo's output from its first error on, indented.
std::string errors_in(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(output);
  auto line = std::ranges::find_if(lines, [](std::string_view text) { return text.starts_with("error"); });
  if (line == lines.end()) line -= std::min(lines.size(), most_error_lines);
  std::string shown;
  for (std::size_t count = 0; line != lines.end() && count < most_error_lines; ++line, ++count)
    shown += fmt::format("\n  {}", *line);
  return shown;
}

/// From the answer to `cargo --version`. Earlier ones come with a rustdoc whose format is not read.
std::string age_problem(std::string_view answer) {
  const auto version = Version::parse(trim(before(before(after(answer, "cargo "), " "), "-")));
  return version && *version < Version({1, 93})
             ? fmt::format("Cargo {} is too old: reading a crate's API needs 1.93 or later", version->text())
             : "";
}

void write_if_changed(const std::filesystem::path& file, std::string_view text) {
  if (!std::filesystem::exists(file) || read_file(file) != text) write_file(file, text);
}

}  // namespace

std::string cargo_problem() {
  static const Once<std::string> problem;
  return problem.get([]() -> std::string {
    if (!find_program("cargo")) return "Cargo is not installed";
    return age_problem(run_process({.arguments = {"cargo", "--version"}}).output);
  });
}

Cargo::Cargo(const Repo& repo, std::string_view directory) : directory_(repo.on_disk() / directory) {
  if (!find_program("cargo")) {
    throw Error("`cargo` is not on the PATH, and it is needed to read a crate's API",
                "install Rust 1.93 or later, or pass `--baseline-rustdoc` and `--current-rustdoc`");
  }
  identity_ = run({"--version", "--verbose"}, "`cargo` does not run");
  if (const std::string problem = age_problem(identity_); !problem.empty())
    throw Error(problem, "run `rustup update`, or choose a newer toolchain with `RUSTUP_TOOLCHAIN=stable`");
  for (const char* name : {"RUSTC", "RUSTDOC", "RUSTFLAGS", "RUSTDOCFLAGS", "CARGO_ENCODED_RUSTFLAGS",
                           "CARGO_ENCODED_RUSTDOCFLAGS", "CARGO_BUILD_RUSTFLAGS", "CARGO_BUILD_RUSTDOCFLAGS",
                           "CARGO_BUILD_TARGET"}) {
    identity_ += environment_value(name) + "\n";
  }
  identity_ += configuration_for(directory_);
}

std::string Cargo::run(std::vector<std::string> arguments, const std::string& failure,
                       const std::string& help, const std::filesystem::path& target_directory) const {
  arguments.insert(arguments.begin(), "cargo");
  ProcessSpec spec{.arguments = std::move(arguments), .directory = directory_};
  spec.environment = {
      // rustdoc's JSON output is unstable.
      {"RUSTC_BOOTSTRAP", "1"},
      {"CARGO_TERM_COLOR", "never"},
      {"CARGO_INCREMENTAL", "0"},
      {"CARGO_PROFILE_DEV_DEBUG", "0"},
      capped_lints(),
  };
  if (!target_directory.empty()) {
    for (const char* name : {"CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"})
      spec.environment.emplace_back(name, target_directory.string());
  }
  ProcessResult result = run_process(spec);
  if (!result.succeeded())
    throw Error(fmt::format("{}: Cargo {}{}", failure, result.outcome(), errors_in(result.errors)), help);
  return std::move(result.output);
}

std::filesystem::path write_stand_in(const std::filesystem::path& folder, std::string_view name,
                                     std::string_view source, std::string_view tables) {
  write_if_changed(folder / "src/lib.rs", "");
  write_if_changed(
      folder / "Cargo.toml",
      fmt::format("[package]\nname = \"seamlint-stand-in\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n"
                  "[workspace]\n\n[dependencies]\n{} = {{ {} }}\n{}",
                  json_quote(name), source, tables));
  return folder / "Cargo.toml";
}

std::string patch_tables(const manifest::CargoManifest& manifest) {
  const manifest::CargoManifest& root = workspace_root(manifest);
  std::string tables;
  for (const Node& registry : (*root.root)["patch"].entries()) {
    for (const Node& patch : registry.entries()) {
      tables += fmt::format("\n[patch.{}.{}]\n", json_quote(registry.key), json_quote(patch.key));
      for (const Node& setting : patch.entries()) {
        if (setting.kind != Node::Kind::string) continue;
        const std::string value = setting.key == "path"
                                      ? (root.repo().on_disk() / root.directory / setting.text).string()
                                      : setting.text;
        tables += fmt::format("{} = {}\n", json_quote(setting.key), json_quote(value));
      }
    }
  }
  return tables;
}

std::string text_on_disk(const std::filesystem::path& file) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(file, unreadable) ? read_file(file) : "";
}

}  // namespace seamlint::rust_api
