#include "adapters/api/python/packages/published.h"

#include <algorithm>
#include <map>

#include "adapters/core/repo/workspace.h"
#include "adapters/sources/manifest/manifest.h"
#include "base/disk.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/process.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

std::vector<std::string> pip_command() {
  for (const std::string_view program : {"pip", "pip3"}) {
    if (find_program(program)) return {std::string(program)};
  }
  if (find_program("python3")) return {"python3", "-m", "pip"};
  throw Error("`pip` is not installed, so the published release cannot be fetched",
              "install pip, or pass a wheel or an sdist as `--baseline`");
}

/// The Python that has the user's pip.
std::string python_of_pip() {
  const std::optional<std::filesystem::path> pip = find_program(pip_command()[0]);
  const std::filesystem::path beside = pip.value_or("").parent_path() / "python3";
  return pip && exists(beside) ? beside.string() : "python3";
}

std::string failure_of(const ProcessResult& result) {
  const auto lines = split_lines(trim(result.errors));
  return lines.empty() ? "it " + result.outcome() : printable(lines.back());
}

/// Null if it is yanked, and was not asked for by its version.
const Repo* fetch_sdist(const Workspace& workspace, const std::string& name, const std::string& listed,
                        bool is_exact) {
  const TemporaryFolder folder;
  const std::string file = replace_all(replace_all(listed, "%21", "!"), "%2B", "+");
  const std::string script(embedded_text("adapters/api/python/packages/fetch_sdist.py"));
  const ProcessResult result =
      run_process({.arguments = {python_of_pip(), "-c", script, name, file, is_exact ? "exact" : "highest"},
                   .directory = folder.path()});
  if (!result.succeeded()) {
    throw Error(fmt::format("pip could not fetch `{}`: {}", printable(file), failure_of(result)),
                "download it and pass the file as `--baseline`");
  }
  return exists(folder.path() / file) ? &workspace.outside(folder.path() / file) : nullptr;
}

/// One run of `pip download`, which takes wheels only, as it would run the build of an sdist.
struct Download {
  Download(const std::string& requirement, const std::vector<std::string>& flags) {
    ProcessSpec pip{.arguments = pip_command(), .directory = folder.path()};
    pip.arguments.insert(
        pip.arguments.end(),
        {"download", "--no-deps", "--only-binary", ":all:", "--ignore-requires-python", "--no-input",
         "--disable-pip-version-check", "--quiet", "--log", "pip.log", "--dest", "."});
    add_all(pip.arguments, flags);
    pip.arguments.push_back(requirement);
    const ProcessResult result = run_process(pip);
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      if (result.succeeded() && entry.path().extension() == ".whl") wheel = entry.path();
      if (entry.path().filename() == "pip.log") log = read_file(entry.path());
    }
    failure = failure_of(result);
  }

  TemporaryFolder folder;
  /// Empty if it failed.
  std::filesystem::path wheel;
  std::string failure;
  std::string log;
};

/// A pre-release is the baseline only if there is no release.
using Rank = std::pair<bool, Version>;

/// Of a wheel or an sdist of the distribution `name`.
std::optional<Rank> rank_of_file(std::string_view file, std::string_view name) {
  for (const std::string_view ending : {".whl", ".tar.gz", ".zip"}) {
    if (!file.ends_with(ending)) continue;
    const std::string stem = replace_all(without_suffix(file, ending), "%21", "!");
    if (stem.size() <= name.size() || manifest::normalize_name(stem.substr(0, name.size())) != name) continue;
    const auto version = Version::parse(before(stem.substr(name.size() + 1), "-"));
    if (version) return Rank(*version >= version->base(), *version);
  }
  return std::nullopt;
}

bool admits(const WantedRelease& wanted, const Version& version) {
  if (!wanted.exact.empty()) return version == Version::parse(wanted.exact);
  return !wanted.limit || version < *wanted.limit || (wanted.includes_limit && version == *wanted.limit);
}

/// pip's log names each file of the index, those for other platforms too. Gives one for each release, a wheel
/// if there is any.
std::map<Rank, std::string, std::greater<>> files_in_log(std::string_view log, std::string_view name,
                                                         const WantedRelease& wanted) {
  std::map<Rank, std::string, std::greater<>> files;
  for (const std::string_view line : split_lines(log)) {
    if (!contains(line, "Found link") && !contains(line, "Skipping link")) continue;
    for (const std::string_view word : split_words(line)) {
      const std::string_view file = after_last(word.substr(0, word.find_first_of("#?")), "/");
      const std::optional<Rank> rank = rank_of_file(file, name);
      if (rank && admits(wanted, rank->second) && !files[*rank].ends_with(".whl")) files[*rank] = file;
    }
  }
  return files;
}

/// What makes pip take a wheel of this name for its own platform's.
std::vector<std::string> flags_for_wheel(std::string_view file) {
  const std::vector<std::string_view> parts = split(without_suffix(file, ".whl"), '-');
  if (parts.size() < 5) return {};
  const auto tag = [&](std::size_t from_end) { return before(parts[parts.size() - from_end], "."); };
  const std::string_view python = tag(3);
  const std::size_t digits = std::min(python.find_first_of("0123456789"), python.size());
  return {"--pre", fmt::format("--implementation={}", python.substr(0, digits)),
          fmt::format("--python-version={}", python.substr(digits)), fmt::format("--abi={}", tag(2)),
          fmt::format("--platform={}", tag(1))};
}

std::string requirement_for(const std::string& name, const WantedRelease& wanted) {
  const bool is_name = !name.empty() && name[0] != '-' &&
                       std::ranges::all_of(name, [](char c) { return is_word_char(c) || c == '-'; });
  if (!is_name) throw Error(fmt::format("`{}` is no valid name for a distribution", printable(name)));
  if (wanted.exact.empty()) {
    if (!wanted.limit) return name;
    return fmt::format("{}{}{}", name, wanted.includes_limit ? "<=" : "<", before(wanted.limit->text(), "+"));
  }
  if (!Version::parse(wanted.exact)) throw Error(fmt::format("`{}` is no version", printable(wanted.exact)));
  return fmt::format("{}=={}", name, wanted.exact);
}

}  // namespace

const Repo& fetch_published(const Package& package, const WantedRelease& wanted) {
  const std::string name = manifest::normalize_name(package.name);
  const std::string requirement = requirement_for(name, wanted);
  const Workspace& workspace = package.repo->workspace();
  workspace.progress("fetching " + requirement);
  const Download usual(requirement, {});
  const std::optional<Rank> fetched = rank_of_file(usual.wheel.filename().string(), name);

  for (const auto& [rank, file] : files_in_log(usual.log, name, wanted)) {
    if (rank <= fetched) break;
    const std::string& version = rank.second.text();
    if (!file.ends_with(".whl")) {
      if (const Repo* sdist = fetch_sdist(workspace, name, file, !wanted.exact.empty())) return *sdist;
      continue;
    }
    // pip takes a yanked release only for `==`.
    const Download other(wanted.exact.empty() ? fmt::format("{0}>={1},<={1}", name, version) : requirement,
                         flags_for_wheel(file));
    if (!other.wheel.empty()) return workspace.outside(other.wheel);
    if (!contains(other.log, "No matching distribution"))
      throw Error(fmt::format("pip could not fetch `{}`: {}", printable(file), other.failure));
  }
  if (!usual.wheel.empty()) return workspace.outside(usual.wheel);
  throw Error(fmt::format("pip could not fetch `{}`: {}", requirement, usual.failure),
              "pass a tag, folder or archive as `--baseline`");
}

}  // namespace seamlint::python_api
