#include "cli/driver/adapter_trial.h"

#include <deque>
#include <map>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "engine/query.h"
#include "engine/schema/routes.h"

namespace seamlint::driver {
namespace {

class AdapterTrial {
 public:
  AdapterTrial(const outside::Adapter& adapter, engine::Session& session)
      : adapter_(adapter), session_(session), schema_(session.graph().schema()) {}

  /// For each field, what is wrong with it; nothing if it resolves.
  std::map<std::string, std::string> run() && {
    const auto routes = engine::shortest_routes(schema_);
    for (const engine::Type& type : schema_.types()) {
      const std::vector<const engine::Field*> fields = own_fields(type);
      for (const engine::Field* field : fields)
        problems_[name_of(type, *field)] = "no vertex was reached to try it on";
      if (!fields.empty() && type.span.source != &adapter_.schema() && routes.contains(&type)) {
        pending_.emplace_back(&type, routes.at(&type));
      }
    }
    for (; !pending_.empty(); pending_.pop_front())
      try_type(*pending_.front().first, pending_.front().second);
    return std::move(problems_);
  }

 private:
  static std::string name_of(const engine::Type& type, const engine::Field& field) {
    return fmt::format("{}.{}", type.name, field.name);
  }

  std::vector<const engine::Field*> own_fields(const engine::Type& type) const {
    std::vector<const engine::Field*> fields;
    for (const engine::Field& field : type.fields) {
      if (type.kind == engine::Type::Kind::object && field.span.source == &adapter_.schema())
        fields.push_back(&field);
    }
    return fields;
  }

  /// Whether the query that follows `route` to `inner` has rows. It reads a sample of them.
  bool has_rows(const engine::Route& route, std::string_view inner) {
    constexpr std::size_t sample_size = 20;
    const std::string selection = engine::nest(route, inner);
    std::string declarations;
    engine::Variables values;
    for (const auto& [name, type] : parameter_types_) {
      if (!contains(selection, fmt::format("{0}: ${0}", name))) continue;
      const auto example = adapter_.examples().find(std::string(name));
      if (example == adapter_.examples().end() || example->second == "null") {
        throw Error(fmt::format("the adapter's `examples` have no value for `{}`", name));
      }
      declarations += fmt::format("${}: {} ", name, type.text());
      values.insert(*example);
    }
    const TextSource source(
        "trial", declarations.empty() ? selection : fmt::format("query ({}) {}", declarations, selection));
    std::size_t count = 0;
    engine::Query(session_.graph(), source, values).run(session_, [&](auto) {
      return ++count < sample_size;
    });
    return count > 0;
  }

  void try_edge(const engine::Field& edge, engine::Route route) {
    for (const auto* parameter : engine::required_parameters(edge))
      parameter_types_[parameter->name.text] = parameter->type;
    route.push_back(engine::step_along(edge));
    if (!has_rows(route, "__typename @output")) return;
    const engine::Type& target = schema_.target(edge);
    for (const engine::TypeId id : target.object_types) {
      const engine::Type& type = schema_.types()[id];
      auto& [next, next_route] = pending_.emplace_back(&type, route);
      if (next != &target) next_route.push_back(fmt::format("... on {}", type.name));
    }
  }

  void try_type(const engine::Type& type, const engine::Route& route) {
    if (has_item(tried_, &type) || (!route.empty() && !has_rows(route, "__typename @output"))) return;
    tried_.push_back(&type);
    for (const engine::Field* field : own_fields(type)) {
      std::string& problem = problems_[name_of(type, *field)] = "";
      try {
        if (field->is_edge) {
          try_edge(*field, route);
        } else {
          has_rows(route, fmt::format("{} @output", field->name));
        }
      } catch (const Error& error) {
        problem = error.what();
      }
    }
  }

  const outside::Adapter& adapter_;
  engine::Session& session_;
  const engine::Schema& schema_;
  std::deque<std::pair<const engine::Type*, engine::Route>> pending_;
  std::vector<const engine::Type*> tried_;
  std::map<std::string_view, engine::TypeRef> parameter_types_;
  std::map<std::string, std::string> problems_;
};

}  // namespace

ExitStatus try_outside_adapters(const Project& project) {
  const EntryPoints roots{.repos = {&project.workspace().work_tree()}};
  engine::Session session(product_graph(), roots);
  std::size_t passed = 0;
  std::size_t failed = 0;
  for (const outside::Adapter& adapter : outside_adapters()) {
    for (const auto& [field, problem] : AdapterTrial(adapter, session).run()) {
      ++(problem.empty() ? passed : failed);
      if (!problem.empty()) print_out(fmt::format("FAIL {}: {}\n", field, printable(problem)));
    }
  }
  print_out(fmt::format("fields: {} passed, {} failed\n", passed, failed));
  return failed == 0 && passed > 0 ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace seamlint::driver
