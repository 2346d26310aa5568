#include "adapters/sources/kubernetes/kustomize/kustomizations.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/cost.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/kubernetes/manifests.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

constexpr std::size_t max_include_depth = 100;
/// For the whole tree. A file counts once for each way to it, as it is rendered that often.
constexpr std::size_t max_gathered_mebibytes = 256;
constexpr std::size_t free_ways_to_a_file = 10;
/// A rendering costs something however small its files are.
constexpr std::size_t bytes_of_a_rendering = 4096;

/// The memory that the documents of a file take.
struct Weight {
  explicit Weight(const File& file) {
    const std::vector<Node>* documents = documents_in(file);
    if (documents == nullptr) return;
    for (const Node& document : *documents) bytes += size_in_bytes(document);
  }

  std::size_t bytes = 0;
};

/// What a rendering takes in from the file of an entry. A directory's kustomization is not in it.
std::size_t weight_of(const PathEntry& entry) {
  if (!entry.target || entry.written.is_directory() == Truth::yes) return 0;
  if (!kind_generated_by(entry.field).empty()) return (*entry.target)->size().value_or(0);
  return is_one_of(entry.field, {"resources", "bases"}) ? (*entry.target)->get<Weight>().bytes : 0;
}

/// Makes the links, but for those that would close a cycle or pass a limit.
class Linker {
 public:
  explicit Linker(const std::vector<std::unique_ptr<Kustomization>>& all) {
    std::unordered_set<const File*> seen;
    for (const auto& kustomization : all) {
      by_file_[kustomization->file] = kustomization.get();
      allowed_ += free_ways_to_a_file * own_weight(*kustomization);
      for (const PathEntry& entry : kustomization->paths) {
        if (entry.target && seen.insert(*entry.target).second)
          allowed_ += free_ways_to_a_file * weight_of(entry);
      }
    }
  }

  void link(Kustomization& kustomization, std::size_t depth) {
    if (!extents_.try_emplace(&kustomization).second) return;
    Extent extent{.is_final = true, .bytes = own_weight(kustomization)};
    for (PathEntry& entry : kustomization.paths) {
      Kustomization* included = included_by(entry);
      Extent inner{.is_final = true, .bytes = weight_of(entry)};
      if (included != nullptr) {
        included->includers.push_back(&kustomization);
        if (depth < max_include_depth) link(*included, depth + 1);
        inner = extents_.contains(included) ? extents_[included] : Extent{.depth = max_include_depth};
      }
      if (const std::string problem = problem_with(inner); !problem.empty()) {
        refuse(entry, problem);
        continue;
      }
      entry.kustomization = included;
      if (included != nullptr) extent.depth = std::max(extent.depth, inner.depth + 1);
      extent.bytes += inner.bytes;
      gathered_ += inner.bytes;
    }
    extents_[&kustomization] = extent;
  }

 private:
  struct Extent {
    /// False while its own entries are being followed.
    bool is_final = false;
    std::size_t depth = 0;
    std::size_t bytes = 0;
  };

  static std::size_t own_weight(const Kustomization& kustomization) {
    return bytes_of_a_rendering + kustomization.file->get<Weight>().bytes;
  }

  static void refuse(PathEntry& entry, std::string_view problem) {
    entry.is_refused = true;
    const WrittenPath& written = entry.written;
    repo_of(written.span)
        .notice({written.span, fmt::format("`{}` is not followed: {}", written.text, problem)});
  }

  Kustomization* included_by(const PathEntry& entry) const {
    const auto found = by_file_.find(entry.target.value_or(nullptr));
    return found != by_file_.end() && entry.written.is_directory() == Truth::yes ? found->second : nullptr;
  }

  /// Empty if it can be followed.
  std::string problem_with(const Extent& inner) const {
    if (inner.depth >= max_include_depth) {
      return fmt::format("kustomizations nest more than {} deep", max_include_depth);
    }
    if (!inner.is_final) return "it includes this kustomization in turn";
    if (gathered_ + inner.bytes <= allowed_) return {};
    return fmt::format("kustomizations include over {} MiB in all", allowed_ >> 20);
  }

  std::unordered_map<const File*, Kustomization*> by_file_;
  std::size_t allowed_ = max_gathered_mebibytes << 20;
  std::size_t gathered_ = 0;
  std::unordered_map<const Kustomization*, Extent> extents_;
};

bool is_kustomization_name(std::string_view name) { return has_item(kustomization_names, name); }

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

std::unique_ptr<Kustomization> parse_kustomization(const File& file) {
  const std::vector<Node>* documents = documents_in(file);
  if (documents == nullptr) return nullptr;
  const Node& root = documents->empty() ? missing_node() : documents->front();
  // Flux has a custom resource of the same kind, which people save under the same name.
  return is_object(root) ? nullptr : std::make_unique<Kustomization>(file, root);
}

/// A base in vendored code gets no finding of its own, but is a part of the overlay that names it.
void add_excluded_bases(const Kustomization& kustomization, std::unordered_set<const File*>& seen,
                        std::vector<const File*>& bases) {
  for (const PathEntry& entry : kustomization.paths) {
    const File* target = entry.target.value_or(nullptr);
    if (target == nullptr || target->is_linted() || entry.written.is_directory() != Truth::yes) continue;
    if (seen.insert(target).second) bases.push_back(target);
  }
}

}  // namespace

Kustomizations::Kustomizations(const Repo& repo) {
  read(repo);
  link();
}

void Kustomizations::read(const Repo& repo) {
  std::unordered_set<const File*> seen;
  for (std::vector<const File*> files = find_kustomization_files(repo); !files.empty();) {
    std::vector<std::unique_ptr<Kustomization>> parsed(files.size());
    parallel_for(files.size(),
                 [&](std::size_t index) { parsed[index] = parse_kustomization(*files[index]); });
    std::vector<const File*> excluded;
    for (std::size_t index = 0; index < files.size(); ++index) {
      const File& file = *files[index];
      if (parsed[index]) {
        if (file.is_linted()) repo.checked("kustomization", file.path());
        add_excluded_bases(*parsed[index], seen, excluded);
        all_.push_back(std::move(parsed[index]));
      } else if (documents_in(file) == nullptr) {
        note_unread(file);
        if (is_yaml_template(file)) repo.left_out("Kubernetes template", file.path());
      }
    }
    files = std::move(excluded);
  }
  for (const auto& kustomization : all_) {
    kustomization->has_unread_includer = named_by_unread_.contains(std::string(kustomization->directory()));
  }
}

void Kustomizations::note_unread(const File& file) {
  static const Regex word(R"([\w./@+-]+)");
  const std::string_view directory = parent_path(file.path());
  unread_directories_.insert(directory);
  for (std::string_view rest = file.text();;) {
    const auto match = word.find(rest);
    if (match.empty()) return;
    const std::optional<std::string> path = resolve_path(directory, match[0]);
    if (const File* named = path ? file.repo().find(*path) : nullptr) {
      named_by_unread_.emplace(parent_path(named->path()));
    } else if (path) {
      named_by_unread_.insert(*path);
    }
    rest = std::string_view(match[0].end(), rest.end());
  }
}

void Kustomizations::link() {
  std::vector<const PathEntry*> entries;
  for (const auto& kustomization : all_) {
    reached_.insert(kustomization->file);
    for (const PathEntry& entry : kustomization->paths) {
      if (entry.target && reached_.insert(*entry.target).second) entries.push_back(&entry);
    }
  }
  // This parses the manifests.
  parallel_for(entries.size(), [&](std::size_t index) { weight_of(*entries[index]); });
  Linker linker(all_);
  for (const auto& kustomization : all_) linker.link(*kustomization, 0);
}

bool Kustomizations::may_reach(std::string_view directory) const {
  if (named_by_unread_.contains(std::string(directory))) return true;
  while (!unread_directories_.contains(directory)) {
    if (directory.empty()) return false;
    directory = parent_path(directory);
  }
  return true;
}

}  // namespace seamlint::kubernetes
