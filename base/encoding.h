#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace seamlint {

/// Whether a byte of UTF-8 belongs to the character that an earlier one started.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// Whether it is a control, or breaks or turns the line without being seen.
constexpr bool steers_terminal(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

/// Takes one code point off the front of `text`, or one byte that is not UTF-8, which gives U+FFFD.
char32_t take_code_point(std::string_view& text);

/// By its byte order mark.
bool is_utf16(std::string_view bytes);
/// UTF-16 with a byte order mark as UTF-8 with one.
std::string utf16_to_utf8(std::string_view bytes);
/// It adds no byte order mark.
std::string utf8_to_utf16(std::string_view text, bool is_big_endian);

/// Leads from an offset in a source's text to the same place in the bytes that the text was made from, which
/// may have a byte order mark and CRLF, and be UTF-16.
class SavedOffsets {
 public:
  explicit SavedOffsets(std::string_view bytes);

  /// The place before a line break lies before its CR.
  std::size_t of(std::size_t offset) const;

 private:
  struct Step {
    std::size_t text = 0;
    std::size_t saved = 0;
  };

  /// The bytes that an ASCII character takes.
  std::size_t width_ = 1;
  /// The start of the text, and the end of each character that takes other than `width_` for each of its
  /// bytes.
  std::vector<Step> steps_;
};

}  // namespace seamlint
