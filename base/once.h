#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/parallel.h"

namespace seamlint {

/// A value that is made on first use, by one thread, and then never moves. It must not need itself.
/// If making it throws, the next use tries again. A copy starts out empty.
template <class T>
class Once {
 public:
  Once() = default;
  Once(const Once& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is read from the other side.
  Once& operator=(const Once& /*other*/) noexcept {
    delete value_.exchange(nullptr);
    return *this;
  }
  ~Once() { delete value_.load(); }

  template <class Make>
  const T& get(Make&& make) const {
    if (const T* value = peek()) return *value;
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) {
      const Waiting waiting;
      lock.lock();
    }
    if (value_.load() == nullptr) value_.store(new T(std::forward<Make>(make)()), std::memory_order_release);
    return *value_.load();
  }

  /// Null until it is made.
  const T* peek() const { return value_.load(std::memory_order_acquire); }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
  mutable std::mutex mutex_;
};

/// A `Once` for each key.
template <class Key, class T, class Hash = std::hash<Key>>
class OnceMap {
 public:
  template <class Make>
  const T& get(const Key& key, Make&& make) const {
    std::unique_lock lock(mutex_);
    const Once<T>& cell = cells_[key];
    lock.unlock();
    return cell.get(std::forward<Make>(make));
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unordered_map<Key, Once<T>, Hash> cells_;
};

/// A `Once` for each C++ type, so that a layer can keep facts on an object of a layer below it.
class OncePerType {
 public:
  template <class T, class Make>
  const T& get(Make&& make) const {
    Cell* cell = find(&identity<T>);
    if (cell == nullptr) cell = insert(&identity<T>);
    const auto& held = cell->value.get([&] { return Held(new T(std::forward<Make>(make)()), &destroy<T>); });
    return *static_cast<const T*>(held.get());
  }

  OncePerType() = default;
  OncePerType(const OncePerType&) = delete;
  OncePerType& operator=(const OncePerType&) = delete;
  ~OncePerType();

 private:
  using Held = std::unique_ptr<const void, void (*)(const void*)>;

  struct Cell {
    const void* type;
    Cell* next;
    Once<Held> value;
  };

  template <class T>
  static inline char identity = 0;

  template <class T>
  static void destroy(const void* value) {
    delete static_cast<const T*>(value);
  }

  Cell* find(const void* type) const;
  Cell* insert(const void* type) const;

  mutable std::atomic<Cell*> head_ = nullptr;
};

}  // namespace seamlint
