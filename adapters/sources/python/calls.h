#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adapters/sources/python/module.h"
#include "adapters/sources/python/syntax/skim.h"

// The calls and functions of one Python file. This parses every function body, so it costs more than
// `Module`.
namespace seamlint::python {

struct Call {
  /// The callee with imports applied: `subprocess.run` under any alias, `.util.run` after a relative import.
  /// Otherwise as written (`print`, `session.run`); empty if it is no dotted name.
  std::string callee;
  /// The call itself, or a decorator's bare name. Calls in its arguments are listed too.
  Expression expression;
  Context context;

  auto fields() { return std::tie(callee, expression, context); }
};

/// A `def` in any scope.
struct Function {
  /// Its name.
  Span span;
  std::string name;
  /// Without stars.
  std::vector<std::string> parameters;
  /// Outermost first. One that is not called has no arguments.
  std::vector<Call> decorators;
  Context context;
  /// The half-open range of `Calls::calls` in its body, nested functions included.
  std::uint32_t first_call = 0;
  std::uint32_t end_call = 0;

  auto fields() { return std::tie(span, name, parameters, decorators, context, first_call, end_call); }
};

/// An assignment to a dotted name, such as `nox.options.sessions = [...]`.
struct AttributeAssignment {
  /// With imports applied, like a callee.
  std::string target;
  Expression value;
  Context context;

  auto fields() { return std::tie(target, value, context); }
};

struct Calls {
  static constexpr std::string_view cache_name = "python-calls";
  static Calls parse(const Source& source, const BodyFilter& keeps = {});

  /// All in source order.
  std::vector<Call> calls;
  std::vector<Function> functions;
  std::vector<AttributeAssignment> assignments;
  std::optional<Diagnostic> problem;

  std::span<const Call> calls_in(const Function& function) const;
  /// The one call of `setup(...)` from setuptools, distutils or the like; null if there are none or several.
  const Call* setup_call() const;

  auto fields() { return std::tie(calls, functions, assignments, problem); }
};

/// Parsed on first use and cached by content. A file that does not parse gets a notice.
const Calls& calls_of(const File& file);

/// Follows a name to the value of the module's only binding of it, if that is a plain unguarded assignment
/// that nothing changes in place. Any other expression is its own value.
const Expression& value_of(const Module& module, const Expression& expression);

}  // namespace seamlint::python
