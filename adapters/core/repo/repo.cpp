#include "adapters/core/repo/repo.h"

#include <deque>
#include <mutex>
#include <unordered_map>

#include "adapters/core/repo/declared_submodules.h"
#include "adapters/core/repo/gitignore_files.h"
#include "adapters/core/repo/tree_copy.h"
#include "adapters/core/repo/workspace.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// As many as Linux follows.
constexpr int max_symlinks_followed = 40;

/// Files grouped by a part of their path.
template <std::string_view (*Part)(std::string_view)>
struct FilesBy {
  explicit FilesBy(const Repo& repo) {
    for (const File* file : repo.files()) groups[Part(file->path())].push_back(file);
  }

  std::span<const File* const> find(std::string_view part) const {
    const auto found = groups.find(part);
    return found == groups.end() ? std::span<const File* const>() : found->second;
  }

  std::unordered_map<std::string_view, std::vector<const File*>> groups;
};

bool is_of_kind(const TreeEntry* entry, TreeEntry::Kind kind) {
  return entry != nullptr && entry->kind == kind;
}

/// Whether a symlink or a `..` among the folders of an absent path could still lead to a file.
bool may_lead_elsewhere(const Tree& tree, std::string_view path) {
  std::string_view first_absent;
  for (std::string_view folder = parent_path(path); !tree.has_directory(folder);
       folder = parent_path(folder)) {
    if (is_one_of(file_name(folder), {"", ".", ".."}) || folder.starts_with('/')) return true;
    first_absent = folder;
  }
  return !first_absent.empty() && tree.find(first_absent) != nullptr;
}

}  // namespace

struct Repo::Listing {
  std::vector<const File*> files;
  std::map<std::string, std::string> unlisted;
  std::span<const TreeEntry> entries;
  /// For each entry. Null for a folder.
  std::vector<const File*> by_entry;

  /// Null too for an entry that a tree made before it listed all.
  const File* file_for(const TreeEntry& entry) const {
    const std::less<> is_before;
    const bool is_listed =
        !is_before(&entry, entries.data()) && is_before(&entry, entries.data() + entries.size());
    return is_listed ? by_entry[&entry - entries.data()] : nullptr;
  }
};

struct Repo::State {
  /// Guards `files` and `by_path`, which fill as paths are looked up.
  std::mutex mutex;
  std::deque<File> files;
  std::unordered_map<std::string_view, const File*> by_path;
  Once<Listing> listing;
  PureOnceMap<std::string, ContentId> directory_ids;

  void reserve(std::size_t count) {
    const std::lock_guard lock(mutex);
    by_path.reserve(count);
  }
};

Repo::Repo(const Workspace& workspace, std::unique_ptr<Tree> tree, std::string origin)
    : workspace_(workspace),
      tree_(std::move(tree)),
      origin_(std::move(origin)),
      state_(std::make_unique<State>()) {}

Repo::~Repo() = default;

const File& Repo::file_for(const TreeEntry& entry) const {
  const Listing* listing = state_->listing.peek();
  if (const File* listed = listing != nullptr ? listing->file_for(entry) : nullptr) return *listed;
  const std::lock_guard lock(state_->mutex);
  const File*& file = state_->by_path[entry.path];
  if (file == nullptr) file = &state_->files.emplace_back(*this, entry);
  return *file;
}

const Repo::Listing& Repo::listing() const {
  return state_->listing.get([this] {
    Listing listing{.unlisted = tree_->unlisted(), .entries = tree_->entries()};
    state_->reserve(listing.entries.size());
    for (const TreeEntry& entry : listing.entries) {
      const bool is_folder = entry.kind == TreeEntry::Kind::submodule ||
                             (entry.kind == TreeEntry::Kind::symlink && has_directory(entry.path));
      listing.by_entry.push_back(is_folder ? nullptr : &file_for(entry));
      if (!is_folder) listing.files.push_back(listing.by_entry.back());
    }
    for (const auto& [path, cause] : listing.unlisted) {
      notice({.message =
                  fmt::format("the folder `{}` could not be read: {}", path.empty() ? "." : path, cause)});
    }
    return listing;
  });
}

std::span<const File* const> Repo::files() const { return listing().files; }
const std::map<std::string, std::string>& Repo::unlisted() const { return listing().unlisted; }

std::span<const File* const> Repo::files_under(std::string_view directory) const {
  return paths_below(files(), directory, [](const File* file) -> const std::string& { return file->path(); });
}

std::span<const File* const> Repo::files_named(std::string_view name) const {
  return get<FilesBy<file_name>>().find(name);
}

std::span<const File* const> Repo::files_with_extension(std::string_view extension) const {
  return get<FilesBy<seamlint::extension>>().find(extension);
}

std::optional<std::string> Repo::real_path(std::string_view path) const {
  // A folder of the tree has no symlink in its path.
  const bool is_in_folder = tree_->has_directory(parent_path(path));
  std::string real(is_in_folder ? parent_path(path) : "");
  std::string pending(is_in_folder ? file_name(path) : path);
  for (int followed = 0; !pending.empty();) {
    std::optional<std::string> next = resolve_path(real, before(pending, "/"));
    if (!next) return std::nullopt;
    pending = std::string(after(pending, "/"));
    const TreeEntry* entry = tree_->find(*next);
    if (!is_of_kind(entry, TreeEntry::Kind::symlink)) {
      real = std::move(*next);
      continue;
    }
    try {
      const std::string target = tree_->read(*entry);
      if (target.starts_with('/') || ++followed > max_symlinks_followed) return std::nullopt;
      pending = join_path(target, pending);
    } catch (const ReadError&) {
      return std::nullopt;
    }
  }
  return real;
}

const File* Repo::find(std::string_view path) const {
  const auto is_plain_file = [](const TreeEntry* entry) {
    return is_of_kind(entry, TreeEntry::Kind::file) || is_of_kind(entry, TreeEntry::Kind::executable);
  };
  const TreeEntry* entry = tree_->find(path);
  if (is_plain_file(entry)) return &file_for(*entry);
  // Most look-ups miss, and this spares them the strings that `real_path` builds.
  if (entry == nullptr && !may_lead_elsewhere(*tree_, path)) return nullptr;

  const std::optional<std::string> real = real_path(path);
  const TreeEntry* target = real ? tree_->find(*real) : nullptr;
  // Reading it raises the notice, or whoever looked for the file would pass over it in silence.
  if (is_of_kind(entry, TreeEntry::Kind::symlink) && !real) file_for(*entry).text();
  // A symlink is a file of its own, the one that `files` lists.
  return is_plain_file(target) ? &file_for(entry != nullptr ? *entry : *target) : nullptr;
}

bool Repo::has_directory(std::string_view path) const {
  if (tree_->has_directory(path)) return true;
  const std::optional<std::string> real = real_path(path);
  return real && (tree_->has_directory(*real) || is_of_kind(tree_->find(*real), TreeEntry::Kind::submodule));
}

Truth Repo::exists(std::string_view path) const {
  const std::optional<std::string> real = real_path(path);
  if (!real) return Truth::unknown;
  if (tree_->find(*real) != nullptr || tree_->has_directory(*real)) return Truth::yes;
  const auto hides_it = [&](const auto& folder) { return is_within(*real, folder.first); };
  const bool may_exist = is_in_submodule(*real) || get<DeclaredSubmodules>().has_one_below(*real) ||
                         git_ignores(*real) || std::ranges::any_of(unlisted(), hides_it);
  return may_exist ? Truth::unknown : Truth::no;
}

bool Repo::git_ignores(std::string_view path) const { return get<GitignoreFiles>().ignore(path); }

bool Repo::is_in_submodule(std::string_view path) const {
  const auto& declared = get<DeclaredSubmodules>().paths;
  for (; !path.empty(); path = parent_path(path)) {
    if (declared.contains(path) || is_of_kind(tree_->find(path), TreeEntry::Kind::submodule)) return true;
  }
  return false;
}

ContentId Repo::content_id(std::string_view directory) const {
  return state_->directory_ids.get(std::string(directory), [&] {
    const std::span<const File* const> below = files_under(directory);
    std::vector<ContentId> ids(below.size());
    parallel_for(below.size(), [&](std::size_t i) { ids[i] = below[i]->content_id(); });

    std::string summary;
    auto id = ids.begin();
    for (const TreeEntry& entry : paths_below(tree_->entries(), directory, &TreeEntry::path)) {
      summary.append(relative_path(entry.path, directory)).append({'\0', static_cast<char>(entry.kind)});
      if (id != ids.end() && below[id - ids.begin()]->path() == entry.path) {
        summary.append(id->begin(), id->end());
        ++id;
      }
      if (entry.kind == TreeEntry::Kind::symlink) summary.append(real_path(entry.path).value_or("")) += '\0';
      if (entry.kind == TreeEntry::Kind::submodule)
        summary += to_hex(entry.recorded_id.value_or(ContentId{}));
    }
    return content_id_of(summary);
  });
}

const std::filesystem::path& Repo::on_disk() const { return get<TreeCopy>().path(); }

void Repo::notice(Diagnostic problem) const {
  if (!origin_.empty()) problem.message += fmt::format(" (in `{}`)", origin_);
  workspace_.notice(std::move(problem));
}

void Repo::checked(std::string_view noun, std::string_view path) const {
  workspace_.count(*this, Workspace::Count::checked, noun, path);
}

void Repo::left_out(std::string_view noun, std::string_view path) const {
  workspace_.count(*this, Workspace::Count::left_out, noun, path);
}

}  // namespace seamlint
