#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/document_parts.h"
#include "adapters/core/formats/yaml_events.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint {
namespace {

constexpr std::size_t max_alias_megabytes = 128;
constexpr std::string_view standard_tag_prefix = "tag:yaml.org,2002:";
/// Marks the value of a plain `<<` key until its map ends. No tag in a file can hold a space.
constexpr std::string_view merge_mark = "merge key";

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

bool is_decimal(std::string_view text) { return consists_of(text, "0123456789"); }

std::string_view without_sign(std::string_view text) {
  return text.starts_with('-') || text.starts_with('+') ? text.substr(1) : text;
}

bool is_yaml_real(std::string_view number) {
  if (is_one_of(number, {".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"})) return true;
  const std::size_t exponent = number.find_first_of("eE");
  if (exponent != std::string_view::npos && !is_decimal(without_sign(number.substr(exponent + 1))))
    return false;
  const std::string_view digits = number.substr(0, exponent);
  return consists_of(digits, "0123456789.") && digits != "." && std::ranges::count(digits, '.') <= 1;
}

/// By YAML 1.2's core schema, in which `on` and `yes` are strings.
Node::Kind kind_of_plain(std::string_view text) {
  if (is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) return Node::Kind::boolean;
  const std::string_view number = without_sign(text);
  if (number.empty() || (!is_digit(number[0]) && number[0] != '.')) return Node::Kind::string;
  if (is_decimal(number) || (text.starts_with("0o") && consists_of(text.substr(2), "01234567")) ||
      (text.starts_with("0x") && consists_of(text.substr(2), "0123456789abcdefABCDEF"))) {
    return Node::Kind::integer;
  }
  return is_yaml_real(number) ? Node::Kind::real : Node::Kind::string;
}

bool is_mergeable(const Node& value) {
  return value.is_map() || (value.is_list() && std::ranges::all_of(value.children, &Node::is_map));
}

/// A map's own keys win over merged ones, and an earlier merged map wins over a later one.
void apply_merge_keys(std::vector<Node>& entries, std::vector<RepeatedKey>& repeated) {
  Span first_merge;
  std::unordered_set<std::string> taken;
  for (const Node& entry : entries) taken.insert(entry.key);
  std::vector<Node> merged;
  const auto take_from = [&](Node& map) {
    for (Node& entry : map.children) {
      if (taken.insert(entry.key).second) merged.push_back(std::move(entry));
    }
  };
  for (Node& entry : entries) {
    if (entry.tag != merge_mark) {
      merged.push_back(std::move(entry));
      continue;
    }
    if (first_merge) repeated.push_back({entry.key, entry.key_span, first_merge, false});
    if (!first_merge) first_merge = entry.key_span;
    if (entry.is_map()) {
      take_from(entry);
    } else {
      std::ranges::for_each(entry.children, take_from);
    }
  }
  entries = std::move(merged);
}

std::string_view text_of(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// Builds nodes from libyaml's events.
class YamlBuilder {
 public:
  /// `input` is the source's text, or stands in for it byte for byte.
  YamlBuilder(const Source& source, std::string_view input)
      : source_(source), text_(source.text()), events_(input) {}

  Document read() {
    try {
      while (add(events_.next())) {
      }
      return std::move(document_);
    } catch (const SyntaxFault& fault) {
      return fault.ending(source_, std::move(document_));
    }
  }

 private:
  struct Collection {
    Node node;
    std::string anchor;
    bool has_merge_key = false;
    /// Where its children start in `children_`.
    std::size_t first_child = 0;
    std::optional<Node> key;
  };

  /// False at the end of the text.
  bool add(const yaml_event_t& event) {
    const std::size_t begin = events_.offset_of(event.start_mark);
    const std::size_t end = events_.offset_of(event.end_mark);
    if (event.type == YAML_ALIAS_EVENT) {
      add_alias(std::string(text_of(event.data.alias.anchor)), begin);
      cursor_ = end;
    } else if (event.type == YAML_SCALAR_EVENT) {
      add_scalar(event, begin, end);
    } else if (event.type == YAML_SEQUENCE_START_EVENT) {
      open(Node::Kind::list, begin, event.data.sequence_start.tag, event.data.sequence_start.anchor);
    } else if (event.type == YAML_MAPPING_START_EVENT) {
      open(Node::Kind::map, begin, event.data.mapping_start.tag, event.data.mapping_start.anchor);
    } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
      // Only a closing bracket takes room. A block ends with its last value.
      if (end > begin) cursor_ = end;
      close();
    }
    return event.type != YAML_STREAM_END_EVENT;
  }

  /// As in Go's parser, an anchor outlasts its document.
  void add_alias(const std::string& name, std::size_t at) {
    if (has_item(open_, name, &Collection::anchor) && !anchors_.contains(name)) {
      throw SyntaxFault{at, "this alias lies inside the value that it names"};
    }
    const auto found = anchors_.find(name);
    if (found == anchors_.end())
      throw SyntaxFault{at, fmt::format("no anchor `&{}` stands above this alias", name)};
    charge_for_copy(found->second, open_.size());
    attach(Node(found->second));
  }

  void add_scalar(const yaml_event_t& event, std::size_t begin, std::size_t end) {
    const auto& scalar = event.data.scalar;
    Node node{.kind = Node::Kind::string,
              .text = std::string(reinterpret_cast<const char*>(scalar.value), scalar.length),
              .tag = shown_tag(scalar.tag)};
    const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE && node.tag != "!!str";
    if (is_plain || is_one_of(node.tag, {"!!int", "!!float", "!!bool"})) node.kind = kind_of_plain(node.text);
    if (node.tag == "!!null" || (is_plain && is_one_of(node.text, {"", "~", "null", "Null", "NULL"}))) {
      node.kind = Node::Kind::null;
    }
    if (scalar.style == YAML_PLAIN_SCALAR_STYLE && node.text.empty()) {
      node.span = node.tag.empty() ? source_.span(cursor_, cursor_) : source_.span(begin, end);
    } else {
      place_scalar(node, skip_properties(begin), end);
    }
    finish(std::move(node), std::string(text_of(scalar.anchor)));
  }

  static std::string shown_tag(const yaml_char_t* written) {
    const std::string_view tag = text_of(written);
    if (tag.starts_with(standard_tag_prefix))
      return fmt::format("!!{}", tag.substr(standard_tag_prefix.size()));
    return std::string(tag == "!" ? "" : tag);
  }

  char char_at(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t line_end(std::size_t at) const { return std::min(text_.find('\n', at), text_.size()); }
  std::size_t word_end(std::size_t at) const {
    return std::min(text_.find_first_of(" \t\n,[]{}", at), text_.size());
  }
  bool wants_key() const { return !open_.empty() && open_.back().node.is_map() && !open_.back().key; }

  std::size_t skip_layout(std::size_t at) const {
    while (is_space(char_at(at)) || char_at(at) == '#') at = char_at(at) == '#' ? line_end(at) : at + 1;
    return at;
  }

  /// A node's mark is that of its anchor or tag.
  std::size_t skip_properties(std::size_t at) const {
    while (char_at(at) == '&' || char_at(at) == '!') at = skip_layout(word_end(at));
    return at;
  }

  /// Sets the span and the runs.
  void place_scalar(Node& node, std::size_t begin, std::size_t end) const {
    node.span = source_.span(std::min(begin, end), end);
    const char first = char_at(begin);
    if (first == '"' || first == '\'') {
      align_quoted(node, text_, begin, text_.substr(begin, 1),
                   first == '"' ? Escapes::backslash : Escapes::doubled_quote);
    } else if (first == '|' || first == '>') {
      const std::size_t last = align_text(node, text_, line_end(begin), Escapes::none);
      node.span =
          node.runs.empty() ? source_.span(begin, begin + 1) : source_.span(node.runs[0].source, last);
    } else if (node.span.text() != node.text) {
      align_text(node, text_, begin, Escapes::none);
    }
  }

  void open(Node::Kind kind, std::size_t mark, const yaml_char_t* tag, const yaml_char_t* anchor) {
    cursor_ = skip_properties(mark);
    if (open_.size() >= max_document_depth) throw SyntaxFault::too_deep(cursor_);
    open_.push_back({.node = {.kind = kind, .span = source_.span(cursor_, cursor_), .tag = shown_tag(tag)},
                     .anchor = std::string(text_of(anchor)),
                     .first_child = children_.size()});
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    const auto first = children_.begin() + static_cast<std::ptrdiff_t>(done.first_child);
    done.node.children.assign(std::move_iterator(first), std::move_iterator(children_.end()));
    children_.erase(first, children_.end());
    done.node.span = source_.span(done.node.span.begin, std::max<std::size_t>(cursor_, done.node.span.begin));
    if (done.has_merge_key) apply_merge_keys(done.node.children, document_.repeated_keys);
    if (done.node.is_map()) add_all(document_.repeated_keys, drop_repeated_keys(done.node.children));
    finish(std::move(done.node), done.anchor);
  }

  void finish(Node&& node, const std::string& anchor) {
    cursor_ = node.span.end;
    if (!anchor.empty()) {
      charge_for_copy(node, 0);
      anchors_[anchor] = node;
    }
    attach(std::move(node));
  }

  void attach(Node&& node) {
    if (open_.empty()) {
      if (node.kind != Node::Kind::null) document_.roots.push_back(std::move(node));
      return;
    }
    Collection& parent = open_.back();
    if (wants_key()) {
      parent.key = std::move(node);
      return;
    }
    if (parent.key) {
      node.key = std::move(parent.key->text);
      node.key_span = parent.key->span;
      parent.key.reset();
      if (node.key == "<<" && node.key_span.text() == "<<" && is_mergeable(node)) {
        node.tag = merge_mark;
        parent.has_merge_key = true;
      }
    }
    children_.push_back(std::move(node));
  }

  void charge_for_copy(const Node& node, std::size_t depth) {
    if (depth > max_document_depth) throw SyntaxFault::too_deep(cursor_);
    copied_bytes_ += sizeof(Node) + node.text.size() + node.key.size() + node.tag.size() +
                     node.runs.size() * sizeof(TextRun);
    if (copied_bytes_ > max_alias_megabytes << 20) {
      throw SyntaxFault{cursor_, fmt::format("aliases expand to more than {} MiB", max_alias_megabytes),
                        Cause::unsupported};
    }
    for (const Node& child : node.children) charge_for_copy(child, depth + 1);
  }

  const Source& source_;
  std::string_view text_;
  YamlEvents events_;
  Document document_;
  std::vector<Collection> open_;
  /// Those of all open collections, so that each gets a list of just the right size.
  std::vector<Node> children_;
  std::unordered_map<std::string, Node> anchors_;
  /// Past the last thing read.
  std::size_t cursor_ = 0;
  std::size_t copied_bytes_ = 0;
};

}  // namespace

Document parse_yaml(const Source& source) {
  if (const auto fault = find_nul_byte(source.text())) return fault->ending(source);
  Document document = YamlBuilder(source, source.text()).read();
  if (!document.problem) return document;
  const std::string plain = with_plain_characters(source.text());
  if (plain != source.text()) document = YamlBuilder(source, plain).read();
  return document;
}

}  // namespace seamlint
