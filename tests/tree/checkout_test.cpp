#include <unistd.h>

#include <cstdlib>
#include <random>

#include "adapters/core/repo/changes.h"
#include "adapters/core/tree/index_file.h"
#include "tree/scratch.h"

namespace seamlint {
namespace {

constexpr const char* two_folders = "mkdir r; cd r; put a/x 1; put b/y 2; put top 3; commit first; ";
const Strings all_three{"a/x", "b/y", "top"};

TEST(Checkout, ListsWhatGitLists) {
  Scratch scratch(R"sh(
    put gone 1; put build/kept 1; put sub/tracked.log 1; commit first; rm gone
    put .gitignore 'build/\n*.log\n/root-only\n!new.log\ndocs/**/*.html\r\n\\#hash\nlib/*\n!lib/own\n'
    put sub/.gitignore '!*.log\n'; put .git/info/exclude 'private\n'
    for f in build/new x.log new.log sub/y.log root-only sub/root-only docs/a/b.html docs/c.html '#hash' private lib/own/x lib/other/x
    do put "$f" 1; done
  )sh");
  EXPECT_EQ(join(paths_of(scratch.open().work_tree()), "\n"),
            scratch.run("git ls-files -co --exclude-standard | grep -v gone | LC_ALL=C sort"));
  EXPECT_EQ(paths_of(scratch.open("sub").work_tree()),
            (Strings{".gitignore", "root-only", "tracked.log", "y.log"}));
  EXPECT_EQ(paths_of(scratch.open("sub").revision("HEAD")), Strings{"tracked.log"});
  EXPECT_EQ(paths_of(scratch.open("sub").staged()), Strings{"tracked.log"});
}

TEST(Checkout, ListsAWideRevisionInOrder) {
  Scratch scratch("for i in $(seq 40); do mkdir $i; echo > $i/x; echo > $i.y; done; commit first");
  EXPECT_EQ(join(paths_of(scratch.open().revision("HEAD")), "\n"), scratch.run("git ls-files"));
}

TEST(Checkout, AppliesIgnoreFilesAboveTheRoot) {
  Scratch scratch(
      R"sh(put .gitignore 'dist/\n/a/b/own\n/top\nloose\n'; put a/b/x 1; commit first; put loose/y 1)sh");
  const Repo& repo = scratch.open("a/b").work_tree();
  EXPECT_EQ(repo.exists("dist/app"), Truth::unknown);
  EXPECT_EQ(repo.exists("own"), Truth::unknown);
  EXPECT_EQ(repo.exists("top"), Truth::no);
  EXPECT_EQ(paths_of(scratch.open("loose").work_tree()), Strings{"y"});
}

TEST(Checkout, ShowsTheSameFilesInEveryState) {
  const std::map<std::string, std::string> states = {
      {"detached", "git checkout -q --detach"},
      {"linked", "cd ..; mv r first; git -C first worktree add -q ../r"},
      {"sparse", "git sparse-checkout set a; test ! -e b"},
      {"sparse index", "git sparse-checkout set --sparse-index a; test ! -e b"},
      {"split index",
       "put gone 1; put b/y 0; git rm -q --cached top; git add gone b; git update-index --split-index; git "
       "config splitIndex.maxPercentChange 100; rm gone; put b/y 2; git add -A"},
      {"index version 4", "git update-index --index-version 4"},
      {"no index checksum", "truncate -s -20 .git/index; truncate -s +20 .git/index"},
      {"packed", "git gc -q"},
      {"shallow", "cd ..; mv r first; git clone -q --depth 1 file://$PWD/first r"},
      {"borrowed objects", "cd ..; mv r first; git clone -q --shared first r"},
      {"merging",
       "git checkout -qb other; put top 4; commit other; git checkout -q main; put top 5; commit ours;"
       "git merge other || true"}};
  for (const auto& [name, script] : states) {
    SCOPED_TRACE(name);
    Scratch scratch(two_folders + script);
    const Workspace& workspace = scratch.open("r");
    for (const Repo* repo : {&workspace.work_tree(), &workspace.staged(), &workspace.revision("HEAD")}) {
      ASSERT_EQ(paths_of(*repo), all_three);
      EXPECT_EQ(repo->find("b/y")->text(), "2");
    }
    EXPECT_EQ(notices_of(workspace), "");
  }
}

TEST(Checkout, NamesARepositoryThatCannotBeRead) {
  const std::map<std::string, std::string> causes = {
      {"SHA-256", "rm -rf .git; git init -q --object-format=sha256; commit first"},
      {"reftable",
       "git config core.repositoryFormatVersion 1; printf '[extensions]\\nrefStorage = reftable\\n' >> "
       ".git/config"},
      {"index", "put .git/index nonsense"}};
  for (const auto& [cause, script] : causes) {
    Scratch scratch(two_folders + script);
    const Workspace& workspace = scratch.open("r");
    EXPECT_EQ(paths_of(workspace.work_tree()), all_three);
    EXPECT_PRED2(contains, notices_of(workspace), cause);
    EXPECT_PRED2(contains, error_of([&] { workspace.staged(); }), cause);
  }
}

TEST(Checkout, ReadsOrRefusesEveryDamagedIndex) {
  for (const char* form : {"--index-version 2", "--index-version 4", "--split-index"}) {
    const Scratch scratch(two_folders + fmt::format("git update-index {}; put top 4; git add top", form));
    const std::string whole = read_file(scratch / "r/.git/index");
    std::mt19937 random(1);
    std::size_t refused = 0;
    for (std::size_t size = 0; size < whole.size(); ++size) {
      std::string changed = whole;
      changed[size] = static_cast<char>(random());
      for (const std::string& damaged : {changed, whole.substr(0, size)}) {
        try {
          EXPECT_LE(parse_index_file(damaged).records.size(), 4);
        } catch (const ReadError&) {
          ++refused;
        }
      }
    }
    EXPECT_GT(refused, whole.size() * 9 / 10);
  }
}

TEST(Checkout, NamesTheFixForAnotherOwner) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can give a folder away";
  Scratch scratch(two_folders + std::string("chown -R 4321 .; put ../config '[safe]\\ndirectory = *\\n'"));
  const Workspace& refused = scratch.open("r");
  EXPECT_EQ(paths_of(refused.work_tree()), all_three);
  EXPECT_PRED2(contains, notices_of(refused), "git config --global --add safe.directory");
  ::setenv("GIT_CONFIG_GLOBAL", (scratch / "config").c_str(), 1);
  EXPECT_NE(scratch.open("r").git(), nullptr);
  ::unsetenv("GIT_CONFIG_GLOBAL");
}

TEST(Checkout, HasEmptyHistoryBeforeTheFirstCommit) {
  Scratch scratch(
      "git init -q; put staged 1; put intended 2; git add staged; git add -N intended; put staged 3");
  const Workspace& workspace = scratch.open();
  EXPECT_EQ(paths_of(workspace.revision("HEAD")), Strings{});
  EXPECT_EQ(paths_of(workspace.staged()), Strings{"staged"});
  EXPECT_EQ(workspace.staged().find("staged")->text(), "1");
  EXPECT_EQ(paths_of(workspace.work_tree()), (Strings{"intended", "staged"}));
  EXPECT_PRED2(contains, error_of([&] { workspace.revision("v9"); }), "no revision `v9`");
}

TEST(Checkout, UsesAHooksIndexForItsOwnRepositoryOnly) {
  Scratch scratch(
      two_folders +
      std::string("GIT_INDEX_FILE=.git/next git add top; cd ..; mkdir o; cd o; put z 1; commit z"));
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(scratch / "r");
  ::setenv("GIT_INDEX_FILE", ".git/next", 1);
  ::setenv("GIT_DIR", ".git", 1);
  EXPECT_EQ(paths_of(scratch.open("r").staged()), Strings{"top"});
  EXPECT_EQ(paths_of(scratch.open("o").staged()), Strings{"z"});
  EXPECT_EQ(scratch.run("git -C o ls-files"), "z");
  ::unsetenv("GIT_INDEX_FILE");
  ::unsetenv("GIT_DIR");
  std::filesystem::current_path(before);
}

TEST(Checkout, DoesNotLookIntoSubmodules) {
  Scratch scratch(two_folders + std::string("mkdir m; (cd m; put z 1; commit z); commit second 2>/dev/null"));
  const Workspace& workspace = scratch.open("r");
  for (const Repo* repo : {&workspace.work_tree(), &workspace.staged(), &workspace.revision("HEAD")}) {
    EXPECT_EQ(paths_of(*repo), all_three);
    EXPECT_TRUE(repo->has_directory("m"));
    EXPECT_EQ(repo->exists("m/z"), Truth::unknown);
  }
}

TEST(Checkout, NamesContentThatAPartialCloneLacks) {
  Scratch scratch(two_folders +
                  std::string(R"sh(put top 4; commit second; git config uploadpack.allowFilter true
    git clone -q --filter=blob:none file://$PWD ../partial)sh"));
  const Workspace& workspace = scratch.open("partial");
  EXPECT_EQ(workspace.revision("HEAD").find("top")->text(), "4");
  EXPECT_FALSE(workspace.revision("HEAD~1").find("top")->is_readable());
  EXPECT_PRED2(contains, notices_of(workspace), "partial clone");
}

TEST(Checkout, TrustsTheIndexOnlyForUntouchedFiles) {
  Scratch scratch(R"sh(
    for f in same edited racy x.bin; do put $f old; done; put .gitattributes '*.bin filter=lfs\n'
    touch -d 2020-01-01 same edited x.bin; touch -d 2040-01-01 racy; commit first
    sleep 0.02; put edited new; touch -d 2020-01-01 edited
  )sh");
  const Repo& repo = scratch.open().work_tree();
  for (const std::string path : {"same", "edited", "racy", "x.bin"}) {
    EXPECT_EQ(repo.tree().known_id(repo.find(path)->entry()).has_value(), path == "same") << path;
  }
  scratch.run("put same newer");
  EXPECT_FALSE(repo.find("same")->is_readable());
}

TEST(Checkout, SeesNoChangeInLineEndsThatGitConverts) {
  Scratch scratch(R"sh(put crlf 'a\n'; put edited 1; put gone 1; commit first; git config core.autocrlf true
    rm crlf gone; git checkout -q crlf; touch crlf; put edited 2; put new 1)sh");
  const Workspace& workspace = scratch.open();
  Strings changes;
  for (const ChangedFile& change : changed_files(&workspace.revision("HEAD"), workspace.work_tree())) {
    changes.push_back(fmt::format("{} {}", change.path(), change.status()));
  }
  EXPECT_EQ(changes, (Strings{"edited modified", "gone deleted", "new added"}));
}

}  // namespace
}  // namespace seamlint
