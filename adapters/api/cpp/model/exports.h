#pragma once

#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "adapters/api/cpp/model/entity.h"
#include "adapters/core/formats/glob.h"

namespace seamlint::cpp {

/// What the shared library lets out, as far as its version scripts and its export macros tell.
class Exports {
 public:
  explicit Exports(const Api& api);

  /// Unknown if neither speaks of the symbol.
  Truth has(const Entity& entity) const;

 private:
  void read_version_script(std::string_view text);
  void find_marks(const Api& api);
  bool is_marked(const Entity& entity) const;
  Truth is_listed(const Entity& entity) const;

  /// Whether a version script has `local: *`, and whether one has names of C++, which are not matched.
  bool hides_unlisted_ = false;
  bool lists_cpp_ = false;
  std::unordered_set<std::string_view> listed_;
  std::vector<Glob> patterns_;
  /// The macros that may give default visibility. Empty unless the build hides what lacks it.
  std::set<std::string, std::less<>> marks_;
};

}  // namespace seamlint::cpp
