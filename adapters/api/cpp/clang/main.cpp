// Answers each `UnitRequest` on standard input with its `Unit` on standard output.

#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <thread>

#include "adapters/api/cpp/clang/unit.h"
#include "adapters/core/repo/codec.h"
#include "base/lines.h"

namespace {

/// A few lines of macros or templates can double their size again and again. A limit set with `setrlimit`
/// would show only as a crash.
[[noreturn]] void watch_memory() {
  // `ru_maxrss` counts bytes on macOS, and KiB elsewhere.
#ifdef __APPLE__
  constexpr long largest_resident = 4L << 30;
#else
  constexpr long largest_resident = 4L << 20;
#endif
  for (rusage usage{}; ::getrusage(RUSAGE_SELF, &usage) != 0 || usage.ru_maxrss <= largest_resident;)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  std::fputs("\nthey need more than 4 GiB of memory\n", stderr);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

int main() {
  using namespace seamlint;
  std::ios::sync_with_stdio(false);
  try {
    std::thread(watch_memory).detach();
    CXIndex index = CLANG(createIndex)(0, 0);
    for (std::string line; std::getline(std::cin, line);) {
      const auto request = decode<cpp::UnitRequest>(from_line(line));
      if (!request)
        throw std::runtime_error("this program serves only the `seamlint` that it was built with");
      std::cout << to_line(encode(clang::read_unit(index, *request))) << std::flush;
    }
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
