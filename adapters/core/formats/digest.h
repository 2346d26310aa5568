#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace seamlint {

/// Each is the digest of the parts as one text.
std::array<std::uint8_t, 20> sha1_of(std::initializer_list<std::string_view> parts);
std::array<std::uint8_t, 32> sha256_of(std::initializer_list<std::string_view> parts);

}  // namespace seamlint
