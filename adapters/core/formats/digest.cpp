#include "adapters/core/formats/digest.h"

#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

namespace seamlint {
namespace {

template <class State, std::size_t size>
std::array<std::uint8_t, size> digest_of(const nettle_hash& hash,
                                         std::initializer_list<std::string_view> parts) {
  State state{};
  hash.init(&state);
  for (const std::string_view part : parts) {
    if (!part.empty()) hash.update(&state, part.size(), reinterpret_cast<const std::uint8_t*>(part.data()));
  }
  std::array<std::uint8_t, size> digest{};
#if NETTLE_VERSION_MAJOR >= 4
  hash.digest(&state, digest.data());
#else
  hash.digest(&state, digest.size(), digest.data());
#endif
  return digest;
}

}  // namespace

std::array<std::uint8_t, 20> sha1_of(std::initializer_list<std::string_view> parts) {
  return digest_of<sha1_ctx, SHA1_DIGEST_SIZE>(nettle_sha1, parts);
}

std::array<std::uint8_t, 32> sha256_of(std::initializer_list<std::string_view> parts) {
  return digest_of<sha256_ctx, SHA256_DIGEST_SIZE>(nettle_sha256, parts);
}

}  // namespace seamlint
