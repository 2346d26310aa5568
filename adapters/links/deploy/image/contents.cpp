#include "adapters/links/deploy/image/contents.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/commands/absence.h"
#include "adapters/sources/git/removals.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

bool holds_packages(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
    return is_one_of(part, {"node_modules", "site-packages", "dist-packages", ".venv", "venv", "vendor"});
  });
}

/// Where applications go among the system's folders, and no listed base has anything.
bool is_application_folder(std::string_view path) {
  return std::ranges::any_of(std::array{"opt/", "home/", "usr/src/", "usr/app", "go/src/", "root/"},
                             [&](const char* start) { return path.starts_with(start); });
}

/// Whether the context is a guess, and a directory above it would bring the file.
bool is_in_wider_context(const docker::Build& build, std::string_view source) {
  if (!build.is_context_guessed || !build.context.path) return false;
  const std::string_view relative = without_prefix(source, *build.context.path + "/");
  for (std::string_view wider = *build.context.path; !wider.empty();) {
    wider = parent_path(wider);
    if (build.repo->exists(join_path(wider, relative)) == Truth::yes) return true;
  }
  return false;
}

}  // namespace

bool fits_pattern(std::string_view pattern, std::string_view text) {
  if (is_known(pattern)) return pattern == text;
  const std::vector<std::string_view> pieces = split(pattern, unknown_text[0]);
  // An unknown directory may be the root.
  if (pieces.front().empty() && pieces[1].starts_with('/') && fits_pattern(pattern.substr(2), text))
    return true;
  if (!text.starts_with(pieces.front())) return false;
  text.remove_prefix(pieces.front().size());
  for (const std::string_view piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
    const std::size_t at = text.find(piece);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + piece.size());
  }
  return text.ends_with(pieces.back());
}

std::string as_pattern(std::string_view glob) {
  std::string pattern(before(before(glob, "["), "{"));
  if (pattern.size() < glob.size()) pattern += '*';
  std::ranges::replace_if(pattern, [](char c) { return c == '*' || c == '?' || c == '~'; }, unknown_text[0]);
  return pattern;
}

bool Write::covers(std::string_view wanted) const {
  if (is_known(path)) return is_within(wanted, path);
  return fits_pattern(path, wanted) || fits_pattern(fmt::format("{}/{}", path, unknown_text), wanted);
}

const Mount* Contents::mount_over(std::string_view path) const {
  const Mount* innermost = nullptr;
  for (const Mount& mount :
       container_ != nullptr ? std::span(container_->mounts) : std::span<const Mount>()) {
    if (!is_known(mount.target)) return &mount;
    const bool is_deeper = innermost == nullptr || mount.target.size() > innermost->target.size();
    if (is_deeper && is_within(path, mount.target)) innermost = &mount;
  }
  return innermost;
}

const File* Contents::find(std::string_view path) const {
  if (const Mount* mount = mount_over(path); mount != nullptr && is_known(mount->target)) {
    return mount->source ? build_->repo->find(join_path(*mount->source, relative_path(path, mount->target)))
                         : nullptr;
  }
  const std::optional<docker::ImageFile> file = files_.find(path);
  if (file) return file->source;
  // An unknown working directory is most often the root.
  const auto below_unknown = files_.find(join_path(unknown_text, path));
  return below_unknown ? below_unknown->source : nullptr;
}

const File* Contents::source_of(std::string_view path) const {
  for (const Write& write : std::views::reverse(writes_)) {
    if (write.source != nullptr && fits_pattern(write.path, path)) return write.source;
  }
  return find(path);
}

std::vector<docker::ImageFile> Contents::list(std::string_view path) const {
  std::vector<docker::ImageFile> found;
  files_.for_each(path, [&](const docker::ImageFile& file) {
    const Mount* mount = mount_over(file.path);
    if (mount == nullptr || !is_known(mount->target)) found.push_back(file);
    return true;
  });
  if (container_ != nullptr) add_all(found, mounted_files(*container_, path));
  return found;
}

std::vector<docker::ImageFile> mounted_files(const Container& container, std::string_view path) {
  const Repo& repo = repo_of(container.span);
  std::vector<docker::ImageFile> found;
  for (const Mount& mount : container.mounts) {
    if (!mount.source || (!is_within(path, mount.target) && !is_within(mount.target, path))) continue;
    const auto add = [&](const File* file) {
      std::string place = join_path(mount.target, relative_path(file->path(), *mount.source));
      if (is_within(place, path)) found.push_back({std::move(place), file});
    };
    if (const File* file = repo.find(*mount.source); file != nullptr && file->path() == *mount.source)
      add(file);
    std::ranges::for_each(repo.files_under(*mount.source), add);
  }
  return found;
}

/// Whether a copied folder of the context may hold it when the build runs, though git does not.
bool Contents::may_be_copied(std::string_view path) const {
  // A folder that the build fills itself does not depend on what a user's checkout has left there.
  const auto fills_folder = [&](const Write& write) {
    return write.source != nullptr && is_within(write.path, parent_path(path));
  };
  if (std::ranges::any_of(writes_, fills_folder) && !files_.holds(parent_path(path))) return false;
  return std::ranges::any_of(files_.placements(), [&](const docker::Placement* placement) {
    if (!is_known(placement->destination)) return Write{.path = placement->destination}.covers(path);
    if (placement->context == nullptr || !is_within(path, placement->destination)) return false;
    const docker::Context& context = *placement->context;
    // In a guessed context, the folder `tool` may stand for an untracked file `tool/tool`.
    if (build_->is_context_guessed && !placement->source.empty() &&
        path == join_path(placement->destination, file_name(placement->source)))
      return true;
    if (context.repo().find(context.repo_path(placement->source)) != nullptr) return false;
    const std::string relative = join_path(placement->source, relative_path(path, placement->destination));
    if (context.ignores(relative) || placement->omits(relative)) return false;
    const std::string source = context.repo_path(relative);
    return context.has(relative) != Truth::no || is_in_wider_context(*build_, source) ||
           (file_name(source) != "__init__.py" && commands::Absence{&context.repo(), source}.may_be_made());
  });
}

Presence Contents::presence(std::string_view path) const {
  if (const Mount* mount = mount_over(path)) {
    if (!mount->source) return Presence::possible;
    const std::string source = join_path(*mount->source, relative_path(path, mount->target));
    const Truth exists = source.empty() ? Truth::yes : build_->repo->exists(source);
    if (exists == Truth::yes) return Presence::present;
    if (exists == Truth::unknown || commands::Absence{build_->repo, source}.may_be_made())
      return Presence::possible;
  } else if (files_.holds(path)) {
    return Presence::present;
  }
  Presence found = is_known(path) && !holds_packages(path) ? Presence::absent : Presence::possible;
  bool is_in_own_folder = false;
  for (const Write& write : std::views::reverse(writes_)) {
    is_in_own_folder |= write.kind == Write::Kind::empty_folder && is_within(path, write.path) &&
                        is_application_folder(write.path);
    if (is_in_own_folder && write.kind == Write::Kind::foreign && !write.path.empty()) continue;
    const bool is_exact = write.kind == Write::Kind::file || write.kind == Write::Kind::empty_folder;
    if (write.kind == Write::Kind::listed) {
      if (parent_path(write.path) == parent_path(path) && fits_pattern(write.path, path)) break;
    } else if (is_within(write.path, path) && write.kind != Write::Kind::foreign) {
      if (is_exact && is_known(write.path)) return Presence::present;
      found = Presence::possible;
    } else if (is_exact ? fits_pattern(write.path, path) : write.covers(path)) {
      found = std::max(found, write.kind == Write::Kind::foreign ? Presence::foreign : Presence::possible);
    }
  }
  return found < Presence::possible && may_be_copied(path) ? Presence::possible : found;
}

Truth Contents::has(std::string_view path) const {
  Presence found = presence(path);
  // In most distributions `/bin` is a link to `/usr/bin`.
  if (path.starts_with("bin/")) found = std::max(found, presence(join_path("usr", path)));
  if (path.starts_with("usr/bin/")) found = std::max(found, presence(without_prefix(path, "usr/")));
  if (found == Presence::foreign) return is_first_party(file_name(path)) ? Truth::no : Truth::unknown;
  return found == Presence::possible ? Truth::unknown : truth(found == Presence::present);
}

bool Contents::is_folder(std::string_view path) const {
  const auto shows_it = [&](const Write& write) {
    return write.kind == Write::Kind::empty_folder && is_within(write.path, path);
  };
  return is_one_of(path, {"bin", "sbin", "usr/bin", "usr/sbin", "usr/local/bin", "usr/local", "opt", "etc",
                          "tmp"}) ||
         std::ranges::any_of(writes_, shows_it) || (files_.holds(path) && !files_.find(path));
}

bool Contents::has_namesake(std::string_view name) const {
  const auto is_named_so = [&](const Write& write) {
    return write.source != nullptr && file_name(write.path) == name;
  };
  return std::ranges::any_of(writes_, is_named_so) ||
         !files_.for_each("", [&](const docker::ImageFile& file) { return file_name(file.path) != name; });
}

bool Contents::is_first_party(std::string_view name) const {
  const Repo& repo = *build_->repo;
  if (!is_one_of(extension(name), {".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".jar", ".war"})) {
    return std::ranges::any_of(writes_, [&](const Write& write) {
      return write.source != nullptr && file_name(write.path) == name;
    });
  }
  // Many bases have a script of such a name.
  const bool is_base_listed =
      !has_item(writes_.first(std::min<std::size_t>(writes_.size(), 1)), "", &Write::path);
  const bool is_common = contains(name, "entrypoint") ||
                         is_one_of(name, {"run.sh", "start.sh", "init.sh", "index.js", "cli.js"});
  if (is_base_listed ? name == "docker-entrypoint.sh" : is_common) return false;
  if (has_namesake(name)) return true;
  if (!build_->context.path) return false;
  const auto is_in_context = [&](const File* file) { return is_within(file->path(), *build_->context.path); };
  return std::ranges::any_of(repo.files_named(name), is_in_context) ||
         git::removal_of(repo, join_path(*build_->context.path, name)).has_value();
}

}  // namespace seamlint::deploy
