#include <charconv>
#include <cmath>

#include "adapters/sources/helm/values/print.h"
#include "adapters/sources/helm/values/yaml.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

std::optional<bool> boolean_in(std::string_view text) {
  if (text.size() > 5) return std::nullopt;
  if (is_one_of(text, {"true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON"})) return true;
  if (is_one_of(text, {"false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF"}))
    return false;
  return std::nullopt;
}

struct PlainNumber {
  double value;
  bool is_integer;
};

std::optional<PlainNumber> number_in(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.')) return std::nullopt;
  if (is_one_of(text, {".inf", ".Inf", ".INF"})) return PlainNumber{sign * HUGE_VAL, false};
  const std::string digits = to_lower(replace_all(text, "_", ""));
  const char* end = digits.data() + digits.size();
  const bool has_prefix = digits.starts_with("0x") || digits.starts_with("0o") || digits.starts_with("0b");
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : digits[0] == '0' ? 8 : 10;
  std::uint64_t integer = 0;
  const auto whole = std::from_chars(digits.data() + (has_prefix ? 2 : 0), end, integer, base);
  if (whole.ec == std::errc() && whole.ptr == end)
    return PlainNumber{sign * static_cast<double>(integer), true};
  double real = 0;
  const auto fraction = std::from_chars(digits.data(), end, real);
  if (fraction.ec == std::errc() && fraction.ptr == end) return PlainNumber{sign * real, false};
  return std::nullopt;
}

/// A node of another parser may be a string by YAML 1.2 and something else by 1.1.
Node::Kind kind_in_values(const Node& node) {
  const bool is_plain = node.kind == Node::Kind::string && node.tag.empty() && node.runs.empty() &&
                        !node.text.empty() && node.span.end - node.span.begin == node.text.size();
  return is_plain ? kind_of_plain(node.text) : node.kind;
}

/// `string_of` makes the value of a string, and `origin_of` says where a value is set.
template <class StringOf, class OriginOf>
Value convert(Heap& heap, const Node& node, const StringOf& string_of, const OriginOf& origin_of) {
  const Heap::Level level(heap);
  Value value = Value::nil();
  const Node::Kind kind = kind_in_values(node);
  if (node.text == unknown_mark) {
    value = Value::unknown();
  } else if (kind == Node::Kind::boolean) {
    value = Value::of(boolean_in(node.text).value_or(false));
  } else if (node.tag == flag_integer_tag) {
    value = Value::of_int64(node.integer().value_or(0));
  } else if (kind == Node::Kind::integer || kind == Node::Kind::real) {
    const std::optional<PlainNumber> number = number_in(node.text);
    value = number ? Value::of(number->value) : Value::unknown();
  } else if (kind == Node::Kind::string) {
    value = string_of(node);
  } else if (kind == Node::Kind::list) {
    std::vector<Value> items;
    items.reserve(node.children.size());
    for (const Node& item : node.children) items.push_back(convert(heap, item, string_of, origin_of));
    value = make_list(heap, items);
  } else if (kind == Node::Kind::map) {
    value = Value::of(make_map(heap));
    for (const Node& entry : node.children) {
      if (contains(entry.key, unknown_mark)) {
        value.map->is_open = true;
      } else {
        value.map->set(heap, heap.copy(key_in_values(entry)), convert(heap, entry, string_of, origin_of));
      }
    }
  }
  value.origin = origin_of(node);
  return value;
}

}  // namespace

Node::Kind kind_of_plain(std::string_view text) {
  if (text.size() <= 4 && is_one_of(text, {"", "~", "null", "Null", "NULL"})) return Node::Kind::null;
  if (is_alpha(text[0])) return boolean_in(text) ? Node::Kind::boolean : Node::Kind::string;
  const std::optional<PlainNumber> number = number_in(text);
  if (!number) return Node::Kind::string;
  return number->is_integer ? Node::Kind::integer : Node::Kind::real;
}

std::string_view key_in_values(const Node& entry) {
  const bool is_plain = entry.key_span.end - entry.key_span.begin == entry.key.size();
  const std::optional<bool> word = is_plain ? boolean_in(entry.key) : std::nullopt;
  if (!word) return entry.key;
  return *word ? "true" : "false";
}

Value value_of(Heap& heap, const Node& node, bool is_own) {
  const auto origin_of = [&](const Node& part) { return is_own ? &part : nullptr; };
  const auto string_of = [&](const Node& part) {
    return Value::of(make_text(heap, part.text, run_for({.origin = origin_of(part)})));
  };
  return convert(heap, node, string_of, origin_of);
}

std::optional<Value> parse_value(Heap& heap, const Text& text) {
  heap.spend(text.chars.size() / 4);
  const RenderedSource source(text);
  const Yaml yaml = source.read(text.chars, false);
  if (yaml.fault) return text.has_unknown ? std::optional(Value::unknown()) : std::nullopt;
  if (yaml.roots.empty()) return yaml.may_have_more ? Value::unknown() : Value::nil();
  const auto string_of = [&](const Node& part) {
    const std::string_view written = part.span.text();
    const std::size_t at =
        written.size() <= part.text.size() + 2 ? written.find(part.text) : std::string_view::npos;
    if (at != std::string_view::npos)
      return Value::of(slice(heap, text, written.substr(at, part.text.size())));
    return make_string(heap, part.text, Text{.runs = text.runs_in(part.span.begin, part.span.end)}.summary());
  };
  const auto origin_of = [&](const Node& part) -> const Node* {
    const std::span<const Run> runs = text.runs_in(part.span.begin, part.span.end);
    return part.is_scalar() && runs.size() == 1 && runs[0].kind == Run::Kind::value ? runs[0].value : nullptr;
  };
  const Value value = convert(heap, yaml.roots.front(), string_of, origin_of);
  if (!yaml.may_have_more) return value;
  if (!value.is_map()) return Value::unknown();
  value.map->is_open = true;
  return value;
}

}  // namespace seamlint::helm
