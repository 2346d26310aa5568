#pragma once

#include <deque>

#include "adapters/api/python/model/api.h"
#include "adapters/api/python/pair/pair.h"

namespace seamlint::python_api {

/// Which items of two versions correspond. Each is paired once, under its shortest path, and an inherited
/// member with the public class that passes it on. Left out are the members of a module or class that only
/// one side has, all of a module that does not parse, and declarations that are the same on both sides.
struct Pairing {
  Pairing(const Api& baseline, const Api& current);

  std::deque<Pair> pairs;
  /// Stand-ins for members that exist in ways the model does not show.
  Store store;
};

}  // namespace seamlint::python_api
