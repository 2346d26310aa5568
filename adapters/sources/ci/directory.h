#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/core/formats/shell.h"
#include "base/doubt.h"

namespace seamlint::ci {

/// A directory of the runner's workspace, with what is checked out at that moment. A new one is unknown.
class Directory {
 public:
  /// The top of a workspace in which nothing is checked out.
  static Directory empty_workspace();
  /// A directory of the tree, which fills the workspace.
  static Directory in_tree(std::string_view path);
  /// The root or `path`, as for a script that does not say from where it is run.
  static Directory root_or(std::string_view path);

  /// Its path in the tree, which need not exist. Unknown outside a checkout of this very revision.
  Fact<std::string> path() const;
  /// The paths that it may have: one, two after `root_or`, or none if it is unknown.
  std::vector<std::string> candidates() const;
  /// The path in the tree that a word used here names. Unknown also for an absolute or computed word.
  Fact<std::string> resolve(std::string_view word) const { return enter(word).path(); }
  Directory enter(std::string_view word) const;
  /// Also follows a word that starts with the script's own folder, git's top or `$PWD`.
  Directory enter(const shell::Text& word) const;
  /// Where such a word starts, and the rest of it. For any other word, this directory and all of it.
  std::pair<Directory, std::string> start_of(const shell::Text& word) const;
  /// The top of the workspace.
  Directory top() const;

  /// This directory, after `place` was filled with the tree under check or with something else.
  Directory after_checkout(const Directory& place, bool is_this_tree) const;
  /// This directory, with what is checked out at the moment of `later`.
  Directory as_of(const Directory& later) const;

 private:
  struct Checkout {
    std::string place;
    bool is_this_tree = false;
    std::shared_ptr<const Checkout> earlier;
  };

  /// From the top of the workspace.
  std::optional<std::string> place_;
  /// Where else it may be.
  std::optional<std::string> other_place_;
  std::shared_ptr<const Checkout> checkout_;
};

/// `./app` for `$CI_PROJECT_DIR/app` or `${{ github.workspace }}/app`. Nothing for a word that starts
/// otherwise.
std::optional<std::string> path_from_top(const shell::Text& word);

}  // namespace seamlint::ci
