#include "adapters/sources/helm/functions/function.h"
#include "adapters/sources/helm/values/print.h"
#include "adapters/sources/helm/values/yaml.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

Value to_base64(const Call& call) {
  std::string encoded;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char byte : call.chars(0)) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) encoded += base64_digits[bits >> (count - 6) & 63];
  }
  if (count > 0) encoded += base64_digits[bits << (6 - count) & 63];
  encoded.append((4 - encoded.size() % 4) % 4, '=');
  return call.made(encoded);
}

/// Of other text, Sprig gives a message of Go's.
Value from_base64(const Call& call) {
  if (call.chars(0).size() % 4 != 0) return Value::unknown();
  std::string decoded;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char digit : before(call.chars(0), "=")) {
    const std::size_t number = base64_digits.find(digit);
    if (number == std::string_view::npos) return Value::unknown();
    bits = bits << 6 | number;
    for (count += 6; count >= 8; count -= 8) decoded += static_cast<char>(bits >> (count - 8));
  }
  return call.made(decoded);
}

Value for_query(const Call& call) {
  std::string escaped;
  for (const char c : call.text(0).chars) {
    const bool is_kept = is_word_char(c) || c == '-' || c == '.' || c == '~';
    escaped += is_kept    ? std::string(1, c)
               : c == ' ' ? "+"
                          : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return call.made(escaped);
}

Value as_yaml(const Call& call, YamlStyle style) {
  TextBuilder out;
  print_yaml(call.heap, call[0], style, out);
  return Value::of(out.take(call.heap));
}

Value as_json(const Call& call, JsonStyle style) {
  TextBuilder out;
  print_json(call.heap, call[0], style, out);
  return Value::of(out.take(call.heap));
}

/// What is not of the wanted kind gives a message in its place: an entry `Error`, or the only item.
Value parsed(const Call& call, Value::Kind wanted, bool is_json) {
  const bool may_parse =
      !is_json || call[0].is_vague() || call.chars(0).find_first_of("{[") != std::string_view::npos;
  const std::optional<Value> value = may_parse ? parse_value(call.heap, call.text(0)) : std::nullopt;
  if (value && (value->kind == wanted || value->is_unknown())) return *value;
  if (call[0].is_vague()) return Value::unknown();
  const bool is_empty = value && value->is_nothing();
  const Value message = make_string(call.heap, "error: " + std::string(unknown_mark));
  if (wanted == Value::Kind::list) return make_list(call.heap, {&message, is_empty ? 0U : 1U});
  Map& map = make_map(call.heap);
  if (!is_empty) map.set(call.heap, "Error", message);
  return Value::of(map);
}

}  // namespace

std::span<const Function> encoding_functions() {
  using enum Function::Doubt;
  using C = const Call&;
  static constexpr Function functions[] = {
      {"b64enc", "s", to_base64},
      {"b64dec", "s", from_base64},
      {"urlquery", "aa*", for_query},
      {"toYaml", "a", [](C call) { return as_yaml(call, YamlStyle::folded); }, is_text},
      {"toYamlPretty", "a", [](C call) { return as_yaml(call, YamlStyle::pretty); }, is_text},
      {"toJson", "a", [](C call) { return as_json(call, {}); }, is_text},
      {"toPrettyJson", "a", [](C call) { return as_json(call, {.is_indented = true}); }, is_text},
      {"toRawJson", "a", [](C call) { return as_json(call, {.escapes_html = false}); }, is_text},
      {"fromYaml", "s", [](C call) { return parsed(call, Value::Kind::map, false); }, is_text},
      {"fromYamlArray", "s", [](C call) { return parsed(call, Value::Kind::list, false); }, is_text},
      {"fromJson", "s", [](C call) { return parsed(call, Value::Kind::map, true); }, is_text},
      {"fromJsonArray", "s", [](C call) { return parsed(call, Value::Kind::list, true); }, is_text},
  };
  return functions;
}

}  // namespace seamlint::helm
