#include "adapters/sources/code/reader.h"

#include <algorithm>
#include <map>
#include <utility>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/code/conditions.h"
#include "base/text.h"

namespace seamlint::code {
namespace {

constexpr int max_code_depth = 300;
/// A callee is a whole chain of calls, of which only the end matters.
constexpr std::size_t max_callee_size = 120;

SyntaxNode first_field(const SyntaxNode& node, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const SyntaxNode found = node.field(name)) return found;
  }
  return {};
}

/// What is known of an expression: a literal, the read of a variable, a read with a literal to fall back on,
/// or a parameter.
struct Value {
  std::optional<std::string> literal;
  std::optional<std::size_t> read;
  std::optional<std::uint32_t> parameter;
  Span span;
};

class OutlineReader {
 public:
  OutlineReader(const Source& source, const LanguageTable& table) : source_(source), table_(table) {}

  Outline read(const SyntaxNode& root) {
    outline_.functions.emplace_back();
    outline_.is_complete = root && !root.has_error();
    visit(root);
    return std::move(outline_);
  }

 private:
  /// The function being read.
  struct Frame {
    std::uint32_t function = 0;
    int branch_depth = 0;
    int try_depth = 0;
    /// A branch before this point ends the function, and not for an error.
    bool may_have_returned = false;
    /// The call that last set Go's `err`.
    std::optional<std::size_t> error_call;
    /// By variable, and by the `squeezed` text of a read.
    std::map<std::string, Value, std::less<>> values;

    bool is_conditional() const { return branch_depth > 0 || may_have_returned; }
  };

  Span span_of(const SyntaxNode& node) const { return source_.span(node.begin(), node.end()); }

  Value visit(const SyntaxNode& node) {
    if (!node) return {};
    if (depth_ == max_code_depth) {
      outline_.is_complete = false;
      return {};
    }
    ++depth_;
    Value value = visit_part(node, table_.part_of(node.kind()));
    --depth_;
    if (!value.span) value.span = span_of(node);
    if (value.read && !value.literal) frame_.values[squeezed(node.text())] = value;
    return value;
  }

  Value visit_part(const SyntaxNode& node, std::string_view part) {
    if (part == "string") return visit_string(node);
    if (part == "number") return {.literal = std::string(node.text())};
    if (part == "call") return visit_call(node);
    if (part == "member") return visit_member(node);
    if (part == "choice") return visit_choice(node);
    if (part == "propagate") return require(visit(node.first_named_child()));
    if (node.kind() == "identifier") return value_named(node.text());
    if (part == "function") {
      visit_function(node, std::exchange(assigned_name_, {}));
    } else if (part == "assignment") {
      visit_assignment(node);
    } else if (part == "if") {
      visit_if(node);
    } else if (part == "alias") {
      aliases_[std::string(node.field("alias").text())] = node.field("name").text();
    } else {
      frame_.branch_depth += part == "branch";
      const bool catches = node.kind() == "try_statement";
      frame_.try_depth += catches;
      Value only = visit_children(node);
      frame_.try_depth -= catches;
      frame_.branch_depth -= part == "branch";
      if (part == "return" && frame_.branch_depth > 0 && !handles_error_) frame_.may_have_returned = true;
      if (part.empty()) return only;
    }
    return {};
  }

  /// Brackets, casts and lists stand for their first child.
  Value visit_children(const SyntaxNode& node) {
    const std::string_view kind = node.kind();
    const bool is_transparent =
        is_one_of(kind, {"parenthesized_expression", "non_null_expression", "as_expression",
                         "expression_list", "list", "array", "reference_expression"});
    std::optional<Value> first;
    for (const SyntaxNode& child : node.named_children()) {
      Value value = visit(child);
      if (!first) first = std::move(value);
    }
    return is_transparent && first ? *first : Value();
  }

  Value value_named(std::string_view name) const {
    for (const auto* values : {&frame_.values, &constants_}) {
      if (const auto found = values->find(name); found != values->end()) {
        Value value = found->second;
        value.span = {};
        return value;
      }
    }
    return {};
  }

  Value visit_string(const SyntaxNode& node) {
    std::string_view text = node.text();
    text.remove_prefix(std::min(text.find_first_of("\"'`"), text.size()));
    if (text.size() < 2) return {};
    std::string content(text.substr(1, text.size() - 2));
    for (const SyntaxNode& child : node.named_children()) {
      if (!is_one_of(child.kind(), {"template_substitution", "interpolation"})) continue;
      visit(child);
      if (is_known(content)) content = std::string(before(content, child.text())) + std::string(unknown_text);
    }
    return {.literal = std::move(content)};
  }

  /// `a || "b"` falls back on a literal, and `":" + port` is an address.
  Value visit_choice(const SyntaxNode& node) {
    const std::string_view operation = node.field("operator").text();
    const bool may_skip = is_one_of(operation, {"||", "&&", "??", "or", "and"});
    const Value left = visit(node.field("left"));
    frame_.branch_depth += may_skip;
    Value right = visit(node.field("right"));
    frame_.branch_depth -= may_skip;
    if (operation == "+" && left.literal && !left.read) {
      return left.literal->ends_with(':') ? right
                                          : Value{.literal = *left.literal + std::string(unknown_text)};
    }
    const bool falls_back = may_skip && left.read && !left.literal && right.literal && !right.read;
    return falls_back ? Value{.literal = right.literal, .read = left.read} : Value();
  }

  std::size_t add_use(Role role, const Value& name, Span span) {
    outline_.uses.push_back({.role = role,
                             .span = span,
                             .name = name.literal && !name.read ? *name.literal : std::string(unknown_text),
                             .function = frame_.function,
                             .is_conditional = frame_.is_conditional(),
                             .is_caught = frame_.try_depth > 0,
                             .parameter = name.parameter});
    return outline_.uses.size() - 1;
  }

  Value require(const Value& value) {
    if (!value.read || value.literal) return value;
    Use& use = outline_.uses[*value.read];
    use.is_required |= use.function == frame_.function && (use.is_conditional || !frame_.is_conditional());
    return value;
  }

  CallRule rule_for(std::string_view written) const {
    const auto alias = aliases_.find(before(written, "."));
    if (alias == aliases_.end()) return table_.rule_for(written);
    return table_.rule_for(alias->second + std::string(written.substr(alias->first.size())));
  }

  Value visit_member(const SyntaxNode& node, Role role = Role::read) {
    const SyntaxNode object = first_field(node, {"object", "value"});
    const std::string_view kind = rule_for(object.text()).role;
    if (!kind.ends_with("table")) return visit_children(node);
    const SyntaxNode property = node.field("property");
    const Value name = property ? Value{.literal = std::string(property.text())}
                                : visit(first_field(node, {"index", "subscript"}));
    const Value value{.read = add_use(role, name, span_of(node))};
    return kind == "strict-table" ? require(value) : value;
  }

  std::string_view callee_of(const SyntaxNode& call) const {
    const SyntaxNode name = first_field(call, {"function", "macro", "constructor", "type", "name"});
    const std::uint32_t begin = call.field("object") ? call.begin() : name.begin();
    const std::string_view text = name ? source_.span(begin, name.end()).text() : std::string_view();
    return text.substr(text.size() - std::min(text.size(), max_callee_size));
  }

  Value visit_call(const SyntaxNode& node) {
    const SyntaxNode function = node.field("function");
    const bool is_method = function.field("object") || function.field("value");
    const Value receiver = visit(is_method ? first_field(function, {"object", "value"})
                                           : first_field(node, {"function", "object"}));
    std::vector<Value> arguments;
    for (const SyntaxNode& argument : node.field("arguments").named_children()) {
      arguments.push_back(visit(argument));
    }
    const std::string_view callee = callee_of(node);
    const CallRule rule = rule_for(callee);
    const Value subject = rule.argument < arguments.size() ? arguments[rule.argument] : Value();
    if (rule.role == "keep") return receiver.read ? receiver : subject;
    if (rule.role == "demand") return require(receiver.read ? receiver : subject);
    if (rule.role == "read") {
      Value value{.read = add_use(Role::read, subject, span_of(node))};
      if (arguments.size() > 1) value.literal = arguments[1].literal.value_or(std::string(unknown_text));
      return value;
    }
    if (rule.role == "exit" && subject.literal == "0" && frame_.branch_depth > 0)
      frame_.may_have_returned = true;
    add_effect(rule.role, subject, span_of(node));
    if (rule.role.empty() || rule.role == "listen") add_call(callee, arguments);
    return {};
  }

  void add_effect(std::string_view role, Value subject, Span call) {
    if (role == "shell" && subject.literal)
      subject.literal = std::string(before(trim(*subject.literal), " "));
    if (role == "write") add_use(Role::write, subject, call);
    if (role == "find") add_use(Role::find, subject, call);
    if ((role == "spawn" || role == "shell") && subject.span) add_use(Role::spawn, subject, subject.span);
    if (role == "serve") add_use(Role::listen, {}, call);
    if (role != "listen") return;
    const std::string variable = subject.read ? outline_.uses[*subject.read].name : "";
    Use& use = outline_.uses[add_use(Role::listen, {}, call)];
    if (subject.read || subject.literal) use.name = variable;
    use.fallback = after_last(subject.literal.value_or(""), ":");
  }

  void add_call(std::string_view callee, const std::vector<Value>& arguments) {
    const std::string_view name = last_name(callee);
    const std::string_view rest = without_suffix(callee, name);
    Call call{.qualifier =
                  std::string(rest.empty() ? "" : last_name(rest.substr(0, rest.find_last_not_of(".:") + 1))),
              .name = std::string(name),
              .function = frame_.function,
              .is_conditional = frame_.is_conditional(),
              .is_caught = frame_.try_depth > 0};
    if (!rest.empty() && call.qualifier.empty()) call.qualifier = unknown_text;
    for (std::uint32_t position = 0; position < arguments.size(); ++position) {
      const Value& value = arguments[position];
      const bool is_name = value.literal && !value.read && std::ranges::none_of(*value.literal, is_space);
      if (is_name || value.parameter) {
        call.arguments.push_back({position, value.span, value.literal.value_or(""), value.parameter});
      }
    }
    if (!name.empty() && (!call.is_conditional || !call.arguments.empty()))
      outline_.calls.push_back(std::move(call));
  }

  void visit_assignment(const SyntaxNode& node) {
    const SyntaxNode target = first_field(node, {"left", "name", "pattern"});
    const SyntaxNode source = first_field(node, {"right", "value"});
    if (table_.part_of(target.kind()) == "member") visit_member(target, Role::write);
    if (target.kind() == "object_pattern" && rule_for(source.text()).role == "table")
      return destructure(target);
    if (table_.part_of(source.kind()) == "function") assigned_name_ = target.text();
    const std::size_t call_count = outline_.calls.size();
    Value value = visit(source);
    if (trim(after_last(target.text(), ",")) == "err") {
      const bool is_call = outline_.calls.size() > call_count;
      frame_.error_call = is_call ? std::optional(outline_.calls.size() - 1) : std::nullopt;
    }
    // Go's `value, ok := os.LookupEnv(...)` binds both to the read.
    for (const std::string_view written : split(target.text(), ',')) {
      const std::string name(trim(written));
      const bool is_settled = frame_.branch_depth == 0 || !frame_.values.contains(name);
      frame_.values[name] = is_settled ? value : Value();
      if (frame_.function == 0 && !value.read) constants_[name] = frame_.values[name];
      if (!value.read) value = {};
    }
  }

  void destructure(const SyntaxNode& pattern) {
    for (const SyntaxNode& entry : pattern.named_children()) {
      const SyntaxNode key = entry.field("key")    ? entry.field("key")
                             : entry.field("left") ? entry.field("left")
                                                   : entry;
      if (entry.kind() == "rest_pattern") continue;
      const Value value{.read = add_use(Role::read, {.literal = std::string(key.text())}, span_of(key))};
      if (!contains(entry.text(), "="))
        frame_.values[std::string(trim(after_last(entry.text(), ":")))] = value;
    }
  }

  /// Whether one of the block's own statements ends the program, or throws.
  bool fails(const SyntaxNode& block) const {
    const std::string_view part = table_.part_of(block.kind());
    if (part == "call") return rule_for(callee_of(block)).role == "exit" && !block.text().ends_with("(0)");
    if (!is_one_of(block.kind(), {"block", "statement_block", "statement_list", "expression_statement"})) {
      return part == "throw";
    }
    return std::ranges::any_of(block.named_children(), [&](const SyntaxNode& child) {
      return child.kind() != block.kind() && !child.kind().ends_with("block") && fails(child);
    });
  }

  /// Whether a block of Go ends by returning an error.
  bool returns_error(const SyntaxNode& block) const {
    static const Regex ending(R"(\breturn (?:[^\n]*, )?(?:err|(?:errors\.\w+|fmt\.Errorf)\([^\n]*\))\s*\}$)");
    return source_.path().ends_with(".go") && ending.is_found_in(block.text());
  }

  void visit_if(const SyntaxNode& node) {
    const SyntaxNode condition = node.field("condition");
    const SyntaxNode consequence = node.field("consequence");
    if (condition.text().starts_with("__name__ ==")) return visit_function(node, "__main__");
    visit(node.field("initializer"));
    visit(condition);
    const bool gives_up = returns_error(consequence);
    if (gives_up || fails(consequence)) {
      for (const std::string& subject : tested_for_absence(condition.text())) {
        const Value value = value_named(subject);
        if (value.read && !outline_.uses[*value.read].is_required)
          outline_.uses[*value.read].returns_error = gives_up;
        require(value);
      }
      if (condition.text() == "err != nil" && frame_.error_call)
        outline_.calls[*frame_.error_call].passes_error = true;
    }
    ++frame_.branch_depth;
    const bool handled_error =
        std::exchange(handles_error_, handles_error_ || gives_up || condition.text() == "err != nil");
    visit(consequence);
    handles_error_ = handled_error;
    for (const SyntaxNode& alternative : node.fields("alternative")) visit(alternative);
    --frame_.branch_depth;
  }

  void visit_function(const SyntaxNode& node, std::string_view assigned) {
    Frame outer = std::exchange(frame_, {.function = static_cast<std::uint32_t>(outline_.functions.size())});
    outline_.functions.emplace_back(node.field("name") ? node.field("name").text() : assigned);
    std::uint32_t position = 0;
    for (const SyntaxNode& parameter : node.field("parameters").named_children()) {
      std::vector<SyntaxNode> names = parameter.fields("name");
      if (names.empty()) names = {first_field(parameter, {"pattern", "left"})};
      for (const SyntaxNode& named : names) {
        const std::string_view name = before(named ? named.text() : parameter.text(), ":");
        if (!name.ends_with("self")) frame_.values[std::string(name)] = {.parameter = position++};
      }
    }
    if (const SyntaxNode only = node.field("parameter"))
      frame_.values[std::string(only.text())] = {.parameter = 0};
    visit(first_field(node, {"body", "consequence"}));
    frame_ = std::move(outer);
  }

  const Source& source_;
  const LanguageTable& table_;
  Outline outline_;
  Frame frame_;
  /// The literals that are bound outside functions.
  std::map<std::string, Value, std::less<>> constants_;
  std::map<std::string, std::string, std::less<>> aliases_;
  /// What the function about to be read is assigned to.
  std::string_view assigned_name_;
  bool handles_error_ = false;
  int depth_ = 0;
};

}  // namespace

Outline read_outline(const Source& source, Language grammar, const LanguageTable& table) {
  const SyntaxTree tree(grammar, source.text(), SyntaxTree::Errors::limited);
  return OutlineReader(source, table).read(tree.root());
}

}  // namespace seamlint::code
