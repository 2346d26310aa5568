#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/api/cpp/clang/libclang.h"
#include "adapters/api/cpp/read/facts.h"

namespace seamlint::clang {

/// Numbers the files below the root. All others are outside, and nothing of their text leaves this program.
class Files {
 public:
  Files(std::string root, std::vector<std::string>& paths) : root_(std::move(root) + "/"), paths_(paths) {}

  std::uint32_t index_of(CXFile file);
  /// Where a macro is used, for what comes out of one.
  cpp::Place place_of(CXSourceLocation location);
  cpp::Place place_of(CXSourceRange range);

  bool holds(CXCursor cursor);
  bool is_stand_in(CXCursor cursor);

 private:
  std::string root_;
  std::vector<std::string>& paths_;
  std::unordered_map<CXFile, std::uint32_t> indices_;
};

}  // namespace seamlint::clang
