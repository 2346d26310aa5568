#pragma once

#include "adapters/core/repo/workspace.h"

namespace seamlint::git {

/// Notes whether a query on this thread meets the end of a shallow clone while it lives.
class ShallowWatch {
 public:
  ShallowWatch();
  ~ShallowWatch();
  ShallowWatch(const ShallowWatch&) = delete;
  ShallowWatch& operator=(const ShallowWatch&) = delete;

  bool was_cut_short() const { return was_cut_short_; }

  /// For a resolver whose answer lacks history. It counts only if the clone is shallow.
  static void note_missing_history(const Workspace& workspace);

 private:
  ShallowWatch* outer_;
  bool was_cut_short_ = false;
};

}  // namespace seamlint::git
