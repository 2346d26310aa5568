#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <deque>

#include "adapters/core/tree/git_repository.h"
#include "adapters/core/tree/work_tree_walk.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// Calls `visit` with each folder above the root that has a file `name`, and that file's text.
template <class Visit>
void for_each_outer_file(const GitRepository& git, std::string_view name, Visit visit) {
  for (std::string_view rest = git.prefix(); !rest.empty(); rest = after(rest, "/")) {
    const std::string folder(without_suffix(without_suffix(git.prefix(), rest), "/"));
    const std::filesystem::path file = git.top() / folder / name;
    std::error_code absent;
    if (is_regular_file(symlink_status(file, absent))) visit(folder, read_file(file));
  }
}

/// The patterns of an attributes file that make a checked-out file differ from git's copy in more than its
/// line ends.
std::string patterns_of_filters(std::string_view attributes) {
  std::string patterns;
  for (const std::string_view line : split_lines(attributes)) {
    const std::vector<std::string_view> words = split_words(line);
    const auto rewrites = [](std::string_view word) {
      return is_one_of(before(word, "="), {"filter", "ident", "working-tree-encoding"});
    };
    if (words.empty() || words[0].starts_with('#') || std::none_of(words.begin() + 1, words.end(), rewrites))
      continue;
    // A macro or a quoted pattern may stand for any file.
    patterns +=
        fmt::format("{}\n", words[0].starts_with("[attr]") || words[0].starts_with('"') ? "*" : words[0]);
  }
  return patterns;
}

/// The files of `HEAD`, to stand in for an index that cannot be read.
GitIndex index_from_head(const GitRepository& git) {
  GitIndex index;
  const std::optional<ContentId> head = git.head();
  if (!head) return index;
  const bool is_sparse = git.setting("core.sparseCheckout", false);
  const std::unique_ptr<Tree> tree = revision_tree(git, git.objects().commit(*head).tree);
  for (const TreeEntry& entry : tree->entries()) index.push_back({.entry = entry, .is_skipped = is_sparse});
  return index;
}

class WorkTree final : public Tree {
 public:
  WorkTree(std::filesystem::path root, const GitRepository* git)
      : path_(std::move(root)), root_(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)), git_(git) {
    if (!root_) throw Error(fmt::format("cannot read the folder `{}`: {}", path_.string(), system_reason()));
    Walk walk = git != nullptr ? walk_in_git() : walk_work_tree(root_, {});
    unlisted_ = std::move(walk.unlisted);
    entries_.reserve(walk.files.size());
    on_disk_.reserve(walk.files.size());
    for (FoundFile& file : walk.files) {
      is_whole_ = is_whole_ && (file.on_disk || file.entry.kind == TreeEntry::Kind::submodule);
      entries_.push_back(std::move(file.entry));
      on_disk_.push_back(file.on_disk);
    }
    if (git != nullptr) {
      find_filters();
    } else if (const auto refused = locate_git(path_); refused && has_sparse_patterns(*refused)) {
      unlisted_.emplace("", "it is a sparse checkout, and only git knows the files that it leaves out");
    }
  }

  std::span<const TreeEntry> entries() const override { return entries_; }
  std::map<std::string, std::string> unlisted() const override { return unlisted_; }
  std::optional<std::filesystem::path> folder() const override {
    return is_whole_ ? std::optional(path_) : std::nullopt;
  }

  std::string read(const TreeEntry& entry) const override {
    const std::optional<DiskFile>& file = on_disk(entry);
    if (!file) return git_->objects().blob(*entry.recorded_id);
    if (entry.kind == TreeEntry::Kind::symlink) {
      std::array<char, PATH_MAX> target{};
      const ssize_t size = ::readlinkat(root_.number(), entry.path.c_str(), target.data(), target.size());
      // Otherwise git has checked it out as a file that holds the target.
      if (size >= 0) return {target.data(), static_cast<std::size_t>(size)};
    }
    return read_regular_file(root_.number(), entry.path.c_str(),
                             entry.recorded_id ? std::optional(file->stamp) : std::nullopt);
  }

  std::uint64_t size(const TreeEntry& entry) const override {
    return on_disk(entry) ? on_disk(entry)->size : git_->objects().blob_size(*entry.recorded_id);
  }

  std::optional<ContentId> known_id(const TreeEntry& entry) const override {
    if (!entry.recorded_id) return std::nullopt;
    const bool differs =
        on_disk(entry) ? is_filtered(entry) : git_->objects().is_left_out(*entry.recorded_id);
    return differs ? std::nullopt : entry.recorded_id;
  }

 private:
  const std::optional<DiskFile>& on_disk(const TreeEntry& entry) const {
    return on_disk_[&entry - entries_.data()];
  }

  Walk walk_in_git() const {
    WalkSettings settings{.prefix = git_->prefix(),
                          .is_in_git = true,
                          .has_executable_bits = git_->setting("core.fileMode", true),
                          .has_symlinks = git_->setting("core.symlinks", true)};
    GitIndex stand_in;
    try {
      settings.tracked = git_->index();
    } catch (const Error&) {
      settings.tracked = stand_in = index_from_head(*git_);
    }

    std::deque<IgnoreRules> rules;
    const auto add_rules = [&](std::string folder, std::string text) {
      settings.outer_rules = &rules.emplace_back(std::move(folder), std::move(text), settings.outer_rules);
    };
    // A root of which git tracks nothing is a project of its own, which the rules around it must not hide.
    if (settings.prefix.empty() || !settings.tracked.empty()) {
      add_rules({}, git_->private_excludes());
      for_each_outer_file(*git_, ".gitignore", add_rules);
    }
    return walk_work_tree(root_, settings);
  }

  void find_filters() {
    const auto add = [&](const std::string& folder, std::string_view attributes) {
      std::string patterns = patterns_of_filters(attributes);
      if (!patterns.empty()) filters_.emplace_back(folder, IgnoreRules(folder, std::move(patterns), nullptr));
    };
    add({}, git_->private_attributes());
    for_each_outer_file(*git_, ".gitattributes", add);
    for (const TreeEntry& entry : entries_) {
      if (file_name(entry.path) != ".gitattributes" || entry.kind == TreeEntry::Kind::submodule) continue;
      const std::string folder = join_path(git_->prefix(), parent_path(entry.path));
      try {
        add(folder, read(entry));
      } catch (const ReadError&) {
        add(folder, "* filter");
      }
    }
  }

  bool is_filtered(const TreeEntry& entry) const {
    return std::ranges::any_of(filters_, [&](const auto& filter) {
      const std::string path = join_path(git_->prefix(), entry.path);
      return is_within(path, filter.first) && filter.second.ignores(path, false);
    });
  }

  std::filesystem::path path_;
  Descriptor root_;
  const GitRepository* git_;
  std::vector<TreeEntry> entries_;
  /// For each entry; nothing where it is not on disk.
  std::vector<std::optional<DiskFile>> on_disk_;
  std::map<std::string, std::string> unlisted_;
  /// Folders, and the files below them that git rewrites on checkout.
  std::vector<std::pair<std::string, IgnoreRules>> filters_;
  bool is_whole_ = true;
};

}  // namespace

std::unique_ptr<Tree> work_tree(const std::filesystem::path& root, const GitRepository* git) {
  return std::make_unique<WorkTree>(root, git);
}

}  // namespace seamlint
