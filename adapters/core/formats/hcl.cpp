#include "adapters/core/formats/hcl.h"

#include <algorithm>
#include <charconv>

#include "adapters/core/formats/document_parts.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// Reads literal values, and finds where any other expression ends. It never goes back.
class HclReader {
 public:
  explicit HclReader(const Source& source) : source_(source), text_(source.text()) {}

  Node read() {
    Node root{.kind = Node::Kind::map, .span = source_.span(0, text_.size())};
    read_body(root, 0);
    if (at_ < text_.size()) fail("a name");
    return root;
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw SyntaxFault{at_, fmt::format("expected {}", wanted)};
  }

  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool sees(std::string_view word) const { return text_.substr(at_).starts_with(word); }
  bool sees_one_of(std::string_view characters) const {
    return characters.find(peek()) != std::string_view::npos;
  }

  bool take(std::string_view word) {
    if (!sees(word)) return false;
    at_ += word.size();
    return true;
  }

  void check_depth(std::size_t depth) const {
    if (depth > max_document_depth) throw SyntaxFault::too_deep(at_);
  }

  void skip_to_line_end() { at_ = std::min(text_.find('\n', at_), text_.size()); }

  /// Skips comments too, but no line break that is one of `stops`.
  void skip_space(std::string_view stops = "") {
    while (true) {
      if (sees("#") || sees("//")) {
        skip_to_line_end();
      } else if (sees("/*")) {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) fail("`*/` after this");
        at_ = end + 2;
      } else if (is_space(peek()) && !sees_one_of(stops)) {
        ++at_;
      } else {
        return;
      }
    }
  }

  bool sees_name() const { return is_word_char(peek()) || static_cast<unsigned char>(peek()) >= 0x80; }

  Node read_name() {
    const std::size_t begin = at_;
    if (!sees_name()) fail("a name");
    while (sees_name() || sees("-")) ++at_;
    const Span span = source_.span(begin, at_);
    return {.kind = Node::Kind::string, .text = std::string(span.text()), .span = span};
  }

  static Node named(Node value, Node name) {
    value.key = std::move(name.text);
    value.key_span = name.span;
    return value;
  }

  void read_body(Node& body, std::size_t depth) {
    for (skip_space(); at_ < text_.size() && !sees("}"); skip_space()) {
      Node name = read_name();
      skip_space("\n");
      Node value = take("=") ? read_expression("\n}", depth + 1) : read_block(name.span.begin, depth + 1);
      body.children.push_back(named(std::move(value), std::move(name)));
    }
  }

  /// From after the block's type or one of its labels.
  Node read_block(std::size_t begin, std::size_t depth) {
    check_depth(depth);
    skip_space("\n");
    Node block{.kind = Node::Kind::map};
    if (take("{")) {
      read_body(block, depth);
      if (!take("}")) fail("`}`");
    } else {
      if (!sees("\"") && !sees_name()) fail("`=`, a label or `{`");
      Node label = sees("\"") ? read_quoted(depth) : read_name();
      block.children.push_back(named(read_block(begin, depth + 1), std::move(label)));
    }
    block.span = source_.span(begin, at_);
    return block;
  }

  /// Up to one of `stops` outside brackets and strings.
  Node read_expression(std::string_view stops, std::size_t depth) {
    check_depth(depth);
    skip_space("\n");
    const std::size_t begin = at_;
    Node literal = read_literal(depth);
    const std::size_t literal_end = at_;
    const std::size_t end = skip_expression(stops, depth);
    if (end == begin) fail("a value");
    if (literal && end == literal_end) return literal;

    Node node{
        .kind = Node::Kind::string, .span = source_.span(begin, end), .tag = std::string(expression_tag)};
    node.text = fmt::format("${{{}}}", node.span.text());
    return node;
  }

  /// Gives the offset past its last token.
  std::size_t skip_expression(std::string_view stops, std::size_t depth) {
    check_depth(depth);
    std::size_t end = at_;
    for (skip_space(stops); at_ < text_.size() && !sees_one_of(stops); skip_space(stops)) {
      if (sees("\"")) {
        read_quoted(depth);
      } else if (sees("<<")) {
        read_heredoc();
      } else if (const std::size_t opener = std::string_view("([{").find(peek());
                 opener != std::string_view::npos) {
        ++at_;
        skip_past(std::string_view(")]}").substr(opener, 1), depth);
      } else if (sees_one_of(")]}") || peek() == '\0') {
        fail(stops.starts_with('\n') ? "a line break" : fmt::format("`{}`", stops.back()));
      } else {
        ++at_;
      }
      end = at_;
    }
    return end;
  }

  void skip_past(std::string_view closer, std::size_t depth) {
    skip_expression(closer, depth + 1);
    if (!take(closer)) fail(fmt::format("`{}`", closer));
  }

  /// Missing if what it read is not a literal.
  Node read_literal(std::size_t depth) {
    if (sees("\"")) return read_quoted(depth);
    if (sees("<<")) return read_heredoc();
    const std::size_t begin = at_;
    Node node;
    if (sees_one_of("[{")) {
      node = read_collection(depth);
    } else {
      node.kind = read_bare();
      node.text = text_.substr(begin, at_ - begin);
    }
    node.span = source_.span(begin, at_);
    return node;
  }

  Node::Kind read_bare() {
    if (take("null")) return Node::Kind::null;
    if (take("true") || take("false")) return Node::Kind::boolean;
    take("-");
    if (!is_digit(peek())) return Node::Kind::missing;
    while (is_digit(peek())) ++at_;
    const std::size_t integer_end = at_;
    while (is_digit(peek()) || sees(".")) ++at_;
    if (take("e") || take("E")) {
      if (!take("+")) take("-");
      while (is_digit(peek())) ++at_;
    }
    return at_ == integer_end ? Node::Kind::integer : Node::Kind::real;
  }

  Node read_collection(std::size_t depth) {
    Node node{.kind = text_[at_++] == '[' ? Node::Kind::list : Node::Kind::map};
    const std::string_view closer = node.is_list() ? "]" : "}";
    skip_space();
    if (sees("for ") && !trim(before(text_.substr(at_ + 3, 80), "\n")).starts_with('=')) {
      skip_past(closer, depth);
      return {};
    }
    while (!take(closer)) {
      if (at_ == text_.size()) fail(fmt::format("`{}`", closer));
      node.children.push_back(node.is_list() ? read_expression(",]", depth + 1) : read_entry(depth + 1));
      take(",");
      skip_space();
    }
    if (node.is_map()) drop_repeated_keys(node.children);
    return node;
  }

  Node read_entry(std::size_t depth) {
    Node key = read_expression("\n=:", depth);
    // A bare name is the key itself, not a variable.
    if (is_word_char(key.span.text().front())) key.text = key.span.text();
    if (!take("=") && !take(":")) fail("`=`");
    return named(read_expression("\n,}", depth), std::move(key));
  }

  Node read_quoted(std::size_t depth) {
    const std::size_t begin = at_++;
    Node node{.kind = Node::Kind::string};
    while (!take("\"")) {
      if (peek() == '\n' || peek() == '\0') fail("a closing quote");
      const std::size_t piece = at_;
      add_run(node, node.text.size(), piece);
      if (take("$${") || take("%%{")) {
        node.text += text_.substr(piece + 1, 2);
      } else if (take("${") || take("%{")) {
        skip_past("}", depth);
        node.text += text_.substr(piece, at_ - piece);
        node.tag = expression_tag;
      } else if (take("\\")) {
        append_code_point(node.text, read_escaped());
      } else {
        node.text += text_[at_++];
      }
    }
    node.span = source_.span(begin, at_);
    if (at_ - begin == node.text.size() + 2) node.runs = {};
    return node;
  }

  char32_t read_escaped() {
    std::string_view rest = text_.substr(at_);
    std::optional<char32_t> point = take_escaped(rest);
    if (std::uint32_t wide = 0; !point && sees("U") && at_ + 9 <= text_.size()) {
      const char* digits = text_.data() + at_ + 1;
      if (std::from_chars(digits, digits + 8, wide, 16).ptr == digits + 8 && wide <= 0x10FFFF) point = wide;
      rest = text_.substr(at_ + 9);
    }
    if (!point) fail("an escape such as `\\n`, `\\\\` or `\\u00e9`");
    at_ = text_.size() - rest.size();
    return is_surrogate(*point) ? replacement_character : *point;
  }

  Node read_heredoc() {
    const std::size_t begin = at_;
    take("<<");
    const bool drops_indent = take("-");
    const std::string marker = read_name().text;
    skip_to_line_end();
    std::vector<std::string_view> lines;
    std::size_t indent = drops_indent ? std::string_view::npos : 0;
    while (true) {
      if (!take("\n")) throw SyntaxFault{begin, fmt::format("expected a line `{}` after this", marker)};
      const std::size_t start = at_;
      skip_to_line_end();
      const std::string_view line = text_.substr(start, at_ - start);
      if (trim(line) == marker) break;
      indent = std::min(indent, line.find_first_not_of(" \t"));
      lines.push_back(line);
    }
    Node node{.kind = Node::Kind::string, .span = source_.span(begin, at_)};
    for (std::string_view line : lines) {
      line.remove_prefix(std::min(indent, line.size()));
      add_run(node, node.text.size(), source_.span_of(line).begin);
      node.text.append(line).push_back('\n');
    }
    if (contains(node.text, "${") || contains(node.text, "%{")) node.tag = expression_tag;
    return node;
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Document parse_hcl(const Source& source) {
  Document document;
  try {
    document.roots.push_back(HclReader(source).read());
  } catch (const SyntaxFault& fault) {
    document.problem = find_nul_byte(source.text()).value_or(fault).in(source);
  }
  return document;
}

bool is_hcl_expression(const Node& node) { return node.tag == expression_tag; }

}  // namespace seamlint
