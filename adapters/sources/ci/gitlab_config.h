#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/sources/ci/model.h"

namespace seamlint::ci {

/// One value of a GitLab configuration: the maps that merge into it, or the single node that wins.
struct Merged {
  std::vector<const Node*> nodes;
  /// False if a template or `!reference` that cannot be read may set or change it.
  bool is_complete = true;

  explicit operator bool() const { return !nodes.empty(); }
  /// The node that wins, or a missing one.
  const Node& last() const;
};

/// The files of one pipeline, merged as GitLab does: `include`, then `extends`, then `!reference`.
class GitlabConfig {
 public:
  /// Notes in `workflow` what is included, and whether all of it can be read.
  explicit GitlabConfig(Workflow& workflow) : workflow_(workflow) {}

  void add_file(const File& file);
  /// The value of an `include` key.
  void add_includes(const Node& includes);

  /// The last definition of each top-level key, in the order of their first.
  std::vector<const Node*> definitions() const;
  /// The `rules` of its includes.
  const std::vector<const Node*>& include_rules() const { return include_rules_; }
  /// Whether it includes a file of this repository that cannot be read, and that may so set anything.
  bool has_unread_file() const { return has_unread_file_; }
  /// Whether it includes a file of another project or from a URL. GitLab's templates and components do not
  /// count.
  bool has_outside_file() const { return has_outside_file_; }
  /// A top-level value, with what it extends.
  const Merged& top(std::string_view name);
  /// A null counts as no value, which is how a job takes back what it extends.
  Merged child(const Merged& parent, std::string_view key);
  /// Keys with their values. Of those with one key, the last counts.
  std::vector<std::pair<std::string_view, const Node*>> entries(const Merged& map);
  /// With nested lists spliced in. An item that cannot be read is null.
  std::vector<const Node*> items(const Merged& list);

 private:
  void add_local(const Node& path, bool is_optional);
  Merged resolve_extends(const std::vector<const Node*>& definitions);
  Merged follow(const Node& node);
  void splice(const Merged& value, std::vector<const Node*>& out, std::size_t depth);

  Workflow& workflow_;
  /// The files that are being read, which ends a cycle. Any other merges again each time it is included.
  std::set<const File*> open_files_;
  std::size_t file_count_ = 0;
  bool has_unread_file_ = false;
  bool has_outside_file_ = false;
  std::vector<const Node*> include_rules_;
  std::vector<std::string_view> order_;
  std::map<std::string_view, std::vector<const Node*>> definitions_;
  std::map<std::string_view, Merged> resolved_;
  /// How many references are being followed, and how many templates extended.
  std::size_t open_references_ = 0;
  std::size_t open_templates_ = 0;
  std::map<const Node*, Merged> references_;
  std::size_t spliced_ = 0;
};

}  // namespace seamlint::ci
