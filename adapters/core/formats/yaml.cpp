#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/document_parts.h"
#include "adapters/core/formats/regex.h"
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
void apply_merge_keys(std::vector<Node>& entries) {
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
    } else if (entry.is_map()) {
      take_from(entry);
    } else {
      std::ranges::for_each(entry.children, take_from);
    }
  }
  entries = std::move(merged);
}

/// The text that yaml-cpp reads, which may have line breaks that the file lacks.
struct YamlInput {
  std::string text;
  std::vector<TextRun> runs{{0, 0}};

  std::size_t file_offset(const YAML::Mark& mark) const {
    const std::size_t at = std::max(mark.pos, 0);
    const TextRun& run = *(std::ranges::upper_bound(runs, at, {}, &TextRun::text) - 1);
    return run.source + (at - run.text);
  }
};

/// yaml-cpp takes the anchor or tag in `- &name |` for a key, and then wants the block indented past it.
/// It reads the same item well with the `|` on a line of its own.
YamlInput with_block_headers_apart(std::string_view text) {
  static const Regex item(R"((?m)^( *(?:- +)+)(?:[&!]\S+ +)+([|>])[-+0-9]* *(?:#.*)?$)");
  YamlInput input;
  std::size_t copied = 0;
  for (auto match = item.find(text); !match.empty(); match = item.find(text.substr(copied))) {
    const std::size_t header = match[2].data() - text.data();
    input.text += fmt::format("{}\n{:{}}", text.substr(copied, header - copied), "", match[1].size());
    input.runs.push_back({static_cast<std::uint32_t>(input.text.size()), static_cast<std::uint32_t>(header)});
    copied = header;
  }
  input.text += text.substr(copied);
  return input;
}

/// Builds nodes from yaml-cpp's events. These give only where a node starts, so its end is found in the text.
class YamlBuilder final : public YAML::EventHandler {
 public:
  YamlBuilder(const Source& source, const YamlInput& input, std::vector<Node>& roots)
      : source_(source), text_(source.text()), input_(input), roots_(roots) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    const std::size_t at = offset_of(mark);
    // yaml-cpp starts a new document at any token that it cannot place, and for some it does so for ever.
    if (document_start_ && (at <= *document_start_ || !is_document_boundary(at))) {
      throw SyntaxFault{at, "this does not continue the value above it"};
    }
    document_start_ = at;
    anchors_.clear();
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The mark of an empty value is that of the next token, which may be the key `null`.
    const std::size_t begin = skip_properties(offset_of(mark));
    const std::string_view word = text_.substr(begin, word_end(begin) - begin);
    const std::string_view spelling = wants_key() ? without_suffix(word, ":") : word;
    Node node{.kind = Node::Kind::null, .span = source_.span(cursor_, cursor_)};
    if (is_one_of(spelling, {"~", "null", "Null", "NULL"})) {
      node.text = spelling;
      node.span = source_.span_of(spelling);
    }
    finish(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t at = offset_of(mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw SyntaxFault{at, "this alias lies inside the value that it names"};
    cursor_ = word_end(at);
    charge_for_copy(found->second, open_.size());
    attach(Node(found->second));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node{.kind = Node::Kind::string, .text = value, .tag = shown_tag(tag)};
    const bool is_plain = place_scalar(node, offset_of(mark));
    if (is_one_of(node.tag, {"!!int", "!!float", "!!bool"}) || (is_plain && node.tag != "!!str")) {
      node.kind = kind_of_plain(value);
    }
    if (node.tag == "!!null" || (is_plain && node.tag != "!!str" && is_one_of(value, {"", "~", "null"}))) {
      node.kind = Node::Kind::null;
    }
    finish(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Node::Kind::list, mark, tag, anchor, style);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Node::Kind::map, mark, tag, anchor, style);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Collection {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool is_bracketed = false;
    bool has_merge_key = false;
    /// Where its children start in `children_`.
    std::size_t first_child = 0;
    std::optional<Node> key;
  };

  static std::string shown_tag(const std::string& tag) {
    if (tag == "?" || tag == "!") return {};
    return tag.starts_with(standard_tag_prefix) ? "!!" + tag.substr(standard_tag_prefix.size()) : tag;
  }

  std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(input_.file_offset(mark), text_.size());
  }
  char char_at(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t line_end(std::size_t at) const { return std::min(text_.find('\n', at), text_.size()); }
  std::size_t word_end(std::size_t at) const {
    return std::min(text_.find_first_of(" \t\n,[]{}", at), text_.size());
  }
  bool wants_key() const { return !open_.empty() && open_.back().node.is_map() && !open_.back().key; }

  bool is_document_boundary(std::size_t at) const {
    return text_.substr(at).starts_with("---") ||
           (cursor_ <= at && contains(text_.substr(cursor_, at - cursor_ + 3), "\n..."));
  }

  std::size_t skip_layout(std::size_t at) const {
    while (is_space(char_at(at)) || char_at(at) == '#') at = char_at(at) == '#' ? line_end(at) : at + 1;
    return at;
  }

  /// A node's mark is that of its anchor or tag.
  std::size_t skip_properties(std::size_t at) const {
    while (char_at(at) == '&' || char_at(at) == '!') at = skip_layout(word_end(at));
    return at;
  }

  /// Sets the span and the runs. Gives whether the scalar is plain.
  bool place_scalar(Node& node, std::size_t mark) const {
    const std::size_t begin = skip_properties(mark);
    const char first = char_at(begin);
    if (first == '"' || first == '\'') {
      const auto end = align_quoted(node, text_, begin, text_.substr(begin, 1),
                                    first == '"' ? Escapes::backslash : Escapes::doubled_quote);
      if (end) {
        node.span = source_.span(begin, *end);
        return false;
      }
      if (!node.text.empty()) throw SyntaxFault{begin, "this quote is never closed"};
    }
    if (first == '|' || first == '>') {
      const std::size_t end = align_text(node, text_, line_end(begin), Escapes::none);
      node.span = node.runs.empty() ? source_.span(begin, begin + 1) : source_.span(node.runs[0].source, end);
      return false;
    }
    if (node.text.empty()) {
      node.span = source_.span(mark, word_end(mark));
    } else if (text_.substr(begin).starts_with(node.text)) {
      node.span = source_.span(begin, begin + node.text.size());
    } else {
      node.span = source_.span(begin, align_text(node, text_, begin, Escapes::none));
    }
    return true;
  }

  void open(Node::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const std::size_t begin = skip_properties(offset_of(mark));
    if (open_.size() >= max_document_depth) throw SyntaxFault::too_deep(begin);
    // The pair in `[a: b]` is a flow map with no braces.
    const bool is_bracketed =
        style == YAML::EmitterStyle::Flow && char_at(begin) == (kind == Node::Kind::map ? '{' : '[');
    cursor_ = is_bracketed ? begin + 1 : begin;
    open_.push_back({.node = {.kind = kind, .span = source_.span(begin, begin), .tag = shown_tag(tag)},
                     .anchor = anchor,
                     .is_bracketed = is_bracketed,
                     .first_child = children_.size()});
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    const auto first = children_.begin() + static_cast<std::ptrdiff_t>(done.first_child);
    done.node.children.assign(std::move_iterator(first), std::move_iterator(children_.end()));
    children_.erase(first, children_.end());
    if (done.is_bracketed) {
      while (char_at(cursor_) != ']' && char_at(cursor_) != '}' && cursor_ < text_.size()) {
        cursor_ = skip_layout(cursor_ + 1);
      }
      cursor_ = std::min(cursor_ + 1, text_.size());
    }
    done.node.span = source_.span(done.node.span.begin, cursor_);
    if (done.has_merge_key) apply_merge_keys(done.node.children);
    if (done.node.is_map()) drop_repeated_keys(done.node.children);
    finish(std::move(done.node), done.anchor);
  }

  void finish(Node&& node, YAML::anchor_t anchor) {
    cursor_ = node.span.end;
    if (anchor != YAML::NullAnchor) {
      charge_for_copy(node, 0);
      anchors_[anchor] = node;
    }
    attach(std::move(node));
  }

  void attach(Node&& node) {
    if (open_.empty()) {
      if (node.kind != Node::Kind::null) roots_.push_back(std::move(node));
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
      throw SyntaxFault{cursor_, fmt::format("aliases expand to more than {} MiB", max_alias_megabytes)};
    }
    for (const Node& child : node.children) charge_for_copy(child, depth + 1);
  }

  const Source& source_;
  std::string_view text_;
  const YamlInput& input_;
  std::vector<Node>& roots_;
  std::vector<Collection> open_;
  /// Those of all open collections, so that each gets a list of just the right size.
  std::vector<Node> children_;
  std::unordered_map<YAML::anchor_t, Node> anchors_;
  std::optional<std::size_t> document_start_;
  /// Past the last thing read.
  std::size_t cursor_ = 0;
  std::size_t copied_bytes_ = 0;
};

Document read_yaml(const Source& source, const YamlInput& input) {
  Document document;
  try {
    std::istringstream stream(input.text);
    YAML::Parser parser(stream);
    YamlBuilder builder(source, input, document.roots);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& failure) {
    document.problem = SyntaxFault{input.file_offset(failure.mark), failure.msg}.in(source);
  } catch (const SyntaxFault& fault) {
    document.problem = fault.in(source);
  }
  return document;
}

}  // namespace

Document parse_yaml(const Source& source) {
  if (const auto fault = find_nul_byte(source.text())) return {.problem = fault->in(source)};
  Document document = read_yaml(source, {std::string(source.text())});
  if (!document.problem) return document;
  const YamlInput mended = with_block_headers_apart(source.text());
  if (mended.runs.size() > 1) document = read_yaml(source, mended);
  return document;
}

}  // namespace seamlint
