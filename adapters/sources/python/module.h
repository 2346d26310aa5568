#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/python/expression.h"

// The facts of one Python file.
namespace seamlint::python {

enum class Scope : std::uint8_t { module, class_body, function };

std::string_view name_of(Scope scope);

/// What surrounds a statement.
struct Context {
  /// `function` anywhere inside a function or lambda, even in a class there.
  Scope scope = Scope::module;
  /// In any arm of an `if` or `match`, or of a `try`.
  bool in_if = false;
  bool in_try = false;
  /// In a `with`, `for` or `while`.
  bool in_block = false;
  /// A `lazy import`, which runs when its name is first used.
  bool is_lazy = false;

  /// Directly in the module's body.
  bool is_unguarded() const { return scope == Scope::module && !in_if && !in_try && !in_block && !is_lazy; }
  /// At module or class level, outside `if` and `try`.
  bool runs_at_startup() const { return scope != Scope::function && !in_if && !in_try && !is_lazy; }

  auto fields() { return std::tie(scope, in_if, in_try, in_block, is_lazy); }
};

/// The `name` or `name as alias` of a `from` import.
struct ImportedName {
  Span span;
  /// `*` for a star import.
  std::string name;
  std::string alias;
  /// With its module as written: `typing.Self`, `.cart.total`.
  std::string path;

  auto fields() { return std::tie(span, name, alias, path); }
};

/// One module in an import statement: `import a, b` gives two.
struct Import {
  /// The module's name, with its leading dots.
  Span span;
  /// Without leading dots; empty in `from . import x`.
  std::string module;
  /// How many leading dots.
  std::uint32_t level = 0;
  /// Of `import module as alias`.
  std::string alias;
  /// Empty for a plain `import`.
  std::vector<ImportedName> names;
  Context context;

  /// The first part of an absolute module's name; empty for a relative one.
  std::string_view top_level() const;

  auto fields() { return std::tie(span, module, level, alias, names, context); }
};

/// One statement's binding of a name at module level, guarded or not.
struct Binding {
  enum class Kind : std::uint8_t { assignment, function, class_definition, import, other };

  /// The name where it is bound.
  Span span;
  std::string name;
  Kind kind = Kind::other;
  /// What a plain `name = value` assigns; absent for any other binding.
  Expression value;
  Context context;

  /// The value if it is one string literal.
  std::optional<std::string_view> string_value() const;

  auto fields() { return std::tie(span, name, kind, value, context); }
};

std::string_view name_of(Binding::Kind kind);

/// A use of `os.environ`, `os.getenv` or `os.putenv`, under any alias.
struct EnvironmentAccess {
  /// `required` is `os.environ["X"]`, which raises if X is unset; `optional` is `get`, `getenv` or `in`.
  enum class Kind : std::uint8_t { required, optional, write };

  Span span;
  /// Unknown unless it is a literal.
  Fact<std::string> variable;
  Kind kind = Kind::required;
  /// `in_if` also holds in the conditional operands of `a if b else c`, `and` and `or`.
  Context context;

  auto fields() { return std::tie(span, variable, kind, context); }
};

std::string_view name_of(EnvironmentAccess::Kind kind);

/// A use of syntax that Python 3.7 lacks.
struct SyntaxFeature {
  /// From the start of the construct.
  Span span;
  /// Such as "the `match` statement".
  std::string name;
  /// The first Python that has it, such as `3.10`.
  std::string since;

  auto fields() { return std::tie(span, name, since); }
};

/// What a file imports, binds and needs. With a `problem`, each list holds what could be read.
struct Module {
  static constexpr std::string_view cache_name = "python-module";
  static Module parse(const Source& source);

  /// The whole file.
  Span span;
  /// All in source order, and from every scope; bindings from module level only.
  std::vector<Import> imports;
  std::vector<Binding> bindings;
  std::vector<EnvironmentAccess> environment;
  std::vector<SyntaxFeature> features;

  /// The names in `global` statements.
  std::vector<std::string> global_names;
  /// The names that code outside functions changes in place: `name[key] = value`, `name.append(item)`.
  std::vector<std::string> changed_names;
  bool has_star_import = false;
  /// Whether it calls `globals()`.
  bool uses_globals = false;
  /// The first syntax error.
  std::optional<Diagnostic> problem;

  const File& file() const { return file_of(span); }
  /// The last module-level binding of `name`, or null.
  const Binding* find(std::string_view name) const;
  /// Whether the module has the attribute. Unknown if no statement binds it, but a star import,
  /// `__getattr__`, `globals()`, `global name` or the part that did not parse may.
  Truth binds(std::string_view name) const;

  auto fields() {
    return std::tie(span, imports, bindings, environment, features, global_names, changed_names,
                    has_star_import, uses_globals, problem);
  }
};

/// Parsed on first use and cached by content. A file that does not parse gets a notice.
const Module& module_of(const File& file);

/// Parses these on all cores, so that `module_of` finds them ready.
void load_modules(const std::vector<const File*>& files);

}  // namespace seamlint::python
