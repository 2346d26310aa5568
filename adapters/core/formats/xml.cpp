#include "adapters/core/formats/xml.h"

#include <pugixml.hpp>

#include "adapters/core/formats/document_parts.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// pugixml says only where a node starts, so each one's end is found in the text.
class XmlReader {
 public:
  explicit XmlReader(const Source& source) : source_(source), text_(source.text()) {}

  Node read() {
    if (const auto fault = find_nul_byte(text_)) throw SyntaxFault(*fault);
    // Comments are kept so that a tag inside one is not taken for the end of an element.
    constexpr unsigned options =
        (pugi::parse_default & ~pugi::parse_eol) | pugi::parse_comments | pugi::parse_pi;
    pugi::xml_document parsed;
    const pugi::xml_parse_result result =
        parsed.load_buffer(text_.data(), text_.size(), options, pugi::encoding_utf8);
    if (!result) throw SyntaxFault{static_cast<std::size_t>(result.offset), to_lower(result.description())};

    Node root{.kind = Node::Kind::map, .span = source_.span(0, text_.size())};
    for (const pugi::xml_node child : parsed.children()) {
      if (child.type() == pugi::node_element) root.children.push_back(read_element(child, 1));
    }
    return root;
  }

 private:
  static std::size_t start_of(pugi::xml_node node) { return static_cast<std::size_t>(node.offset_debug()); }

  std::size_t find(std::string_view part, std::size_t from) const {
    return std::min(text_.find(part, from), text_.size());
  }

  void move_past(std::string_view part, std::size_t from) {
    at_ = std::min(find(part, from) + part.size(), text_.size());
  }

  Span take_name(std::string_view name) {
    move_past(name, at_);
    return source_.span(at_ - std::min(name.size(), at_), at_);
  }

  Node read_attribute(pugi::xml_attribute attribute) {
    Node node{.kind = Node::Kind::string,
              .text = attribute.value(),
              .key = std::string("@") + attribute.name(),
              .key_span = take_name(attribute.name())};
    const std::size_t quote = std::min(text_.find_first_of("\"'", at_), text_.size());
    move_past(text_.substr(quote, 1), quote + 1);
    node.span = source_.span(quote, at_);
    return node;
  }

  Node read_element(pugi::xml_node element, std::size_t depth) {
    at_ = start_of(element);
    const std::size_t begin = at_ - 1;
    if (depth > max_document_depth) throw SyntaxFault::too_deep(begin);
    Node node{.key = element.name(), .key_span = take_name(element.name())};
    for (const pugi::xml_attribute attribute : element.attributes()) {
      node.children.push_back(read_attribute(attribute));
    }
    const std::size_t attribute_count = node.children.size();
    move_past(">", at_);
    Span content;
    if (!text_.substr(0, at_).ends_with("/>")) content = read_content(element, node, depth);

    const bool is_text = content && node.children.size() == attribute_count;
    node.kind = is_text || node.children.empty() ? Node::Kind::string : Node::Kind::map;
    node.text = is_text ? std::string(trim(node.text)) : "";
    node.span = is_text ? content : source_.span(begin, at_);
    return node;
  }

  /// Gives the place of the element's own text, if it has any.
  Span read_content(pugi::xml_node element, Node& node, std::size_t depth) {
    Span content;
    for (const pugi::xml_node child : element.children()) {
      const std::size_t begin = start_of(child);
      if (child.type() == pugi::node_element) {
        node.children.push_back(read_element(child, depth + 1));
      } else if (child.type() == pugi::node_comment || child.type() == pugi::node_pi) {
        move_past(child.type() == pugi::node_pi ? "?>" : "-->", begin);
      } else {
        at_ = find(child.type() == pugi::node_cdata ? "]]>" : "<", begin);
        node.text += child.value();
        const std::string_view written = trim(text_.substr(begin, at_ - begin));
        if (written.empty()) continue;
        const Span piece = source_.span_of(written);
        content = content ? source_.span(content.begin, piece.end) : piece;
      }
    }
    move_past(">", find("</", at_));
    return content;
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Document parse_xml(const Source& source) {
  Document document;
  try {
    document.roots.push_back(XmlReader(source).read());
  } catch (const SyntaxFault& fault) {
    document.problem = fault.in(source);
  }
  return document;
}

}  // namespace seamlint
