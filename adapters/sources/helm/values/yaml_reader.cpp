#include <yaml.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "adapters/sources/helm/values/yaml.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

constexpr std::size_t max_nodes = 500'000;
/// Takes the place of the mark at the start of a hole, and has its size.
constexpr std::string_view hole_comment = "#\xC2\xA0";

/// A line that holds only unknown text.
struct Hole {
  std::size_t offset;
  std::size_t column;
};

class EventStream {
 public:
  explicit EventStream(std::string_view text) : text_(text) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()), text.size());
    is_ascii_ = count_code_points(text) == text.size();
  }
  EventStream(const EventStream&) = delete;
  EventStream& operator=(const EventStream&) = delete;
  ~EventStream() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  const yaml_event_t& event() const { return event_; }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    const bool is_in_bytes = parser_.error == YAML_READER_ERROR;
    // The scanner finds out only on the next line that a word was no key.
    const bool is_late = parser_.error == YAML_SCANNER_ERROR && parser_.context != nullptr;
    throw SyntaxFault{is_in_bytes ? parser_.problem_offset
                                  : offset_of(is_late ? parser_.context_mark : parser_.problem_mark),
                      parser_.problem != nullptr ? parser_.problem : "it cannot be read"};
  }

  /// Marks count characters. They are asked for nearly in order.
  std::size_t offset_of(const yaml_mark_t& mark) {
    if (is_ascii_) return std::min(mark.index, text_.size());
    const auto is_inner = [&] { return offset_ < text_.size() && (text_[offset_] & 0xC0) == 0x80; };
    for (; index_ < mark.index && offset_ < text_.size(); ++index_) {
      do ++offset_;
      while (is_inner());
    }
    for (; index_ > mark.index; --index_) {
      do --offset_;
      while (offset_ > 0 && is_inner());
    }
    return offset_;
  }

 private:
  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  bool is_ascii_;
  std::size_t index_ = 0;
  std::size_t offset_ = 0;
};

std::string_view as_chars(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

struct ReadOptions {
  /// Where the text starts in its source.
  std::size_t base = 0;
  std::vector<Hole> holes;
  bool is_file = false;
  bool skips_schemas = false;
};

class NodeReader {
 public:
  NodeReader(const Source& source, std::string_view text, ReadOptions options)
      : source_(source), text_(text), options_(std::move(options)), events_(text) {}

  Yaml read() && {
    try {
      events_.advance();
      while (events_.advance() == YAML_DOCUMENT_START_EVENT) {
        events_.advance();
        // What comes first may be more keys of the same document, or other documents.
        for (; has_hole_before(begin()); ++next_hole_) yaml_.may_have_more = true;
        Node root = read_node(0, 0);
        if (root.kind != Node::Kind::null) yaml_.roots.push_back(std::move(root));
        if (!options_.is_file) break;
        events_.advance();
      }
    } catch (SyntaxFault& fault) {
      fault.offset += options_.base;
      yaml_.fault = std::move(fault);
    }
    if (next_hole_ < options_.holes.size()) yaml_.may_have_more = true;
    return std::move(yaml_);
  }

 private:
  const yaml_event_t& event() const { return events_.event(); }
  std::size_t begin() { return events_.offset_of(event().start_mark); }
  std::size_t end() { return events_.offset_of(event().end_mark); }
  Span span(std::size_t from, std::size_t to) const {
    return source_.span(options_.base + from, options_.base + to);
  }

  bool has_hole_before(std::size_t offset) const {
    return next_hole_ < options_.holes.size() && options_.holes[next_hole_].offset < offset;
  }

  /// Takes the holes before the present event that are indented by at least `column`.
  bool take_holes(std::size_t column) {
    const std::size_t first = next_hole_;
    while (next_hole_ < options_.holes.size() && has_hole_before(begin()) &&
           options_.holes[next_hole_].column >= column)
      ++next_hole_;
    return next_hole_ > first;
  }

  void count(const Node& node, std::size_t depth) {
    if (depth > max_document_depth) throw SyntaxFault::too_deep(begin());
    nodes_ += 1 + node.text.size() / sizeof(Node);
    if (nodes_ > max_nodes) throw LimitReached{fmt::format("its YAML has more than {} values", max_nodes)};
    for (const Node& child : node.children) count(child, depth + 1);
  }

  /// Reads the node that starts with the present event, and stops at its last.
  Node read_node(std::size_t depth, std::size_t outer_column) {
    if (event().type == YAML_ALIAS_EVENT) {
      const auto found = anchors_.find(std::string(as_chars(event().data.alias.anchor)));
      if (found == anchors_.end()) throw SyntaxFault{begin(), "this alias names no anchor"};
      count(found->second, depth);
      yaml_.anchors.push_back(found->second.span);
      return found->second;
    }
    count(missing_node(), depth);
    const bool is_scalar = event().type == YAML_SCALAR_EVENT;
    const bool is_map = event().type == YAML_MAPPING_START_EVENT;
    const std::string anchor(as_chars(is_scalar ? event().data.scalar.anchor
                                      : is_map  ? event().data.mapping_start.anchor
                                                : event().data.sequence_start.anchor));
    Node node = is_scalar ? read_scalar()
                : is_map  ? read_map(depth, outer_column)
                          : read_list(depth, outer_column);
    if (!anchor.empty()) {
      count(node, depth);
      anchors_[anchor] = node;
    }
    return node;
  }

  Node read_scalar() {
    const auto& scalar = event().data.scalar;
    std::size_t from = begin();
    const std::size_t to = end();
    for (int count = (scalar.anchor != nullptr ? 1 : 0) + (scalar.tag != nullptr ? 1 : 0); count > 0; --count)
      from = std::min(text_.find_first_not_of(" \n", text_.find_first_of(" \n", from)), to);
    Node node{.kind = Node::Kind::string,
              .text = {reinterpret_cast<const char*>(scalar.value), scalar.length},
              .span = span(from, to)};
    const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (scalar.tag != nullptr ? !as_chars(scalar.tag).ends_with(":str") : is_plain)
      node.kind = kind_of_plain(node.text);
    if (is_plain && node.kind == Node::Kind::string && scalar.tag != nullptr) node.tag = "!!str";
    // Inside a scalar, a hole is just text.
    if (has_hole_before(to) && !is_plain) {
      while (has_hole_before(to)) ++next_hole_;
      node.text = replace_all(node.text, hole_comment, unknown_mark);
    }
    if (options_.is_file && scalar.style >= YAML_LITERAL_SCALAR_STYLE) {
      const std::size_t stop = align_text(node, text_, std::min(text_.find('\n', from), to), Escapes::none);
      if (!node.runs.empty()) node.span = span(node.runs.front().source, stop);
    }
    return node;
  }

  static Node unknown_node(Span place) {
    return {.kind = Node::Kind::string, .text = std::string(unknown_mark), .span = place};
  }

  /// Moves on to the next child of a collection, or its end. An empty value before a hole becomes unknown.
  bool next_child(Node& parent, std::size_t column, bool& has_holes) {
    const yaml_event_type_t type = events_.advance();
    if (!parent.children.empty() && parent.children.back().kind == Node::Kind::null) {
      // A list may be indented as far as its key.
      const std::size_t hole = next_hole_;
      if (take_holes(parent.is_map() ? column : column + 1)) {
        parent.children.back().kind = Node::Kind::string;
        parent.children.back().text = unknown_mark;
        next_hole_ = hole;
        take_holes(column + 1);
      }
    }
    const bool is_end = type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    if (take_holes(is_end ? column : 0)) has_holes = true;
    return !is_end;
  }

  /// The column of the children of the collection that starts here. Holes less deep belong further out.
  std::size_t column_of_children(bool is_flow, std::size_t outer_column) const {
    if (is_flow) return outer_column + 1;
    const bool is_flush_list =
        event().type == YAML_SEQUENCE_START_EVENT && event().end_mark.column == outer_column + 1;
    return is_flush_list ? outer_column : event().end_mark.column;
  }

  Node read_list(std::size_t depth, std::size_t outer_column) {
    Node list{.kind = Node::Kind::list, .span = span(begin(), end())};
    const std::size_t column =
        column_of_children(event().data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE, outer_column);
    bool has_holes = false;
    std::size_t last_holes = next_hole_;
    for (; next_child(list, column, has_holes); last_holes = next_hole_)
      list.children.push_back(read_node(depth + 1, column));
    // After a list that is indented as far as its key, a hole may also hold further keys.
    if (column == outer_column && depth > 0) next_hole_ = last_holes;
    if (has_holes) list.children.push_back(unknown_node(list.span));
    list.children.shrink_to_fit();
    return list;
  }

  Node read_map(std::size_t depth, std::size_t outer_column) {
    Node map{.kind = Node::Kind::map, .span = span(begin(), end())};
    const std::size_t column =
        column_of_children(event().data.mapping_start.style == YAML_FLOW_MAPPING_STYLE, outer_column);
    bool has_holes = false;
    std::vector<Node> merged;
    while (next_child(map, column, has_holes)) {
      Node key = read_node(depth + 1, column);
      if (key.is_map() || key.is_list())
        throw SyntaxFault{key.span.begin - options_.base, "a map or a list stands where a key belongs"};
      events_.advance();
      Node value = options_.skips_schemas && key.text == "openAPIV3Schema" ? skip_node()
                                                                           : read_node(depth + 1, column);
      value.key = std::move(key.text);
      value.key_span = key.span;
      (value.key == "<<" && !value.is_scalar() ? merged : map.children).push_back(std::move(value));
    }
    drop_repeats(map.children);
    if (!merged.empty()) add_merged(map.children, merged);
    if (has_holes) {
      Node& more = map.children.emplace_back(unknown_node(map.span));
      more.key = unknown_mark;
      more.key_span = map.span;
    }
    map.children.shrink_to_fit();
    return map;
  }

  Node skip_node() {
    const Node empty{.kind = Node::Kind::null, .span = span(begin(), begin())};
    for (std::size_t open = 0;; events_.advance()) {
      if (event().type == YAML_MAPPING_START_EVENT || event().type == YAML_SEQUENCE_START_EVENT) ++open;
      if (event().type == YAML_MAPPING_END_EVENT || event().type == YAML_SEQUENCE_END_EVENT) --open;
      if (open > max_document_depth) throw SyntaxFault::too_deep(begin());
      if (open == 0) return empty;
    }
  }

  void drop_repeats(std::vector<Node>& entries) {
    if (entries.size() < 2) return;
    order_.clear();
    for (const Node& entry : entries) order_.push_back(&entry);
    std::sort(order_.begin(), order_.end(), [](const Node* left, const Node* right) {
      const int order = left->key.compare(right->key);
      return order != 0 ? order < 0 : left < right;
    });
    const std::size_t known = yaml_.repeats.size();
    for (std::size_t index = 1; index < order_.size(); ++index) {
      if (order_[index - 1]->key != order_[index]->key) continue;
      count(*order_[index - 1], 0);
      count(*order_[index], 0);
      yaml_.repeats.push_back({*order_[index - 1], *order_[index]});
    }
    if (yaml_.repeats.size() > known) drop_repeated_keys(entries);
  }

  /// A map's own keys win over those of `<<`.
  static void add_merged(std::vector<Node>& entries, const std::vector<Node>& merged) {
    std::unordered_set<std::string> taken;
    for (const Node& entry : entries) taken.insert(entry.key);
    for (const Node& maps : merged) {
      for (const Node& map : maps.one_or_many()) {
        for (const Node& entry : map.entries()) {
          if (taken.insert(entry.key).second) entries.push_back(entry);
        }
      }
    }
  }

  const Source& source_;
  std::string_view text_;
  ReadOptions options_;
  EventStream events_;
  Yaml yaml_;
  std::unordered_map<std::string, Node> anchors_;
  std::vector<const Node*> order_;
  std::size_t next_hole_ = 0;
  std::size_t nodes_ = 0;
};

/// Turns each hole into a comment, which a block scalar keeps and all else passes over.
std::vector<Hole> comment_out_holes(std::string& text) {
  std::vector<Hole> holes;
  for (const std::string_view line : split_lines(text)) {
    const std::string_view content = trim(line);
    if (!content.starts_with(unknown_mark) || contains(content, ": ") || content.ends_with(':')) continue;
    const auto offset = static_cast<std::size_t>(content.data() - text.data());
    holes.push_back({offset, static_cast<std::size_t>(content.data() - line.data())});
    text.replace(offset, unknown_mark.size(), hole_comment);
  }
  return holes;
}

}  // namespace

Yaml read_yaml(const Source& source) {
  try {
    return NodeReader(source, source.text(), {.is_file = true}).read();
  } catch (LimitReached& limit) {
    return {.fault = SyntaxFault{0, std::move(limit.cause)}};
  }
}

Yaml RenderedSource::read(std::string_view part, bool is_object) const {
  if (part.empty()) return {};
  ReadOptions options{.base = static_cast<std::size_t>(part.data() - text().data()),
                      .skips_schemas = is_object};
  if (!text_.has_unknown) return NodeReader(*this, part, std::move(options)).read();
  std::string commented(part);
  options.holes = comment_out_holes(commented);
  Yaml yaml = NodeReader(*this, commented, std::move(options)).read();
  if (contains(part, documents_mark)) yaml.may_have_more = true;
  return yaml;
}

}  // namespace seamlint::helm
