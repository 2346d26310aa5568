#include "adapters/api/rust/read/rustdoc/pieces.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include "base/error.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

constexpr std::size_t chunk_size = std::size_t{1} << 20U;

constexpr auto structural_bytes = [] {
  std::array<bool, 256> table{};
  for (const unsigned char byte : std::string_view("\"{}[]")) table[byte] = true;
  return table;
}();

/// Past the string whose opening quote is at `at`; null if it does not end before `end`.
const char* past_string(const char* at, const char* end) {
  for (++at; at < end; ++at) {
    if (*at == '"') return at + 1;
    if (*at == '\\') ++at;
  }
  return nullptr;
}

const char* past_value(const char* at, const char* end) {
  if (!structural_bytes[static_cast<unsigned char>(*at)]) {
    while (at < end && *at != ',' && *at != '}') ++at;
    return at < end ? at : nullptr;
  }
  for (int depth = 0; at != nullptr;) {
    while (at < end && !structural_bytes[static_cast<unsigned char>(*at)]) ++at;
    if (at >= end) break;
    if (*at == '"') {
      at = past_string(at, end);
    } else {
      depth += *at == '{' || *at == '[' ? 1 : -1;
      ++at;
    }
    if (depth <= 0) return at;
  }
  return nullptr;
}

class Cutter {
 public:
  explicit Cutter(const std::filesystem::path& path) : path_(path), file_(std::fopen(path.c_str(), "rb")) {
    if (!file_) fail_to_read();
  }

  /// Calls `visit(key)` for each key of the object that comes next; `visit` must take the value.
  template <class Visit>
  void object(Visit visit) {
    expect('{');
    for (bool is_first = true; peek() != '}'; is_first = false) {
      if (!is_first) expect(',');
      if (peek() != '"') fail("a key is missing");
      const std::string_view quoted = value();
      const std::string key(quoted.substr(1, quoted.size() - 2));
      expect(':');
      visit(key);
    }
    expect('}');
  }

  std::string_view value() {
    peek();
    for (;;) {
      const char* begin = buffer_.data() + next_;
      if (const char* end = past_value(begin, buffer_.data() + size_)) {
        next_ += end - begin;
        return {begin, end};
      }
      read_more();
    }
  }

  void skip_byte_order_mark() {
    if (peek() == '\xEF' && buffer_.starts_with("\xEF\xBB\xBF")) next_ = 3;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  char peek() {
    for (;; read_more()) {
      while (next_ < size_ && is_space(buffer_[next_])) ++next_;
      if (next_ < size_) return buffer_[next_];
    }
  }

  void expect(char wanted) {
    if (peek() != wanted) fail(fmt::format("`{}` is missing", wanted));
    ++next_;
  }

  void read_more() {
    size_ -= next_;
    std::memmove(buffer_.data(), buffer_.data() + next_, size_);
    next_ = 0;
    // Doubling keeps the repeated scans of one huge value linear.
    const std::size_t wanted = std::max(chunk_size, size_);
    buffer_.resize(size_ + wanted + piece_padding);
    const std::size_t got = std::fread(buffer_.data() + size_, 1, wanted, file_.get());
    if (std::ferror(file_.get()) != 0) fail_to_read();
    if (got == 0) fail("it ends too early");
    size_ += got;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("`{}` is not rustdoc JSON: {}", path_.string(), cause));
  }

  [[noreturn]] void fail_to_read() const {
    throw Error(fmt::format("cannot read `{}`: {}", path_.string(), std::strerror(errno)));
  }

  const std::filesystem::path& path_;
  std::unique_ptr<std::FILE, Close> file_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::size_t size_ = 0;
};

}  // namespace

void for_each_piece(const std::filesystem::path& file, const std::function<void(const Piece&)>& visit) {
  Cutter cutter(file);
  cutter.skip_byte_order_mark();
  cutter.object([&](std::string_view section) {
    if (section == "index" || section == "paths") {
      cutter.object([&](std::string_view key) { visit({section, key, cutter.value()}); });
    } else {
      visit({section, {}, cutter.value()});
    }
  });
}

}  // namespace seamlint::rust
