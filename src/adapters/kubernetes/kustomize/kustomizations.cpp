#include "adapters/kubernetes/kustomize/kustomizations.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "adapters/kubernetes/manifests.h"
#include "adapters/repo/templates.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

constexpr std::size_t max_include_depth = 100;
/// For the whole tree. A directory counts once for each way to it, as it is rendered that often.
constexpr std::size_t max_includes = 20'000;
constexpr std::size_t more_includes_for_each = 50;

using KustomizationsByFile = std::unordered_map<const File*, Kustomization*>;

/// Makes the links, but for those that would close a cycle or pass a limit.
class Linker {
 public:
  explicit Linker(KustomizationsByFile by_file)
      : by_file_(std::move(by_file)), allowed_(max_includes + (more_includes_for_each * by_file_.size())) {}

  void link(Kustomization& kustomization, std::size_t depth) {
    if (!extents_.try_emplace(&kustomization).second) return;
    Extent extent{.is_final = true};
    for (PathEntry& entry : kustomization.paths) {
      const auto found = by_file_.find(entry.target.value_or(nullptr));
      if (found == by_file_.end() || entry.written.is_directory() != Truth::yes) continue;
      Kustomization& included = *found->second;
      included.includers.push_back(&kustomization);
      if (depth < max_include_depth) link(included, depth + 1);
      if (can_follow(entry, included)) {
        entry.kustomization = &included;
        extent.depth = std::max(extent.depth, extents_[&included].depth + 1);
        extent.includes += extents_[&included].includes + 1;
        includes_ += extents_[&included].includes + 1;
      }
    }
    extents_[&kustomization] = extent;
  }

 private:
  struct Extent {
    /// False while its own entries are being followed.
    bool is_final = false;
    std::size_t depth = 0;
    std::size_t includes = 0;
  };

  bool can_follow(const PathEntry& entry, const Kustomization& included) const {
    const auto inner = extents_.find(&included);
    std::string problem;
    if (inner == extents_.end() || inner->second.depth >= max_include_depth) {
      problem = fmt::format("kustomizations nest more than {} deep", max_include_depth);
    } else if (!inner->second.is_final) {
      problem = "it includes this kustomization in turn";
    } else if (includes_ + inner->second.includes >= allowed_) {
      problem = fmt::format("more than {} kustomizations are included in all", allowed_);
    } else {
      return true;
    }
    included.file->repo().notice(
        {entry.written.span, fmt::format("`{}` is not followed: {}", entry.written.text, problem)});
    return false;
  }

  KustomizationsByFile by_file_;
  std::size_t allowed_;
  std::size_t includes_ = 0;
  std::unordered_map<const Kustomization*, Extent> extents_;
};

bool is_kustomization_name(std::string_view name) {
  return std::ranges::find(kustomization_names, name) != kustomization_names.end();
}

/// Also the templates of kustomizations, such as `kustomization.yaml.j2`.
std::vector<const File*> find_kustomization_files(const Repo& repo) {
  std::vector<const File*> found;
  for (const File* file : repo.files()) {
    const std::string_view name = file_name(file->path());
    if (!is_kustomization_name(name) &&
        !(is_kustomization_name(without_suffix(name, extension(name))) && is_template(*file))) {
      continue;
    }
    if (file->is_linted()) found.push_back(file);
  }
  return found;
}

}  // namespace

Kustomizations::Kustomizations(const Repo& repo) {
  read(repo);
  link();
}

void Kustomizations::read(const Repo& repo) {
  const std::vector<const File*> files = find_kustomization_files(repo);
  all_.resize(files.size());
  parallel_for(files.size(), [&](std::size_t index) {
    const std::vector<Node>* documents = documents_in(*files[index]);
    if (documents == nullptr) return;
    const Node& root = documents->empty() ? missing_node() : documents->front();
    // Flux has a custom resource of the same kind, which people save under the same name.
    if (!is_object(root)) all_[index] = std::make_unique<Kustomization>(*files[index], root);
  });
  for (std::size_t index = 0; index < files.size(); ++index) {
    const File& file = *files[index];
    if (all_[index]) {
      repo.checked("kustomization", file.path());
    } else if (documents_in(file) == nullptr) {
      unread_directories_.insert(parent_path(file.path()));
      if (is_yaml_template(file)) repo.left_out("Kubernetes template", file.path());
    }
  }
  std::erase(all_, nullptr);
}

void Kustomizations::link() {
  KustomizationsByFile by_file;
  for (const auto& kustomization : all_) {
    by_file[kustomization->file] = kustomization.get();
    reached_.insert(kustomization->file);
    for (const PathEntry& entry : kustomization->paths) {
      if (entry.target) reached_.insert(*entry.target);
    }
  }
  Linker linker(std::move(by_file));
  for (const auto& kustomization : all_) linker.link(*kustomization, 0);
}

bool Kustomizations::may_reach(std::string_view directory) const {
  while (!unread_directories_.contains(directory)) {
    if (directory.empty()) return false;
    directory = parent_path(directory);
  }
  return true;
}

}  // namespace seamlint::kubernetes
