#include "adapters/sources/python/bindings.h"

#include <algorithm>

#include "adapters/core/formats/version.h"
#include "adapters/sources/python/calls.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/standard_library.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::python {
namespace {

using engine::Arguments;
using engine::Bindings;
using engine::Neighbors;

/// Modules are parsed this many at a time, so that a query that stops early leaves the rest unread.
constexpr std::size_t module_batch = 256;

std::optional<Version> version_since(std::string_view dotted_name) {
  const auto since = standard_since(dotted_name);
  return since ? Version::parse(*since) : std::nullopt;
}

/// Null for a literal of another kind.
template <class T>
Fact<T> literal_value(const Expression& expression, bool is_wanted_kind, T value) {
  if (is_wanted_kind) return value;
  return expression.is_literal() ? Fact<T>() : unknown;
}

/// The `list` of a module, incomplete if the module did not parse.
template <class T>
auto all_of(std::vector<T> Module::* list) {
  return [list](const Module& module, const Arguments&, Neighbors& out) {
    if (module.problem) out.mark_incomplete();
    out.add(module.*list);
  };
}

void add_repo_modules(const Repo& repo, Neighbors& out) {
  std::vector<const File*> files;
  const auto wanted = out.known("file");
  for (const File* file : repo.files_with_extension(".py")) {
    if (file->is_linted() && (!wanted || wanted->as_string() == file->path())) files.push_back(file);
  }
  const bool needs_calls = out.needs("call") || out.needs("function");
  for (std::size_t first = 0; first < files.size(); first += module_batch) {
    const auto batch = std::span(files).subspan(first, std::min(module_batch, files.size() - first));
    parallel_for(batch.size(), [&](std::size_t index) {
      module_of(*batch[index]);
      if (needs_calls) calls_of(*batch[index]);
    });
    for (const File* file : batch) {
      if (!out.add(module_of(*file))) return;
    }
  }
}

template <class T, class GetSpan>
engine::TypeBinder<T> bind_code(Bindings& bindings, std::string_view name, GetSpan span) {
  return bindings.type<T>(name)
      .located(span)
      .property("scope", [](const T& code) { return code.context.scope; })
      .property("in_if", [](const T& code) { return code.context.in_if; })
      .property("in_try", [](const T& code) { return code.context.in_try; })
      .property("is_unguarded", [](const T& code) { return code.context.is_unguarded(); })
      .property("runs_at_startup", [](const T& code) { return code.context.runs_at_startup(); })
      .edge("written_in", [span](const T& code) { return &module_of(file_of(std::invoke(span, code))); });
}

void bind_module(Bindings& bindings) {
  bindings.extend<Repo>().edge("python_module", [](const Repo& repo, const Arguments&, Neighbors& out) {
    add_repo_modules(repo, out);
  });
  bindings.type<Module>("PythonModule")
      .located(&Module::span)
      .property("has_star_import", &Module::has_star_import)
      .property("uses_globals", &Module::uses_globals)
      .edge("binding_name",
            [](const Module& module, const Arguments& arguments, Neighbors& out) {
              const Truth binds = module.binds(arguments["name"].as_string());
              if (binds == Truth::yes) out.add(module);
              if (binds == Truth::unknown) out.mark_incomplete();
            })
      .edge("import", all_of(&Module::imports))
      .edge("binding", all_of(&Module::bindings))
      .edge("environment_access", all_of(&Module::environment))
      .edge("syntax_feature", all_of(&Module::features))
      .edge("call",
            [](const Module& module, const Arguments& arguments, Neighbors& out) {
              const Calls& facts = calls_of(module.file());
              if (facts.problem) out.mark_incomplete();
              const engine::Value callee = arguments["callee"];
              for (const Call& call : facts.calls) {
                if ((callee.is_null() || call.callee == callee.as_string()) && !out.add(call)) return;
              }
            })
      .edge("function", [](const Module& module, const Arguments&, Neighbors& out) {
        const Calls& facts = calls_of(module.file());
        if (facts.problem) out.mark_incomplete();
        out.add(facts.functions);
      });
}

void bind_module_facts(Bindings& bindings) {
  bind_code<Import>(bindings, "PythonImport", &Import::span)
      .property("module", [](const Import& import) { return std::string(import.level, '.') + import.module; })
      .property("top_level", [](const Import& import) { return unless_empty(import.top_level()); })
      .property("alias", [](const Import& import) { return unless_empty(import.alias); })
      .property("is_standard", [](const Import& import) { return is_standard_module(import.top_level()); })
      .property(
          "added_in",
          [](const Import& import) { return import.level > 0 ? std::nullopt : version_since(import.module); })
      .edge("imported_name", &Import::names);
  bindings.type<ImportedName>("PythonImportedName")
      .located(&ImportedName::span)
      .property("name", &ImportedName::name)
      .property("alias", [](const ImportedName& name) { return unless_empty(name.alias); })
      .property("path", &ImportedName::path)
      .property("added_in", [](const ImportedName& name) {
        const auto version = version_since(name.path);
        return version == version_since(parent_name(name.path)) ? std::nullopt : version;
      });
  bind_code<Binding>(bindings, "PythonBinding", &Binding::span)
      .property("name", &Binding::name)
      .property("kind", &Binding::kind)
      .property("string_value",
                [](const Binding& binding) {
                  const auto value = binding.string_value();
                  return value ? Fact<std::string_view>(*value) : unknown;
                })
      .edge("value", [](const Binding& binding) { return binding.value ? &binding.value : nullptr; });
  bind_code<EnvironmentAccess>(bindings, "PythonEnvironmentAccess", &EnvironmentAccess::span)
      .property("variable", &EnvironmentAccess::variable)
      .property("kind", &EnvironmentAccess::kind);
  bindings.type<SyntaxFeature>("PythonSyntaxFeature")
      .located(&SyntaxFeature::span)
      .property("name", &SyntaxFeature::name)
      .property("added_in", [](const SyntaxFeature& feature) { return Version::parse(feature.since); });
}

void add_arguments(const Expression& call, engine::Value wanted, Neighbors& out) {
  for (std::size_t index = 0; const Expression* argument = call.argument(index); ++index) {
    if (wanted.is_null()) {
      out.add(argument);
    } else if (wanted == engine::Value::natural(index)) {
      out.add(argument);
      return;
    }
  }
  const auto unpacks = [](const Expression& part) { return part.is(Expression::Kind::starred, "*"); };
  if (std::ranges::any_of(call.parts, unpacks)) out.mark_incomplete();
}

void bind_calls(Bindings& bindings) {
  bind_code<Call>(bindings, "PythonCall", [](const Call& call) { return call.expression.span; })
      .property("callee", [](const Call& call) { return unless_empty(call.callee); })
      .edge("argument", [](const Call& call, const Arguments& arguments,
                           Neighbors& out) { add_arguments(call.expression, arguments["index"], out); })
      .edge("keyword", [](const Call& call, const Arguments& arguments, Neighbors& out) {
        const std::vector<Expression>& parts = call.expression.parts;
        const Expression* value = call.expression.keyword(arguments["name"].as_string());
        const auto unpacks = [](const Expression& part) { return part.is(Expression::Kind::starred, "**"); };
        if (value == nullptr && std::ranges::any_of(parts, unpacks)) out.mark_incomplete();
        out.add(value);
      });
  bind_code<Function>(bindings, "PythonDefinition", &Function::span)
      .property("name", &Function::name)
      .property("parameters", &Function::parameters)
      .edge("decorator", &Function::decorators)
      .edge("call",
            [](const Function& function) { return calls_of(file_of(function.span)).calls_in(function); });
  bindings.type<Expression>("PythonExpression")
      .located(&Expression::span)
      .property("text", [](const Expression& expression) { return expression.span.text(); })
      .property("is_literal", &Expression::is_literal)
      .property("string_value",
                [](const Expression& expression) {
                  return literal_value<std::string_view>(
                      expression, expression.kind == Expression::Kind::string, expression.text);
                })
      .property("boolean_value",
                [](const Expression& expression) {
                  const bool is_boolean = expression.kind == Expression::Kind::constant &&
                                          is_one_of(expression.text, {"True", "False"});
                  return literal_value(expression, is_boolean, expression.text == "True");
                })
      .edge("item", [](const Expression& expression) {
        return expression.is_sequence() ? std::span(expression.parts) : std::span<const Expression>();
      });
}

}  // namespace

void bind_python(Bindings& bindings) {
  bind_module(bindings);
  bind_module_facts(bindings);
  bind_calls(bindings);
}

}  // namespace seamlint::python
