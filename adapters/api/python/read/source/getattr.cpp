#include "adapters/api/python/read/source/getattr.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.h"

namespace seamlint::python_api {
namespace {

constexpr std::size_t steps_per_test = 50;

bool assigns(const python::Block& block) {
  bool found = false;
  python::for_each_statement(block, [&](const python::Statement& statement) {
    found = found || statement.as<python::Assignment>() != nullptr;
  });
  return found;
}

/// The call whose results are unpacked into `__getattr__` and its kin, if it is one of `lazy_loader`.
const Expression* lazy_loader_call(const Definition& definition) {
  const auto* assignment = definition.as<python::Assignment>();
  if (assignment == nullptr || assignment->value.kind != Expression::Kind::call) return nullptr;
  const Expression& call = assignment->value;
  const bool names_module =
      call.argument(0) != nullptr && call.argument(0)->is(Expression::Kind::name, "__name__");
  return names_module && is_one_of(call.parts[0].text, {"attach", "attach_stub"}) ? &call : nullptr;
}

/// `attach_stub` supplies what the stub has, and `attach` the submodules and their attributes that it is
/// given.
SuppliedNames attached_names(const Expression& call, const Scope& scope, Sources& sources) {
  if (call.parts[0].text == "attach_stub") return {{.complete = scope.twin != nullptr}};
  const Expression* modules = call.argument(1) != nullptr ? call.argument(1) : call.keyword("submodules");
  const Expression* table = call.argument(2) != nullptr ? call.argument(2) : call.keyword("submod_attrs");
  SuppliedNames supplied;
  const auto names_in = [&](const Expression& list) {
    const auto names = sources.strings_of(list, scope);
    supplied.complete = supplied.complete && names;
    return names.value_or(Strings());
  };
  for (const std::string_view name : modules != nullptr ? names_in(*modules) : Strings())
    supplied.items.push_back({name});
  if (table == nullptr) return supplied;
  if (table->kind != Expression::Kind::dict) return {{.complete = false}};
  for (const Expression& entry : table->parts) {
    if (entry.kind != Expression::Kind::pair) return {{.complete = false}};
    const std::string module = fmt::format("{}.{}", scope.module->name, entry.parts[0].text);
    for (const std::string_view name : names_in(entry.parts[1]))
      supplied.items.push_back({.name = name, .target = LazyTarget{module, std::string(name)}});
  }
  return supplied;
}

/// Follows a `__getattr__` for one name at a time, taking every branch that the name does not rule out.
class GetattrTracer {
 public:
  GetattrTracer(const python::FunctionDefinition& function, const Scope& scope, Sources& sources)
      : function_(function),
        scope_(scope),
        sources_(sources),
        values_(function.parameters.back().name, module_level()) {}

  SuppliedNames trace_all() {
    // No attribute has an empty name, so that run meets every test and shows what becomes of other names.
    SuppliedNames supplied{{.complete = !trace("")}};
    if (const auto& target = result_.target; target && scope_.parent == nullptr) {
      if (target->attribute == "") supplied.forwards_to = target->module;
      // A package has its submodules anyway.
      if (!target->attribute && without_suffix(target->module, ".") == scope_.module->name)
        supplied.complete = true;
    }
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
    returns_ = 0;
    is_decided_ = true;
    values_.ask_for(name);
    imports_.clear();
    const bool falls_through = run(function_.body);
    if (falls_through || returns_ > 1 || !is_decided_) result_.target.reset();
    return falls_through || returns_ > 0;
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
      for (const Expression& target : assignment->targets) values_.assign(target, assignment->value);
    }
    const auto* simple = statement.as<python::Simple>();
    if (simple == nullptr) return true;
    if (simple->kind == python::Simple::Kind::raises) return false;
    if (!simple->values.empty() && !evaluate(simple->values[0])) return false;
    if (simple->kind != python::Simple::Kind::returns) return true;
    if (returns_++ == 0 && !simple->values.empty()) note_returned(values_.local_value(simple->values[0]));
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
        const bool arm_goes_on = holds != Truth::no && run(arm.body);
        goes_on = goes_on || arm_goes_on;
        is_decided_ = is_decided_ && !(arm_goes_on && holds == Truth::unknown && assigns(arm.body));
        if (holds == Truth::yes) return goes_on;
      }
      return true;
    }
    bool completes = true;
    for (const python::Arm& arm : compound.arms) {
      if (arm.role == python::Arm::Role::handler) {
        const bool arm_goes_on = run(arm.body);
        goes_on = goes_on || arm_goes_on;
        is_decided_ = is_decided_ && !arm_goes_on;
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
      if (part.kind == Expression::Kind::subscript && values_.is_parameter(part.parts[1])) {
        succeeds = is_in(part.parts[0]) != Truth::no && succeeds;
      } else if (part.kind == Expression::Kind::call) {
        const std::string callee = to_lower(part.parts[0].dotted_name());
        result_.warns = result_.warns || contains(callee, "warn") || contains(callee, "deprecat");
      }
    });
    return succeeds;
  }

  Truth test(const Expression& written) {
    const Expression& expression = values_.local_value(written);
    const auto& parts = expression.parts;
    const std::string& operation = expression.text;
    if (expression.kind == Expression::Kind::call) {
      const bool is_get = parts[0].is(Expression::Kind::attribute, "get") && parts.size() == 2 &&
                          values_.is_parameter(parts[1]);
      return is_get ? is_in(parts[0].parts[0]) : Truth::unknown;
    }
    if (expression.kind != Expression::Kind::operation || &expression != &written) return Truth::unknown;
    if (operation == "not") return negate(test(parts[0]));
    if (parts.size() != 2) return Truth::unknown;
    if (operation == "and") return both(test(parts[0]), test(parts[1]));
    if (operation == "or") return either(test(parts[0]), test(parts[1]));
    if (operation == ":=") {
      values_.assign(parts[0], parts[1]);
      return test(parts[1]);
    }

    const bool is_negated = is_one_of(operation, {"!=", "not in", "is"});
    Truth holds = Truth::unknown;
    if (operation.starts_with("is") && parts[1].is(Expression::Kind::constant, "None"))
      holds = test(parts[0]);
    if (operation.ends_with("in") && values_.is_parameter(parts[0])) holds = is_in(parts[1]);
    if (operation == "==" || operation == "!=") {
      if (values_.is_parameter(parts[0])) holds = equals(parts[1]);
      if (values_.is_parameter(parts[1])) holds = equals(parts[0]);
    }
    return is_negated ? negate(holds) : holds;
  }

  Truth matches(const Expression& subject, const Expression& pattern) {
    if (!values_.is_parameter(subject)) return Truth::unknown;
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
    const Expression& expression = values_.local_value(written);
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
    result_.target = values_.target_of(value);
    const std::string dotted = value.dotted_name();
    const std::string_view head = before(dotted, ".");
    for (const python::Import* import : imports_) {
      for (const python::ImportedName& imported : import->names) {
        if ((imported.alias.empty() ? imported.name : imported.alias) != head) continue;
        if (head == dotted) std::tie(result_.import, result_.imported) = std::pair(import, &imported);
        return;
      }
    }
    if (!dotted.empty() && !values_.is_local(head)) result_.value = &value;
    if (value.kind == Expression::Kind::subscript && values_.is_parameter(value.parts[1]))
      result_.value = values_.entry_of(value.parts[0]);
  }

  const Scope& module_level() const { return scope_.parent != nullptr ? *scope_.parent : scope_; }

  void add_candidate(std::string_view name) {
    if (!name.empty() && seen_.insert(name).second) candidates_.push_back(name);
  }

  const python::FunctionDefinition& function_;
  const Scope& scope_;
  Sources& sources_;
  LazyValues values_;
  Strings candidates_;
  std::unordered_set<std::string_view> seen_;
  std::unordered_map<const Expression*, Table> tables_;

  SuppliedName result_;
  int returns_ = 0;
  /// False once a local name may have either of two values.
  bool is_decided_ = true;
  std::vector<const python::Import*> imports_;
};

}  // namespace

SuppliedNames supplied_names(const Scope& scope, Sources& sources) {
  const Definitions definitions = scope.in_force("__getattr__");
  if (const Expression* call = definitions.size() == 1 ? lazy_loader_call(*definitions[0]) : nullptr)
    return attached_names(*call, scope, sources);
  const auto* function = definitions.size() == 1 ? definitions[0]->as<python::FunctionDefinition>() : nullptr;
  if (function == nullptr || function->parameters.empty()) return {{.complete = false}};
  return GetattrTracer(*function, scope, sources).trace_all();
}

}  // namespace seamlint::python_api
