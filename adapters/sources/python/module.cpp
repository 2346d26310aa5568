#include "adapters/sources/python/module.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "adapters/core/formats/likely_cause.h"
#include "adapters/core/repo/cached.h"
#include "adapters/sources/python/syntax/parse.h"
#include "adapters/sources/python/syntax/walker.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

/// Each with a byte that its line must have, which is quicker to look for.
constexpr auto telltales = std::to_array<std::pair<char, std::string_view>>({{'b', "global"},
                                                                             {'v', "environ"},
                                                                             {'v', "etenv"},
                                                                             {'v', "putenv"},
                                                                             {':', ":="},
                                                                             {':', "import "},
                                                                             {';', "import "},
                                                                             {'"', "t\""},
                                                                             {'\'', "t'"}});

bool may_unpack_in_comprehension(std::string_view line) {
  for (std::size_t star = line.find('*', 1); star != std::string_view::npos;
       star = line.find('*', star + 1)) {
    const char opener = line[line.find_last_not_of(' ', star - 1)];
    if (opener == '(' || opener == '[' || opener == '{') return contains(line.substr(star), " for ");
  }
  return false;
}

/// Whether a line inside a function may hold an import, a `global`, a use of the environment or new syntax.
bool may_hold_module_fact(std::string_view /*function*/, std::string_view line) {
  for (const std::string_view start : {"import ", "from ", "type "}) {
    if (line.starts_with(start)) return true;
  }
  if (line.starts_with("case") && contains(line, ":")) return true;
  if (may_unpack_in_comprehension(line)) return true;
  if (line.starts_with("except") && (contains(line, "*") || contains(before(line, "("), ","))) return true;
  const bool defines =
      line.starts_with("def ") || line.starts_with("async def ") || line.starts_with("class ");
  if (defines && (contains(before(line, "("), "[") || contains(line, "/"))) return true;
  return std::ranges::any_of(telltales, [&](const auto& telltale) {
    return line.find(telltale.first) != std::string_view::npos && contains(line, telltale.second);
  });
}

constexpr std::array<std::string_view, 7> changing_methods = {"append", "extend", "insert",    "remove",
                                                              "update", "pop",    "setdefault"};

/// Decorators and defaults run when the module does, so they can also change one of its values.
bool header_may_hold_module_fact(std::string_view line) {
  for (std::string_view rest = after(line, "."); !rest.empty(); rest = after(rest, ".")) {
    const auto is_next = [&](std::string_view method) { return trim(rest).starts_with(method); };
    if (std::ranges::any_of(changing_methods, is_next)) return true;
  }
  return may_hold_module_fact({}, line);
}

class ModuleCollector final : public Walker {
 public:
  explicit ModuleCollector(Module& module) : module_(module) {}

 private:
  using Access = EnvironmentAccess::Kind;

  void visit(const Statement& statement, Context context) override {
    if (context.scope == Scope::module) {
      for_each_bound_name(statement, [&](const BoundName& bound) { add_binding(bound, context); });
    }
    if (const auto* import = statement.as<Import>()) {
      context.is_lazy = import->context.is_lazy;
      module_.imports.emplace_back(*import).context = context;
      if (!import->names.empty() && import->names[0].name == "*") module_.has_star_import = true;
    } else if (const auto* assignment = statement.as<Assignment>()) {
      mark_written(assignment->targets);
    } else if (const auto* simple = statement.as<Simple>()) {
      if (simple->kind == Simple::Kind::deletes) mark_written(simple->values);
      if (simple->kind != Simple::Kind::global) return;
      for (const Expression& name : simple->values) module_.global_names.push_back(name.text);
    }
  }

  void visit(const Expression& expression, Context context) override {
    using enum Expression::Kind;
    const std::vector<Expression>& parts = expression.parts;
    if (context.scope != Scope::function) note_change(expression);
    if (expression.kind == call) {
      visit_call(expression, context);
    } else if (expression.kind == subscript && is_environ(parts[0])) {
      add_access(expression, &parts[1], written_.contains(&expression) ? Access::write : Access::required,
                 context);
    } else if (written_.contains(&expression) && expression.kind == attribute && is_environ(expression)) {
      add_access(expression, nullptr, Access::write, context);
    } else if ((expression.is(operation, "in") || expression.is(operation, "not in")) &&
               is_environ(parts[1])) {
      add_access(expression, parts.data(), Access::optional, context);
    } else if (expression.is(operation, ":=") && context.scope == Scope::module) {
      add_binding({parts[0].text, parts[0].span}, context);
    }
  }

  void visit_call(const Expression& call, Context context) {
    const std::string callee = qualified(call.parts[0]);
    if (callee == "globals") module_.uses_globals = true;
    if (is_one_of(callee, {"os.getenv", "os.environ.get"})) {
      add_access(call, call.argument(0), Access::optional, context);
    } else if (is_one_of(callee, {"os.putenv", "os.unsetenv", "os.environ.setdefault", "os.environ.pop"})) {
      add_access(call, call.argument(0), Access::write, context);
    } else if (is_one_of(callee, {"os.environ.update", "os.environ.clear", "os.environ.__setitem__"})) {
      add_access(call, nullptr, Access::write, context);
    }
  }

  void note_change(const Expression& expression) {
    using enum Expression::Kind;
    const bool changes = expression.kind == attribute
                             ? has_item(changing_methods, expression.text)
                             : expression.kind == subscript && written_.contains(&expression);
    if (!changes) return;
    const Expression* object = &expression;
    while (object->kind == attribute || object->kind == subscript) object = object->parts.data();
    if (object->kind == name) module_.changed_names.push_back(object->text);
  }

  bool is_environ(const Expression& expression) const { return qualified(expression) == "os.environ"; }

  void mark_written(const std::vector<Expression>& targets) {
    written_.clear();
    for (const Expression& target : targets) {
      for_each_target(target, [&](const Expression& leaf) { written_.insert(&leaf); });
    }
  }

  void add_binding(const BoundName& bound, Context context) {
    module_.bindings.push_back({bound.span, std::string(bound.name), bound.kind,
                                bound.value != nullptr ? *bound.value : Expression(), context});
  }

  void add_access(const Expression& access, const Expression* variable, Access kind, Context context) {
    const bool is_literal = variable != nullptr && variable->kind == Expression::Kind::string;
    module_.environment.push_back(
        {access.span, is_literal ? Fact<std::string>(variable->text) : unknown, kind, context});
  }

  Module& module_;
  /// The targets of the last assignment or `del`.
  std::unordered_set<const Expression*> written_;
};

Module module_in(const Source& source, Syntax syntax) {
  Module module{
      .span = source.whole(), .features = std::move(syntax.features), .problem = std::move(syntax.problem)};
  module.bindings.reserve(syntax.body.size());
  ModuleCollector(module).walk(syntax.body);
  return module;
}

bool renames_environment(const Import& import) {
  return std::ranges::any_of(import.names, [](const ImportedName& name) {
    return !name.alias.empty() && name.path.starts_with("os.") && contains(name.name, "env");
  });
}

}  // namespace

std::string_view name_of(Scope scope) {
  constexpr std::array<std::string_view, 3> names = {"module", "class", "function"};
  return names[static_cast<std::size_t>(scope)];
}

std::string_view name_of(Binding::Kind kind) {
  constexpr std::array<std::string_view, 5> names = {"assignment", "function", "class", "import", "other"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(EnvironmentAccess::Kind kind) {
  constexpr std::array<std::string_view, 3> names = {"required", "optional", "write"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view Import::top_level() const { return level > 0 ? std::string_view() : before(module, "."); }

std::optional<std::string_view> Binding::string_value() const {
  if (value.kind != Expression::Kind::string) return std::nullopt;
  return value.text;
}

Module Module::parse(const Source& source) {
  Module module = module_in(source, parse_syntax(source, may_hold_module_fact, header_may_hold_module_fact));
  // Under an alias, a use of the environment has no telltale.
  if (std::ranges::any_of(module.imports, renames_environment))
    return module_in(source, parse_syntax(source));
  return module;
}

const Binding* Module::find(std::string_view name) const {
  const auto last = std::find_if(bindings.rbegin(), bindings.rend(),
                                 [&](const Binding& binding) { return binding.name == name; });
  return last == bindings.rend() ? nullptr : &*last;
}

Truth Module::binds(std::string_view name) const {
  if (find(name) != nullptr) return Truth::yes;
  const bool is_global = has_item(global_names, name);
  const bool is_open = has_star_import || uses_globals || is_global || find("__getattr__") != nullptr;
  return is_open || problem || !file().is_readable() ? Truth::unknown : Truth::no;
}

const Module& module_of(const File& file) {
  const Module& module = cached<Module>(file);
  if (module.problem) file.repo().notice(with_likely_cause(*module.problem));
  return module;
}

void load_modules(const std::vector<const File*>& files) {
  parallel_for(files.size(), [&](std::size_t index) { cached<Module>(*files[index]); });
}

}  // namespace seamlint::python
