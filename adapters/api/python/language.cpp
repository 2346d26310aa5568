#include "adapters/api/python/language.h"

#include <algorithm>

#include "adapters/api/python/packages/release.h"
#include "adapters/core/repo/workspace.h"
#include "base/disk.h"
#include "base/process.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

void require_modules(const Package& package, const Release& release) {
  if (!release.project->get<ApiFiles>().modules.empty()) return;
  const std::string& origin = package.repo->origin();
  throw Error(Diagnostic{
      release.project->file->whole(),
      fmt::format("found no Python module of `{}`{}", package.name, origin.empty() ? "" : " in " + origin),
      "name its packages or its source root in the manifest, or leave it out with `--exclude`"});
}

ApiStatus load_apis(const PackagePair& pair) {
  const auto& releases = pair.get<ReleasePair>();
  require_modules(pair.baseline, releases.baseline);
  require_modules(pair.current, releases.current);
  ApiStatus status;
  for (const Api* api : {releases.baseline.api, releases.current.api}) {
    for (const Diagnostic& problem : api->problems()) {
      const auto is_same = [&](const Diagnostic& other) { return other.span == problem.span; };
      if (std::ranges::none_of(status.unread, is_same)) status.unread.push_back(problem);
    }
  }
  const Api& api = *releases.current.api;
  status.summary = fmt::format("{} with {}", plural(api.modules().size(), "public module"),
                               plural(api.exports().size(), "name"));
  return status;
}

std::vector<std::string> pip_command() {
  for (const std::string_view program : {"pip", "pip3"}) {
    if (find_program(program)) return {std::string(program)};
  }
  if (find_program("python3")) return {"python3", "-m", "pip"};
  throw Error("`pip` is not installed, so the published release cannot be fetched",
              "install pip, or pass a wheel or an sdist as `--baseline`");
}

/// Takes wheels only, since pip runs an sdist's build to read its metadata.
const Repo& fetch_wheel(const Package& package, std::string_view version) {
  const std::string name = manifest::normalize_name(package.name);
  const bool is_name = !name.empty() && name[0] != '-' &&
                       std::ranges::all_of(name, [](char c) { return is_word_char(c) || c == '-'; });
  if (!is_name) throw Error(fmt::format("`{}` is no valid name for a distribution", printable(package.name)));
  if (!version.empty() && !Version::parse(version))
    throw Error(fmt::format("`{}` is no version", printable(version)));
  const std::string wanted = version.empty() ? name : fmt::format("{}=={}", name, version);

  const TemporaryFolder folder;
  ProcessSpec pip{.arguments = pip_command(), .directory = folder.path()};
  pip.arguments.insert(pip.arguments.end(),
                       {"download", "--no-deps", "--only-binary", ":all:", "--ignore-requires-python",
                        "--no-input", "--disable-pip-version-check", "--quiet", "--dest", ".", wanted});
  const Workspace& workspace = package.repo->workspace();
  workspace.progress("fetching " + wanted);
  const ProcessResult result = run_process(pip);
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    if (result.succeeded() && entry.path().extension() == ".whl") return workspace.outside(entry.path());
  }
  const auto lines = split_lines(trim(result.errors));
  throw Error(fmt::format("pip could not fetch a wheel of `{}`: {}", wanted,
                          lines.empty() ? "it " + result.outcome() : printable(lines.back())),
              "if only an sdist is published, download it and pass the file as `--baseline`");
}

}  // namespace

ApiLanguage python_language() {
  return {.name = "python",
          .find_packages = find_distributions,
          .load = load_apis,
          .fetch_published = fetch_wheel,
          .outside_inputs = [](const PackagePair&) { return std::string(); }};
}

}  // namespace seamlint::python_api
