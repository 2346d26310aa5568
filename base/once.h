#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/parallel.h"
#include "base/reads.h"

namespace seamlint {

/// A value that is made on first use, by one thread, and then never moves. It must not need itself.
/// If making it throws, the next use tries again. A copy starts out empty.
/// In a project that lives through edits, it is forgotten when something that it read changes: see `reads.h`.
/// So it is made from its owner alone, and only another such value may keep a pointer to it.
template <class T>
class Once {
 public:
  Once() = default;
  Once(const Once& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is read from the other side.
  Once& operator=(const Once& /*other*/) noexcept {
    clear(this, nullptr);
    return *this;
  }
  ~Once() { clear(this, nullptr); }

  template <class Make>
  const T& get(Make&& make) const {
    return get(std::forward<Make>(make), {&clear, this}, false);
  }

  /// For a container of cells, which removes the one that is forgotten.
  template <class Make>
  const T& get(Make&& make, Making::Eraser eraser, bool leans_on_caller) const {
    if (const T* value = peek()) return *value;
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) {
      const Waiting waiting;
      lock.lock();
    }
    if (value_.load() == nullptr) {
      Making making(leans_on_caller);
      const T* value = new T(std::forward<Make>(make)());
      memo_ = making.finish(eraser);
      value_.store(value, std::memory_order_release);
    }
    return *peek();
  }

  /// Null until it is made.
  const T* peek() const {
    const T* value = value_.load(std::memory_order_acquire);
    if (value != nullptr && memo_ != nullptr) note_read(*memo_);
    return value;
  }

 private:
  static void clear(const void* once, const void* /*key*/) {
    const Once& self = *static_cast<const Once*>(once);
    if (self.memo_ != nullptr) release_memo(*std::exchange(self.memo_, nullptr));
    delete self.value_.exchange(nullptr);
  }

  mutable std::atomic<const T*> value_ = nullptr;
  mutable Memo* memo_ = nullptr;
  mutable std::mutex mutex_;
};

/// A `Once` for each key. A key may stand for objects of the caller's, so a value lasts only as long as the
/// one that first asked for it.
template <class Key, class T, class Hash = std::hash<Key>, bool leans_on_caller = true>
class OnceMap {
 public:
  template <class Make>
  const T& get(const Key& key, Make&& make) const {
    std::unique_lock lock(mutex_);
    const auto& [kept_key, cell] = *cells_.try_emplace(key).first;
    lock.unlock();
    return cell.get(std::forward<Make>(make), {&erase, this, &kept_key}, leans_on_caller);
  }

 private:
  static void erase(const void* map, const void* key) {
    auto& cells = static_cast<const OnceMap*>(map)->cells_;
    cells.erase(cells.find(*static_cast<const Key*>(key)));
  }

  mutable std::mutex mutex_;
  mutable std::unordered_map<Key, Once<T>, Hash> cells_;
};

/// For values that are made from the key and the map's owner alone, and so outlast whoever asked for them.
template <class Key, class T, class Hash = std::hash<Key>>
using PureOnceMap = OnceMap<Key, T, Hash, false>;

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
