// `seamlint-fuzz --TARGET CORPUS [libFuzzer's flags]`. It adds the target's seeds to the corpus.
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <string>

#include "base/disk.h"
#include "targets.h"

namespace {

const seamlint::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer sets these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
  const std::span arguments(*values, *count);
  std::string names;
  for (const seamlint::fuzz::Target& target : seamlint::fuzz::targets()) {
    const std::string flag = fmt::format("--{}", target.name);
    if (arguments.size() > 2 && arguments[1] == flag) chosen = &target;
    names += " " + flag;
  }
  if (chosen == nullptr) {
    fmt::print(stderr, "usage: seamlint-fuzz --TARGET CORPUS [libFuzzer's flags]\ntargets:{}\n", names);
    std::_Exit(2);
  }
  const std::filesystem::path corpus = arguments[2];
  if (std::filesystem::is_regular_file(corpus)) return 0;
  std::size_t number = 0;
  for (const std::string& seed : chosen->seeds()) {
    seamlint::write_file(corpus / fmt::format("seed-{}", ++number), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->read(std::string(data, data + size));
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
