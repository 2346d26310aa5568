#include "cli/driver/fix/fixer.h"

#include <gtest/gtest.h>

#include "base/disk.h"

namespace seamlint::driver {
namespace {

TEST(Fixer, LeavesAndNamesAFileThatChangedSinceItWasRead) {
  const TemporaryFolder folder;
  write_file(folder.path() / ".seamlint/lints/team/old.graphql", R"lint(
    query @lint(severity: ERROR, message: "old") {
      Repo { text_match(regex: "OLD", glob: "*.txt") @report @fix(title: "renew", new: "NEW", safe: true) }
    })lint");
  write_file(folder.path() / "changed.txt", "OLD\n");
  write_file(folder.path() / "same.txt", "OLD\n");
  LiveProject project({.path = folder.path(), .root = folder.path()}, {.lints = {.select = {"team/old"}}});
  Fixer fixer(project, false);

  write_file(folder.path() / "changed.txt", "OLD, and more\n");
  const Report left = fixer.write();

  EXPECT_EQ(read_file(folder.path() / "same.txt"), "NEW\n");
  EXPECT_EQ(read_file(folder.path() / "changed.txt"), "OLD, and more\n");
  ASSERT_EQ(left.notices.size(), 1U);
  EXPECT_EQ(left.notices[0].text(), "changed.txt: is not fixed: it has changed since it was read");
  ASSERT_EQ(left.findings.size(), 1U);
  EXPECT_EQ(left.findings[0].place.path, "changed.txt");
}

}  // namespace
}  // namespace seamlint::driver
