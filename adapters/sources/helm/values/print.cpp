#include "adapters/sources/helm/values/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "adapters/sources/helm/values/chart_file.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// The shortest digits that give the number back, with an exponent outside `[10^lowest, 10^limit)`.
std::string shortest_text(double value, int lowest, int limit) {
  if (!std::isfinite(value)) return std::isnan(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  std::array<char, 64> buffer{};
  const auto written = [&](std::chars_format format) {
    return std::string(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, format).ptr);
  };
  const std::string scientific = written(std::chars_format::scientific);
  const std::int64_t exponent = parse_integer(without_prefix(after(scientific, "e"), "+")).value_or(0);
  return exponent < lowest || exponent >= limit ? scientific : written(std::chars_format::fixed);
}

/// Writes `text` in double quotes, with what `escape` gives for a byte in its place.
template <class Escape>
void print_escaped(const Text& text, Escape escape, TextBuilder& out) {
  out.append_layout("\"");
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.chars.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text.chars[at]);
    if (byte > '>' && byte != '\\' && byte != 0x7F) continue;
    const std::string escaped = escape(byte);
    if (escaped.empty()) continue;
    out.append(text, done, at);
    out.append_layout(escaped);
    done = at + 1;
  }
  out.append(text, done, text.chars.size());
  out.append_layout("\"");
}

/// The escape of a byte among `bytes`, by its letter among `letters`.
std::string short_escape(unsigned char byte, std::string_view bytes, std::string_view letters) {
  const std::size_t at = bytes.find(static_cast<char>(byte));
  return at == std::string_view::npos ? std::string() : std::string{'\\', letters[at]};
}

void print_json_string(const Text& text, JsonStyle style, TextBuilder& out) {
  const auto escape = [&](unsigned char byte) {
    const std::string known = short_escape(byte, "\"\\\b\f\n\r\t", "\"\\bfnrt");
    const bool is_html = style.escapes_html && (byte == '<' || byte == '>' || byte == '&');
    return known.empty() && (byte < ' ' || is_html) ? fmt::format("\\u{:04x}", byte) : known;
  };
  print_escaped(text, escape, out);
}

void print_json_at(Heap& heap, const Value& value, JsonStyle style, std::size_t depth, TextBuilder& out) {
  const Heap::Level level(heap);
  if (value.is_nothing()) return out.append("null");
  if (value.is_string()) return print_json_string(*value.text, style, out);
  if (value.kind == Value::Kind::real) return out.append(json_real_text(value.real), run_for(value));
  if (value.kind == Value::Kind::file || (value.is_map() && value.map->is_open))
    return out.append(unknown_mark);
  if (!value.is_list() && !value.is_map()) return print(heap, value, out);

  const auto break_line = [&](std::size_t levels) {
    if (style.is_indented) out.append_layout("\n" + std::string(2 * levels, ' '));
  };
  const std::size_t count = value.is_list() ? value.items().size() : value.map->entries().size();
  out.append_layout(value.is_list() ? "[" : "{");
  for (std::size_t index = 0; index < count; ++index) {
    if (index > 0) out.append_layout(",");
    break_line(depth + 1);
    if (value.is_map()) {
      print_json_string(*key_of(heap, value.map->entries()[index]).text, style, out);
      out.append_layout(style.is_indented ? ": " : ":");
    }
    print_json_at(heap, value.is_list() ? value.items()[index] : value.map->entries()[index].value, style,
                  depth + 1, out);
  }
  if (count > 0) break_line(depth);
  out.append_layout(value.is_list() ? "]" : "}");
}

void print_map(Heap& heap, const Map& map, TextBuilder& out) {
  if (map.type > Map::Type::record) return print(heap, map.get("String"), out);
  if (map.is_open || map.type >= Map::Type::files) return out.append(unknown_mark);
  out.append("map[");
  for (const Map::Entry& entry : map.entries()) {
    if (&entry != map.entries().data()) out.append(" ");
    out.append(std::string(entry.key) + ':');
    print(heap, entry.value, out);
  }
  out.append("]");
}

}  // namespace

std::string real_text(double value) { return shortest_text(value, -4, 6); }

std::string json_real_text(double value) { return replace_all(shortest_text(value, -6, 21), "e-0", "e-"); }

Run run_for(const Value& value) {
  return {.value = value.origin, .kind = value.origin != nullptr ? Run::Kind::value : Run::Kind::made};
}

void print(Heap& heap, const Value& value, TextBuilder& out) {
  const Heap::Level level(heap);
  switch (value.kind) {
    case Value::Kind::missing:
    case Value::Kind::nil:
      return out.append("<nil>");
    case Value::Kind::boolean:
      return out.append(value.boolean ? "true" : "false", run_for(value));
    case Value::Kind::integer:
      return out.append(std::to_string(value.integer), run_for(value));
    case Value::Kind::real:
      return out.append(real_text(value.real), run_for(value));
    case Value::Kind::string:
      heap.scan(value.chars().size() + value.text->runs.size() * sizeof(Run));
      return out.append(*value.text);
    case Value::Kind::list:
      out.append("[");
      for (const Value& item : value.items()) {
        if (&item != value.items().data()) out.append(" ");
        print(heap, item, out);
      }
      return out.append("]");
    case Value::Kind::map:
      return print_map(heap, *value.map, out);
    case Value::Kind::file:
    case Value::Kind::unknown:
      return out.append(unknown_mark, run_for(value));
  }
}

const Text& text_of(Heap& heap, const Value& value) {
  if (value.is_string()) return *value.text;
  if (value.kind == Value::Kind::file) return value.file->text(heap);
  TextBuilder out;
  print(heap, value, out);
  return out.take(heap);
}

void print_quoted(const Text& text, TextBuilder& out) {
  const auto escape = [](unsigned char byte) {
    const std::string known = short_escape(byte, "\"\\\a\b\f\n\r\t\v", "\"\\abfnrtv");
    return known.empty() && (byte < ' ' || byte == 0x7F) ? fmt::format("\\x{:02x}", byte) : known;
  };
  print_escaped(text, escape, out);
}

void print_json(Heap& heap, const Value& value, JsonStyle style, TextBuilder& out) {
  print_json_at(heap, value, style, 0, out);
}

}  // namespace seamlint::helm
