#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/docker/files.h"

namespace seamlint::docker {

/// The part of a placement that lies at or below `path`.
std::optional<Placement> part_within(const Placement& placement, std::string_view path);

/// Where the instructions of one stage put files: `stage.get<Layout>()`.
class Layout {
 public:
  explicit Layout(const Stage& stage);

  /// What is there as the step at `index` begins, with its mounts.
  ImageFiles before(std::size_t index) const;
  /// Where one file or directory that `input` names may arrive.
  std::vector<std::string> destinations(const Input& input, std::string_view source, bool is_file) const;
  bool is_directory(const Input& input) const;

 private:
  struct Own {
    Placement placement;
    /// The index of the step that makes it.
    std::size_t made_at = 0;
    bool is_mount = false;
    /// The position of the earlier placement that it stands for, less some files.
    std::optional<std::size_t> replaced;
  };

  void place_input(const Input& input);
  void place_from_context(const Input& input);
  void place_from_stage(const Input& input);
  void place_missing(const Input& input);
  void add(const Input& input, Placement placement);
  void remove_files(const Step& step);
  /// `placement` less the files that `patterns` match, to which its destination is `seen_as`.
  Placement without(Placement placement, const std::string& patterns, std::string_view seen_as);

  const Stage& stage_;
  std::optional<Context> context_;
  std::vector<const Placement*> inherited_;
  std::deque<Own> own_;
  std::deque<Omission> omissions_;
  std::size_t removal_count_ = 0;
};

}  // namespace seamlint::docker
