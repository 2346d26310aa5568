#include "engine/schema/routes.h"

#include <deque>

#include "base/text.h"

namespace seamlint::engine {

std::vector<const syntax::Parameter*> required_parameters(const Field& edge) {
  std::vector<const syntax::Parameter*> required;
  for (const syntax::Parameter& parameter : edge.parameters) {
    if (parameter.type.is_required() && !parameter.default_value) required.push_back(&parameter);
  }
  return required;
}

std::string step_along(const Field& edge) {
  std::vector<std::string> arguments;
  for (const syntax::Parameter* parameter : required_parameters(edge)) {
    arguments.push_back(fmt::format("{0}: ${0}", parameter->name.text));
  }
  return arguments.empty() ? std::string(edge.name) : fmt::format("{}({})", edge.name, join(arguments, ", "));
}

std::map<const Type*, Route> shortest_routes(const Schema& schema) {
  std::map<const Type*, Route> routes = {{&schema.root(), {}}};
  for (std::deque<const Type*> queue = {&schema.root()}; !queue.empty(); queue.pop_front()) {
    const Type& type = *queue.front();
    const auto visit = [&](const Type& next, const std::string& step) {
      const auto [entry, is_new] = routes.try_emplace(&next, routes[&type]);
      if (!is_new) return;
      entry->second.push_back(step);
      queue.push_back(&next);
    };
    // An edge named after its type, such as `python_module`, gives all of them, so it is the one to show.
    for (const bool takes_any : {false, true}) {
      for (const Field& field : type.fields) {
        if (!field.is_edge) continue;
        const Type& target = schema.target(field);
        if (takes_any || equals_ignoring_case(replace_all(field.name, "_", ""), target.name)) {
          visit(target, step_along(field));
        }
      }
    }
    // Nearly every type is `Located`, but an edge to that gives a place and not, say, a Dockerfile.
    if (type.name == "Located") continue;
    for (const Type& other : schema.types()) {
      if (other.is_a(type)) visit(other, fmt::format("... on {}", other.name));
    }
  }
  return routes;
}

std::string nest(const Route& route, std::string_view inner) {
  std::string text = "{ ";
  for (const std::string& step : route) text += step + " { ";
  text += inner;
  for (std::size_t i = 0; i <= route.size(); ++i) text += " }";
  return text;
}

}  // namespace seamlint::engine
