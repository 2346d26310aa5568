#include "base/reads.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/lists.h"

namespace seamlint {

struct Memo {
  /// Differs for each value that it has served. Zero while it is free.
  std::atomic<std::uint64_t> life = 0;
  /// Whether it has read something that can change, or has a side effect.
  std::atomic<bool> matters = false;
  Making::Eraser eraser;

  /// Guards the rest.
  std::mutex mutex;
  /// These two may name values that are gone. Nothing points the other way.
  std::vector<MemoRef> readers;
  std::vector<MemoRef> leaners;
  std::vector<std::function<void()>> undoing;

  MemoRef ref() { return {this, life.load(std::memory_order_relaxed)}; }
};

namespace {

std::atomic<bool> is_recording = false;
thread_local Memo* thread_reader = nullptr;
/// Set while this thread forgets values.
thread_local std::vector<MemoRef>* to_forget = nullptr;

class MemoPool {
 public:
  Memo& take() {
    const std::lock_guard lock(mutex_);
    Memo& memo = free_.empty() ? all_.emplace_back() : *free_.back();
    if (!free_.empty()) free_.pop_back();
    memo.life = ++lives_;
    return memo;
  }

  void give_back(Memo& memo) {
    memo.life = 0;
    memo.matters = false;
    memo.eraser = {};
    // Not `clear`: in time, each memo would keep the room of the most read one.
    memo.readers = std::vector<MemoRef>();
    memo.leaners = std::vector<MemoRef>();
    memo.undoing = std::vector<std::function<void()>>();
    const std::lock_guard lock(mutex_);
    free_.push_back(&memo);
  }

  /// A value is gone, but its memo still leads from what it read to those that read it.
  void add_orphan(Memo& memo) {
    const std::lock_guard lock(mutex_);
    orphans_.push_back(memo.ref());
  }

  std::vector<MemoRef> unread_orphans() {
    const std::lock_guard lock(mutex_);
    std::erase_if(orphans_, is_forgotten);
    std::vector<MemoRef> unread;
    for (const MemoRef orphan : orphans_) {
      if (std::ranges::all_of(orphan.memo->readers, is_forgotten)) unread.push_back(orphan);
    }
    return unread;
  }

 private:
  std::mutex mutex_;
  std::deque<Memo> all_;
  std::vector<Memo*> free_;
  std::vector<MemoRef> orphans_;
  std::uint64_t lives_ = 0;
};

MemoPool& memo_pool() {
  // Never destroyed: static values release their memos after `main`.
  static auto* const pool = new MemoPool;
  return *pool;
}

/// Drops the dead and the repeated where the list would have to grow.
void add_link(std::vector<MemoRef>& links, MemoRef link) {
  if (links.size() == links.capacity()) {
    std::erase_if(links, is_forgotten);
    sort_unique(links);
    links.reserve(2 * links.size());
  }
  links.push_back(link);
}

void forget_all(std::vector<MemoRef> pending) {
  to_forget = &pending;
  while (!pending.empty()) {
    const MemoRef next = pending.back();
    pending.pop_back();
    if (next.memo == nullptr || is_forgotten(next)) continue;
    Memo& memo = *next.memo;
    add_all(pending, memo.readers);
    add_all(pending, memo.leaners);
    for (const auto& undo : memo.undoing) undo();
    if (const auto [erase, owner, key] = memo.eraser; erase != nullptr) erase(owner, key);
    memo_pool().give_back(memo);
  }
  to_forget = nullptr;
}

bool leads_to(const Memo& read, const Memo* goal, std::unordered_set<const Memo*>& seen) {
  return &read == goal || std::ranges::any_of(read.readers, [&](MemoRef reader) {
    return !is_forgotten(reader) && seen.insert(reader.memo).second && leads_to(*reader.memo, goal, seen);
  });
}

}  // namespace

void start_recording_reads() { is_recording = true; }
bool is_recording_reads() { return is_recording.load(std::memory_order_relaxed); }

MemoRef current_maker() {
  if (thread_reader == nullptr) return {};
  thread_reader->matters = true;
  return thread_reader->ref();
}

bool is_forgotten(MemoRef value) {
  return value.memo != nullptr && value.memo->life.load(std::memory_order_relaxed) != value.life;
}

bool is_in_use(MemoRef value) {
  if (value.memo == nullptr) return true;
  std::unordered_set<const Memo*> seen;
  return !is_forgotten(value) && (thread_reader == nullptr || leads_to(*value.memo, thread_reader, seen));
}

void when_forgotten(std::function<void()> undo) {
  Memo* memo = current_maker().memo;
  if (memo == nullptr) return;
  const std::lock_guard lock(memo->mutex);
  memo->undoing.push_back(std::move(undo));
}

void forget(std::span<const MemoRef> values) {
  std::vector<MemoRef> next(values.begin(), values.end());
  do {
    forget_all(std::move(next));
    next = memo_pool().unread_orphans();
  } while (!next.empty());
}

Making::Making(bool leans_on_caller) {
  if (!is_recording_reads()) return;
  memo_ = &memo_pool().take();
  caller_ = read_for(memo_);
  if (!leans_on_caller || caller_ == nullptr) return;
  memo_->matters = true;
  const std::lock_guard lock(caller_->mutex);
  add_link(caller_->leaners, memo_->ref());
}

Making::~Making() {
  // No value was kept, but the caller may go on with what was learnt.
  if (Memo* memo = finish({})) {
    note_read(*memo);
    release_memo(*memo);
  }
}

Memo* Making::finish(Eraser eraser) {
  Memo* memo = std::exchange(memo_, nullptr);
  if (memo == nullptr) return nullptr;
  read_for(caller_);
  memo->eraser = eraser;
  if (memo->matters) return memo;
  memo_pool().give_back(*memo);
  return nullptr;
}

void note_read(Memo& memo) {
  Memo* reader = thread_reader;
  if (reader == nullptr) return;
  // Most reads are repeats, which this spares the lock.
  thread_local std::array<std::pair<std::uint64_t, std::uint64_t>, 256> recent;
  const std::pair read(memo.ref().life, reader->ref().life);
  if (std::exchange(recent[read.first % recent.size()], read) == read) return;
  if (!reader->matters.load(std::memory_order_relaxed)) reader->matters = true;
  const std::lock_guard lock(memo.mutex);
  add_link(memo.readers, reader->ref());
}

void release_memo(Memo& memo) {
  memo.eraser = {};
  // With its owner forgotten, whoever has read it may hold pointers into it.
  if (to_forget != nullptr) return to_forget->push_back(memo.ref());
  memo_pool().add_orphan(memo);
}

Memo* read_for(Memo* memo) { return std::exchange(thread_reader, memo); }
Memo* current_reader() { return thread_reader; }

}  // namespace seamlint
