#pragma once

#include <atomic>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "adapters/sources/compose/merge.h"

namespace seamlint::compose {

/// The definitions of each service, in the order in which they merge.
using Definitions = std::map<std::string, std::vector<Definition>, std::less<>>;

/// Bounds what all directories merge, as each may extend the same long file.
struct MergeBudget {
  /// How far each thread came is a matter of chance, so the catcher starts over.
  struct Exceeded {};

  /// If not zero, each directory gets an equal share instead, and a notice past it.
  std::size_t sharers = 0;
  std::atomic<std::size_t> spent = 0;
};

/// Reads the Compose files of one directory, and what they include and extend.
class Loader {
 public:
  /// `chooser` is the `.env` that names the files, if any.
  Loader(const Repo& repo, const File* chooser, MergeBudget& budget)
      : repo_(repo), chooser_(chooser), budget_(budget) {}

  /// Adds those of `file` and of the files that it includes. Its paths start at `directory`.
  void load(const File& file, const std::string& directory, Definitions& definitions);
  /// Merges one definition into `service`, after what it extends.
  void apply(Service& service, const Definition& definition);

  /// The files that were reached by `include`, and the entries of other files that were by `extends`.
  const std::vector<const File*>& included() const { return included_; }
  const std::vector<const Node*>& extended() const { return extended_; }

  /// All that was read as a Compose file, whether or not it parses.
  const std::unordered_set<const File*>& files() const { return files_; }

 private:
  const Definition& project_in(const std::string& directory);
  void load_in(const File& file, const Definition& project, Definitions& definitions);
  void include(const Node& entry, const Definition& outer, Definitions& definitions);
  std::vector<const File*> variable_files_of(const Node& include, const Definition& outer,
                                             std::string_view directory) const;
  bool apply_base(Service& service, const Definition& definition);
  /// Whether following a reference to `target` would go round in a circle or too deep. If so, it says so.
  template <class T>
  bool is_endless(const std::vector<const T*>& open, const T* target, const Node& reference);
  /// Counts the bytes that reading `reference` merges. If that makes too many, it says so.
  bool can_merge(std::size_t bytes, const Node& reference);
  bool is_exhausted() const;
  void refuse(const Node& reference, std::string_view cause);
  const File* find_file(const Node& path, const Definition& where) const;

  const Repo& repo_;
  const File* chooser_;
  /// By directory. They have no node.
  std::map<std::string, Definition> projects_;
  MergeBudget& budget_;
  std::size_t own_bytes_ = 0;
  std::size_t merged_bytes_ = 0;
  std::vector<const File*> open_files_;
  std::vector<const Node*> open_services_;
  /// Each gets one notice, however many of its references are not followed.
  std::unordered_set<const File*> refused_files_;
  std::unordered_set<const File*> files_;
  std::vector<const File*> included_;
  std::vector<const Node*> extended_;
};

}  // namespace seamlint::compose
