#include "adapters/core/formats/document_parts.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// Keys keep their case, as setuptools and tox have it, and nothing is interpolated.
class IniReader {
 public:
  explicit IniReader(const Source& source) : source_(source) {}

  Document read() {
    for (const std::string_view line : split_lines(source_.text())) read_line(line);
    for (Node& section : sections_) add_all(document_.repeated_keys, drop_repeated_keys(section.children));
    add_all(document_.repeated_keys, drop_repeated_keys(sections_));
    document_.roots.push_back({.kind = Node::Kind::map,
                               .span = source_.span(0, source_.text().size()),
                               .children = std::move(sections_)});
    return std::move(document_);
  }

 private:
  void read_line(std::string_view line) {
    const std::string_view content = trim(line);
    if (content.empty()) {
      ++blank_lines_;
      return;
    }
    if (content[0] == '#' || content[0] == ';') return;
    const auto indent = static_cast<std::size_t>(content.data() - line.data());
    if (option_indent_ && indent > *option_indent_) {
      sections_.back().children.back().text.append(blank_lines_ + 1, '\n');
      extend_value(content);
    } else if (content[0] == '[' && content.find(']', 2) != std::string_view::npos) {
      open_section(content);
    } else {
      open_option(content, indent);
    }
    blank_lines_ = 0;
  }

  void open_section(std::string_view header) {
    const std::string_view name = header.substr(1, header.rfind(']') - 1);
    sections_.push_back({.kind = Node::Kind::map,
                         .span = source_.span_of(header),
                         .key = std::string(name),
                         .key_span = source_.span_of(name)});
    option_indent_.reset();
  }

  void open_option(std::string_view content, std::size_t indent) {
    const std::size_t separator = content.find_first_of("=:");
    if (sections_.empty() || separator == std::string_view::npos || separator == 0) {
      const char* message = sections_.empty() ? "expected a `[section]` first" : "expected `name = value`";
      document_ = SyntaxFault{source_.span_of(content).begin, message}.ending(source_, std::move(document_));
      return;
    }
    const std::string_view name = trim(content.substr(0, separator));
    sections_.back().children.push_back({.kind = Node::Kind::string,
                                         .span = source_.span_of(content.substr(content.size())),
                                         .key = std::string(name),
                                         .key_span = source_.span_of(name)});
    option_indent_ = indent;
    const std::string_view value = trim(content.substr(separator + 1));
    if (!value.empty()) extend_value(value);
  }

  void extend_value(std::string_view piece) {
    const Span place = source_.span_of(piece);
    Node& option = sections_.back().children.back();
    if (option.runs.empty()) option.span = place;
    add_run(option, option.text.size(), place.begin);
    option.text += piece;
    option.span.end = sections_.back().span.end = place.end;
  }

  const Source& source_;
  Document document_;
  std::vector<Node> sections_;
  /// Set while lines that are indented further continue an option's value.
  std::optional<std::size_t> option_indent_;
  std::size_t blank_lines_ = 0;
};

}  // namespace

Document parse_ini(const Source& source) {
  if (const auto fault = find_nul_byte(source.text())) return fault->ending(source);
  return IniReader(source).read();
}

}  // namespace seamlint
