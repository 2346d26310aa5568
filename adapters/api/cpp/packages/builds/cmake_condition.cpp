#include "adapters/api/cpp/packages/builds/cmake_condition.h"

#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/read/tokens.h"
#include "adapters/core/formats/regex.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

class CMakeCondition {
 public:
  CMakeCondition(const manifest::CMakeCommand& command, CMakeScope& scope, const Build& build)
      : arguments_(command.arguments), scope_(scope), build_(build) {}

  /// `AND` and `OR` have the same rank in CMake.
  Truth chain() {
    for (Truth value = test();;) {
      if (take("AND")) {
        value = both(value, test());
      } else if (take("OR")) {
        value = either(value, test());
      } else {
        return value;
      }
    }
  }

 private:
  bool is_next(std::string_view word) const {
    return next_ < arguments_.size() && arguments_[next_].text == word;
  }
  bool take(std::string_view word) { return is_next(word) && ++next_ > 0; }
  bool is_at_end() const {
    return next_ == arguments_.size() || is_next(")") || is_next("AND") || is_next("OR");
  }

  std::optional<std::string> variable(const std::string& name) const {
    if (const auto found = build_.defaults.find(name); found != build_.defaults.end())
      return found->second.value;
    if (is_one_of(name, {"UNIX", "LINUX"})) return "1";
    if (name == "CMAKE_SYSTEM_NAME") return "Linux";
    if (name == "CMAKE_SIZEOF_VOID_P") return size_of_type("void *");
    return names_other_platform(name) ? std::optional("") : std::nullopt;
  }

  /// A bare word is a variable's name, which in a comparison stands for itself if it is not in upper case.
  std::optional<std::string> operand(bool is_compared) {
    if (is_at_end()) return std::nullopt;
    const manifest::CMakeArgument& argument = arguments_[next_++];
    std::string word = scope_.expand(argument.text);
    if (contains(word, cmake_unknown)) return std::nullopt;
    const bool is_name = argument.quoting == manifest::CMakeArgument::Quoting::none && is_identifier(word) &&
                         !is_one_of(to_upper(word), {"ON", "OFF", "TRUE", "FALSE", "YES", "NO"});
    if (!is_name || (is_compared && !is_upper_case(word) && !scope_.find(word))) return word;
    return variable(word);
  }

  Truth test() {
    if (take("NOT")) return negate(test());
    if (take("(")) {
      const Truth value = chain();
      return take(")") ? value : Truth::unknown;
    }
    const std::size_t first = next_;
    while (!is_at_end()) ++next_;
    const std::size_t end = std::exchange(next_, first);
    Truth value = Truth::unknown;
    if (end - first == 3) {
      value = comparison();
    } else if (const auto text = end - first == 1 ? operand(false) : std::nullopt) {
      value = truth(is_switched_on(*text));
    }
    next_ = end;
    return value;
  }

  Truth comparison() {
    const auto left = operand(true);
    const std::string& operation = arguments_[next_++].text;
    const auto right = operand(true);
    if (!left || !right) return Truth::unknown;
    if (is_one_of(operation, {"STREQUAL", "EQUAL"})) return truth(*left == *right);
    const auto pattern = operation == "MATCHES" ? Regex::parse(*right) : std::nullopt;
    return pattern ? truth(pattern->is_found_in(*left)) : Truth::unknown;
  }

  const std::vector<manifest::CMakeArgument>& arguments_;
  std::size_t next_ = 0;
  CMakeScope& scope_;
  const Build& build_;
};

}  // namespace

Truth cmake_condition(const manifest::CMakeCommand& command, CMakeScope& scope, const Build& build) {
  if (std::ssize(command.arguments) > deepest_build_file) return Truth::unknown;
  return CMakeCondition(command, scope, build).chain();
}

}  // namespace seamlint::cpp
