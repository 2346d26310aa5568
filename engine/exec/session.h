#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "engine/graph/graph.h"

namespace seamlint::engine {

struct SharedIndexes;

/// Gets a row's values in column order, valid during the call. Returns whether it wants another.
using RowSink = std::function<bool(std::span<const Value>)>;

/// What the queries over one set of data share: its root, the join indexes, and the vertices that adapters
/// made along the way. Queries may run on it from several threads.
class Session {
 public:
  /// `root` is the object whose edges are the entry points.
  template <class Root>
  Session(const Graph& graph, const Root& root) : Session(graph, graph.vertex(root), nullptr) {}
  ~Session();

  const Graph& graph() const { return graph_; }
  Vertex root() const { return root_; }
  SharedIndexes& indexes() { return *indexes_; }

  /// What `today()` gives, as `YYYY-MM-DD`: the date that was set, else `current_date` at the first call.
  std::string_view today();
  void set_today(std::string date) { today_ = std::move(date); }

  /// Storage for one execution that lasts as long as the session.
  Arena& new_arena();

 private:
  Session(const Graph& graph, Vertex root, std::nullptr_t);

  const Graph& graph_;
  Vertex root_;
  std::mutex mutex_;
  std::deque<Arena> arenas_;
  std::string today_;
  std::unique_ptr<SharedIndexes> indexes_;
};

}  // namespace seamlint::engine
