#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace seamlint {

/// Owns a file descriptor. Where a call fails, `errno` has the reason.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }

  std::optional<std::string> read_all(std::size_t expected_size = 0) const;
  bool write_all(std::string_view bytes) const;
  bool close();

 private:
  int number_;
};

/// `errno` in words, in lower case.
std::string system_reason();

}  // namespace seamlint
