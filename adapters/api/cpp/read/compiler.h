#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "adapters/api/cpp/read/facts.h"
#include "base/process.h"

namespace seamlint::cpp {

/// The `seamlint-clang` processes of one library. Loading libclang takes longer than a small unit does, so
/// they stay.
class Compiler {
 public:
  /// Starts the first, which loads while the headers are gathered. Throws `Error` if the program is absent.
  Compiler();

  /// Several threads may call it. Throws `Error` if the process fails or crashes.
  Unit parse(const UnitRequest& request) const;

 private:
  std::unique_ptr<ChildProcess> borrow() const;

  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<ChildProcess>> idle_;
};

}  // namespace seamlint::cpp
