#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace seamlint {

/// Holds objects that are freed together, or back to a mark. For one thread at a time.
class Arena {
 public:
  /// Counts the bytes handed out so far, so that comparing two marks is one instruction.
  using Mark = std::size_t;

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { rewind(0); }

  template <class T>
  T& keep(T value) {
    static_assert(alignof(T) <= alignment);
    T* kept = new (allocate(sizeof(T))) T(std::move(value));
    if constexpr (!std::is_trivially_destructible_v<T>) {
      cleanups_.push_back({used_, kept, [](void* object) { static_cast<T*>(object)->~T(); }});
    }
    return *kept;
  }

  template <class T>
  std::span<T> array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    T* items = static_cast<T*>(allocate(count * sizeof(T)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  std::string_view copy(std::string_view text);

  Mark mark() const { return used_; }

  /// Frees all that came after `mark`.
  void rewind(Mark mark) {
    if (mark != used_) release(mark);
  }

 private:
  static constexpr std::size_t alignment = 8;

  struct Block {
    Mark begin;
    Mark end;
    std::unique_ptr<std::byte[]> bytes;
  };

  struct Cleanup {
    Mark end;
    void* object;
    void (*destroy)(void*);
  };

  void* allocate(std::size_t size);
  void release(Mark mark);

  std::vector<Block> blocks_;
  std::size_t current_ = 0;
  std::vector<Cleanup> cleanups_;
  Mark used_ = 0;
};

}  // namespace seamlint
