#include "adapters/api/python/model/pythons.h"

#include <bit>

#include "base/text.h"

namespace seamlint::python_api {

Pythons pythons_in(const VersionRange& range) {
  Pythons pythons = 0;
  for (unsigned minor = 0; minor < python_minor_count; ++minor) {
    if (range.admits_minor(Version(std::vector<std::uint64_t>{3, minor}))) pythons |= python_minor(minor);
  }
  return pythons;
}

std::vector<std::string> python_names(Pythons pythons) {
  std::vector<std::string> names;
  for (; pythons != 0; pythons &= pythons - 1)
    names.push_back(fmt::format("3.{}", std::countr_zero(pythons)));
  return names;
}

std::string describe_pythons(Pythons pythons) {
  std::vector<std::string> runs;
  while (pythons != 0) {
    const unsigned first = std::countr_zero(pythons);
    const unsigned end = first + std::countr_one(pythons >> first);
    if (end == python_minor_count) {
      runs.push_back(fmt::format("3.{} and later", first));
      break;
    }
    runs.push_back(end == first + 1 ? fmt::format("3.{}", first)
                                    : fmt::format("3.{} to 3.{}", first, end - 1));
    pythons &= every_python << end;
  }
  return join(runs, ", ");
}

}  // namespace seamlint::python_api
