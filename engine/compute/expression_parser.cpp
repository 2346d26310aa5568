#include "engine/compute/expression_parser.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "engine/compute/numbers.h"
#include "engine/language/lexer.h"

namespace seamlint::engine {
namespace {

/// Each part can be a level of the stack.
constexpr std::size_t max_expression_parts = 200;

std::span<const std::string_view> parameters_of(const Function& function) {
  return {function.parameters.begin(), std::ranges::find(function.parameters, "")};
}

TypeRef type_named(std::string_view name) {
  return name.starts_with('[') ? TypeRef{name.substr(1, name.size() - 2)}.required().list() : TypeRef{name};
}

bool suits(const Expression& argument, std::string_view parameter) {
  const TypeRef type = argument.type;
  if (parameter == "Any") return !type.is("ID");
  if (parameter == "List") return type.is_list();
  if (parameter == "Pattern") return type.is("String");
  return type.has_shape_of(type_named(parameter)) || (parameter == "Float" && type.is("Int"));
}

class ExpressionParser {
 public:
  ExpressionParser(const syntax::Literal& string, const Graph& graph, const InputBinder& bind)
      : string_(string), graph_(graph), bind_(bind), rest_(trim(string.text)) {}

  Expression parse() && {
    Expression whole = read_sum();
    if (!rest_.empty()) unexpected("`+`, `-`, `*`, `/` or the end");
    return whole;
  }

 private:
  /// Exact unless the string has escapes or indented lines.
  Span span_of(std::string_view part) const {
    const std::string_view written = string_.span.text();
    const auto start = written.find(string_.text, 1);
    if (start == std::string_view::npos) return string_.span;
    const auto offset = static_cast<std::size_t>(part.data() - string_.text.data());
    return string_.span.source->span_of(written.substr(start + offset, part.size()));
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    const std::string_view next = first_code_points(rest_, 1);
    reject(span_of(next),
           fmt::format("expected {}, found {}", wanted, next.empty() ? "the end" : fmt::format("`{}`", next)),
           next == "\""  ? "a text in an expression takes single quotes"
           : next == "." ? "write a call as `lower(name)`; to read through an edge, use a tag"
           : is_one_of(next, {"=", "<", ">", "!"}) ? "compare the result with `@where`"
                                                   : "");
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
    return taken;
  }

  bool at_one_of(std::string_view signs) const {
    return !rest_.empty() && contains(signs, rest_.substr(0, 1));
  }

  void expect(std::string_view sign, std::string_view wanted) {
    if (!at_one_of(sign)) unexpected(wanted);
    take(1);
  }

  Expression read_chain(std::string_view signs, Expression (ExpressionParser::*read_part)()) {
    Expression left = (this->*read_part)();
    while (at_one_of(signs)) {
      const std::string_view sign = take(1);
      std::vector<Expression> sides;
      sides.push_back(std::move(left));
      sides.push_back((this->*read_part)());
      left = call(sign, std::move(sides));
    }
    return left;
  }

  Expression read_sum() { return read_chain("+-", &ExpressionParser::read_product); }
  Expression read_product() { return read_chain("*/", &ExpressionParser::read_term); }

  Expression read_term() {
    if (++parts_ > max_expression_parts) {
      reject(string_.span, fmt::format("this has more than {} parts", max_expression_parts),
             "compute it in steps, with tags");
    }
    if (at_one_of("'")) return read_text();
    if (at_one_of("0123456789")) return read_number();
    if (at_one_of("-")) {
      const std::string_view sign = take(1);
      return call(sign, {{.type = TypeRef{"Int"}.required(), .number = Value::integer(0)}, read_term()});
    }
    if (at_one_of("(")) {
      take(1);
      Expression inner = read_sum();
      expect(")", "`)`");
      return inner;
    }
    const std::size_t sigil = at_one_of("%$") ? 1 : 0;
    const auto size =
        static_cast<std::size_t>(std::ranges::find_if_not(rest_.substr(sigil), is_word_char) - rest_.begin());
    if (size == sigil) unexpected("a value");
    const std::string_view name = take(size);
    if (sigil == 0 && at_one_of("(")) return call(name, read_arguments());
    return {.kind = Expression::Kind::input, .type = bind_({name, span_of(name)}), .input = inputs_++};
  }

  /// It has no escapes, as regular expressions would need them all over. Two quotes stand for one.
  Expression read_text() {
    std::size_t close = rest_.find('\'', 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("''"))
      close = rest_.find('\'', close + 2);
    if (close == std::string_view::npos) {
      reject(span_of(rest_.substr(0, 1)), "this text is never closed", "write `''` for a quote inside it");
    }
    return {.kind = Expression::Kind::text,
            .type = TypeRef{"String"}.required(),
            .text = replace_all(take(close + 1).substr(1, close - 1), "''", "'")};
  }

  Expression read_number() {
    const auto is_part = [](char c) { return is_word_char(c) || c == '.'; };
    const std::string_view written =
        take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_part) - rest_.begin()));
    if (const auto whole = parse_integer(written))
      return {.type = TypeRef{"Int"}.required(), .number = Value::integer(*whole)};
    if (const auto real = read_decimal(written))
      return {.type = TypeRef{"Float"}.required(), .number = Value::real(*real)};
    reject(span_of(written), fmt::format("`{}` is no number", written),
           fmt::format("write `{}('{}')`", read_quantity(written) ? "quantity" : "text", written));
  }

  std::vector<Expression> read_arguments() {
    std::vector<Expression> arguments;
    for (take(1); !at_one_of(")"); arguments.push_back(read_sum())) {
      if (!arguments.empty()) expect(",", "`,` or `)`");
    }
    take(1);
    return arguments;
  }

  Expression call(std::string_view name, std::vector<Expression> arguments) const {
    const ScalarBinding* scalar = graph_.find_scalar(name);
    if (scalar != nullptr && scalar->parse && arguments.size() == 1 && suits(arguments[0], "String")) {
      const TypeRef type{scalar->name, 0, arguments[0].type.required_bits};
      return {.kind = Expression::Kind::spelled,
              .type = type,
              .scalar = scalar,
              .arguments = std::move(arguments)};
    }
    const Function& function = require_function(name, arguments);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (function.parameters.at(i) != "Pattern" || arguments[i].kind != Expression::Kind::text) continue;
      if (const Pattern pattern(arguments[i].text); !pattern.problem().empty()) {
        reject(span_of(name),
               fmt::format("`{}` is no regular expression: {}", arguments[i].text, pattern.problem()));
      }
    }
    const auto is_present = [](const Expression& argument) { return argument.type.is_required(); };
    const bool is_required =
        function.nulls == Function::Nulls::replaces_null
            ? std::ranges::any_of(arguments, is_present)
            : function.nulls != Function::Nulls::may_give_null && std::ranges::all_of(arguments, is_present);
    const TypeRef type = type_named(function.result);
    return {.kind = Expression::Kind::call,
            .type = is_required ? type.required() : type,
            .function = &function,
            .arguments = std::move(arguments)};
  }

  const Function& require_function(std::string_view name, std::span<const Expression> arguments) const {
    std::vector<std::string_view> names;
    std::vector<std::string> forms;
    for (const Function& function : functions()) {
      if (is_alpha(function.name.front())) add_once(names, function.name);
      if (function.name != name) continue;
      if (std::ranges::equal(arguments, parameters_of(function), suits)) return function;
      forms.push_back(fmt::format("`({})`", join(parameters_of(function), ", ")));
    }
    if (const ScalarBinding* scalar = graph_.find_scalar(name); scalar != nullptr && scalar->parse) {
      forms.emplace_back("`(String)`");
    }
    if (forms.empty()) {
      const std::string nearest = did_you_mean(name, names);
      reject(span_of(name), fmt::format("there is no function `{}`", name),
             nearest.empty() ? fmt::format("the functions are `{}`", join(names, "`, `")) : nearest);
    }
    std::vector<std::string> given;
    for (const Expression& argument : arguments) given.push_back(argument.type.nullable().text());
    const bool wants_numbers = is_one_of(name, {"-", "*", "/", "min", "max"}) && has_item(given, "String");
    reject(span_of(name), fmt::format("`{}` cannot take `({})`", name, join(given, ", ")),
           wants_numbers ? "read the text with `integer`, `number` or `quantity`"
                         : "it takes " + join(forms, " or "));
  }

  const syntax::Literal& string_;
  const Graph& graph_;
  const InputBinder& bind_;
  std::string_view rest_;
  std::size_t parts_ = 0;
  std::size_t inputs_ = 0;
};

}  // namespace

Expression parse_expression(const syntax::Literal& string, const Graph& graph, const InputBinder& bind) {
  return ExpressionParser(string, graph, bind).parse();
}

}  // namespace seamlint::engine
