#pragma once

#include <chrono>
#include <string>

namespace seamlint::driver {

/// Makes stopwatches record. Call it while nothing runs.
void enable_timings();

/// The slowest of what they recorded, as lines of text; empty unless enabled.
std::string timings_table();

/// Records how long it lives, under a name.
class Stopwatch {
 public:
  explicit Stopwatch(std::string name) : name_(std::move(name)) {}
  ~Stopwatch();
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

 private:
  std::string name_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace seamlint::driver
