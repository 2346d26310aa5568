#include "adapters/sources/python/syntax/parse.h"

#include <algorithm>

#include "adapters/sources/python/syntax/expression_reader.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

std::string dotted_text(const SyntaxNode& node) { return replace_all(node.text(), " ", ""); }

/// The name and the alias in `name as alias`, or the name alone.
std::pair<SyntaxNode, std::string> name_and_alias(const SyntaxNode& node) {
  if (node.kind() != "aliased_import") return {node, ""};
  return {node.field("name"), std::string(node.field("alias").text())};
}

Simple::Kind simple_kind(std::string_view node) {
  if (node == "return_statement") return Simple::Kind::returns;
  if (node == "raise_statement") return Simple::Kind::raises;
  if (node == "delete_statement") return Simple::Kind::deletes;
  return node == "global_statement" ? Simple::Kind::global : Simple::Kind::other;
}

std::optional<Compound::Kind> compound_kind(std::string_view node) {
  if (node == "if_statement") return Compound::Kind::branch;
  if (node == "try_statement") return Compound::Kind::attempt;
  if (node == "with_statement") return Compound::Kind::with;
  if (node == "for_statement" || node == "while_statement") return Compound::Kind::loop;
  return std::nullopt;
}

Arm::Role role_of_clause(std::string_view node) {
  if (node == "except_clause") return Arm::Role::handler;
  if (node == "else_clause") return Arm::Role::otherwise;
  return node == "finally_clause" ? Arm::Role::cleanup : Arm::Role::main;
}

/// Takes the `as name` off a context manager or a caught exception.
Expression without_alias(Expression expression, std::vector<Expression>& targets) {
  if (!expression.is(Expression::Kind::operation, "as")) return expression;
  targets.push_back(std::move(expression.parts[1]));
  return std::move(expression.parts[0]);
}

class StatementReader {
 public:
  StatementReader(const Source& source, const Skimmed& skimmed, Syntax& syntax)
      : expressions_(source, skimmed, syntax.features), syntax_(syntax) {}

  /// The `bare` functions, which the text leaves out, each go in their place.
  Block read_block(const SyntaxNode& node, std::span<const BareFunction> bare = {}) {
    const std::vector<SyntaxNode> children = node.named_children();
    Block block;
    block.reserve(children.size() + bare.size());
    const auto add_bare_up_to = [&](std::size_t offset) {
      for (; !bare.empty() && bare[0].at <= offset; bare = bare.subspan(1)) {
        block.push_back({FunctionDefinition{.header = bare[0].name, .name = bare[0].name}});
      }
    };
    for (const SyntaxNode& child : children) {
      add_bare_up_to(child.begin());
      read_statement(child, block);
    }
    add_bare_up_to(SIZE_MAX);
    block.shrink_to_fit();
    return block;
  }

  void reject(const SyntaxNode& node, std::string message) {
    if (!syntax_.problem) syntax_.problem = Diagnostic{expressions_.span_of(node), std::move(message)};
  }

 private:
  Expression read(const SyntaxNode& node) { return expressions_.read(node); }

  void read_statement(const SyntaxNode& node, Block& block) {
    const std::string_view kind = node.kind();
    if (kind == "pass_statement" || kind == "ERROR") return;
    if (kind == "expression_statement") {
      read_expression_statement(node, block);
    } else if (kind == "function_definition" || kind == "class_definition") {
      read_definition(node, {}, block);
    } else if (kind == "decorated_definition") {
      read_decorated(node, block);
    } else if (kind == "import_statement") {
      read_import(node, block);
    } else if (kind == "import_from_statement" || kind == "future_import_statement") {
      block.push_back({read_from_import(node)});
    } else if (const auto compound = compound_kind(kind)) {
      block.push_back({read_compound(*compound, node)});
    } else if (kind == "match_statement") {
      block.push_back({read_match(node)});
    } else if (kind == "type_alias_statement") {
      block.push_back({read_type_alias(node)});
    } else {
      const bool is_python_2 =
          kind == "exec_statement" || (kind == "print_statement" && !node.child_of_kind("chevron"));
      if (is_python_2) reject(node, "this is a statement of Python 2");
      block.push_back({Simple{simple_kind(kind), expressions_.read_children(node)}});
    }
  }

  void read_expression_statement(const SyntaxNode& node, Block& block) {
    const SyntaxNode first = node.first_named_child();
    if (first.kind().ends_with("assignment")) {
      block.push_back({read_assignment(first)});
    } else if (first.kind() != "ellipsis" && !is_one_of(first.text(), {"\"\"", "''", "r\"\""})) {
      block.push_back({Simple{Simple::Kind::expression, expressions_.read_children(node)}});
    }
  }

  Assignment read_assignment(SyntaxNode node) {
    Assignment assignment{.span = expressions_.span_of(node), .annotation = read(node.field("type"))};
    if (node.kind() != "assignment")
      assignment.kind =
          node.field("operator").kind() == "+=" ? Assignment::Kind::adds : Assignment::Kind::changes;
    for (; node.kind().ends_with("assignment"); node = node.field("right")) {
      assignment.targets.push_back(read(node.field("left")));
    }
    assignment.value = read(node);
    if (node.kind() == "lambda") assignment.parameters = read_parameters(node.field("parameters"));
    return assignment;
  }

  Assignment read_type_alias(const SyntaxNode& node) {
    Assignment alias{.span = expressions_.span_of(node), .value = read(node.field("right"))};
    SyntaxNode name = node.field("left").first_named_child();
    if (name.kind() == "generic_type") name = name.first_named_child();
    // The grammar also takes `type(x).y = z` for an alias.
    if (name.kind() != "identifier") return alias;
    expressions_.note_feature(node, "the `type` statement", "3.12");
    alias.kind = Assignment::Kind::alias;
    alias.targets.push_back(read(name));
    return alias;
  }

  /// The skimmed text lacks the word `lazy`.
  Context context_of_import(const SyntaxNode& node) {
    const Span span = expressions_.span_of(node);
    const bool is_lazy = span.source->text().substr(0, span.begin).ends_with("lazy ");
    if (is_lazy) expressions_.note_feature(node, "a lazy import", "3.15");
    return {.is_lazy = is_lazy};
  }

  void read_import(const SyntaxNode& node, Block& block) {
    const Context context = context_of_import(node);
    for (const SyntaxNode& item : node.named_children()) {
      auto [name, alias] = name_and_alias(item);
      block.push_back({Import{.span = expressions_.span_of(name),
                              .module = dotted_text(name),
                              .alias = std::move(alias),
                              .context = context}});
    }
  }

  Import read_from_import(const SyntaxNode& node) {
    SyntaxNode module = node.field("module_name");
    if (!module) module = node.child_of_kind("__future__");
    const std::string written = dotted_text(module);
    const std::size_t level = std::min(written.find_first_not_of('.'), written.size());
    Import import{expressions_.span_of(module), written.substr(level), static_cast<std::uint32_t>(level)};
    import.context = context_of_import(node);
    for (const SyntaxNode& item : node.named_children()) {
      if (item == module) continue;
      auto [name, alias] = name_and_alias(item);
      const std::string text = dotted_text(name);
      import.names.push_back({expressions_.span_of(name), text, std::move(alias),
                              written + (import.module.empty() ? "" : ".") + text});
    }
    return import;
  }

  void read_decorated(const SyntaxNode& node, Block& block) {
    std::vector<Expression> decorators;
    for (const SyntaxNode& child : node.named_children()) {
      if (child.kind() == "decorator") decorators.push_back(read(child.first_named_child()));
    }
    read_definition(node.field("definition"), std::move(decorators), block);
  }

  void read_definition(const SyntaxNode& node, std::vector<Expression> decorators, Block& block) {
    FunctionDefinition function{.decorators = std::move(decorators)};
    std::vector<Expression> bases;
    SyntaxNode last = node;
    for (const SyntaxNode& child : node.named_children()) {
      const std::string_view kind = child.kind();
      if (kind == "block") {
        function.body = read_block(child);
        break;
      }
      last = child;
      if (kind == "identifier") function.name = expressions_.span_of(child);
      if (kind == "parameters") function.parameters = read_parameters(child);
      if (kind == "type") function.returns = read(child);
      if (kind == "argument_list") bases = expressions_.read_children(child);
      if (kind == "type_parameter") note_type_parameters(node, child);
    }
    function.header = expressions_.span_between(node, last);
    function.is_async = node.text().starts_with("async");
    if (node.kind() == "function_definition") {
      block.push_back({std::move(function)});
    } else {
      block.push_back({ClassDefinition{function.header, function.name, std::move(function.decorators),
                                       std::move(bases), std::move(function.body)}});
    }
  }

  void note_type_parameters(const SyntaxNode& definition, const SyntaxNode& list) {
    if (contains(expressions_.span_of(list).text(), "=") && !contains(list.text(), "=")) {
      expressions_.note_feature(definition, "a default for a type parameter", "3.13");
    } else {
      expressions_.note_feature(definition, "a type parameter list", "3.12");
    }
  }

  std::vector<Parameter> read_parameters(const SyntaxNode& node) {
    const std::vector<SyntaxNode> children = node.named_children();
    std::vector<Parameter> parameters;
    parameters.reserve(children.size());
    Parameter::Kind next = Parameter::Kind::either;
    for (const SyntaxNode& child : children) {
      if (child.kind() == "positional_separator") {
        expressions_.note_feature(child, "a positional-only parameter", "3.8");
        for (Parameter& earlier : parameters) earlier.kind = Parameter::Kind::positional_only;
        continue;
      }
      if (child.kind() != "keyword_separator") parameters.push_back(read_parameter(child, next));
      if (child.text().starts_with('*')) next = Parameter::Kind::keyword_only;
    }
    return parameters;
  }

  Parameter read_parameter(const SyntaxNode& node, Parameter::Kind kind) {
    const std::string_view text = node.text();
    Parameter parameter{.span = expressions_.span_of(node), .kind = kind};
    if (text.starts_with('*')) {
      parameter.kind =
          text.starts_with("**") ? Parameter::Kind::var_keyword : Parameter::Kind::var_positional;
    }
    const std::string_view written = parameter.span.text();
    parameter.name =
        trim(without_prefix(without_prefix(written.substr(0, written.find_first_of(":=#")), "*"), "*"));
    if (node.kind() == "identifier") return parameter;
    parameter.annotation = read(node.field("type"));
    parameter.default_value = read(node.field("value"));
    return parameter;
  }

  Compound read_compound(Compound::Kind kind, const SyntaxNode& node) {
    Compound compound{.kind = kind};
    compound.arms.push_back(read_arm(node));
    for (const SyntaxNode& child : node.named_children()) {
      if (child.kind().ends_with("_clause") && child.kind() != "with_clause")
        compound.arms.push_back(read_arm(child));
    }
    return compound;
  }

  Compound read_match(const SyntaxNode& node) {
    expressions_.note_feature(node, "the `match` statement", "3.10");
    Compound match{Compound::Kind::match, read(node.field("subject"))};
    for (const SyntaxNode& clause : node.field("body").named_children())
      match.arms.push_back(read_arm(clause));
    return match;
  }

  /// What stands between the keyword and the block is the test, less the targets.
  Arm read_arm(const SyntaxNode& node) {
    Arm arm{.role = role_of_clause(node.kind())};
    const SyntaxNode target = node.kind() == "for_statement" ? node.field("left") : node.field("alias");
    std::vector<Expression> tests;
    for (const SyntaxNode& child : node.named_children()) {
      if (child.kind() == "block") {
        arm.body = read_block(child);
        break;
      }
      if (child == target) {
        arm.targets.push_back(read(child));
      } else if (child.kind() != "with_clause") {
        tests.push_back(without_alias(read(child), arm.targets));
      } else {
        for (const SyntaxNode& item : child.named_children()) {
          tests.push_back(without_alias(read(item.first_named_child()), arm.targets));
        }
      }
    }
    if (arm.role == Arm::Role::handler) note_handler_features(node, tests.size());
    if (tests.size() == 1) arm.test = std::move(tests[0]);
    if (tests.size() > 1)
      arm.test = {Expression::Kind::tuple, expressions_.span_of(node), {}, std::move(tests)};
    return arm;
  }

  void note_handler_features(const SyntaxNode& clause, std::size_t exceptions) {
    if (exceptions > 1) {
      expressions_.note_feature(clause, "`except` with several types and no parentheses", "3.14");
    } else if (trim(without_prefix(clause.text(), "except")).starts_with('*')) {
      expressions_.note_feature(clause, "`except*`", "3.11");
    }
  }

  ExpressionReader expressions_;
  Syntax& syntax_;
};

}  // namespace

Syntax parse_syntax(const Source& source, const BodyFilter& keeps, HeaderFilter keeps_header) {
  const Skimmed skimmed = skim(source, keeps, keeps_header);
  Syntax syntax{.problem = skimmed.problem};
  const SyntaxTree tree(Language::python, skimmed.text, SyntaxTree::Errors::limited);
  if (!tree.root()) syntax.problem = Diagnostic{source.whole(), "too many syntax errors"};
  StatementReader reader(source, skimmed, syntax);
  if (const SyntaxNode error = tree.first_error()) reader.reject(error, "invalid syntax");
  syntax.body = reader.read_block(tree.root(), skimmed.bare_functions);
  std::sort(syntax.features.begin(), syntax.features.end(),
            [](const auto& left, const auto& right) { return left.span.begin < right.span.begin; });
  if (syntax.problem) syntax.problem->message.insert(0, "could not be read as Python: ");
  return syntax;
}

}  // namespace seamlint::python
