#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/api/cpp/packages/builds/build.h"

namespace seamlint::cpp {

/// Words, strings with their quotes, and single characters.
class MesonTokens {
 public:
  MesonTokens() = default;
  explicit MesonTokens(std::string_view text);

  /// Empty past the end.
  std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < all_.size() ? all_[next_ + ahead] : "";
  }
  std::string_view take() { return next_ < all_.size() ? all_[next_++] : ""; }
  bool take(std::string_view token) { return peek() == token && !take().empty(); }

 private:
  std::vector<std::string_view> all_;
  std::size_t next_ = 0;
};

struct MesonArguments;

/// A string, number or flag, or a flattened list of them. A file is a slash and its path in the repository.
struct MesonValue : Partial<std::string> {
  bool is_list = false;
  bool is_number = false;
  /// The entries of a dictionary or a `configuration_data()`, which its copies share.
  std::shared_ptr<TemplateValues> entries;

  static MesonValue of(std::string_view text) { return {{{std::string(text)}}}; }
  static MesonValue unknown() { return {{.complete = false}}; }
  /// Null stands for none yet.
  static MesonValue with_entries(const std::shared_ptr<TemplateValues>& given) {
    return {{}, true, false, given ? given : std::make_shared<TemplateValues>()};
  }
  static MesonValue flag(Truth value);
  /// Unknown for a text that is no sum of numbers.
  static MesonValue number(std::string_view expression);

  bool is_single() const { return complete && items.size() == 1; }
  /// Empty unless it is known to be one.
  std::string text() const { return is_single() ? items[0] : ""; }
  Truth holds() const;

  void append(MesonValue more);
  /// Applies `+`, `-`, `*` or `/`.
  void combine(std::string_view operation, MesonValue right);
  /// The result of a method, of which `[]` is `get`.
  MesonValue apply(std::string_view method, const MesonArguments& given) const;
};

struct MesonArguments {
  MesonValue positional{{}, true};
  std::map<std::string_view, MesonValue> named;

  std::string text(std::string_view name) const { return named.contains(name) ? named.at(name).text() : ""; }
};

}  // namespace seamlint::cpp
