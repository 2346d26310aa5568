#pragma once

#include <string>
#include <unordered_map>

#include "adapters/api/cpp/model/api.h"

namespace seamlint::cpp_api {

/// Which class or enum of one version each of another's has become.
class Renames {
 public:
  Renames(const cpp::Api& from, const cpp::Api& to);

  /// Null if it is gone.
  const cpp::Entity* counterpart(const cpp::Entity& tag) const;

  /// As the other version spells it.
  cpp::Type translate(cpp::Type type) const;
  std::string translate(std::string_view text) const;

 private:
  void follow(const cpp::Entity& naming);

  const cpp::Api& from_;
  const cpp::Api& to_;
  /// By the old key.
  std::unordered_map<std::string, const cpp::Entity*> renamed_;
};

}  // namespace seamlint::cpp_api
