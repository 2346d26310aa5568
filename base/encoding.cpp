#include "base/encoding.h"

#include <utf8proc.h>

#include <algorithm>

#include "base/text.h"

namespace seamlint {

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t point = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                   static_cast<utf8proc_ssize_t>(text.size()), &point);
  text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  return length < 0 ? replacement_character : static_cast<char32_t>(point);
}

bool is_utf16(std::string_view bytes) {
  using namespace std::string_view_literals;
  const bool is_utf32 = bytes.starts_with("\xFF\xFE\0\0"sv);
  return (bytes.starts_with("\xFF\xFE") && !is_utf32) || bytes.starts_with("\xFE\xFF");
}

std::string utf16_to_utf8(std::string_view bytes) {
  const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    if (at + 2 > bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + high]) << 8U |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2) {
    char32_t point = unit_at(at);
    if ((point & 0xFC00U) == 0xD800 && (unit_at(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      point = 0x10000 + ((point - 0xD800) << 10U) + (unit_at(at) - 0xDC00);
    }
    append_code_point(text, is_surrogate(point) ? replacement_character : point);
  }
  return text;
}

std::string utf8_to_utf16(std::string_view text, bool is_big_endian) {
  std::string bytes;
  const auto put = [&](char32_t unit) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit);
    bytes += {is_big_endian ? high : low, is_big_endian ? low : high};
  };
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point > 0xFFFF) put(0xD800 + ((point - 0x10000) >> 10U));
    put(point > 0xFFFF ? 0xDC00 + (point & 0x3FFU) : point);
  }
  return bytes;
}

SavedOffsets::SavedOffsets(std::string_view bytes) : width_(is_utf16(bytes) ? 2 : 1) {
  const std::string converted = width_ == 2 ? utf16_to_utf8(bytes) : std::string();
  const std::string_view all = width_ == 2 ? converted : bytes;
  std::string_view rest = without_prefix(all, "\xEF\xBB\xBF");
  Step at{.saved = width_ == 2 ? 2 : all.size() - rest.size()};
  steps_.push_back(at);
  while (!rest.empty()) {
    Step size{1, width_};
    if (rest.starts_with("\r\n")) {
      rest.remove_prefix(2);
      size.saved *= 2;
    } else if (width_ == 2) {
      const std::size_t left = rest.size();
      if (take_code_point(rest) > 0xFFFF) size.saved *= 2;
      size.text = left - rest.size();
    } else {
      rest.remove_prefix(1);
    }
    at = {at.text + size.text, at.saved + size.saved};
    if (size.saved != size.text * width_) steps_.push_back(at);
  }
}

std::size_t SavedOffsets::of(std::size_t offset) const {
  const Step& step = *(std::ranges::upper_bound(steps_, offset, {}, &Step::text) - 1);
  return step.saved + (offset - step.text) * width_;
}

}  // namespace seamlint
