#include "adapters/api/python/read/load/exports.h"

#include <algorithm>

#include "adapters/core/formats/words.h"
#include "adapters/sources/python/names.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// The last use of each word in a file.
class LastWords {
 public:
  explicit LastWords(const File& file) {
    for (std::string_view rest = file.text(); !rest.empty();) {
      const std::string_view word = python::is_name_byte(rest.front()) ? python::leading_name(rest) : "";
      if (!word.empty()) words_.push_back(word);
      rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    std::ranges::sort(words_, std::greater<>(),
                      [](std::string_view word) { return std::pair(word, word.data()); });
    words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
    words_.shrink_to_fit();
  }

  bool has_after(std::string_view word, Span span) const {
    const auto found = std::ranges::lower_bound(words_, word, std::greater<>());
    return found != words_.end() && *found == word && span.source->span_of(*found).begin >= span.end;
  }

 private:
  /// In falling order.
  std::vector<std::string_view> words_;
};

/// A search for each name is quicker than an index, except in a file with thousands of them.
bool is_used_after(std::string_view word, Span span) {
  constexpr std::size_t long_file = 100'000;
  const std::string_view text = span.source->text();
  return text.size() > long_file ? file_of(span).get<LastWords>().has_after(word, span)
                                 : find_word(text, word, span.end) != std::string_view::npos;
}

bool is_re_export(const Definition& definition, const ModuleSource& module) {
  const python::Import& import = *definition.as<python::Import>();
  const python::ImportedName* imported = definition.imported;
  if (imported != nullptr ? imported->alias == imported->name : import.alias == import.module) return true;
  if (!module.is_package || (imported == nullptr && import.alias.empty())) return false;
  const std::string target = module.target_of(import);
  if (python::is_within_package(target, module.name)) return true;
  // From elsewhere in the distribution, a name that the file never uses can only be meant for others.
  return before(target, ".") == before(module.name, ".") && !is_used_after(definition.name, definition.span);
}

bool is_logger_or_type_variable(const Expression* value) {
  return value != nullptr && value->kind == Expression::Kind::call &&
         is_one_of(value->parts[0].text,
                   {"getLogger", "get_logger", "getChild", "TypeVar", "ParamSpec", "TypeVarTuple"});
}

bool is_for_type_checkers(const std::vector<Expression>& decorators) {
  return std::ranges::any_of(decorators,
                             [](const Expression& decorator) { return decorator.text == "type_check_only"; });
}

}  // namespace

bool has_public_spelling(std::string_view name) { return !name.starts_with('_') || name == "__version__"; }

bool is_exported(const Definitions& definitions, const ModuleSource& module) {
  const bool is_imported = std::ranges::any_of(
      definitions, [](const Definition* definition) { return definition->kind == Definition::Kind::import; });
  return std::ranges::any_of(definitions, [&](const Definition* definition) {
    if (definition->kind == Definition::Kind::import) return is_re_export(*definition, module);
    if (const auto* function = definition->as<python::FunctionDefinition>())
      return !is_for_type_checkers(function->decorators);
    if (const auto* type = definition->as<python::ClassDefinition>())
      return !is_for_type_checkers(type->decorators);
    const Expression* value = definition->value;
    const bool is_fallback = is_imported && value != nullptr && value->is(Expression::Kind::constant, "None");
    return definition->kind == Definition::Kind::assignment && !is_fallback &&
           !is_logger_or_type_variable(value);
  });
}

bool is_exported(std::string_view name, const ModuleSource& module) {
  return std::ranges::any_of(module.scopes,
                             [&](const Scope* scope) { return is_exported(scope->in_force(name), module); });
}

}  // namespace seamlint::python_api
