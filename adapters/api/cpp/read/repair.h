#pragma once

#include <map>
#include <set>
#include <string>

#include "adapters/api/cpp/read/stage.h"

namespace seamlint::cpp {

/// Declares the names that a unit's errors show to be unknown: an opaque type for one in the place of a type,
/// and an empty macro for an upper-case word in the place of an attribute.
class StandIns {
 public:
  /// False if the errors show nothing new.
  bool learn(const Unit& unit, const Stage& stage);
  std::string text() const;

 private:
  bool learn_attributes(const Tokens& statement);
  void learn_type(const Tokens& tokens, std::size_t at);

  /// What the last unit declares, which needs no stand-in.
  std::set<std::string, std::less<>> declared_;
  /// Their definitions, by name.
  std::map<std::string, std::string> macros_;
  std::map<std::string, std::string> types_;
};

}  // namespace seamlint::cpp
