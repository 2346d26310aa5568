#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/arena.h"

namespace seamlint::helm {

// What one release may cost. A chart is a stranger's program.
inline constexpr std::size_t max_include_depth = 100;
inline constexpr std::size_t max_steps = 10'000'000;
inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_heap_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_items = 100'000;
/// Of blocks, calls and values together, which keeps within a thread's stack.
inline constexpr std::size_t max_nesting = 1000;

/// Ends the work on a release. It becomes a notice.
struct LimitReached {
  std::string cause;
};

/// Holds the values of one release, and counts what it costs. For one thread at a time.
class Heap {
 public:
  /// One level of a recursion, for as long as it lives.
  class Level {
   public:
    explicit Level(Heap& heap) : heap_(heap) {
      heap.spend();
      if (heap.nesting_ >= max_nesting) too_deep();
      ++heap.nesting_;
    }
    ~Level() { --heap_.nesting_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Heap& heap_;
  };

  explicit Heap(std::size_t allowed_steps = max_steps) : allowed_steps_(allowed_steps) {}

  std::size_t steps() const { return steps_; }
  void spend(std::size_t steps = 1) {
    steps_ += steps;
    if (steps_ > allowed_steps_) too_many_steps();
  }
  /// For a pass over so many bytes.
  void scan(std::size_t bytes) { spend(bytes / 32); }
  /// For memory that is about to be taken.
  void charge(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > max_heap_bytes) too_much_memory();
  }

  template <class T>
  T& keep(T value) {
    charge(sizeof(T));
    return arena_.keep(std::move(value));
  }

  std::string_view copy(std::string_view text) {
    charge(text.size());
    return text.empty() ? std::string_view() : arena_.copy(text);
  }

  template <class T>
  std::span<T> copy_all(std::span<const T> items) {
    if (items.empty()) return {};
    charge(items.size_bytes());
    const std::span<T> kept = arena_.array<T>(items.size());
    std::copy(items.begin(), items.end(), kept.begin());
    return kept;
  }

  static void check_text_size(std::size_t bytes);
  static void check_item_count(std::size_t count);

 private:
  [[noreturn]] static void too_deep();
  [[noreturn]] static void too_many_steps();
  [[noreturn]] static void too_much_memory();

  Arena arena_;
  std::size_t allowed_steps_;
  std::size_t steps_ = 0;
  std::size_t bytes_ = 0;
  std::size_t nesting_ = 0;
};

}  // namespace seamlint::helm
