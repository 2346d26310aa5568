#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "adapters/sources/outside/connection.h"
#include "engine/graph/graph.h"

namespace seamlint::outside {

/// A vertex as an adapter knows it.
struct RemoteVertex {
  const engine::Type* type = nullptr;
  /// What stands for it in requests.
  std::string json;
  /// The vertices that came in one answer with it, whose properties are asked for together.
  std::shared_ptr<const std::vector<RemoteVertex*>> batch;
  mutable std::map<std::string_view, engine::Value> properties;
};

/// The four requests to one adapter, and what it has answered so far.
class Remote {
 public:
  explicit Remote(const Connection& connection) : connection_(connection) {}

  /// The one vertex with that type and JSON.
  const RemoteVertex& intern(const engine::Type& type, std::string json);

  engine::Value property(const engine::Graph& graph, const RemoteVertex& vertex, const engine::Field& field);

  /// `vertex` is null for an entry point.
  void add_neighbors(const engine::Schema& schema, const RemoteVertex* vertex, const engine::Field& edge,
                     const engine::Arguments& arguments, engine::Neighbors& out);

 private:
  std::vector<const engine::Type*> types_of(const engine::Schema& schema, const engine::Type& declared,
                                            const std::vector<std::string>& vertices) const;
  std::shared_ptr<const std::vector<RemoteVertex*>> intern_batch(std::span<const engine::Type* const> types,
                                                                 std::vector<std::string> vertices);
  engine::Value read_value(const engine::Graph& graph, const engine::Type& type, const engine::Field& field,
                           const std::string& json);

  const Connection& connection_;
  std::atomic<std::int64_t> stream_count_ = 0;
  std::mutex mutex_;
  std::map<std::pair<const engine::Type*, std::string>, RemoteVertex> vertices_;
  Arena values_;
};

}  // namespace seamlint::outside
