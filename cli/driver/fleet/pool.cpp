#include "cli/driver/fleet/pool.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "adapters/core/repo/codec.h"
#include "base/lines.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/process.h"
#include "base/text.h"
#include "engine/compute/dates.h"

namespace seamlint::driver {
namespace {

/// Each holds a whole repository in memory. More cores go to their threads.
constexpr unsigned most_workers = 8;
/// A worker is then replaced, which bounds what it can pile up, and what is lost if it is killed.
constexpr std::size_t most_answers = 500;
/// So is one that has met a large repository, since an allocator keeps what it once needed.
constexpr std::uint64_t most_kept_bytes = std::uint64_t{200} << 20;

/// One place in the pool, which starts a process when it has none.
class WorkerSlot {
 public:
  WorkerSlot(const ProcessSpec& spec, std::chrono::seconds time_limit)
      : spec_(spec), time_limit_(time_limit) {}

  RepositoryResult ask(const ListedRepository& repository) {
    if (!process_) process_.emplace(spec_);
    const std::optional<std::string> line =
        process_->write(to_line(encode(repository))) ? process_->read_line() : std::nullopt;
    const std::optional<WorkerAnswer> answer = line ? decode<WorkerAnswer>(from_line(*line)) : std::nullopt;
    std::optional<RepositoryResult> result =
        answer ? RepositoryResult::decoded(answer->result) : std::nullopt;
    if (!result) {
      result = {.day = engine::current_date(), .error = why_it_ended(finish())};
    } else if (++answers_ == most_answers || answer->peak_bytes > most_kept_bytes) {
      finish();
    }
    result->name = repository.name;
    return std::move(*result);
  }

  /// Lets the worker write its cache.
  ProcessResult finish() {
    ProcessResult ending = process_ ? process_->finish() : ProcessResult();
    process_.reset();
    answers_ = 0;
    return ending;
  }

 private:
  std::string why_it_ended(const ProcessResult& ending) const {
    if (ending.timed_out)
      return fmt::format("it took more than {} s; `--repo-timeout` allows more", time_limit_.count());
    const std::string_view said = before(trim(ending.errors), "\n");
    return fmt::format("its worker {}{}{}", ending.outcome(), said.empty() ? "" : ": ", said);
  }

  const ProcessSpec& spec_;
  std::chrono::seconds time_limit_;
  std::optional<ChildProcess> process_;
  std::size_t answers_ = 0;
};

}  // namespace

void check_in_workers(std::span<const ListedRepository> repositories, const PoolOptions& options,
                      const std::function<void(RepositoryResult)>& take) {
  const std::size_t workers = std::min<std::size_t>({jobs(), most_workers, repositories.size()});
  if (workers == 0) return;
  // Twice its share, so that the last large repository is not left with one core.
  const std::size_t threads = std::min<std::size_t>(jobs(), std::size_t{2} * jobs() / workers);
  ProcessSpec spec{.arguments = {own_executable()},
                   .environment = {{worker_variable, std::to_string(threads)}},
                   .time_limit = options.time_limit};
  add_all(spec.arguments, options.arguments);

  std::atomic<std::size_t> next = 0;
  std::mutex taking;
  parallel_for(workers, [&](std::size_t) {
    try {
      WorkerSlot slot(spec, options.time_limit);
      for (std::size_t i = next++; i < repositories.size(); i = next++) {
        RepositoryResult result = slot.ask(repositories[i]);
        const std::lock_guard lock(taking);
        take(std::move(result));
      }
      slot.finish();
    } catch (...) {
      next = repositories.size();
      throw;
    }
  });
}

}  // namespace seamlint::driver
