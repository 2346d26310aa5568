#include "cli/driver/timings.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "base/text.h"

namespace seamlint::driver {
namespace {

struct Timings {
  bool is_enabled = false;
  std::mutex mutex;
  std::vector<std::pair<double, std::string>> milliseconds;
};

Timings& timings() {
  static Timings recorded;
  return recorded;
}

}  // namespace

void enable_timings() { timings().is_enabled = true; }

std::string timings_table() {
  constexpr std::size_t most_rows = 30;
  const std::scoped_lock lock(timings().mutex);
  auto rows = std::exchange(timings().milliseconds, {});
  std::sort(rows.begin(), rows.end(), std::greater());
  rows.resize(std::min(rows.size(), most_rows));
  std::string table;
  for (const auto& [time, name] : rows) table += fmt::format("{:>9.1f} ms  {}\n", time, printable(name));
  return table;
}

Stopwatch::~Stopwatch() {
  if (!timings().is_enabled) return;
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - started_;
  const std::scoped_lock lock(timings().mutex);
  timings().milliseconds.emplace_back(time.count(), std::move(name_));
}

}  // namespace seamlint::driver
