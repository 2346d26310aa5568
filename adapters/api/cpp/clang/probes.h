#pragma once

#include <string>
#include <vector>

#include "adapters/api/cpp/clang/libclang.h"
#include "adapters/api/cpp/read/facts.h"

namespace seamlint::clang {

/// Asks the compiler what libclang has no call for: implicit special members and the offsets of bases.
class Probes {
 public:
  /// The declarations must outlive this.
  explicit Probes(std::vector<cpp::Declaration>& declarations);

  /// Constants to append to the unit; empty if there is nothing to ask.
  const std::string& code() const { return code_; }
  /// Stores the answers in the declarations.
  void read(CXTranslationUnit unit) const;

 private:
  struct Question {
    cpp::Declaration* record;
    /// Empty if it asks for the offset of `base`.
    std::string_view trait;
    std::size_t base = 0;
  };

  void ask(const Question& question, const std::string& expression);

  std::vector<Question> questions_;
  std::string code_;
};

}  // namespace seamlint::clang
