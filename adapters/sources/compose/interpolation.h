#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/compose/service.h"

namespace seamlint::compose {

/// The values that `${X}` takes in the files of one project.
class Interpolation {
 public:
  /// The variables of `outer`, if any, beat its own.
  explicit Interpolation(std::shared_ptr<const Interpolation> outer = nullptr) : outer_(std::move(outer)) {}

  void set(const Setting& setting) { values_.insert_or_assign(setting.name, setting.value); }
  /// Sets the variables of a `.env` file, and returns them. One with an unknown name stands for a broken
  /// part.
  std::vector<Setting> load(const File& file);

  /// A variable that is not set and has no default is unknown, as the user's shell may set it.
  std::string expand(std::string_view text) const;
  Text expand(const Node& scalar) const { return Text::of(expand(scalar.text), scalar.span); }

 private:
  const std::string* find(std::string_view name) const;

  bool may_set_any() const { return has_unread_file_ || (outer_ && outer_->may_set_any()); }

  std::shared_ptr<const Interpolation> outer_;
  bool has_unread_file_ = false;
  std::map<std::string, std::string, std::less<>> values_;
};

/// What the service's `env_file`s and its `environment` set in the end. A setting with an unknown name stands
/// for what cannot be read, such as a file that is not in the repository.
const std::vector<Setting>& variables_of(const Service& service);

}  // namespace seamlint::compose
