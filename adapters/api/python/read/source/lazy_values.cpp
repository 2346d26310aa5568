#include "adapters/api/python/read/source/lazy_values.h"

#include "adapters/sources/python/names.h"
#include "adapters/sources/python/resolve.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// Each step may double the work.
constexpr int deepest_lazy_value = 8;

}  // namespace

void LazyValues::ask_for(std::string_view name) {
  name_ = name;
  locals_.clear();
}

void LazyValues::assign(const Expression& target, const Expression& value) {
  static const Expression unsettled{.kind = Expression::Kind::other};
  if (target.kind == Expression::Kind::name) locals_[target.text] = &local_value(value);
  if (!target.is_sequence()) return;
  const Expression* whole = reduced(value, 0);
  const bool lines_up =
      whole != nullptr && whole->is_sequence() && whole->parts.size() == target.parts.size();
  for (std::size_t index = 0; index < target.parts.size(); ++index)
    assign(target.parts[index], lines_up ? whole->parts[index] : unsettled);
}

const Expression& LazyValues::local_value(const Expression& expression) const {
  const auto found =
      expression.kind == Expression::Kind::name ? locals_.find(expression.text) : locals_.end();
  return found == locals_.end() ? expression : *found->second;
}

bool LazyValues::is_parameter(const Expression& expression) const {
  return local_value(expression).is(Expression::Kind::name, parameter_);
}

const Expression* LazyValues::entry_of(const Expression& written) const {
  const Expression* table = &local_value(written);
  const Definitions definitions = module_.in_force(table->text);
  if (table->kind == Expression::Kind::name && definitions.size() == 1) table = definitions[0]->value;
  if (table == nullptr || table->kind != Expression::Kind::dict) return nullptr;
  const auto [entries, is_new] = tables_.try_emplace(table);
  for (const Expression& entry : is_new ? std::span(table->parts) : std::span<const Expression>()) {
    if (entry.kind == Expression::Kind::pair && entry.parts[0].kind == Expression::Kind::string)
      entries->second[entry.parts[0].text] = &entry.parts[1];
  }
  const auto found = entries->second.find(name_);
  return found != entries->second.end() ? found->second : nullptr;
}

/// Follows local names and look-ups in literals. Null for a look-up that cannot be followed.
const Expression* LazyValues::reduced(const Expression& written, int depth) const {
  const Expression& expression = local_value(written);
  const auto& parts = expression.parts;
  if (depth > deepest_lazy_value) return nullptr;
  if (expression.kind == Expression::Kind::call && parts[0].is(Expression::Kind::attribute, "get"))
    return parts.size() > 1 && is_parameter(parts[1]) ? entry_of(parts[0].parts[0]) : nullptr;
  if (expression.kind != Expression::Kind::subscript) return &expression;
  if (is_parameter(parts[1])) return entry_of(parts[0]);
  const Expression* list = reduced(parts[0], depth + 1);
  const auto index = parts[1].kind == Expression::Kind::number ? parse_integer(parts[1].text) : std::nullopt;
  const bool is_inside =
      list != nullptr && list->is_sequence() && index && *index >= 0 && *index < std::ssize(list->parts);
  return is_inside ? &list->parts[*index] : nullptr;
}

std::optional<std::string> LazyValues::text_of(const Expression& written, int depth) const {
  const Expression* value = reduced(written, depth);
  if (value == nullptr) return std::nullopt;
  if (value->kind == Expression::Kind::string) return value->text;
  if (value->is(Expression::Kind::name, parameter_)) return std::string(name_);
  const ModuleSource& source = *module_.module;
  const std::string dotted = value->dotted_name();
  if (is_one_of(dotted, {"__name__", "__spec__.name"})) return std::string(source.name);
  if (is_one_of(dotted, {"__package__", "__spec__.parent"}))
    return std::string(source.is_package ? source.name : python::parent_name(source.name));
  if (!value->is(Expression::Kind::operation, "+") || value->parts.size() != 2)
    return formatted(*value, depth);
  const auto left = text_of(value->parts[0], depth + 1);
  const auto right = text_of(value->parts[1], depth + 1);
  return left && right ? std::optional(*left + *right) : std::nullopt;
}

/// The value of an f-string whose fields are bare.
std::optional<std::string> LazyValues::formatted(const Expression& expression, int depth) const {
  constexpr std::size_t most_fields = 4;
  std::string_view rest = expression.span.text();
  if (!rest.starts_with("f\"") && !rest.starts_with("f'")) return std::nullopt;
  if (expression.kind != Expression::Kind::other || expression.parts.size() > most_fields)
    return std::nullopt;
  rest = rest.substr(2, rest.size() - 3);
  std::string text;
  for (const Expression& part : expression.parts) {
    const std::string field = fmt::format("{{{}}}", part.span.text());
    const auto value = contains(rest, field) ? text_of(part, depth + 2) : std::nullopt;
    if (!value) return std::nullopt;
    text += before(rest, field);
    text += *value;
    rest = after(rest, field);
  }
  text += rest;
  return text.find_first_of("{\"'\\") == std::string::npos ? std::optional(text) : std::nullopt;
}

std::optional<LazyTarget> LazyValues::target_of(const Expression& value) const {
  const Expression* call = &local_value(value);
  LazyTarget target;
  if (call->kind == Expression::Kind::call && call->parts[0].is(Expression::Kind::name, "getattr") &&
      call->parts.size() == 3) {
    target.attribute = text_of(call->parts[2], 0);
    if (!target.attribute) return std::nullopt;
    call = &local_value(call->parts[1]);
  }
  if (call->kind != Expression::Kind::call || !call->parts[0].text.ends_with("import_module"))
    return std::nullopt;
  const auto name = call->argument(0) != nullptr ? text_of(*call->argument(0), 0) : std::nullopt;
  if (!name) return std::nullopt;
  const std::size_t level = std::min(name->find_first_not_of('.'), name->size());
  const Expression* anchor = call->argument(1) != nullptr ? call->argument(1) : call->keyword("package");
  const auto package = level > 0 && anchor != nullptr ? text_of(*anchor, 0) : std::nullopt;
  const auto absolute = python::absolute_name(package.value_or(""), level, name->substr(level));
  if (!absolute || (level > 0 && !package)) return std::nullopt;
  target.module = *absolute;
  return target;
}

}  // namespace seamlint::python_api
