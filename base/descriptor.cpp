#include "base/descriptor.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/text.h"

namespace seamlint {

std::optional<std::string> Descriptor::read_all(std::size_t expected_size) const {
  std::string bytes(expected_size + 1, '\0');
  for (std::size_t size = 0;;) {
    if (size == bytes.size()) bytes.resize(2 * size + 4096);
    const ssize_t count = ::read(number_, &bytes[size], bytes.size() - size);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return std::nullopt;
    size += count;
    // There was room for one more byte, so stopping at the expected size is the end too.
    if (count == 0 || size == expected_size) {
      bytes.resize(size);
      return bytes;
    }
  }
}

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

std::string system_reason() { return to_lower(std::generic_category().message(errno)); }

}  // namespace seamlint
