#include "adapters/core/repo/codec.h"

namespace seamlint::codec {

// A number takes seven bits from each byte, the lowest first. The high bit says that more follow.
void Encoder::write_number(std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
  bytes_ += static_cast<char>(number);
}

void Encoder::write_text(std::string_view text) {
  write_number(text.size());
  bytes_ += text;
}

void Encoder::write_span(Span span) {
  write_number(std::uint64_t{span.end - span.begin} << 1 | (span ? 1 : 0));
  write_number(span.begin);
}

std::uint64_t Decoder::read_number() {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
  fail();
  return 0;
}

std::size_t Decoder::read_size() {
  const std::uint64_t size = read_number();
  if (size <= rest_.size()) return size;
  fail();
  return 0;
}

std::string_view Decoder::read_text() {
  const std::size_t size = read_size();
  const std::string_view text = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return text;
}

Span Decoder::read_span() {
  const std::uint64_t length_and_flag = read_number();
  const auto begin = static_cast<std::uint32_t>(read_number());
  return {(length_and_flag & 1) != 0 ? source_ : nullptr, begin,
          static_cast<std::uint32_t>(begin + (length_and_flag >> 1))};
}

void Decoder::fail() {
  is_sound_ = false;
  rest_ = {};
}

}  // namespace seamlint::codec
