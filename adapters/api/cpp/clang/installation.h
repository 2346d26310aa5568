#pragma once

#include <string>

namespace seamlint::clang {

/// The libclang of this machine, loaded.
struct Installation {
  void* library = nullptr;
  /// Where its own `stddef.h` and the like are, in `include`. Empty if libclang is left to look for them.
  std::string resource_folder;
};

/// `SEAMLINT_LIBCLANG`, else that of the active conda environment, else the newest that is installed.
/// Throws `std::runtime_error` if there is none.
const Installation& installation();

}  // namespace seamlint::clang
