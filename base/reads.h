#pragma once

#include <cstdint>
#include <functional>
#include <span>

// Records which values were made from which, so that a change undoes just what rests on it. `Once` does the
// recording, so no adapter or lint declares what it reads.
namespace seamlint {

/// The record of one made value: who has read it, and how to forget it.
struct Memo;

/// Names a memo, and unlike a pointer tells when that is gone. Empty where nothing is recorded.
struct MemoRef {
  Memo* memo = nullptr;
  std::uint64_t life = 0;

  auto operator<=>(const MemoRef&) const = default;
};

/// Until this is called, nothing is recorded.
void start_recording_reads();
bool is_recording_reads();

/// The value that this thread is making, for whoever keeps a side effect of that, such as a notice.
MemoRef current_maker();
/// Whether the value has been forgotten. An empty reference never is.
bool is_forgotten(MemoRef value);
/// Whether the work that this thread is on has read the value, at any remove. True for an empty reference.
bool is_in_use(MemoRef value);
/// Runs `undo` when the value that this thread is making is forgotten.
void when_forgotten(std::function<void()> undo);

/// Forgets these values, and all that were made from them. No other thread may be reading any value.
void forget(std::span<const MemoRef> values);

/// Collects the reads of this thread, and of those that help it, for as long as it lives.
class Making {
 public:
  /// Empties the cell that holds a value.
  struct Eraser {
    void (*erase)(const void* owner, const void* key) = nullptr;
    const void* owner = nullptr;
    const void* key = nullptr;
  };

  /// With `leans_on_caller`, the value is forgotten with the one that asks for it, whose objects it may use.
  explicit Making(bool leans_on_caller = false);
  ~Making();
  Making(const Making&) = delete;
  Making& operator=(const Making&) = delete;

  /// Null if nothing that it read can change.
  Memo* finish(Eraser eraser);

 private:
  Memo* memo_ = nullptr;
  Memo* caller_ = nullptr;
};

// For `Once` and `parallel_for`.

void note_read(Memo& memo);
/// The value is being destroyed.
void release_memo(Memo& memo);
/// Makes this thread's reads count for `memo`, and returns the one that they counted for.
Memo* read_for(Memo* memo);
Memo* current_reader();

}  // namespace seamlint
