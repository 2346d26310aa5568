#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "adapters/sources/outside/remote.h"

namespace seamlint::outside {

/// A program that serves a part of the schema.
class Adapter {
 public:
  /// Starts it and asks for its schema. Throws `Error` if it gives none.
  Adapter(std::string command, std::chrono::seconds time_limit);

  const Source& schema() const { return *schema_; }
  /// Values, as JSON by parameter name, with which its edges can be tried.
  const std::map<std::string, std::string>& examples() const { return examples_; }

  /// Binds the fields that it declares. `graph` gives the finished graph once queries run.
  void bind(const engine::Schema& schema, engine::Bindings& bindings, const engine::Graph& (*graph)());

 private:
  /// One field of one type. A resolver holds a pointer to it.
  struct Served {
    Adapter* adapter;
    engine::TypeId type;
    std::size_t field;
    /// For a built-in type: the properties that stand for a vertex in requests.
    std::optional<std::vector<std::string_view>> reads;
  };

  void bind_field(const engine::Schema& schema, const engine::Type& type, const engine::Field& field,
                  engine::Bindings& bindings);
  std::vector<std::string_view> properties_read(const engine::Type& type) const;
  const RemoteVertex& remote_for(const Served& served, const void* object, Arena& scratch);

  static engine::Value resolve_property(const engine::Closure& closure, const void* object, Arena& scratch);
  static void resolve_edge(const engine::Closure& closure, const void* object,
                           const engine::Arguments& arguments, engine::Neighbors& out);

  Connection connection_;
  Remote remote_;
  std::unique_ptr<TextSource> schema_;
  std::vector<std::string> reads_;
  std::map<std::string, std::string> examples_;
  std::deque<Served> served_;
  const engine::Graph& (*graph_)() = nullptr;
};

/// The adapters of one graph, which they must outlive.
class Adapters {
 public:
  void start(std::string command, std::chrono::seconds time_limit);
  const std::deque<Adapter>& all() const { return all_; }

  /// Binds the types and fields of them all.
  void bind(const engine::Schema& schema, engine::Bindings& bindings, const engine::Graph& (*graph)());

 private:
  std::deque<Adapter> all_;
  std::vector<std::string_view> object_types_;
};

}  // namespace seamlint::outside
