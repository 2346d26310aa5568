#include "adapters/sources/python/calls.h"

#include <algorithm>
#include <unordered_map>

#include "adapters/core/formats/likely_cause.h"
#include "adapters/core/repo/cached.h"
#include "adapters/sources/python/syntax/parse.h"
#include "adapters/sources/python/syntax/walker.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

/// Each call holds a copy of the calls inside it, so those further in than this are left as `other`.
constexpr int max_nested_calls = 8;

Expression copy_outer_calls(const Expression& expression, int calls_left) {
  if (expression.kind == Expression::Kind::call && calls_left-- == 0)
    return {Expression::Kind::other, expression.span};
  Expression copy{expression.kind, expression.span, expression.text};
  copy.parts.reserve(expression.parts.size());
  for (const Expression& part : expression.parts) copy.parts.push_back(copy_outer_calls(part, calls_left));
  return copy;
}

class CallCollector final : public Walker {
 public:
  explicit CallCollector(Calls& facts) : facts_(facts) {}

 private:
  void visit(const Statement& statement, Context context) override {
    const auto* assignment = statement.as<Assignment>();
    if (assignment == nullptr || assignment->kind != Assignment::Kind::plain) return;
    for (const Expression& target : assignment->targets) {
      if (target.kind != Expression::Kind::attribute) continue;
      facts_.assignments.push_back({qualified(target), assignment->value, context});
    }
  }

  void visit(const Expression& expression, Context context) override {
    if (expression.kind == Expression::Kind::call) facts_.calls.push_back(call_of(expression, context));
  }

  void enter(const FunctionDefinition& definition, Context context) override {
    Function function{
        .span = definition.name, .name = std::string(definition.name.text()), .context = context};
    for (const Parameter& parameter : definition.parameters) function.parameters.emplace_back(parameter.name);
    for (const Expression& decorator : definition.decorators)
      function.decorators.push_back(call_of(decorator, context));
    function.first_call = static_cast<std::uint32_t>(facts_.calls.size());
    open_.push_back(facts_.functions.size());
    facts_.functions.push_back(std::move(function));
  }

  void leave() override {
    facts_.functions[open_.back()].end_call = static_cast<std::uint32_t>(facts_.calls.size());
    open_.pop_back();
  }

  Call call_of(const Expression& expression, Context context) const {
    const bool is_call = expression.kind == Expression::Kind::call;
    return {qualified(is_call ? expression.parts[0] : expression),
            copy_outer_calls(expression, max_nested_calls), context};
  }

  Calls& facts_;
  /// The functions that the walk is in, by index.
  std::vector<std::size_t> open_;
};

/// The names that keep their first value for good: a list or table may also be changed in place.
struct Constants {
  explicit Constants(const File& file) {
    const Module& module = module_of(file);
    for (const Binding& binding : module.bindings) {
      const auto [place, is_first] = values.try_emplace(binding.name);
      place->second = is_first && binding.value && binding.context.is_unguarded() ? &binding.value : nullptr;
    }
    for (const std::string& name : module.changed_names) values.erase(name);
  }

  const Expression* find(std::string_view name) const {
    const auto found = values.find(name);
    return found != values.end() ? found->second : nullptr;
  }

  std::unordered_map<std::string_view, const Expression*> values;
};

bool is_setup(const Call& call) {
  return is_one_of(call.callee, {"setup", "setuptools.setup", "distutils.core.setup", "skbuild.setup",
                                 "numpy.distutils.core.setup"});
}

}  // namespace

Calls Calls::parse(const Source& source, const BodyFilter& keeps) {
  Syntax syntax = parse_syntax(source, keeps);
  Calls facts{.problem = std::move(syntax.problem)};
  CallCollector(facts).walk(syntax.body);
  return facts;
}

std::span<const Call> Calls::calls_in(const Function& function) const {
  return std::span(calls).subspan(function.first_call, function.end_call - function.first_call);
}

const Call* Calls::setup_call() const {
  if (std::count_if(calls.begin(), calls.end(), is_setup) != 1) return nullptr;
  return &*std::find_if(calls.begin(), calls.end(), is_setup);
}

const Calls& calls_of(const File& file) {
  const Calls& facts = cached<Calls>(file);
  if (facts.problem) file.repo().notice(with_likely_cause(*facts.problem));
  return facts;
}

const Expression& value_of(const Module& module, const Expression& expression) {
  const bool is_name = expression.kind == Expression::Kind::name;
  const Expression* value = is_name ? module.file().get<Constants>().find(expression.text) : nullptr;
  return value != nullptr ? *value : expression;
}

}  // namespace seamlint::python
