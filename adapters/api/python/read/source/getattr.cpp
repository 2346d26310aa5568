#include "adapters/api/python/read/source/getattr.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.h"

namespace seamlint::python_api {
namespace {

constexpr std::size_t steps_per_test = 50;

/// Follows a `__getattr__` for one name at a time, taking every branch that the name does not rule out.
class GetattrTracer {
 public:
  GetattrTracer(const python::FunctionDefinition& function, const Scope& scope, Sources& sources)
      : function_(function), parameter_(function.parameters.back().name), scope_(scope), sources_(sources) {}

  Partial<SuppliedName> trace_all() {
    // No attribute has an empty name, so that run meets every test and shows what becomes of other names.
    Partial<SuppliedName> supplied{.complete = !trace("")};
    // NOLINTNEXTLINE(modernize-loop-convert): tracing a name may bring up more.
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      if (trace(candidates_[index])) supplied.items.push_back(result_);
    }
    return supplied;
  }

 private:
  using Table = std::optional<std::unordered_set<std::string_view>>;

  /// Whether the function may return for this name.
  bool trace(std::string_view name) {
    result_ = {.name = name};
    returns_ = false;
    locals_.clear();
    imports_.clear();
    return run(function_.body) || returns_;
  }

  /// Each `run` gives whether control may go on to the next statement.
  bool run(const python::Block& block) {
    return std::ranges::all_of(block, [&](const python::Statement& statement) { return run(statement); });
  }

  bool run(const python::Statement& statement) {
    sources_.spend(steps_per_test, function_.name);
    if (const auto* compound = statement.as<python::Compound>()) return run(*compound);
    if (const auto* import = statement.as<python::Import>()) imports_.push_back(import);
    if (const auto* assignment = statement.as<python::Assignment>()) {
      if (!evaluate(assignment->value)) return false;
      for (const Expression& target : assignment->targets) {
        if (target.kind == Expression::Kind::name) locals_[target.text] = &local_value(assignment->value);
      }
    }
    const auto* simple = statement.as<python::Simple>();
    if (simple == nullptr) return true;
    if (simple->kind == python::Simple::Kind::raises) return false;
    if (!simple->values.empty() && !evaluate(simple->values[0])) return false;
    if (simple->kind != python::Simple::Kind::returns) return true;
    if (!std::exchange(returns_, true) && !simple->values.empty())
      note_returned(local_value(simple->values[0]));
    return false;
  }

  bool run(const python::Compound& compound) {
    using enum python::Compound::Kind;
    bool goes_on = false;
    if (compound.kind == branch || compound.kind == match) {
      for (const python::Arm& arm : compound.arms) {
        const Truth holds = compound.kind == match ? matches(compound.subject, arm.test)
                            : arm.test             ? test(arm.test)
                                                   : Truth::yes;
        if (holds != Truth::no) goes_on = run(arm.body) || goes_on;
        if (holds == Truth::yes) return goes_on;
      }
      return true;
    }
    bool completes = true;
    for (const python::Arm& arm : compound.arms) {
      if (arm.role == python::Arm::Role::handler) {
        goes_on = run(arm.body) || goes_on;
      } else {
        completes = completes && run(arm.body);
      }
    }
    return compound.kind != attempt || goes_on || completes;
  }

  /// Gives false if the expression looks the name up in a table that lacks it.
  bool evaluate(const Expression& expression) {
    bool succeeds = true;
    python::for_each_part(expression, [&](const Expression& part) {
      if (part.kind == Expression::Kind::subscript && is_parameter(part.parts[1])) {
        succeeds = is_in(part.parts[0]) != Truth::no && succeeds;
      } else if (part.kind == Expression::Kind::call) {
        const std::string callee = to_lower(part.parts[0].dotted_name());
        result_.warns = result_.warns || contains(callee, "warn") || contains(callee, "deprecat");
      }
    });
    return succeeds;
  }

  Truth test(const Expression& written) {
    const Expression& expression = local_value(written);
    const auto& parts = expression.parts;
    const std::string& operation = expression.text;
    if (expression.kind == Expression::Kind::call) {
      const bool is_get =
          parts[0].is(Expression::Kind::attribute, "get") && parts.size() == 2 && is_parameter(parts[1]);
      return is_get ? is_in(parts[0].parts[0]) : Truth::unknown;
    }
    if (expression.kind != Expression::Kind::operation || &expression != &written) return Truth::unknown;
    if (operation == "not") return negate(test(parts[0]));
    if (parts.size() != 2) return Truth::unknown;
    if (operation == "and") return both(test(parts[0]), test(parts[1]));
    if (operation == "or") return either(test(parts[0]), test(parts[1]));
    if (operation == ":=") return test(*(locals_[parts[0].text] = &parts[1]));

    const bool is_negated = is_one_of(operation, {"!=", "not in", "is"});
    Truth holds = Truth::unknown;
    if (operation.starts_with("is") && parts[1].is(Expression::Kind::constant, "None"))
      holds = test(parts[0]);
    if (operation.ends_with("in") && is_parameter(parts[0])) holds = is_in(parts[1]);
    if (operation == "==" || operation == "!=") {
      if (is_parameter(parts[0])) holds = equals(parts[1]);
      if (is_parameter(parts[1])) holds = equals(parts[0]);
    }
    return is_negated ? negate(holds) : holds;
  }

  Truth matches(const Expression& subject, const Expression& pattern) {
    if (!is_parameter(subject)) return Truth::unknown;
    if (pattern.span.text() == "_") return Truth::yes;
    if (pattern.kind != Expression::Kind::other || pattern.parts.empty()) return equals(pattern);
    Truth holds = Truth::no;
    for (const Expression& choice : pattern.parts) holds = either(holds, matches(subject, choice));
    return holds;
  }

  Truth equals(const Expression& expression) {
    sources_.spend(steps_per_test, function_.name);
    if (expression.kind != Expression::Kind::string) return Truth::unknown;
    add_candidate(expression.text);
    return truth(expression.text == result_.name);
  }

  Truth is_in(const Expression& written) {
    const Expression& expression = local_value(written);
    const auto [entry, is_new] = tables_.try_emplace(&expression);
    if (const auto strings = is_new ? strings_of(expression) : std::nullopt) {
      entry->second.emplace(strings->begin(), strings->end());
      for (const std::string_view name : *strings) add_candidate(name);
    }
    return entry->second ? truth(entry->second->contains(result_.name)) : Truth::unknown;
  }

  /// The function runs once its module is complete, so a name has its final value.
  std::optional<Strings> strings_of(const Expression& table) {
    if (table.kind == Expression::Kind::name) return sources_.strings_in(table.text, module_level());
    const bool is_own = table.kind == Expression::Kind::attribute && scope_.parent != nullptr &&
                        table.parts[0].is(Expression::Kind::name, function_.parameters[0].name);
    return is_own ? sources_.strings_in(table.text, scope_) : sources_.strings_of(table, module_level());
  }

  void note_returned(const Expression& value) {
    const std::string dotted = value.dotted_name();
    const std::string_view head = before(dotted, ".");
    for (const python::Import* import : imports_) {
      for (const python::ImportedName& imported : import->names) {
        if ((imported.alias.empty() ? imported.name : imported.alias) != head) continue;
        if (head == dotted) std::tie(result_.import, result_.imported) = std::pair(import, &imported);
        return;
      }
    }
    if (!dotted.empty() && !locals_.contains(head)) result_.value = &value;
    if (value.kind == Expression::Kind::subscript && is_parameter(value.parts[1]))
      result_.value = entry_of(value.parts[0]);
  }

  /// What a literal dictionary holds for the name.
  const Expression* entry_of(const Expression& written) const {
    const Expression* table = &local_value(written);
    const Definitions definitions = module_level().in_force(table->text);
    if (table->kind == Expression::Kind::name && definitions.size() == 1) table = definitions[0]->value;
    if (table == nullptr || table->kind != Expression::Kind::dict) return nullptr;
    for (const Expression& entry : table->parts) {
      if (entry.kind == Expression::Kind::pair && entry.parts[0].is(Expression::Kind::string, result_.name))
        return &entry.parts[1];
    }
    return nullptr;
  }

  const Scope& module_level() const { return scope_.parent != nullptr ? *scope_.parent : scope_; }

  const Expression& local_value(const Expression& expression) const {
    const auto found =
        expression.kind == Expression::Kind::name ? locals_.find(expression.text) : locals_.end();
    return found == locals_.end() ? expression : *found->second;
  }

  bool is_parameter(const Expression& expression) const {
    return local_value(expression).is(Expression::Kind::name, parameter_);
  }

  void add_candidate(std::string_view name) {
    if (!name.empty() && seen_.insert(name).second) candidates_.push_back(name);
  }

  const python::FunctionDefinition& function_;
  std::string_view parameter_;
  const Scope& scope_;
  Sources& sources_;
  Strings candidates_;
  std::unordered_set<std::string_view> seen_;
  std::unordered_map<const Expression*, Table> tables_;

  SuppliedName result_;
  bool returns_ = false;
  std::unordered_map<std::string_view, const Expression*> locals_;
  std::vector<const python::Import*> imports_;
};

}  // namespace

Partial<SuppliedName> supplied_names(const Scope& scope, Sources& sources) {
  const Definitions definitions = scope.in_force("__getattr__");
  const auto* function = definitions.size() == 1 ? definitions[0]->as<python::FunctionDefinition>() : nullptr;
  if (function == nullptr || function->parameters.empty()) return {.complete = false};
  return GetattrTracer(*function, scope, sources).trace_all();
}

}  // namespace seamlint::python_api
