#include "adapters/links/prose/links.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/version.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/links/prose/addresses.h"
#include "adapters/sources/git/removals.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* digits = &text[at] + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return plain;
}

const git::Reference* find_reference(const Partial<git::Reference>& all, std::string_view name) {
  const auto found = std::ranges::find(all.items, name, &git::Reference::name);
  return found != all.items.end() ? &*found : nullptr;
}

bool is_trunk(std::string_view name) { return is_one_of(name, {"main", "master", "trunk", "HEAD"}); }

/// On a forge, a file is shown two levels below its repository's other pages, and one below its other
/// branches.
bool climbs_to_other_page(const File& file, std::string_view text) {
  const GitRepository* git = file.repo().workspace().git();
  if (git != nullptr && !git->prefix().empty()) return true;
  const auto shown = resolve_path(join_path("repository/blob/branch", parent_path(file.path())), text);
  if (!shown || !is_within(*shown, "repository")) return true;
  const std::string_view page = before(after(*shown, "/"), "/");
  const std::string_view branch = before(after(*shown, "/blob/"), "/");
  if (page == "blob")
    return is_trunk(branch) || is_one_of(branch, {"dev", "develop"}) || Version::parse(branch);
  return is_one_of(page, {"",         "-",        "actions",      "archive",     "branches", "commit",
                          "commits",  "compare",  "contributors", "discussions", "fork",     "graphs",
                          "issues",   "labels",   "milestone",    "milestones",  "network",  "packages",
                          "pkgs",     "projects", "pull",         "pulls",       "raw",      "releases",
                          "security", "settings", "stargazers",   "tags",        "tree",     "wiki"});
}

/// Whether something other than a forge would find an absent target.
Truth may_be_served(const Link& link) {
  const Repo& repo = repo_of(link.span);
  if (repo.find(*link.path + ".md") != nullptr) return Truth::yes;
  // Docusaurus also seeks a page from the top of its content, unless the link starts with a dot.
  const File* site = file_of(link.span).get<ProseFile>().site();
  const bool is_from_top = site != nullptr && file_name(site->path()).starts_with("docusaurus") &&
                           !link.text.starts_with('.') && is_prose(link.text);
  const std::string written = is_from_top ? percent_decoded(without_prefix(link.text, "/")) : *link.path;
  for (std::string_view folder = link.span.path();
       (is_from_top || link.form == Link::Form::rooted) && !folder.empty();) {
    folder = parent_path(folder);
    if (repo.find(join_path(folder, written)) != nullptr) return Truth::yes;
  }
  // A site may serve `a/b.md` as `a/b/`, one level further down.
  const std::string_view page = link.span.path();
  const auto served = resolve_path(without_suffix(page, extension(page)), link.text);
  if (served && extension(*served) != ".md" && repo.find(*served) != nullptr && site != nullptr)
    return Truth::yes;
  // Pages are generated.
  return link.path->ends_with(".html") && !git::removal_of(repo, *link.path) ? Truth::unknown : Truth::no;
}

std::optional<Link> read_link(const File& file, const WrittenLink& written) {
  static const Regex scheme("^([A-Za-z][A-Za-z0-9+.-]*:|//)");
  Link link{.span = written.span,
            .text = std::string(before(before(written.target, "#"), "?")),
            .anchor = percent_decoded(after(written.target, "#")),
            .is_html = written.is_html};
  if (written.target.starts_with('#')) {
    link.path = file.path();
    return link;
  }
  // These marks belong to a template or a pattern.
  if (link.text.empty() || link.text.find_first_of("{}$<>*|`@\"") != std::string::npos) return std::nullopt;
  if (!scheme.is_found_in(link.text)) {
    // rustdoc takes the first for the path of an item, and Sphinx counts the second from its own root.
    if (contains(link.text, "::") || (link.text.starts_with('/') && file.path().ends_with(".rst")))
      return std::nullopt;
    if (link.text.starts_with('/')) link.form = Link::Form::rooted;
    link.path = resolve_path(link.form == Link::Form::rooted ? "" : parent_path(file.path()),
                             percent_decoded(without_prefix(link.text, "/")));
    if (!link.path && (link.form == Link::Form::rooted || climbs_to_other_page(file, link.text)))
      return std::nullopt;
    return link;
  }
  const auto rest = revision_and_path(file.repo(), link.text);
  if (!rest) return std::nullopt;
  link.form = Link::Form::address;
  link.revision = before(*rest, "/");
  link.path = resolve_path("", percent_decoded(after(*rest, "/")));
  if (!is_trunk(link.revision))
    link.tag = find_reference(file.repo().workspace().get<git::Commits>().tags(), link.revision);
  return link.path && (link.tag != nullptr || is_trunk(link.revision)) ? std::optional(link) : std::nullopt;
}

}  // namespace

std::string_view name_of(Link::Form form) {
  return std::array{"relative", "rooted", "address"}.at(static_cast<std::size_t>(form));
}

Truth Link::exists() const {
  if (!path) return Truth::no;
  const Repo* tree = tag != nullptr ? tag->repo() : &repo_of(span);
  if (tree == nullptr) return Truth::unknown;
  if (path->empty()) return Truth::yes;
  const Truth found = tree->exists(*path);
  if (found != Truth::no || tag != nullptr) return found;
  if (form != Form::address) return may_be_served(*this);

  // This tree may be of an older branch, which never had the file.
  const auto& branches = tree->workspace().get<git::Commits>().branches();
  const git::Reference* branch = find_reference(branches, "origin/" + revision);
  if (branch == nullptr) branch = find_reference(branches, revision);
  const bool is_on_branch =
      branch != nullptr && branch->repo() != nullptr && branch->repo()->exists(*path) == Truth::yes;
  return truth(is_on_branch && !git::removal_of(*tree, *path));
}

bool Link::parent_exists() const { return path && repo_of(span).has_directory(parent_path(*path)); }

bool Link::has_namesake() const {
  const std::string ending = fmt::format("/{}", after_last(text, "./"));
  return std::ranges::any_of(repo_of(span).files_named(file_name(text)),
                             [&](const File* file) { return ("/" + file->path()).ends_with(ending); });
}

const ProseFile* Link::target() const {
  const File* file = path && tag == nullptr ? repo_of(span).find(*path) : nullptr;
  return file != nullptr && is_prose(file->path()) ? &file->get<ProseFile>() : nullptr;
}

Links::Links(const File& file) {
  for (const WrittenLink& written : outline_of(file).links) {
    if (auto link = read_link(file, written)) all.push_back(std::move(*link));
  }
}

}  // namespace seamlint::prose
