#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/driver/fleet/result.h"

// Repositories are checked in worker processes, so that one which crashes, hangs or takes all memory ends
// only its worker.
namespace seamlint::driver {

/// Set in a worker, to the number of its threads.
inline constexpr const char* worker_variable = "SEAMLINT_WORKER";

struct PoolOptions {
  /// The arguments with which seamlint serves as a worker.
  std::vector<std::string> arguments;
  /// For each repository.
  std::chrono::seconds time_limit{};
};

/// Calls `take` as each repository ends, on one thread at a time.
void check_in_workers(std::span<const ListedRepository> repositories, const PoolOptions& options,
                      const std::function<void(RepositoryResult)>& take);

}  // namespace seamlint::driver
