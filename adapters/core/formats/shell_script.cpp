#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "adapters/core/formats/shell.h"
#include "adapters/core/formats/shell_words.h"
#include "adapters/core/formats/syntax.h"
#include "base/text.h"

namespace seamlint::shell {
namespace {

constexpr std::size_t max_script_depth = 400;
constexpr std::size_t max_parse_rounds = 8;

bool is_redirect(const SyntaxNode& node) { return node.kind().ends_with("_redirect"); }

/// The grammar hangs a redirect or a pipe on the whole list before it, though it belongs to the last command.
bool is_list(const SyntaxNode& node) {
  return node.kind() == "list" ||
         (node.kind() == "redirected_statement" && node.field("body").kind() == "list");
}

Word unknown_word(std::uint32_t begin, std::uint32_t end) {
  return {{Part{.kind = Part::Kind::unknown, .begin = begin, .end = end}}, begin, end};
}

Word unknown_word(const SyntaxNode& node) { return unknown_word(node.begin(), node.end()); }

Script lone_command(std::vector<Word> words) {
  Script script;
  script.commands.push_back({.end = words.back().end, .scope_end = 1});
  script.commands.back().words = std::move(words);
  return script;
}

Script garbled_script(std::string_view text) {
  Script script = lone_command({unknown_word(0, text.size())});
  script.error = 0;
  script.is_garbled = true;
  return script;
}

/// The grammar knows no here-document that comes before its command, as in `<<END cat`, so those are blanked.
void blank_leading_here_documents(std::string& script) {
  const auto blank = [&](std::string_view part) {
    std::fill_n(script.begin() + (part.data() - script.data()), part.size(), ' ');
  };
  if (!contains(script, "<<")) return;
  const std::vector<std::string_view> lines = split_lines(script);
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!trim(*line).starts_with("<<")) continue;
    const std::string_view opener = split_words(*line).front();
    std::string delimiter(without_prefix(opener.substr(2), "-"));
    std::erase_if(delimiter, [](char c) { return c == '"' || c == '\''; });
    if (delimiter.empty() || !std::ranges::all_of(delimiter, is_word_char)) continue;
    const auto last =
        std::find_if(line + 1, lines.end(), [&](std::string_view text) { return trim(text) == delimiter; });
    if (last == lines.end()) return;
    blank(opener);
    std::for_each(line + 1, last + 1, blank);
    line = last;
  }
}

/// Takes the structure from the grammar, and the words from the text, as the grammar splits some wrongly.
class ScriptReader {
 public:
  explicit ScriptReader(std::string_view text) : text_(text) {}

  Script read() {
    std::string masked = mask_expressions(text_) + '\n';
    blank_leading_here_documents(masked);
    for (std::size_t round = 1;; ++round) {
      const SyntaxTree tree(Language::bash, masked, SyntaxTree::Errors::limited);
      if (!tree.root()) return garbled_script(text_);
      if (const SyntaxNode error = tree.first_error()) note_error(error);
      walk_subshell(tree.root(), {});
      if (missed_ends_.empty()) break;
      if (round == max_parse_rounds) {
        script_.error = missed_ends_.front();
        break;
      }
      for (const std::size_t end : std::exchange(missed_ends_, {})) masked[end] = ';';
      script_ = {};
    }
    return std::move(script_);
  }

 private:
  struct Context {
    bool is_conditional = false;
    bool is_tolerated = false;
    std::string_view function;
    std::size_t depth = 0;
  };

  void note_error(const SyntaxNode& node) {
    script_.error = std::min<std::size_t>(node.begin(), script_.error.value_or(text_.size()));
  }

  void walk(const SyntaxNode& node, Context context) {
    if (!node.is_named()) return;
    if (++context.depth > max_script_depth) {
      note_error(node);
      return;
    }
    const std::string_view kind = node.kind();
    if (is_one_of(kind, {"command", "declaration_command", "variable_assignments"})) {
      find_missed_ends(node);
    }
    if (is_one_of(kind, {"command", "test_command", "unset_command"})) {
      read_command(node, context);
    } else if (is_one_of(kind, {"declaration_command", "variable_assignment", "variable_assignments"})) {
      read_assignments(node, context);
    } else if (kind == "redirected_statement") {
      walk_redirected(node, context);
    } else if (kind == "list") {
      walk_list(node, context);
    } else if (is_one_of(kind, {"subshell", "command_substitution", "process_substitution"})) {
      const std::size_t first = script_.commands.size();
      walk_children(node, context);
      close_subshell(first);
    } else if (is_one_of(kind, {"if_statement", "elif_clause", "while_statement"})) {
      walk_branches(node, context);
    } else if (kind == "for_statement") {
      walk_loop(node, context);
    } else {
      if (kind == "function_definition") context.function = node.field("name").text();
      context.is_conditional |= kind == "case_item" || kind == "do_group";
      context.is_tolerated |= kind == "negated_command";
      walk_children(node, context);
    }
  }

  /// The grammar runs past some line ends, as after `a | b | c` or `A=1 B=2`. It never passes a `;`, so the
  /// script is read again with one in each such place.
  void find_missed_ends(const SyntaxNode& node) {
    std::size_t previous_end = 0;
    for (const SyntaxNode& child : node.children()) {
      if (child.kind() == "comment" || child.begin() == child.end()) continue;
      if (previous_end != 0 && ends_line(previous_end)) missed_ends_.push_back(previous_end);
      previous_end = child.end();
    }
  }

  bool ends_line(std::size_t at) const {
    const std::string_view rest = text_.substr(std::min(at, text_.size()));
    const std::size_t next = rest.find_first_not_of(" \t");
    return next != std::string_view::npos && (rest[next] == '\n' || (next > 0 && rest[next] == '#'));
  }

  void walk_children(const SyntaxNode& node, const Context& context) {
    const std::vector<SyntaxNode> children = node.children();
    for (std::size_t index = 0; index < children.size(); ++index) {
      const bool is_in_background = index + 1 < children.size() && children[index + 1].kind() == "&";
      if (is_in_background || (node.kind() == "pipeline" && !is_list(children[index]))) {
        walk_subshell(children[index], context);
      } else {
        walk(children[index], context);
      }
    }
  }

  void walk_subshell(const SyntaxNode& node, const Context& context) {
    const std::size_t first = script_.commands.size();
    walk(node, context);
    close_subshell(first);
  }

  void close_subshell(std::size_t first) {
    for (Command& command : std::span(script_.commands).subspan(first)) {
      if (command.scope_end == 0) command.scope_end = script_.commands.size();
    }
  }

  /// Lists lean to the left, and long ones are common, so this does not recurse along them.
  void walk_list(SyntaxNode node, const Context& context) {
    struct Item {
      SyntaxNode node;
      bool follows_or = false;
      bool is_tolerated = false;
    };
    std::vector<Item> items;
    bool precedes_or = context.is_tolerated;
    while (node.kind() == "list") {
      const std::vector<SyntaxNode> sides = node.named_children();
      const bool is_or = static_cast<bool>(node.child_of_kind("||"));
      for (std::size_t index = sides.size(); index > 1; --index)
        items.push_back({sides[index - 1], is_or, precedes_or});
      precedes_or |= is_or;
      node = node.first_named_child();
    }
    items.push_back({node, false, precedes_or});

    bool is_guarded = false;
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
      walk(item->node, {context.is_conditional || item->follows_or || is_guarded,
                        item->is_tolerated || item->follows_or, context.function, context.depth});
      is_guarded |= last_is_test();
    }
  }

  bool last_is_test() const {
    if (script_.commands.empty() || script_.commands.back().words.empty()) return false;
    const std::string name = script_.commands.back().words[0].literal().value_or("");
    return is_one_of(name, {"[", "[[", "test", "command", "which", "type", "grep"});
  }

  void walk_branches(const SyntaxNode& node, const Context& outer) {
    Context context = outer;
    context.is_tolerated = true;
    for (const SyntaxNode& child : node.children()) {
      if (child.kind() == "then" || child.kind() == "do_group") {
        context.is_tolerated = outer.is_tolerated;
        context.is_conditional = true;
      }
      walk(child, context);
    }
  }

  void walk_loop(const SyntaxNode& node, const Context& context) {
    for (const SyntaxNode& value : node.fields("value")) walk(value, context);
    const SyntaxNode variable = node.field("variable");
    add_command(variable, context)
        .assignments.push_back({std::string(variable.text()), unknown_word(variable)});
    walk(node.field("body"), context);
  }

  Command& add_command(const SyntaxNode& node, const Context& context) {
    return script_.commands.emplace_back(Command{.begin = node.begin(),
                                                 .end = std::min<std::uint32_t>(node.end(), text_.size()),
                                                 .is_conditional = context.is_conditional,
                                                 .is_tolerated = context.is_tolerated,
                                                 .function = std::string(context.function)});
  }

  void walk_substitutions(const SyntaxNode& node, const Context& context) {
    if (node.text().find_first_of("(`") != std::string_view::npos) walk(node, context);
  }

  void append_words(std::vector<Word>& words, std::size_t begin, std::size_t end) const {
    for (Word& word : read_words(text_, begin, end)) words.push_back(std::move(word));
  }

  void read_command(const SyntaxNode& node, const Context& context) {
    const std::vector<SyntaxNode> children = node.named_children();
    for (const SyntaxNode& child : children) {
      walk_substitutions(child.kind() == "variable_assignment" ? child.field("value") : child, context);
    }
    Command& command = add_command(node, context);
    std::size_t at = node.begin();
    for (const SyntaxNode& child : children) {
      if (child.kind() != "variable_assignment" && !is_redirect(child)) continue;
      append_words(command.words, at, child.begin());
      at = child.end();
      if (is_redirect(child)) {
        read_redirect(command, child);
      } else {
        command.assignments.push_back(read_assignment(child));
      }
    }
    append_words(command.words, at, node.end());
  }

  void read_assignments(const SyntaxNode& node, const Context& context) {
    std::vector<Assignment> assignments;
    for (const SyntaxNode& child :
         node.kind() == "variable_assignment" ? std::vector{node} : node.named_children()) {
      const bool is_assignment = child.kind() == "variable_assignment";
      walk_substitutions(is_assignment ? child.field("value") : child, context);
      if (is_assignment) assignments.push_back(read_assignment(child));
    }
    Command& command = add_command(node, context);
    command.assignments = std::move(assignments);
    if (node.kind() == "declaration_command")
      append_words(command.words, node.begin(), node.children()[0].end());
  }

  Assignment read_assignment(const SyntaxNode& node) const {
    const SyntaxNode name = node.field("name");
    Assignment assignment{.name = std::string(before(name.text(), "[")),
                          .value = {.begin = node.end(), .end = node.end()}};
    const bool appends = static_cast<bool>(node.child_of_kind("+="));
    std::vector<Word> words = read_words(text_, name.end() + (appends ? 2 : 1), node.end());
    if (name.kind() == "subscript" || words.size() > 1) return {assignment.name, unknown_word(node)};
    if (!words.empty()) assignment.value = std::move(words[0]);
    if (appends) {
      const Part old_value{Part::Kind::variable, assignment.name, name.begin(), name.end()};
      assignment.value.parts.insert(assignment.value.parts.begin(), old_value);
    }
    return assignment;
  }

  /// To the grammar, the arguments that follow a redirect are part of it.
  void read_redirect(Command& command, const SyntaxNode& node) const {
    const std::vector<SyntaxNode> children = node.children();
    const auto operation = std::ranges::find_if_not(children, &SyntaxNode::is_named);
    if (operation == children.end()) return;
    std::vector<Word> words = read_words(text_, operation->end(), node.end());
    if (words.empty()) return;
    command.redirects.push_back({std::string(operation->kind()), std::move(words[0])});
    std::move(words.begin() + 1, words.end(), std::back_inserter(command.words));
  }

  void walk_redirected(const SyntaxNode& node, const Context& context) {
    const std::size_t first = script_.commands.size();
    Context inner = context;
    inner.is_tolerated |= node.child_of_kind("heredoc_redirect").field("operator").kind() == "||";
    walk(node.field("body"), inner);
    if (script_.commands.size() == first) add_command(node, context);
    const std::size_t last = script_.commands.size() - 1;
    for (const SyntaxNode& child : node.named_children()) {
      if (child.kind() == "heredoc_redirect") {
        walk_here_document(child, last, context);
      } else if (is_redirect(child)) {
        find_missed_ends(child);
        read_redirect(script_.commands[last], child);
        walk_substitutions(child, context);
      }
    }
  }

  /// The node also holds the rest of the line on which the here-document opens.
  void walk_here_document(const SyntaxNode& node, std::size_t owner, Context context) {
    const std::vector<SyntaxNode> arguments = node.fields("argument");
    if (!arguments.empty())
      append_words(script_.commands[owner].words, arguments.front().begin(), arguments.back().end());
    for (const SyntaxNode& redirect : node.fields("redirect"))
      read_redirect(script_.commands[owner], redirect);
    walk(node.child_of_kind("pipeline"), context);
    context.is_conditional |= node.field("operator").kind() == "||";
    walk(node.field("right"), context);
  }

  std::string_view text_;
  Script script_;
  std::vector<std::size_t> missed_ends_;
};

/// Whether the text is one command of plain words, as many are, so that the grammar has nothing to add.
bool is_plain_command(std::string_view text) {
  const auto is_plain = [](char c) { return is_word_char(c) || contains(" +,-./:=@", {&c, 1}); };
  const std::string_view program = before(text, " ");
  return !program.empty() && !contains(program, "=") && std::ranges::all_of(text, is_plain) &&
         !is_one_of(program,
                    {"case", "declare", "do", "done", "elif", "else", "esac", "export", "fi", "for",
                     "function", "if", "local", "readonly", "select", "then", "typeset", "until", "while"});
}

}  // namespace

Script parse_script(std::string_view text) {
  return is_plain_command(text) ? lone_command(read_words(text, 0, text.size())) : ScriptReader(text).read();
}

}  // namespace seamlint::shell
