#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/sources/helm/template/lexer.h"
#include "adapters/sources/helm/template/syntax.h"
#include "adapters/sources/helm/values/yaml.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// The content of a Go string. Nothing if it has an escape that Go does not know.
std::optional<std::string> unescaped(std::string_view text) {
  constexpr std::string_view letters = "abfnrtv\\'\"";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"";
  std::string chars(before(text, "\\"));
  for (text = after(text, "\\"); !text.empty(); text = after(text, "\\")) {
    const char letter = text[0];
    if (const std::size_t known = letters.find(letter); known != std::string_view::npos) {
      chars += meanings[known];
      text.remove_prefix(1);
    } else {
      const std::size_t size = letter == 'x' || is_digit(letter) ? 3
                               : letter == 'u'                   ? 5
                               : letter == 'U'                   ? 9
                                                                 : 0;
      std::uint32_t code = 0;
      if (size == 0 || text.size() < size ||
          std::from_chars(text.data() + (is_digit(letter) ? 0 : 1), text.data() + size, code,
                          is_digit(letter) ? 8 : 16)
                  .ptr != text.data() + size ||
          code > 0x10FFFF)
        return std::nullopt;
      size == 3 ? chars.push_back(static_cast<char>(code)) : append_code_point(chars, code);
      text.remove_prefix(size);
    }
    chars += before(text, "\\");
  }
  return chars;
}

/// Such as `0x1p60`, which Go has and YAML lacks.
std::optional<double> hexadecimal_real(std::string_view text) {
  const std::string lower = to_lower(replace_all(text, "_", ""));
  const std::string_view digits = after(lower, "0x");
  if (!contains(digits, "p") || !is_one_of(before(lower, "0x"), {"", "+", "-"})) return std::nullopt;
  double real = 0;
  const auto read =
      std::from_chars(digits.data(), digits.data() + digits.size(), real, std::chars_format::hex);
  if (read.ptr != digits.data() + digits.size()) return std::nullopt;
  return text.starts_with('-') ? -real : real;
}

class Parser {
 public:
  Parser(Heap& heap, const Text& source) : heap_(heap), source_(source), lexer_(source.chars) {}

  Template parse() && {
    const Definition root = read_definition({}, Closer::end_of_text);
    return {root, heap_.copy_all<Definition>(definitions_)};
  }

 private:
  enum class Closer : std::uint8_t { end_of_text, end, otherwise };

  /// What a definition does not share with the text around it.
  struct Context {
    std::vector<std::string_view> variables = {"$"};
    std::size_t slots = 1;
    std::size_t open_loops = 0;
  };

  [[noreturn]] void fail(std::string message) const {
    throw SyntaxFault{static_cast<std::size_t>(token_.text.data() - source_.chars.data()),
                      std::move(message)};
  }
  [[noreturn]] void fail_as_unexpected() const {
    fail(fmt::format("`{}` is not expected here", token_.text));
  }

  Token advance() { return std::exchange(token_, lexer_.take_token()); }
  bool is_word(std::string_view word) const {
    return token_.kind == Token::Kind::word && token_.text == word;
  }
  void expect_close() const {
    if (token_.kind != Token::Kind::close) fail_as_unexpected();
  }

  /// Moves the items from `first` on off a stack that nested constructs share.
  template <class T>
  std::span<const T> take_from(std::vector<T>& stack, std::size_t first) {
    const std::span<const T> items = heap_.copy_all(std::span<const T>(stack).subspan(first));
    stack.resize(first);
    return items;
  }

  Definition read_definition(std::string_view name, Closer expected) {
    Context outer = std::exchange(context_, {});
    const Block body = read_block(lexer_.action_begin(), expected, false);
    return {name, &source_, body, std::exchange(context_, std::move(outer)).slots};
  }

  /// Stops behind its `end`, or at the token after its `else`.
  Block read_block(std::size_t begin, Closer expected, bool allows_else) {
    const Heap::Level level(heap_);
    const std::size_t first = statements_.size();
    const Closer closer = read_statements();
    if (closer == Closer::end_of_text && expected == Closer::end)
      throw SyntaxFault{begin, "this block has no `end`"};
    if (closer != expected && !(closer == Closer::otherwise && allows_else))
      throw SyntaxFault{lexer_.action_begin(),
                        fmt::format("this `{}` belongs to no block", closer == Closer::end ? "end" : "else")};
    closer_ = closer;
    const std::span<const Statement> statements = take_from(statements_, first);
    return {statements.data(), static_cast<std::uint32_t>(statements.size()),
            static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(lexer_.action_begin())};
  }

  Closer read_statements() {
    while (true) {
      if (const std::string_view text = lexer_.take_text(); !text.empty()) {
        const auto begin = static_cast<std::uint32_t>(text.data() - source_.chars.data());
        statements_.push_back({.begin = begin, .end = static_cast<std::uint32_t>(begin + text.size())});
      }
      if (lexer_.is_at_end()) return Closer::end_of_text;
      heap_.charge(sizeof(Statement));
      if (!lexer_.open_action()) continue;
      advance();
      if (is_word("end") || is_word("else")) {
        if (advance().text == "else") return Closer::otherwise;
        expect_close();
        return Closer::end;
      }
      is_word("define") ? read_define() : statements_.push_back(read_statement());
    }
  }

  Statement statement_up_to_here(Statement::Kind kind, const Pipeline* pipeline) const {
    expect_close();
    return {kind, static_cast<std::uint32_t>(lexer_.action_begin()),
            static_cast<std::uint32_t>(lexer_.offset()), pipeline};
  }

  Statement read_statement() {
    if (is_word("if") || is_word("with") || is_word("range")) return read_control();
    if (is_word("template") || is_word("block")) return read_call();
    if (!is_word("break") && !is_word("continue"))
      return statement_up_to_here(Statement::Kind::action, &read_pipeline());
    if (context_.open_loops == 0) fail(fmt::format("`{}` stands outside any `range`", token_.text));
    return statement_up_to_here(
        advance().text == "break" ? Statement::Kind::stop_loop : Statement::Kind::next_turn, nullptr);
  }

  Statement read_control() {
    const Heap::Level level(heap_);
    const std::string_view word = advance().text;
    const bool is_loop = word == "range";
    const std::size_t outer_variables = context_.variables.size();
    const Statement::Kind kind = is_loop        ? Statement::Kind::range
                                 : word == "if" ? Statement::Kind::condition
                                                : Statement::Kind::with;
    Statement control = statement_up_to_here(kind, &read_pipeline(is_loop));
    ++open_blocks_;
    context_.open_loops += is_loop ? 1 : 0;
    std::array<Block, 2> branches = {read_block(control.begin, Closer::end, true)};
    context_.open_loops -= is_loop ? 1 : 0;
    if (closer_ == Closer::otherwise) {
      const auto begin = static_cast<std::uint32_t>(lexer_.action_begin());
      if (!is_loop && is_word(word)) {
        branches[1] = {&heap_.keep(read_control()), 1, begin,
                       static_cast<std::uint32_t>(lexer_.action_begin())};
      } else {
        expect_close();
        branches[1] = read_block(begin, Closer::end, false);
      }
    }
    --open_blocks_;
    context_.variables.resize(outer_variables);
    control.branches = heap_.keep(branches).data();
    return control;
  }

  Operand read_name() {
    advance();
    if (token_.kind != Token::Kind::quoted) fail("the name of a template must be a string in quotes");
    return read_operand();
  }

  void add_definition(const Operand& name) {
    const std::size_t begin = lexer_.action_begin();
    ++open_blocks_;
    const Definition definition = read_definition(name.constant->chars(), Closer::end);
    --open_blocks_;
    if (!definition.is_empty() && !filled_names_.insert(definition.name).second)
      throw SyntaxFault{begin, fmt::format("`{}` is defined twice in this file", definition.name)};
    definitions_.push_back(definition);
  }

  void read_define() {
    if (open_blocks_ > 0) fail("`define` cannot stand inside another block");
    const Operand name = read_name();
    expect_close();
    add_definition(name);
  }

  Statement read_call() {
    const bool defines = is_word("block");
    const Operand name = read_name();
    const Operand argument = token_.kind == Token::Kind::close
                                 ? constant({})
                                 : Operand{.kind = Operand::Kind::pipeline, .pipeline = &read_pipeline()};
    const Command command = heap_.keep(std::array{
        Operand{.kind = Operand::Kind::function, .function = find_function("include")}, name, argument});
    const Statement call =
        statement_up_to_here(Statement::Kind::call, &heap_.keep(Pipeline{{&heap_.keep(command), 1}}));
    if (defines) add_definition(name);
    return call;
  }

  std::optional<std::size_t> slot_of(std::string_view name) {
    const auto& variables = context_.variables;
    const auto found = std::find(variables.rbegin(), variables.rend(), name);
    heap_.scan(found - variables.rbegin());
    return found == variables.rend() ? std::nullopt
                                     : std::optional<std::size_t>(variables.rend() - found - 1);
  }

  std::size_t declare(std::string_view name) {
    context_.variables.push_back(name);
    context_.slots = std::max(context_.slots, context_.variables.size());
    return context_.variables.size() - 1;
  }

  /// The names before `:=` or `=`.
  std::vector<std::string_view> read_targets(Pipeline& pipeline, bool allows_two) {
    if (token_.kind != Token::Kind::variable) return {};
    const Token next = Lexer(lexer_).take_token();
    if (!next.is(":=") && !next.is("=") && !next.is(",")) return {};
    std::vector<std::string_view> names = {advance().text};
    if (allows_two && token_.is(",")) {
      advance();
      if (token_.kind != Token::Kind::variable) fail_as_unexpected();
      names.push_back(advance().text);
    }
    if (!token_.is(":=") && !token_.is("=")) fail_as_unexpected();
    pipeline.is_assignment = advance().is("=");
    // Go's parser knows a variable already in its own pipeline.
    for (const std::string_view name : names) {
      if (slot_of(name)) continue;
      declare(name);
      pipeline.lacks_variable = pipeline.is_assignment;
    }
    return names;
  }

  bool is_at_command_end() const {
    return token_.kind == Token::Kind::close || token_.is("|") || token_.is(")");
  }

  const Pipeline& read_pipeline(bool allows_two = false) {
    const Heap::Level level(heap_);
    Pipeline pipeline;
    const std::vector<std::string_view> targets = read_targets(pipeline, allows_two);
    const std::size_t first = commands_.size();
    while (!is_at_command_end()) {
      const Command command = read_command(commands_.size() > first);
      pipeline.calls_required |=
          command[0].kind == Operand::Kind::function && command[0].function->name == "required";
      commands_.push_back(command);
      if (token_.is("|")) advance();
    }
    if (commands_.size() == first) fail("a value is missing here");
    pipeline.commands = take_from(commands_, first);
    std::vector<std::size_t> slots;
    slots.reserve(targets.size());
    for (const std::string_view name : targets)
      slots.push_back(pipeline.is_assignment ? *slot_of(name) : declare(name));
    pipeline.slots = heap_.copy_all<std::size_t>(slots);
    return heap_.keep(pipeline);
  }

  Command read_command(bool is_piped) {
    if (is_piped &&
        (token_.kind == Token::Kind::quoted || token_.kind == Token::Kind::number || token_.text == "."))
      fail("only a function can follow `|`");
    const std::size_t first = operands_.size();
    do {
      const Operand operand = read_operand();
      operands_.push_back(operand);
      if (!token_.follows_space && !is_at_command_end()) fail_as_unexpected();
    } while (!is_at_command_end());
    return take_from(operands_, first);
  }

  Operand constant(Value value) { return {.kind = Operand::Kind::constant, .constant = &heap_.keep(value)}; }

  Operand read_operand() {
    const bool starts_at_dot = token_.kind == Token::Kind::field && token_.text.size() > 1;
    Operand operand;
    if (!starts_at_dot) {
      operand = term_here();
      advance();
    }
    if (operand.kind == Operand::Kind::constant) return operand;
    while (token_.kind == Token::Kind::field && token_.text.size() > 1 &&
           (!token_.follows_space || (starts_at_dot && fields_.empty())))
      fields_.push_back(advance().text.substr(1));
    operand.fields = take_from(fields_, 0);
    return operand;
  }

  /// Stops at its last token.
  Operand term_here() {
    switch (token_.kind) {
      case Token::Kind::field:
        return {};
      case Token::Kind::variable:
        if (const auto slot = slot_of(token_.text)) return {.kind = Operand::Kind::variable, .slot = *slot};
        fail(fmt::format("the variable `{}` is not defined", token_.text));
      case Token::Kind::number:
        return constant(number_here());
      case Token::Kind::quoted:
        return constant(string_here());
      case Token::Kind::word:
        if (is_word("true") || is_word("false")) return constant(Value::of(is_word("true")));
        if (is_word("nil")) return constant({});
        if (const Function* function = find_function(token_.text))
          return {.kind = Operand::Kind::function, .function = function};
        fail(fmt::format("there is no function `{}`", token_.text));
      default:
        break;
    }
    if (!token_.is("(")) fail_as_unexpected();
    advance();
    const Pipeline& inner = read_pipeline();
    if (!token_.is(")")) fail("a `)` is missing here");
    return {.kind = Operand::Kind::pipeline, .pipeline = &inner};
  }

  Value number_here() {
    if (const std::optional<std::int64_t> exact = parse_integer(token_.text);
        exact && std::to_string(*exact) == token_.text)
      return Value::of_int(*exact);
    if (const std::optional<double> real = hexadecimal_real(token_.text)) return Value::of(*real);
    if (token_.text.ends_with('i')) return Value::unknown();
    const Node number{.kind = kind_of_plain(token_.text), .text = std::string(token_.text)};
    if (number.kind == Node::Kind::string) fail(fmt::format("`{}` is no number", token_.text));
    const Value real = value_of(heap_, number, false);
    return number.kind == Node::Kind::integer ? Value::of_int(to_integer(real)) : real;
  }

  Value string_here() {
    const std::string_view inner = token_.text.substr(1, token_.text.size() - 2);
    const char quote = token_.text[0];
    if (quote == '`' || (quote == '"' && inner.find('\\') == std::string_view::npos))
      return Value::of(slice(heap_, source_, inner));
    const std::optional<std::string> chars = unescaped(inner);
    if (!chars) fail("this string has an escape that Go does not know");
    if (quote == '"') return make_string(heap_, *chars);
    if (count_code_points(*chars) != 1)
      fail("single quotes hold one character; a string needs double quotes");
    return chars->size() == 1 ? Value::of_int(static_cast<unsigned char>(chars->front())) : Value::unknown();
  }

  Heap& heap_;
  const Text& source_;
  Lexer lexer_;
  Token token_;
  Context context_;
  /// What has closed the last block.
  Closer closer_ = Closer::end_of_text;
  std::size_t open_blocks_ = 0;
  std::vector<Definition> definitions_;
  std::unordered_set<std::string_view> filled_names_;
  std::vector<Statement> statements_;
  std::vector<Command> commands_;
  std::vector<Operand> operands_;
  std::vector<std::string_view> fields_;
};

}  // namespace

bool Definition::is_empty() const {
  return std::ranges::all_of(body.statements(), [&](const Statement& statement) {
    return statement.kind == Statement::Kind::text &&
           trim(source->chars.substr(statement.begin, statement.end - statement.begin)).empty();
  });
}

Template parse_template(Heap& heap, const Text& source) {
  heap.spend(source.chars.size() / 8);
  try {
    return Parser(heap, source).parse();
  } catch (SyntaxFault& fault) {
    return {.root = {.source = &source},
            .fault = {{source.place(fault.offset, fault.offset + 1), std::move(fault.message)}}};
  }
}

}  // namespace seamlint::helm
