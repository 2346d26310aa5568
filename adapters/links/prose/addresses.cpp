#include "adapters/links/prose/addresses.h"

#include <set>
#include <string>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/workspace.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/package/package.h"
#include "adapters/sources/manifest/python/project.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

using manifest::Ecosystem;

/// As `github.com/owner/name`, in lower case.
struct OwnAddresses {
  explicit OwnAddresses(const Repo& repo) {
    const GitRepository* git = repo.workspace().git();
    // From a folder of the repository, an address may name what lies outside.
    if (git != nullptr && !git->prefix().empty()) return;
    if (git != nullptr) add(git->text_setting("remote.origin.url"));
    for (const manifest::Manifest* package : manifest::manifests_in(repo, "")) add_stated(*package);
  }

  void add_stated(const manifest::Manifest& package) {
    if (package.ecosystem == Ecosystem::go) add(package.name);
    if (package.ecosystem == Ecosystem::npm) {
      const Node& field = manifest::npm_fields(package)["repository"];
      const std::string_view text = without_prefix((field.is_map() ? field["url"] : field).text, "github:");
      add(contains(text, ":") ? std::string(text) : fmt::format("github.com/{}", text));
    }
    if (package.ecosystem == Ecosystem::cargo) {
      const Node& root = *static_cast<const manifest::CargoManifest&>(package).root;
      add(root["package"]["repository"].text);
      add(root["workspace"]["package"]["repository"].text);
    }
    if (package.ecosystem != Ecosystem::python) return;
    const auto& project = static_cast<const manifest::PythonProject&>(package);
    for (const Node& url : (*project.pyproject)["project"]["urls"].entries()) {
      if (is_one_of(to_lower(url.key), {"source", "source code", "repository", "homepage", "code", "github"}))
        add(url.text);
    }
    for (const Node* url : {&project.tool("poetry")["repository"], &project.setup_py["url"],
                            &(*project.setup_cfg)["metadata"]["url"]})
      add(url->text);
  }

  void add(std::string_view address) {
    static const Regex form(
        R"(^(?:[a-z+]+://)?(?:[^/@]*@)?(?:www\.)?([\w.-]+\.\w+)[:/]([\w.-]+/[\w.-]+?)(?:\.git)?(?:/v\d+)?/?$)");
    const auto parts = form.find(address);
    if (!parts.empty()) all.insert(to_lower(fmt::format("{}/{}", parts[1], parts[2])));
  }

  std::set<std::string> all;
};

}  // namespace

std::optional<std::string_view> revision_and_path(const Repo& repo, std::string_view address) {
  static const Regex page(
      R"(^https?://(?:www\.)?([^/]+)/([^/]+/[^/]+)/(?:-/)?(?:blob|tree|raw)/(?:refs/(?:heads|tags)/)?(.+))");
  static const Regex raw(
      R"(^https?://(raw\.githubusercontent\.com)/([^/]+/[^/]+)/(?:refs/(?:heads|tags)/)?(.+))");
  const bool is_raw = contains(address, "//raw.githubusercontent.com/");
  if (!is_raw && !contains(address, "/blob/") && !contains(address, "/tree/") && !contains(address, "/raw/"))
    return std::nullopt;
  const auto parts = (is_raw ? raw : page).find(address);
  if (parts.empty()) return std::nullopt;
  const std::string name = to_lower(fmt::format("{}/{}", is_raw ? "github.com" : parts[1], parts[2]));
  return repo.get<OwnAddresses>().all.contains(name) ? std::optional(parts[3]) : std::nullopt;
}

}  // namespace seamlint::prose
