#include <algorithm>

#include "adapters/catalog/catalog.h"
#include "base/text.h"
#include "cli/driver/describe.h"
#include "engine/schema/print.h"
#include "engine/schema/routes.h"

namespace seamlint::driver {
namespace {

std::string list_comment(std::string_view title, const std::vector<std::string>& names) {
  constexpr std::size_t width = 100;
  std::string text;
  std::string line = fmt::format("# {}:", title);
  for (const std::string& name : names) {
    if (line.size() + name.size() > width) text += std::exchange(line, "#  ") + "\n";
    line += fmt::format(" {}{}", name, &name == &names.back() ? "" : ",");
  }
  return names.empty() ? "" : text + line + "\n";
}

std::string how_to_reach(const engine::Schema& schema, const engine::Type& type) {
  std::vector<std::string> givers;
  std::vector<std::string> kinds;
  for (const engine::Type& other : schema.types()) {
    if (&other != &type && other.is_a(type)) kinds.emplace_back(other.name);
    for (const engine::Field& field : other.fields) {
      if (field.type.name == type.name) givers.push_back(fmt::format("{}.{}", other.name, field.name));
    }
  }
  std::string text;
  if (const engine::Route route = engine::shortest_routes(schema)[&type]; !route.empty()) {
    text = fmt::format("# To reach it: {}\n", engine::nest(route, "..."));
  }
  return text + list_comment("Given by", givers) + list_comment("Implemented by", kinds);
}

}  // namespace

std::string describe_schema(std::string_view type_name) {
  const engine::Schema& schema = product_graph().schema();
  if (type_name.empty()) return engine::print_schema(product_graph());
  if (const engine::Type* type = schema.find(type_name)) {
    return fmt::format("{}\n\n{}", trim(engine::print_type(*type)), how_to_reach(schema, *type));
  }
  std::vector<std::string_view> names = schema.type_names();
  const std::string nearest = did_you_mean(type_name, names);
  std::erase_if(names, [&](std::string_view name) { return !contains(to_lower(name), to_lower(type_name)); });
  throw Error(fmt::format("the schema has no type `{}`", type_name),
              !names.empty()     ? fmt::format("it has `{}`", join(names, "`, `"))
              : !nearest.empty() ? nearest
                                 : "`seamlint schema Repo` shows where queries start");
}

}  // namespace seamlint::driver
