#pragma once

#include <memory>

#include "adapters/api/python/model/api.h"
#include "adapters/api/python/pair/pairing.h"

namespace seamlint::python_api {

/// Two versions of a package, parsed on all cores, and what corresponds between them.
class Comparison {
 public:
  /// Both sides are read for the Pythons that both support, so a branch that only a dropped one takes is no
  /// part of either.
  Comparison(ApiInput baseline, ApiInput current);

  const Api& baseline() const { return *baseline_; }
  const Api& current() const { return *current_; }
  const std::deque<Pair>& pairs() const { return pairing_->pairs; }

 private:
  void parse(ApiInput& baseline, const ApiInput& current);

  Outlines outlines_;
  std::unique_ptr<Api> baseline_;
  std::unique_ptr<Api> current_;
  std::unique_ptr<Pairing> pairing_;
};

}  // namespace seamlint::python_api
