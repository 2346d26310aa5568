#include "base/arena.h"

#include <algorithm>

namespace seamlint {

std::string_view Arena::copy(std::string_view text) {
  auto* bytes = static_cast<char*>(allocate(text.size()));
  std::ranges::copy(text, bytes);
  return {bytes, text.size()};
}

void* Arena::allocate(std::size_t size) {
  size = (size + alignment - 1) / alignment * alignment;
  while (current_ < blocks_.size() && used_ + size > blocks_[current_].end) used_ = blocks_[current_++].end;
  if (current_ == blocks_.size()) {
    const std::size_t capacity = std::max(size, std::clamp<std::size_t>(used_, 4096, 1 << 20));
    blocks_.push_back({used_, used_ + capacity, std::make_unique_for_overwrite<std::byte[]>(capacity)});
  }
  const Block& block = blocks_[current_];
  return block.bytes.get() + (std::exchange(used_, used_ + size) - block.begin);
}

void Arena::release(Mark mark) {
  for (; !cleanups_.empty() && cleanups_.back().end > mark; cleanups_.pop_back()) {
    cleanups_.back().destroy(cleanups_.back().object);
  }
  while (blocks_[current_].begin > mark) --current_;
  used_ = mark;
}

}  // namespace seamlint
