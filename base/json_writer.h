#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace seamlint {

/// `text` as a JSON string, with U+FFFD for bytes that are not UTF-8.
std::string json_quote(std::string_view text);

/// Builds JSON text: `json.begin_object().number("line", 3).end_object()`.
class JsonWriter {
 public:
  enum class Layout { one_line, indented };

  explicit JsonWriter(Layout layout = Layout::one_line) : layout_(layout) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& string(std::string_view text) { return raw(json_quote(text)); }
  JsonWriter& null() { return raw("null"); }
  /// A value that is JSON already.
  JsonWriter& raw(std::string_view json);

  /// A key and its value.
  JsonWriter& string(std::string_view name, std::string_view text) { return key(name).string(text); }
  JsonWriter& number(std::string_view name, std::int64_t value) {
    return key(name).raw(std::to_string(value));
  }
  JsonWriter& boolean(std::string_view name, bool value) { return key(name).raw(value ? "true" : "false"); }

  const std::string& text() const { return text_; }

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void break_line();

  Layout layout_;
  std::string text_;
  std::size_t depth_ = 0;
  bool follows_key_ = false;
  bool is_first_ = true;
};

}  // namespace seamlint
