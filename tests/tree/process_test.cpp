#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <future>
#include <memory>

#include "base/platform.h"
#include "tree/scratch.h"

namespace seamlint {
namespace {

ProcessSpec shell_spec(const char* script) { return {.arguments = {"sh", "-c", script}}; }

TEST(Process, MovesMoreThanAPipeHolds) {
  const std::string input(1 << 20, 'x');
  EXPECT_TRUE(run_process({{"cat"}}, input).output == input);
  EXPECT_EQ(run_process(shell_spec("exit 3"), input).outcome(), "exited with 3");
}

TEST(Process, SaysHowItEnded) {
  EXPECT_EQ(run_process(shell_spec("kill -TERM $$")).outcome(), "was killed by SIGTERM");
  EXPECT_EQ(run_process(shell_spec("sleep 60 & echo done")).output, "done\n");
  EXPECT_TRUE(
      run_process({.arguments = {"sleep", "60"}, .time_limit = std::chrono::milliseconds(10)}).timed_out);
  EXPECT_PRED2(contains, error_of([] { run_process({{"no-such-program"}}); }),
               "cannot start `no-such-program`");
}

TEST(Process, AnswersLineByLine) {
  Strings errors;
  ProcessSpec spec = shell_spec(R"(while read -r line; do echo "<$line>"; done; printf 'a\nb' >&2)");
  spec.on_error_line = [&](std::string_view line) { errors.emplace_back(line); };
  ChildProcess child(spec);
  EXPECT_TRUE(child.write("1\n2\n"));
  EXPECT_EQ(child.read_line(), "<1>");
  EXPECT_EQ(child.read_line(), "<2>");
  EXPECT_TRUE(child.finish().succeeded());
  EXPECT_EQ(errors, (Strings{"a", "b"}));
}

/// Takes a kibibyte of the stack for each level.
std::size_t descend(std::size_t levels) {
  std::array<volatile char, 1024> frame{};
  return levels == 0 ? 0 : descend(levels - 1) + 1 + frame.at(levels % frame.size());
}

TEST(Threads, HaveADeepStackWhateverTheSystemGives) {
  const auto depth = std::make_shared<std::promise<std::size_t>>();
  ASSERT_TRUE(start_thread([depth] { depth->set_value(descend(3000)); }));
  EXPECT_EQ(depth->get_future().get(), 3000);
}

[[noreturn]] void be_terminated(const char* record) {
  const TemporaryFolder folder;
  write_file(folder.path() / "inner/file", "1");
  ChildProcess child(shell_spec("echo $$; exec sleep 60"));
  write_file(record, fmt::format("{}\n{}", *child.read_line(), folder.path().string()));
  ::kill(::getpid(), SIGTERM);
  for (;;) ::pause();
}

TEST(ProcessDeathTest, ASignalLeavesNoFolderOrChild) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // The dying process runs this test again from the start, and must write to our folder.
  const TemporaryFolder ours;
  ::setenv("SEAMLINT_TEST_RECORD", (ours.path() / "record").c_str(), 0);
  EXPECT_EXIT(be_terminated(std::getenv("SEAMLINT_TEST_RECORD")), testing::KilledBySignal(SIGTERM), "");
  ::unsetenv("SEAMLINT_TEST_RECORD");
  const std::string record = read_file(ours.path() / "record");
  EXPECT_NE(::kill(static_cast<pid_t>(*parse_integer(before(record, "\n"))), 0), 0);
  EXPECT_FALSE(std::filesystem::exists(after(record, "\n")));
}

}  // namespace
}  // namespace seamlint
