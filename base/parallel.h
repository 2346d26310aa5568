#pragma once

#include <cstddef>
#include <functional>

namespace seamlint {

/// Sets how many threads may work at once; 0 means one for each core. Call it while nothing runs.
void set_jobs(unsigned jobs);
unsigned jobs();

/// Calls `work(i)` for each `i` below `count`, here and on any cores that are or become free. Calls may nest.
/// If some throw, the exception of the lowest `i` is rethrown, so errors do not depend on timing.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// Lends this thread's core to other work for as long as it lives. Hold one while blocked.
class Waiting {
 public:
  Waiting();
  ~Waiting();
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;
};

}  // namespace seamlint
