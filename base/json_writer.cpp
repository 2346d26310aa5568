#include "base/json_writer.h"

#include "base/encoding.h"
#include "base/text.h"

namespace seamlint {

std::string json_quote(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point == '"' || point == '\\') {
      quoted += {'\\', static_cast<char>(point)};
    } else if (point == '\n') {
      quoted += "\\n";
    } else if (steers_terminal(point) || (point == '[' && precedes_runner_command(quoted))) {
      quoted += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(point));
    } else {
      append_code_point(quoted, point);
    }
  }
  quoted += '"';
  return quoted;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  text_ += layout_ == Layout::indented ? ": " : ":";
  follows_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  if (!follows_key_ && depth_ > 0) {
    if (!is_first_) text_ += ',';
    break_line();
  }
  text_ += json;
  follows_key_ = false;
  is_first_ = false;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  ++depth_;
  is_first_ = true;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  --depth_;
  if (!is_first_) break_line();
  text_ += bracket;
  is_first_ = false;
  return *this;
}

void JsonWriter::break_line() {
  if (layout_ == Layout::indented) text_.append("\n").append(2 * depth_, ' ');
}

}  // namespace seamlint
