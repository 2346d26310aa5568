#include "adapters/api/python/read/source/bodies.h"

#include <algorithm>
#include <map>
#include <utility>

#include "adapters/api/python/read/source/scope.h"
#include "adapters/core/repo/cached.h"
#include "adapters/sources/python/syntax/parse.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

bool only_refuses(const python::Block& body) {
  const auto* first = body.empty() ? nullptr : body[0].as<python::Simple>();
  return first != nullptr && first->kind == python::Simple::Kind::raises && !first->values.empty() &&
         is_one_of(before(first->values[0].span.text(), "("), {"TypeError", "NotImplementedError"});
}

bool only_forwards(const python::FunctionDefinition& function, bool is_method) {
  using Kind = python::Parameter::Kind;
  const auto& parameters = function.parameters;
  const std::size_t count = parameters.size();
  if (count < 2 || count > (is_method ? 3U : 2U) || parameters[count - 2].kind != Kind::var_positional ||
      parameters[count - 1].kind != Kind::var_keyword)
    return false;

  bool found = false;
  const auto look_at = [&](const Expression& call) {
    const auto unpacks = [&](const python::Parameter& parameter) {
      return std::ranges::any_of(call.parts, [&](const Expression& part) {
        return part.kind == Expression::Kind::starred &&
               part.parts[0].is(Expression::Kind::name, parameter.name);
      });
    };
    found = found || (call.kind == Expression::Kind::call && unpacks(parameters[count - 2]) &&
                      unpacks(parameters[count - 1]));
  };
  python::for_each_statement(function.body, [&](const python::Statement& statement) {
    if (const auto* assignment = statement.as<python::Assignment>())
      python::for_each_part(assignment->value, look_at);
    if (const auto* simple = statement.as<python::Simple>()) {
      for (const Expression& value : simple->values) python::for_each_part(value, look_at);
    }
  });
  return found;
}

struct Bodies {
  static constexpr std::string_view cache_name = "python-bodies";

  static Bodies parse(const Source& source) {
    Bodies bodies;
    const char* last_function = nullptr;
    const auto is_first_or_unpacks = [&](std::string_view function, std::string_view line) {
      const bool is_docstring = trim(line).find_first_not_of("rRuU\"'") == std::string_view::npos;
      if (is_docstring) return false;
      return std::exchange(last_function, function.data()) != function.data() || contains(line, "**");
    };
    bodies.read(python::parse_syntax(source, is_first_or_unpacks).body, false);
    return bodies;
  }

  void read(const python::Block& block, bool is_class) {
    python::for_each_statement(block, [&](const python::Statement& statement) {
      if (const auto* type = statement.as<python::ClassDefinition>()) read(type->body, true);
      const auto* function = statement.as<python::FunctionDefinition>();
      if (function == nullptr) return;
      if (only_forwards(*function, is_class)) by_offset[function->header.begin] = Body::forwards;
      if (only_refuses(function->body)) by_offset[function->header.begin] = Body::refuses;
    });
  }

  auto fields() { return std::tie(by_offset); }

  std::map<std::uint32_t, Body> by_offset;
};

}  // namespace

std::string_view name_of(Body body) {
  return body == Body::forwards ? "forwards" : body == Body::refuses ? "refuses" : "other";
}

Body body_at(Span header) {
  if (!header.has_lines()) return Body::other;
  const auto& known = cached<Bodies>(file_of(header)).by_offset;
  const auto found = known.find(header.begin);
  return found != known.end() ? found->second : Body::other;
}

}  // namespace seamlint::python_api
