#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/api/python/read/source/outlines.h"
#include "adapters/api/python/read/source/scope.h"

namespace seamlint::python_api {

/// A `.py` or `.pyi` file, or a compiled module, and the name that imports it.
struct SourceFile {
  std::string module;
  const File* file = nullptr;
};

struct ModuleSource {
  std::string_view name;
  const File* code = nullptr;
  const File* stub = nullptr;
  const File* compiled = nullptr;
  bool is_package = false;
  /// The names of the modules directly below it.
  std::vector<std::string_view> children;

  /// The rest is set by `Sources::open`.
  bool is_open = false;
  bool is_broken = false;
  /// That of the code and then that of the stub, as far as they exist.
  std::vector<const Scope*> scopes;

  /// Null for a namespace package.
  const File* file() const { return code != nullptr ? code : stub != nullptr ? stub : compiled; }
  /// The absolute name of the module in one of its imports; empty if there is none.
  std::string target_of(const python::Import& import) const;
};

using Strings = std::vector<std::string_view>;

/// The modules of one version of a package, and what can be told from their text alone.
class Sources {
 public:
  Sources(const std::vector<SourceFile>& files, Pythons pythons, const Outlines& outlines);

  const std::map<std::string, ModuleSource, std::less<>>& modules() const { return modules_; }
  /// Reads a module's scopes on first use. Null if there is no such module.
  const ModuleSource* open(std::string_view name);
  /// Reads the body of a class.
  Scope& read_class(const python::ClassDefinition& definition, const Scope& outer, Pythons pythons);

  /// The strings in a list, tuple or set, or the keys of a dictionary. Nothing if they cannot be evaluated.
  std::optional<Strings> strings_of(const Expression& expression, const Scope& scope);
  /// The same for a variable, with all that the scope adds to it and removes from it.
  std::optional<Strings> strings_in(std::string_view name, const Scope& scope,
                                    std::uint32_t offset = scope_end);

  /// Counts work that can grow faster than the source does, a step being about a nanosecond or a byte. Past
  /// the limit it throws `Error`.
  void spend(std::size_t steps, Span place);

  /// The syntax errors of the modules that were opened.
  const std::vector<Diagnostic>& problems() const { return problems_; }
  Pythons pythons() const { return pythons_; }

 private:
  struct Value {
    const Expression* expression;
    const Scope* scope;
  };

  ModuleSource& add_module(std::string_view name);
  void read_scope(Scope& scope, const python::Block& body, Pythons pythons);

  /// The scope of the package's module that a name or a dotted name stands for; else null.
  const Scope* module_scope(const Expression& expression, const Scope& scope);
  const Scope* first_scope(std::string_view module);
  /// Follows a name, through imports, for as long as one plain assignment binds it.
  Value follow(Value value);
  Outcomes outcomes_of(const Expression& test, const Scope& scope);
  std::optional<Strings> strings_of_call(const Expression& call, const Scope& scope);
  bool append(Strings& strings, const std::optional<Strings>& more, Span place);
  bool apply(const Definition& definition, const Scope& scope, Strings& strings);

  const Outlines& outlines_;
  Pythons pythons_;
  std::map<std::string, ModuleSource, std::less<>> modules_;
  std::deque<Scope> scopes_;
  std::vector<Diagnostic> problems_;
  /// How many evaluations are under way, and how many the outermost has started.
  int depth_ = 0;
  int steps_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace seamlint::python_api
