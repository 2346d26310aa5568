
#include "adapters/core/formats/document_parts.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// JSON as RFC 8259 has it. simdjson is of no use here, since it keeps no places.
class JsonReader {
 public:
  explicit JsonReader(const Source& source) : source_(source), text_(source.text()) {}

  Document read() {
    document_.roots.push_back(read_value(0));
    skip_space();
    if (at_ < text_.size()) fail("the end of the file");
    return std::move(document_);
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw SyntaxFault{at_, fmt::format("expected {}", wanted)};
  }

  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  void skip_space() {
    while (is_space(peek())) ++at_;
  }

  bool take(std::string_view word) {
    if (!text_.substr(at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  bool take_token(std::string_view token) {
    skip_space();
    return take(token);
  }

  Node read_value(std::size_t depth) {
    skip_space();
    const std::size_t begin = at_;
    if (depth > max_document_depth) throw SyntaxFault::too_deep(begin);
    if (peek() == '"') return read_string();
    Node node;
    if (take("{")) {
      node.kind = Node::Kind::map;
      read_children(node, "}", depth);
      add_all(document_.repeated_keys, drop_repeated_keys(node.children));
    } else if (take("[")) {
      node.kind = Node::Kind::list;
      read_children(node, "]", depth);
    } else {
      node.kind = read_bare();
      node.text = text_.substr(begin, at_ - begin);
    }
    node.span = source_.span(begin, at_);
    return node;
  }

  void read_children(Node& parent, std::string_view close, std::size_t depth) {
    if (take_token(close)) return;
    do {
      parent.children.push_back(parent.is_map() ? read_entry(depth + 1) : read_value(depth + 1));
    } while (take_token(","));
    if (!take(close)) fail(fmt::format("`,` or `{}`", close));
  }

  Node read_entry(std::size_t depth) {
    skip_space();
    if (peek() != '"') fail("a key in double quotes");
    Node key = read_string();
    if (!take_token(":")) fail("`:`");
    Node entry = read_value(depth);
    entry.key = std::move(key.text);
    entry.key_span = key.span;
    return entry;
  }

  Node::Kind read_bare() {
    if (take("null")) return Node::Kind::null;
    if (take("true") || take("false")) return Node::Kind::boolean;
    if (!take("-") && !is_digit(peek())) fail("a value");
    if (!take("0")) read_digits();
    const std::size_t integer_end = at_;
    if (take(".")) read_digits();
    if (take("e") || take("E")) {
      if (!take("+")) take("-");
      read_digits();
    }
    return at_ == integer_end ? Node::Kind::integer : Node::Kind::real;
  }

  void read_digits() {
    if (!is_digit(peek())) fail("a digit");
    while (is_digit(peek())) ++at_;
  }

  Node read_string() {
    const std::size_t begin = at_++;
    Node node{.kind = Node::Kind::string};
    while (peek() != '"') {
      if (static_cast<unsigned char>(peek()) < ' ') fail("a closing quote");
      const char next = text_[at_++];
      if (next == '\\') {
        append_code_point(node.text, read_escaped());
      } else {
        node.text += next;
      }
    }
    node.span = source_.span(begin, ++at_);
    if (at_ - begin != node.text.size() + 2) align_text(node, text_, begin + 1, Escapes::backslash);
    return node;
  }

  char32_t read_escaped() {
    std::string_view rest = text_.substr(at_);
    const std::optional<char32_t> point = take_escaped(rest);
    if (!point) fail("an escape such as `\\n`, `\\\\` or `\\u00e9`");
    at_ = text_.size() - rest.size();
    return is_surrogate(*point) ? replacement_character : *point;
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  Document document_;
};

}  // namespace

Document parse_json(const Source& source) {
  try {
    return JsonReader(source).read();
  } catch (const SyntaxFault& fault) {
    return find_nul_byte(source.text()).value_or(fault).ending(source);
  }
}

}  // namespace seamlint
