#include "adapters/sources/git/history.h"

#include <array>
#include <random>

#include "adapters/sources/git/shallow_watch.h"
#include "tree/scratch.h"

namespace seamlint {
namespace {

constexpr const char* tagged_history = R"sh(
  mkdir r; cd r; put old/name.py 1; commit first; git tag v1; git tag -a -m notes api/v1
  git checkout -qb side; put side-only 1; commit side; git tag v1.1; git checkout -q main
  git mv old new; put added 1; commit second; git tag v2; git tag blob HEAD:added; commit third
)sh";

const git::History& history_in(Scratch& scratch, std::string_view root) {
  return scratch.open(root).work_tree().get<git::History>();
}

Strings describe_tags(const git::History& history) {
  Strings tags;
  for (const git::Reference& tag : history.tags()) {
    const std::array reach{"unreachable", "unknown", "reachable"};
    tags.push_back(fmt::format("{} {}{}", tag.name, reach[static_cast<int>(history.reaches(tag))],
                               tag.message() ? " annotated" : ""));
  }
  return tags;
}

TEST(History, KnowsTagsChangesAndPastPaths) {
  Scratch scratch(tagged_history);
  const git::History& history = history_in(scratch, "r");
  EXPECT_EQ(describe_tags(history), (Strings{"api/v1 reachable annotated", "blob unreachable", "v1 reachable",
                                             "v1.1 unreachable", "v2 reachable"}));
  EXPECT_EQ(paths_of(*history.tags().items.front().repo()), Strings{"old/name.py"});
  EXPECT_EQ(history.past_paths().items, (Strings{"added", "new/name.py", "old/name.py"}));
  EXPECT_EQ(history.commit_at(1)->author.email, "author@example.com");
  Strings changes;
  for (const ChangedFile& change : history.commit_at(1)->changed_files()) {
    changes.push_back(fmt::format("{} {}", change.path(), change.status()));
  }
  EXPECT_EQ(changes, (Strings{"added added", "new/name.py added", "old/name.py deleted"}));
}

TEST(History, ReadsNoCommitBeyondThoseAskedFor) {
  Scratch scratch(tagged_history + std::string("rm -f .git/objects/$(git rev-parse v1 | sed 's|..|&/|')"));
  const git::History& history = history_in(scratch, "r");
  const Workspace& workspace = *history.commit_at(1)->workspace;
  EXPECT_EQ(notices_of(workspace), "");
  EXPECT_FALSE(history.is_complete());
  EXPECT_PRED2(contains, notices_of(workspace), "could not be read");
}

TEST(History, IsUnknownBeyondAShallowClone) {
  Scratch scratch(
      tagged_history +
      std::string("git clone -q --depth 1 file://$PWD ../s; cd ../s; git fetch -q --depth 1 origin tag v1"));
  const git::History& history = history_in(scratch, "s");
  EXPECT_EQ(describe_tags(history).back(), "v1 unknown");
  EXPECT_FALSE(history.head()->changed_files().complete);
  const git::ShallowWatch watch;
  EXPECT_EQ(history.ever_held([](std::string_view path) { return path == "old/name.py"; }), Truth::unknown);
  EXPECT_TRUE(watch.was_cut_short());
}

TEST(History, FindsATagBehindCommitsWithWrongDates) {
  Scratch scratch(R"sh(commit first; git tag v1
    for i in $(seq 300); do printf 'commit refs/heads/main\ncommitter c <c@example.com> %s +0000\ndata 0\n' $i
      if [ $i = 1 ]; then echo 'from v1'; fi; done | git fast-import --quiet)sh");
  EXPECT_EQ(describe_tags(history_in(scratch, "")), Strings{"v1 reachable"});
}

TEST(History, AgreesWithGitOnWhatARandomHistoryReaches) {
  std::mt19937 random(7);
  std::string commands;
  for (unsigned i = 1; i <= 150; ++i) {
    const unsigned time = 1000 + i + random() % 30;
    commands += fmt::format(
        "commit refs/tags/t{0}\nmark :{0}\ncommitter c <c@example.com> {1} +0000\ndata 0\n", i, time);
    if (i > 5) commands += fmt::format("from :{}\n", i - 1 - random() % 5);
    if (i > 5 && random() % 4 == 0) commands += fmt::format("merge :{}\n", i - 1 - random() % 5);
  }
  Scratch scratch("git init -q; echo '" + commands + "' | git fast-import --quiet");
  for (const std::string head : {"t150", "t120", "t61"}) {
    const auto& history = scratch.open().revision(head).get<git::History>();
    Strings reached;
    for (const git::Reference& tag : history.tags()) {
      const git::History unwalked(history.head()->repo());
      EXPECT_EQ(unwalked.reaches(tag), history.reaches(tag));
      if (history.reaches(tag) == Truth::yes) reached.push_back(tag.name);
    }
    EXPECT_EQ(join(reached, "\n"), scratch.run("git tag --merged " + head));
  }
}

TEST(History, BuildsOnCachedPastPaths) {
  Scratch scratch(tagged_history);
  const auto past_paths = [&] {
    const Workspace workspace(scratch / "r", {.cache_directory = scratch / "cache"});
    return workspace.work_tree().get<git::History>().past_paths().items;
  };
  EXPECT_EQ(past_paths().size(), 3);
  scratch.run(
      "cd r; put brief 1; commit one; rm brief; commit two; rm -f .git/objects/$(git rev-parse v1 | sed "
      "'s|..|&/|')");
  EXPECT_EQ(past_paths(), (Strings{"added", "brief", "new/name.py", "old/name.py"}));
}

}  // namespace
}  // namespace seamlint
