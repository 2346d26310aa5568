#include "adapters/core/formats/yaml_events.h"

#include <algorithm>
#include <new>

#include "base/encoding.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// YAML 1.1 also takes U+0085, U+2028 and U+2029 for line breaks.
bool is_plain_character(char32_t point) {
  if (point < 0xA0) return point == '\t' || point == '\n' || point == '\r' || (point >= ' ' && point <= '~');
  return point != 0x2028 && point != 0x2029 && (point < replacement_character || point > 0xFFFF);
}

}  // namespace

YamlEvents::YamlEvents(std::string_view text) : text_(text) {
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
  yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
  const char* bytes = text.empty() ? "" : text.data();
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(bytes), text.size());
}

YamlEvents::~YamlEvents() {
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

const yaml_event_t& YamlEvents::next() {
  yaml_event_delete(&event_);
  if (yaml_parser_parse(&parser_, &event_) == 0) throw fault();
  return event_;
}

std::size_t YamlEvents::offset_of(const yaml_mark_t& mark) {
  for (; character_ < mark.index && byte_ < text_.size(); ++character_) {
    ++byte_;
    while (byte_ < text_.size() && continues_character(text_[byte_])) ++byte_;
  }
  for (; character_ > mark.index; --character_) {
    --byte_;
    while (byte_ > 0 && continues_character(text_[byte_])) --byte_;
  }
  return byte_;
}

SyntaxFault YamlEvents::fault() {
  if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  const std::string_view problem = parser_.problem;
  if (parser_.error == YAML_READER_ERROR)
    return {parser_.problem_offset, std::string(problem), Cause::unsupported};

  const std::string_view context = parser_.context != nullptr ? parser_.context : "";
  const std::size_t at = offset_of(parser_.problem_mark);
  const Cause cause = is_disputed(problem, at) ? Cause::unsupported : Cause::syntax;
  if (problem == "did not find expected <document start>")
    return {at, "this does not continue the value above it", cause};
  // What is left open shows only later, so the place to mend is where it starts.
  const bool is_left_open = contains(context, "flow") || context.ends_with("simple key") ||
                            context == "while scanning a quoted scalar";
  std::size_t start = is_left_open ? offset_of(parser_.context_mark) : at;
  if (start == text_.size()) start = text_.find_last_not_of(" \t\n") + 1;
  if (context == "while scanning a quoted scalar") return {start, "this quote is never closed", cause};
  const std::string message = fmt::format("{} {}", replace_all(problem, "'", "`"), context);
  return {start, std::string(trim(message)), cause};
}

/// Whether YAML 1.2, or one of libyaml's descendants, may allow what libyaml refuses at this place.
bool YamlEvents::is_disputed(std::string_view problem, std::size_t at) const {
  const std::string_view rest = text_.substr(at);
  const std::string_view line_start = after_last(text_.substr(0, at), "\n");
  if (rest.starts_with('\t')) {
    return !trim(line_start).empty() || (contains(problem, "indentation space") && !line_start.empty());
  }
  if (contains(problem, "unknown escape")) return rest.starts_with("\\'");
  if (contains(problem, "<document start>")) return contains(text_.substr(0, at), "\n...");
  // An anchor's name may hold nearly any character, but a glob such as `*.py` is no alias.
  if (contains(problem, "alphabetic or numeric")) return contains(parser_.context, "anchor");
  return contains(problem, "Unicode character escape") || contains(problem, "unexpected ':'") ||
         contains(problem, "directive") || contains(problem, "incompatible") ||
         (parser_.context != nullptr && contains(parser_.context, "a tag"));
}

std::string with_plain_characters(std::string_view text) {
  std::string plain(text);
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t left = rest.size();
    if (is_plain_character(take_code_point(rest))) continue;
    plain.replace(text.size() - left, left - rest.size(), left - rest.size(), '?');
  }
  for (const std::string_view line : split_lines(text)) {
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    if (indent == line.size() || line[indent] == '#')
      plain.replace(line.data() - text.data(), indent, indent, ' ');
  }
  return plain;
}

}  // namespace seamlint
