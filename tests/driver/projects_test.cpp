#include <gtest/gtest.h>
#include <malloc.h>

#include "base/parallel.h"
#include "cli/driver/check.h"
#include "tree/scratch.h"

namespace seamlint::driver {
namespace {

/// A service whose image is too old, with about 200 kB of text that only this `number` has.
std::string service_script(std::size_t number) {
  return fmt::format(R"sh(
    put Dockerfile 'FROM python:3.{0}\nCOPY . /app\nRUN pip install /app\n'
    put pyproject.toml '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.99"\n'
    put shop/__init__.py 'import os\n'
    seq -f 'value_{0}_%g = 1' 10000 >> shop/__init__.py
    put pod.yaml 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: shop{0}\n'
    commit first)sh",
                     number);
}

std::string findings_in(const Scratch& folder) {
  const Project project({.path = folder / ""});
  std::string messages;
  for (const Finding& finding : check(project, {}).findings) messages += finding.message;
  return messages;
}

std::ptrdiff_t open_descriptors() {
  return std::distance(std::filesystem::directory_iterator("/dev/fd"), std::filesystem::directory_iterator());
}

TEST(Projects, SeveralAtOnceKeepTheirFindingsApart) {
  const std::array<Scratch, 3> folders = {Scratch(service_script(5)), Scratch(service_script(6)),
                                          Scratch(service_script(7))};
  std::array<std::string, 3> found;
  parallel_for(folders.size(), [&](std::size_t i) { found.at(i) = findings_in(folders.at(i)); });
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_PRED2(contains, found.at(i), fmt::format("has Python 3.{}", i + 5));
    EXPECT_EQ(found.at(i), findings_in(folders.at(i)));
  }
}

TEST(Projects, EachIsFreedWhenDone) {
  const auto heap_in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  // A helper thread that starts late would bring parsers of its own.
  set_jobs(1);
  // The first ones also make what all projects share: the schema and the compiled lints.
  for (std::size_t number = 0; number < 2; ++number) findings_in(Scratch(service_script(number)));
  const std::size_t heap = heap_in_use();
  const std::ptrdiff_t descriptors = open_descriptors();
  for (std::size_t number = 2; number < 10; ++number)
    EXPECT_NE(findings_in(Scratch(service_script(number))), "");
  EXPECT_LT(heap_in_use(), heap + 200'000);
  EXPECT_EQ(open_descriptors(), descriptors);
  set_jobs(0);
}

}  // namespace
}  // namespace seamlint::driver
