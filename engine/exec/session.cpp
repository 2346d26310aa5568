#include "engine/exec/session.h"

#include "engine/compute/dates.h"
#include "engine/exec/join_index.h"

namespace seamlint::engine {

Session::Session(const Graph& graph, Vertex root, std::nullptr_t)
    : graph_(graph), root_(root), indexes_(std::make_unique<SharedIndexes>()) {}

Session::~Session() = default;

std::string_view Session::today() {
  const std::scoped_lock lock(mutex_);
  if (today_.empty()) today_ = current_date();
  return today_;
}

Arena& Session::new_arena() {
  const std::lock_guard lock(mutex_);
  return arenas_.emplace_back();
}

}  // namespace seamlint::engine
