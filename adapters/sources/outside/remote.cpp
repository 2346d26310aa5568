#include "adapters/sources/outside/remote.h"

#include <algorithm>

#include "base/error.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "engine/language/literal.h"
#include "engine/language/parser.h"

namespace seamlint::outside {
namespace {

using engine::Type;
using engine::Value;

constexpr std::int64_t largest_batch = 1024;

/// A request for neighbours, open for the `count` that each repeat adds.
JsonWriter neighbors_request(std::int64_t stream, const RemoteVertex* vertex, const engine::Field& edge,
                             const Type& target, const engine::Arguments& arguments, engine::Neighbors& out) {
  JsonWriter json;
  json.begin_object().string("request", vertex != nullptr ? "neighbors" : "entry").number("stream", stream);
  if (vertex != nullptr) json.string("type", vertex->type->name).key("vertex").raw(vertex->json);
  json.string("name", edge.name).key("arguments").begin_object();
  for (const auto& [name, value] : arguments) json.key(name).raw(value.json());
  json.end_object().key("known").begin_object();
  for (const engine::Field& field : target.fields) {
    if (const auto value = out.known(field.name)) json.key(field.name).raw(value->json());
  }
  return json.end_object();
}

}  // namespace

const RemoteVertex& Remote::intern(const Type& type, std::string json) {
  const Type* const types[] = {&type};
  return *intern_batch(types, {std::move(json)})->front();
}

std::shared_ptr<const std::vector<RemoteVertex*>> Remote::intern_batch(std::span<const Type* const> types,
                                                                       std::vector<std::string> vertices) {
  const auto batch = std::make_shared<std::vector<RemoteVertex*>>();
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    batch->push_back(
        &vertices_.try_emplace({types[i], vertices[i]}, RemoteVertex{types[i], vertices[i], batch})
             .first->second);
  }
  return batch;
}

Value Remote::property(const engine::Graph& graph, const RemoteVertex& vertex, const engine::Field& field) {
  const std::lock_guard lock(mutex_);
  if (const auto found = vertex.properties.find(field.name); found != vertex.properties.end())
    return found->second;

  std::vector<const RemoteVertex*> asked;
  JsonWriter json;
  json.begin_object().string("request", "property").string("type", vertex.type->name);
  json.string("name", field.name).key("vertices").begin_array();
  for (const RemoteVertex* other : *vertex.batch) {
    if (other->type == vertex.type && !other->properties.contains(field.name))
      json.raw(asked.emplace_back(other)->json);
  }
  Answer answer = connection_.ask(json.end_array().end_object().text());
  const std::vector<std::string> values = connection_.take_list(answer, "values", asked.size());
  for (std::size_t i = 0; i < asked.size(); ++i) {
    asked[i]->properties[field.name] = read_value(graph, *vertex.type, field, values[i]);
  }
  return vertex.properties.at(field.name);
}

Value Remote::read_value(const engine::Graph& graph, const Type& type, const engine::Field& field,
                         const std::string& json) {
  if (json == R"({"unknown":true})") return unknown;
  const TextSource source("", json);
  if (const auto literal = engine::try_parse_literal(source)) {
    const engine::LiteralType wanted{.type = graph.schema().value_type(field.type),
                                     .enumeration = graph.schema().find_enum(field.type),
                                     .takes_int_for_float = true};
    if (const auto value = engine::fit_literal(*literal, wanted, &graph, values_)) return *value;
  }
  connection_.fail(fmt::format("gave `{}` for `{}.{}`, which is a `{}`", first_code_points(json, 80),
                               type.name, field.name, field.type.text()));
}

std::vector<const Type*> Remote::types_of(const engine::Schema& schema, const Type& declared,
                                          const std::vector<std::string>& vertices) const {
  std::vector<const Type*> types(vertices.size(), &declared);
  if (declared.kind == Type::Kind::object || vertices.empty()) return types;
  Answer answer = connection_.ask(fmt::format(R"({{"request":"type","type":{},"vertices":[{}]}})",
                                              json_quote(declared.name), join(vertices, ",")));
  const std::vector<std::string> names = connection_.take_list(answer, "types", vertices.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    types[i] = schema.find(without_suffix(without_prefix(names[i], "\""), "\""));
    if (types[i] == nullptr || types[i]->kind != Type::Kind::object || !types[i]->is_a(declared)) {
      connection_.fail(fmt::format("gave the type {}, which is no kind of `{}`", names[i], declared.name));
    }
  }
  return types;
}

void Remote::add_neighbors(const engine::Schema& schema, const RemoteVertex* vertex,
                           const engine::Field& edge, const engine::Arguments& arguments,
                           engine::Neighbors& out) {
  const Type& target = schema.target(edge);
  const JsonWriter request = neighbors_request(++stream_count_, vertex, edge, target, arguments, out);
  for (std::int64_t count = 1;; count = std::min(2 * count, largest_batch)) {
    Answer answer = connection_.ask(JsonWriter(request).number("count", count).end_object().text());
    std::vector<std::string> vertices = connection_.take_list(answer, "vertices");
    const bool has_more = answer.is_set("more");
    if (has_more && vertices.empty() && !answer.is_set("incomplete"))
      connection_.fail(fmt::format("has more of `{}`, but gave none", edge.name));
    if (answer.is_set("incomplete")) out.mark_incomplete();
    const std::vector<const Type*> types = types_of(schema, target, vertices);
    const auto batch = intern_batch(types, std::move(vertices));
    if (!out.add(*batch) || !has_more) return;
  }
}

}  // namespace seamlint::outside
