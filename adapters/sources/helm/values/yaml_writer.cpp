#include <algorithm>
#include <vector>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/helm/values/print.h"
#include "adapters/sources/helm/values/yaml.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// The order in which Helm writes keys: other characters before letters, and numbers by their size.
bool comes_before(std::string_view left, std::string_view right) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  if (at == left.size() || at == right.size()) return left.size() < right.size();
  const auto is_letter = [](char c) { return is_alpha(c) || (c & 0x80) != 0; };
  if (is_letter(left[at]) != is_letter(right[at])) return is_letter(right[at]);
  const auto digits = [&](std::string_view key) {
    return std::min(key.find_first_not_of("0123456789", at), key.size());
  };
  if (digits(left) != digits(right)) return digits(left) < digits(right);
  return left.substr(at) < right.substr(at);
}

/// Whether YAML 1.1 would read the text as something other than a string.
bool looks_typed(std::string_view chars) {
  static const Regex date_or_time(
      R"(\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)");
  return kind_of_plain(chars) != Node::Kind::string ||
         (!is_alpha(chars.front()) && date_or_time.matches_whole(chars));
}

/// Tabs, control characters and those past the first plane are written as escapes.
bool needs_escape(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return (byte < ' ' && c != '\n') || byte == 0x7F || byte >= 0xF0;
}

bool can_be_plain(std::string_view chars) {
  const char first = chars.front();
  const bool starts_with_indicator =
      std::string_view(" #,[]{}&*!|>'\"%@`").find(first) != std::string_view::npos ||
      ((first == '-' || first == '?') && (chars.size() == 1 || chars[1] == ' ')) ||
      chars.starts_with("---") || chars.starts_with("...");
  return !starts_with_indicator && chars.back() != ' ' && chars.back() != ':' && !contains(chars, ": ") &&
         !contains(chars, " #");
}

class YamlWriter {
 public:
  YamlWriter(Heap& heap, YamlStyle style, TextBuilder& out)
      : heap_(heap), style_(style), out_(out), line_start_(out.size()) {}

  /// `indent` is the column of a collection's entries, or of the further lines of a scalar.
  void write(const Value& value, std::size_t indent) {
    const Heap::Level level(heap_);
    if (is_block(value)) return value.is_map() ? write_map(*value.map, indent) : write_list(value, indent);
    if (value.is_string()) return write_string(*value.text, std::max<std::size_t>(indent, 2), true);
    if (value.is_nothing()) return out_.append("null", run_for(value));
    if (value.is_list() || value.is_map()) return out_.append(value.is_list() ? "[]" : "{}");
    print_json(heap_, value, {}, out_);
  }

 private:
  static bool is_block(const Value& value) {
    return value.is_map() ? value.map->is_open || !value.map->entries().empty() : !value.items().empty();
  }

  void break_line(std::size_t indent) {
    if (out_.size() > line_start_) out_.append_layout("\n");
    line_start_ = out_.size();
    out_.append_spaces(indent);
  }

  void write_list(const Value& list, std::size_t indent) {
    for (const Value& item : list.items()) {
      if (&item != list.items().data()) break_line(indent);
      out_.append_layout("- ");
      write(item, indent + 2);
    }
  }

  void write_map(const Map& map, std::size_t indent) {
    std::vector<const Map::Entry*> entries;
    for (const Map::Entry& entry : map.entries()) {
      if (!entry.value.may_be_absent) entries.push_back(&entry);
    }
    // A heap sort stays within bounds, although Helm's order is not quite transitive.
    std::ranges::partial_sort(entries, entries.end(), comes_before, &Map::Entry::key);
    for (const Map::Entry* entry : entries) {
      if (entry != entries.front()) break_line(indent);
      write_string(*key_of(heap_, *entry).text, indent + 2, false);
      out_.append_layout(is_block(entry->value) ? ":" : ": ");
      const bool is_flush = style_ == YamlStyle::folded && entry->value.is_list();
      if (is_block(entry->value)) break_line(is_flush ? indent : indent + 2);
      write(entry->value, is_flush ? indent : indent + 2);
    }
    if (!map.is_open && entries.size() == map.entries().size()) return;
    if (!entries.empty()) break_line(indent);
    out_.append(unknown_mark);
  }

  void write_string(const Text& text, std::size_t indent, bool is_value) {
    const std::string_view chars = text.chars;
    heap_.scan(chars.size() * 8);
    const bool has_lines = chars.find('\n') != std::string_view::npos;
    const bool has_escapes = std::ranges::any_of(chars, needs_escape);
    const bool folds = is_value && style_ == YamlStyle::folded;
    if (has_lines && is_value && !has_escapes && !contains(chars, " \n") && chars.back() != ' ') {
      write_literal(text, indent);
    } else if (chars.empty() || has_lines || has_escapes || looks_typed(chars)) {
      TextBuilder quoted;
      print_quoted(text, quoted);
      write_folded(quoted.take(heap_), indent, folds, true);
    } else if (can_be_plain(chars)) {
      write_folded(text, indent, folds, false);
    } else {
      out_.append_layout("'");
      write_folded(replace(heap_, text, "'", make_text(heap_, "''", {.kind = Run::Kind::layout})), indent,
                   folds, false);
      out_.append_layout("'");
    }
  }

  /// Past column 80 a lone space becomes a line break. In double quotes, so does the first of several.
  void write_folded(const Text& text, std::size_t indent, bool folds, bool is_quoted) {
    constexpr std::size_t width = 80;
    const std::string_view chars = text.chars;
    const std::size_t margin = is_quoted ? 2 : 1;
    std::size_t done = 0;
    std::size_t column = out_.size() - line_start_;
    for (std::size_t at = 0; folds && at + margin < chars.size(); ++at) {
      if ((chars[at] & 0xC0) == 0x80 || column++ <= width || chars[at] != ' ' || at < margin) continue;
      if (chars[at - 1] == ' ' || (chars[at + 1] == ' ' && !is_quoted)) continue;
      out_.append(text, done, at);
      break_line(indent);
      if (chars[at + 1] == ' ') out_.append_layout("\\");
      done = at + 1;
      column = out_.size() - line_start_;
    }
    out_.append(text, done, chars.size());
  }

  void write_literal(const Text& text, std::size_t indent) {
    const std::string_view chars = text.chars;
    const std::string_view chomping = !chars.ends_with('\n')                     ? "-"
                                      : chars == "\n" || chars.ends_with("\n\n") ? "+"
                                                                                 : "";
    out_.append_layout(fmt::format("|{}{}\n", is_space(chars.front()) ? "2" : "", chomping));
    line_start_ = out_.size();
    for (const std::string_view line : split_lines(chars)) {
      if (!line.empty()) out_.append_spaces(indent);
      out_.append_part(text, line);
      if (line.end() == chars.end()) break;
      out_.append_layout("\n");
      line_start_ = out_.size();
    }
  }

  Heap& heap_;
  YamlStyle style_;
  TextBuilder& out_;
  std::size_t line_start_;
};

}  // namespace

void print_yaml(Heap& heap, const Value& value, YamlStyle style, TextBuilder& out) {
  YamlWriter(heap, style, out).write(value, 0);
  if (out.chars().ends_with('\n')) out.truncate(out.size() - 1);
}

}  // namespace seamlint::helm
