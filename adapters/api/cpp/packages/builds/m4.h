#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// As much of m4, with Autoconf's brackets for quotes, as it takes to read literal values.
namespace seamlint::cpp {

struct M4Call {
  /// Views of the text, without their outer brackets.
  std::vector<std::string_view> arguments;
  /// Past the closing parenthesis.
  std::size_t end = 0;

  std::string_view argument(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : "";
  }
};

/// The call whose opening parenthesis is at `open`.
M4Call read_m4_call(std::string_view text, std::size_t open);

class M4Macros {
 public:
  /// The first definition stays, as later ones tend to stand under a condition.
  void define(std::string_view name, std::string_view body) { bodies_.try_emplace(name, body); }
  /// Without brackets, and with an unknown piece for each call that is not followed.
  std::string expand(std::string_view text);

 private:
  std::string call(std::string_view name, const M4Call& given);

  std::map<std::string_view, std::string_view> bodies_;
  int depth_ = 0;
  std::size_t expanded_bytes_ = 0;
};

}  // namespace seamlint::cpp
