#include "adapters/sources/git/shallow_watch.h"

#include <utility>

#include "adapters/core/tree/git_repository.h"

namespace seamlint::git {
namespace {

thread_local ShallowWatch* innermost_watch = nullptr;

}  // namespace

ShallowWatch::ShallowWatch() : outer_(std::exchange(innermost_watch, this)) {}
ShallowWatch::~ShallowWatch() { innermost_watch = outer_; }

void ShallowWatch::note_missing_history(const Workspace& workspace) {
  if (innermost_watch != nullptr && workspace.git() != nullptr && workspace.git()->is_shallow()) {
    innermost_watch->was_cut_short_ = true;
  }
}

}  // namespace seamlint::git
