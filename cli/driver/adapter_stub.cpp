#include "cli/driver/adapter_stub.h"

#include "adapters/catalog/catalog.h"
#include "base/disk.h"
#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "engine/schema/routes.h"

namespace seamlint::driver {
namespace {

std::string stub_function(std::string_view decorator, std::string_view name, std::string_view parameters,
                          std::string_view result, std::string_view body) {
  return fmt::format("\n\n@adapter.{}\ndef {}({}) -> {}:\n    {}\n", decorator, to_lower(name), parameters,
                     result, body);
}

std::string stub_for_field(const engine::Schema& schema, const engine::Type& type,
                           const engine::Field& field) {
  const std::string quoted = fmt::format("\"{}.{}\"", type.name, field.name);
  const std::string name = fmt::format("{}_{}", type.name, field.name);
  if (!field.is_edge) {
    return stub_function(fmt::format("property({})", quoted), name, "vertex: Any", "Any",
                         fmt::format("return vertex[\"{}\"]  # {}", field.name, field.type.text()));
  }
  const bool is_entry = &type == &schema.root();
  return stub_function(
      is_entry ? fmt::format("entry(\"{}\")", field.name) : fmt::format("edge({})", quoted), name,
      is_entry ? "arguments: Values, known: Values" : "vertex: Any, arguments: Values, known: Values",
      "Iterable[Any]", fmt::format("raise NotImplementedError(\"yield each {}\")", field.type.name));
}

std::string stub_for_schema(const engine::Schema& schema, const Source& own, std::string_view file_name) {
  std::string functions;
  std::vector<std::string> reads;
  std::map<std::string_view, std::string> examples;
  for (const engine::Type& type : schema.types()) {
    const bool is_own = type.span.source == &own;
    if (type.kind != engine::Type::Kind::object) {
      if (!is_own) continue;
      functions +=
          stub_function(fmt::format("type_of(\"{}\")", type.name), fmt::format("type_of_{}", type.name),
                        "vertex: Any", "str", "return str(vertex[\"type\"])");
      continue;
    }
    const std::size_t size_before = functions.size();
    for (const engine::Field& field : type.fields) {
      if (field.span.source != &own) continue;
      functions += stub_for_field(schema, type, field);
      for (const auto* parameter : engine::required_parameters(field)) {
        examples[parameter->name.text] = fmt::format("\"{}\": None", parameter->name.text);
      }
    }
    for (const std::string_view key : {"name", "path"}) {
      const engine::Field* field = type.find_field(key);
      if (!is_own && functions.size() > size_before && field != nullptr && !field->is_edge &&
          field->span.source != &own) {
        reads.push_back(fmt::format("\"{}.{}\"", type.name, key));
      }
    }
  }
  std::vector<std::string> example_items;
  example_items.reserve(examples.size());
  for (const auto& [name, item] : examples) example_items.push_back(item);
  return fmt::format(R"("""A seamlint adapter. A vertex is any JSON value that you choose."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from seamlint_adapter import Adapter, Values

adapter = Adapter(
    Path(__file__).with_name({}),
    # A vertex of a built-in type arrives as a dict of these properties.
    reads=[{}],
    # `seamlint test --adapter` passes these to the edges that require them.
    examples={{{}}},
)
{}

if __name__ == "__main__":
    adapter.serve()
)",
                     json_quote(file_name), join(reads, ", "), join(example_items, ", "), functions);
}

}  // namespace

void write_adapter_stub(const std::filesystem::path& schema_file) {
  const TextSource own(schema_file.string(), read_file(schema_file));
  std::vector<const Source*> parts = built_in_schemas();
  parts.push_back(&own);
  const engine::Schema schema(parts, engine::Schema::Inheritance::implied);

  const auto stub = schema_file.parent_path() / (schema_file.stem().string() + "_adapter.py");
  const auto library = schema_file.parent_path() / "seamlint_adapter.py";
  if (exists(stub))
    throw Error(fmt::format("`{}` exists already", stub.string()), "move it away to start again");
  write_file(stub, stub_for_schema(schema, own, schema_file.filename().string()));
  if (!exists(library)) write_file(library, embedded_text("examples/adapter/seamlint_adapter.py"));
  print_error(
      fmt::format("wrote {0}\nnext: fill in its edges, then run `seamlint test --adapter 'python3 {0}'`\n",
                  printable(stub.string())));
}

}  // namespace seamlint::driver
