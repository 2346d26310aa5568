#include "adapters/sources/outside/adapter.h"

#include <algorithm>

#include "base/error.h"
#include "base/json_writer.h"
#include "base/text.h"

namespace seamlint::outside {

using engine::Field;
using engine::Type;

Adapter::Adapter(std::string command, std::chrono::seconds time_limit)
    : connection_(std::move(command), time_limit), remote_(connection_) {
  Answer answer = connection_.ask(R"({"request":"schema","protocol":1})");
  if (!answer.strings.contains("sdl")) connection_.fail("answered without the string `sdl`");
  schema_ = std::make_unique<TextSource>(fmt::format("the schema of `{}`", connection_.command()),
                                         answer.strings["sdl"]);
  reads_ = std::move(answer.lists["reads"]);
  examples_ = std::move(answer.objects["examples"]);
}

void Adapter::bind(const engine::Schema& schema, engine::Bindings& bindings,
                   const engine::Graph& (*graph)()) {
  graph_ = graph;
  const auto is_ours = [&](const auto& declared) { return declared.span.source == schema_.get(); };
  for (const Type& type : schema.types()) {
    if (is_ours(type) && schema.is_scalar(type.name)) {
      throw Error({type.span, "an adapter cannot declare a scalar or an enum",
                   "use `String`, or a built-in one such as `Version`"});
    }
    if (type.kind != Type::Kind::object) continue;
    for (const engine::syntax::Name& interface : type.interfaces) {
      if (is_ours(type) != is_ours(*schema.find(interface.text)) && is_ours(interface)) {
        throw Error(
            {interface.span, "an adapter's types and interfaces cannot mix with others in `implements`"});
      }
    }
    for (const Field& field : type.fields) {
      if (is_ours(field)) bind_field(schema, type, field, bindings);
    }
  }
}

void Adapter::bind_field(const engine::Schema& schema, const Type& type, const Field& field,
                         engine::Bindings& bindings) {
  if (field.is_edge && schema.target(field).span.source != schema_.get()) {
    throw Error({field.span, "an adapter's edge must lead to one of its own types",
                 "to get to a built-in type, `@tag` a property and filter on it there"});
  }
  Served& served =
      served_.emplace_back(Served{this, type.id, static_cast<std::size_t>(&field - type.fields.data())});
  if (type.span.source != schema_.get()) served.reads = properties_read(type);
  engine::FieldBinding binding{.name = field.name, .only_on = type.name};
  if (field.is_edge) {
    binding.edge = {resolve_edge, engine::Closure(&served)};
  } else {
    binding.property = {resolve_property, engine::Closure(&served)};
  }
  bindings.add_field(type.name, binding);
}

std::vector<std::string_view> Adapter::properties_read(const Type& type) const {
  std::vector<std::string_view> names;
  for (const std::string& json : reads_) {
    const std::string_view read = without_suffix(without_prefix(json, "\""), "\"");
    const std::string_view owner = before(read, ".");
    const auto is_owner = [&](const engine::syntax::Name& interface) { return interface.text == owner; };
    if (owner != type.name && std::ranges::none_of(type.interfaces, is_owner)) continue;
    const Field* field = type.find_field(after(read, "."));
    if (field == nullptr || field->is_edge || field->span.source == schema_.get()) {
      connection_.fail(fmt::format("reads `{}`, which is no built-in property", read));
    }
    names.push_back(field->name);
  }
  return names;
}

const RemoteVertex& Adapter::remote_for(const Served& served, const void* object, Arena& scratch) {
  if (!served.reads) return *static_cast<const RemoteVertex*>(object);
  JsonWriter json;
  json.begin_object();
  for (const std::string_view name : *served.reads) {
    json.key(name).raw(graph_().find_field(served.type, name)->property(object, scratch).json());
  }
  return remote_.intern(graph_().schema().types()[served.type], json.end_object().text());
}

engine::Value Adapter::resolve_property(const engine::Closure& closure, const void* object, Arena& scratch) {
  const Served& served = *closure.as<Served*>();
  const RemoteVertex& vertex = served.adapter->remote_for(served, object, scratch);
  return served.adapter->remote_.property(served.adapter->graph_(), vertex,
                                          vertex.type->fields[served.field]);
}

void Adapter::resolve_edge(const engine::Closure& closure, const void* object,
                           const engine::Arguments& arguments, engine::Neighbors& out) {
  const Served& served = *closure.as<Served*>();
  const engine::Schema& schema = served.adapter->graph_().schema();
  const Type& type = schema.types()[served.type];
  Arena scratch;
  const RemoteVertex* vertex =
      &type == &schema.root() ? nullptr : &served.adapter->remote_for(served, object, scratch);
  served.adapter->remote_.add_neighbors(schema, vertex, type.fields[served.field], arguments, out);
}

void Adapters::start(std::string command, std::chrono::seconds time_limit) {
  all_.emplace_back(std::move(command), time_limit);
}

void Adapters::bind(const engine::Schema& schema, engine::Bindings& bindings,
                    const engine::Graph& (*graph)()) {
  if (all_.empty()) return;
  for (const Type& type : schema.types()) {
    const auto declares_it = [&](const Adapter& adapter) { return type.span.source == &adapter.schema(); };
    if (type.kind == Type::Kind::object && std::ranges::any_of(all_, declares_it))
      object_types_.push_back(type.name);
  }
  bindings.types<RemoteVertex>(object_types_, [this](const RemoteVertex& vertex) {
    return std::ranges::find(object_types_, vertex.type->name) - object_types_.begin();
  });
  for (Adapter& adapter : all_) adapter.bind(schema, bindings, graph);
}

}  // namespace seamlint::outside
