#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "base/platform.h"
#include "base/reads.h"

namespace seamlint {
namespace {

unsigned core_count() { return std::max(1U, std::thread::hardware_concurrency()); }

struct Cores {
  unsigned total = core_count();
  /// Below zero while a thread that has stopped waiting overlaps with the one that took its place.
  std::atomic<int> idle = static_cast<int>(total) - 1;

  bool try_take() {
    int seen = idle.load(std::memory_order_relaxed);
    return total > 1 && seen > 0 && idle.compare_exchange_strong(seen, seen - 1);
  }
};

Cores& cores() {
  static Cores instance;
  return instance;
}

/// The items of one `parallel_for`, which threads claim in order.
class Batch {
 public:
  Batch(std::size_t count, const std::function<void(std::size_t)>& work) : count_(count), work_(work) {}

  std::size_t remaining() const { return count_ - std::min(count_, next_.load()); }

  bool run_next() {
    const std::size_t index = next_++;
    if (index >= count_) return false;
    Memo* const own_reader = read_for(reader_);
    try {
      work_(index);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      next_ = count_;
      if (!failure_ || index < failed_index_) {
        failure_ = std::current_exception();
        failed_index_ = index;
      }
    }
    read_for(own_reader);
    return true;
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  /// Under the lock of `Helpers`.
  std::size_t helpers = 0;
  std::condition_variable helper_left;

 private:
  std::size_t count_;
  const std::function<void(std::size_t)>& work_;
  Memo* reader_ = current_reader();
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t failed_index_ = 0;
};

/// Threads that help with batches. They are kept, since a run has hundreds of short batches and a new thread
/// starts with no parsers and an empty heap.
class Helpers {
 public:
  /// Asks for one more thread on the batch, for which the caller has taken a core.
  void request(Batch& batch) {
    const std::lock_guard lock(mutex_);
    requests_.push_back(&batch);
    if (requests_.size() <= resting_) return requested_.notify_one();
    // If the system has no thread to give, the caller does all the work itself.
    if (start_thread([this] { serve(); })) ++resting_;
  }

  /// Returns once no thread is on the batch, or will be.
  void dismiss(Batch& batch) {
    std::unique_lock lock(mutex_);
    cores().idle += static_cast<int>(std::erase(requests_, &batch));
    if (batch.helpers == 0) return;
    const Waiting waiting;
    batch.helper_left.wait(lock, [&] { return batch.helpers == 0; });
  }

 private:
  void serve() {
    for (std::unique_lock lock(mutex_);; ++resting_) {
      requested_.wait(lock, [this] { return !requests_.empty(); });
      Batch& batch = *requests_.front();
      requests_.pop_front();
      --resting_;
      ++batch.helpers;
      lock.unlock();
      while (batch.run_next()) {
      }
      lock.lock();
      ++cores().idle;
      --batch.helpers;
      batch.helper_left.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable requested_;
  std::deque<Batch*> requests_;
  std::size_t resting_ = 0;
};

Helpers& helpers() {
  // Never destroyed: its threads outlive `main`.
  static auto* const instance = new Helpers;
  return *instance;
}

}  // namespace

void set_jobs(unsigned jobs) {
  cores().total = jobs == 0 ? core_count() : jobs;
  cores().idle = static_cast<int>(cores().total) - 1;
}

unsigned jobs() { return cores().total; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  Batch batch(count, work);
  bool has_asked = false;
  do {
    for (std::size_t left = batch.remaining(); left > 1 && cores().try_take(); --left) {
      helpers().request(batch);
      has_asked = true;
    }
  } while (batch.run_next());
  if (has_asked) helpers().dismiss(batch);
  batch.rethrow();
}

Waiting::Waiting() { ++cores().idle; }
Waiting::~Waiting() { --cores().idle; }

}  // namespace seamlint
