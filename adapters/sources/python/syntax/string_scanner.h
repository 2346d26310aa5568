#pragma once

#include <algorithm>
#include <string_view>

#include "adapters/sources/python/names.h"
#include "base/text.h"

namespace seamlint::python {

/// Looks ahead in code, past its strings. Since Python 3.12 the fields of an f-string may hold any code.
class StringScanner {
 public:
  static constexpr std::size_t unclosed = std::string_view::npos;

  explicit StringScanner(std::string_view text) : text_(text) {}

  bool has_fields(std::size_t quote) const {
    std::size_t begin = quote;
    while (begin > 0 && is_name_byte(text_[begin - 1])) --begin;
    if (begin == quote || quote - begin > 2) return false;
    return is_one_of(to_lower(text_.substr(begin, quote - begin)), {"f", "fr", "rf", "t", "tr", "rt"});
  }

  /// Just past the string whose first quote is at `at`.
  std::size_t end_of(std::size_t at, int nesting = 0) const {
    const char quote = text_[at];
    const bool formats = has_fields(at);
    const std::size_t width = is_triple(at) ? 3 : 1;
    for (at += width; at < text_.size();) {
      const char c = text_[at];
      if (c == quote && (width == 1 || is_triple(at))) return at + width;
      if (c == '\n' && width == 1) break;
      if (c == '\\') {
        at += formats && peek(at + 1) == '{' ? 1 : 2;
      } else if (c == '{' && formats) {
        at = peek(at + 1) == '{' ? at + 2 : end_of_field(at + 1, nesting + 1);
      } else {
        ++at;
      }
    }
    return unclosed;
  }

  /// Whether a `for` ends the item of a display that `at` is in.
  bool leads_to_for(std::size_t at) const {
    for (int depth = 0; at < text_.size() && depth >= 0 && (depth > 0 || text_[at] != ',');) {
      const char c = text_[at];
      const std::string_view word = is_name_byte(c) ? leading_name(text_.substr(at)) : "";
      if (depth == 0 && word == "for") return true;
      if (c == '(' || c == '[' || c == '{') ++depth;
      if (c == ')' || c == ']' || c == '}') --depth;
      at = c == '"' || c == '\'' ? end_of(at)
           : c == '#'            ? text_.find('\n', at)
                                 : at + std::max<std::size_t>(word.size(), 1);
    }
    return false;
  }

 private:
  /// Python's own limit.
  static constexpr int max_string_nesting = 150;

  char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  bool is_triple(std::size_t at) const { return peek(at + 1) == text_[at] && peek(at + 2) == text_[at]; }

  std::size_t end_of_field(std::size_t at, int nesting) const {
    if (nesting > max_string_nesting) return unclosed;
    int depth = 0;
    bool in_format = false;
    while (at < text_.size()) {
      const char c = text_[at];
      if (c == '}' && depth == 0) return at + 1;
      if (in_format) {
        at = c == '{' ? end_of_field(at + 1, nesting + 1) : at + 1;
      } else if (c == '"' || c == '\'') {
        at = end_of(at, nesting + 1);
      } else if (c == '#') {
        at = text_.find('\n', at);
      } else {
        if (c == '(' || c == '[' || c == '{') ++depth;
        if (c == ')' || c == ']' || c == '}') --depth;
        in_format = c == ':' && depth == 0;
        ++at;
      }
    }
    return unclosed;
  }

  std::string_view text_;
};

}  // namespace seamlint::python
