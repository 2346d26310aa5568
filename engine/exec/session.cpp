#include "engine/exec/session.h"

#include "engine/exec/join_index.h"

namespace seamlint::engine {

Session::Session(const Graph& graph, Vertex root, std::nullptr_t)
    : graph_(graph), root_(root), indexes_(std::make_unique<SharedIndexes>()) {}

Session::~Session() = default;

Arena& Session::new_arena() {
  const std::lock_guard lock(mutex_);
  return arenas_.emplace_back();
}

}  // namespace seamlint::engine
