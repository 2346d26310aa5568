#include <algorithm>
#include <unordered_map>
#include <utility>

#include "adapters/core/formats/document_parts.h"
#include "base/text.h"

namespace seamlint {
namespace {

std::string_view without_export(std::string_view line) {
  const std::string_view rest = without_prefix(line, "export");
  return !rest.empty() && is_space(rest.front()) ? trim(rest) : line;
}

/// A value is not lost if one after it, with a `$`, may use it first.
std::vector<RepeatedKey> repeated_names(const std::vector<Node>& entries) {
  std::vector<RepeatedKey> repeated;
  std::unordered_map<std::string_view, const Node*> latest;
  const Node* last_user = entries.data();
  for (const Node& entry : entries) {
    if (contains(entry.text, "$")) last_user = &entry;
    if (const Node* earlier = std::exchange(latest[entry.key], &entry)) {
      const bool is_lost = earlier->text != entry.text && last_user <= earlier;
      repeated.push_back({entry.key, entry.key_span, earlier->key_span, is_lost});
    }
  }
  return repeated;
}

class DotenvReader {
 public:
  explicit DotenvReader(const Source& source) : source_(source), text_(source.text()) {}

  Document read() {
    Node root{.kind = Node::Kind::map, .span = source_.span(0, text_.size())};
    Document document;
    for (; at_ < text_.size(); at_ += rest_of_line().size() + 1) {
      const std::string_view line = trim(rest_of_line());
      if (line.empty() || line[0] == '#') continue;
      try {
        root.children.push_back(read_entry(without_export(line)));
      } catch (const SyntaxFault& fault) {
        document = fault.ending(source_, std::move(document));
      }
    }
    document.repeated_keys = repeated_names(root.children);
    document.roots.push_back(std::move(root));
    return document;
  }

 private:
  std::string_view rest_of_line() const { return before(text_.substr(at_), "\n"); }

  Node read_entry(std::string_view line) {
    const std::size_t separator = line.find_first_of("=:");
    const std::string_view name = trim(before(line.substr(0, separator), " #"));
    if (name.empty() || std::ranges::any_of(name, is_space)) throw SyntaxFault{at_, "expected `NAME=value`"};
    const Span name_span = source_.span_of(name);
    Node entry{.kind = Node::Kind::null, .span = name_span, .key = std::string(name), .key_span = name_span};
    if (separator == std::string_view::npos) return entry;

    entry.kind = Node::Kind::string;
    const std::string_view value = trim(before(line.substr(separator + 1), " #"));
    entry.span = source_.span_of(value.empty() ? line.substr(separator + 1, 0) : value);
    if (value.starts_with('"') || value.starts_with('\'')) {
      read_quoted(entry);
    } else {
      entry.text = value;
    }
    return entry;
  }

  /// The value may go on over several lines.
  void read_quoted(Node& entry) {
    const char quote = text_[entry.span.begin];
    const std::string_view escaped = quote == '"' ? "\"\\$abfnrtv" : "'";
    const std::string_view meant = quote == '"' ? "\"\\$\a\b\f\n\r\t\v" : "'";
    for (std::size_t at = entry.span.begin + 1; at < text_.size(); ++at) {
      if (text_[at] == quote) {
        entry.span.end = at_ = at + 1;
        return;
      }
      add_run(entry, entry.text.size(), at);
      const bool may_escape = text_[at] == '\\' && at + 1 < text_.size();
      const std::size_t escape = may_escape ? escaped.find(text_[at + 1]) : std::string_view::npos;
      entry.text += escape == std::string_view::npos ? text_[at] : meant[escape];
      if (escape == std::string_view::npos) continue;
      // The value is interpolated next, where a plain `$` is written twice.
      if (text_[++at] == '$') entry.text += '$';
    }
    at_ = text_.size();
    throw SyntaxFault{entry.span.begin, "this quote is never closed"};
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Document parse_dotenv(const Source& source) {
  if (const auto fault = find_nul_byte(source.text())) return fault->ending(source);
  return DotenvReader(source).read();
}

}  // namespace seamlint
