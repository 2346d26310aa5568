#include "adapters/core/repo/documents.h"
#include "adapters/core/tree/memory_tree.h"
#include "tree/scratch.h"

namespace seamlint {
namespace {

constexpr const char* sample_project = R"sh(
  mkdir project; cd project
  put .gitignore 'dist/\n*.log\n!keep.log\n'; put a-b 1; put a.txt '\357\273\277one\r\ntwo\r\n'; put a/b/c.py x
  put a/.gitignore '/local\n'; put 'café menu.yaml' 'a: ['; put empty ''; put run.sh 'exit'; chmod +x run.sh
  put wide.yaml '\377\376\000\000a\000\000\000'; put big.json 'version https://git-lfs.github.com/spec/v1\noid sha256:1\n'
  ln -s a.txt alias; ln -s a/b folder; ln -s ../secret out; ln -s loop loop
  put ../secret hidden; tar -C .. -czf ../project.tar.gz project
)sh";

std::unique_ptr<Tree> copy_in_memory(const Tree& tree) {
  std::map<std::string, MemoryTree::Content> files;
  for (const TreeEntry& entry : tree.entries()) files[entry.path] = {tree.read(entry), entry.kind};
  return std::make_unique<MemoryTree>(std::move(files));
}

class EveryTree : public testing::TestWithParam<std::string> {
 protected:
  const Repo& open_tree() {
    const std::string& kind = GetParam();
    if (is_one_of(kind, {"work", "index", "revision"})) scratch.run("cd project; commit first");
    const Workspace& workspace = scratch.open("project");
    if (kind == "index") return workspace.staged();
    if (kind == "revision") return workspace.revision("main");
    if (kind == "archive") return workspace.outside(scratch / "project.tar.gz");
    if (kind == "memory") return workspace.adopt(copy_in_memory(workspace.work_tree().tree()), "");
    return workspace.work_tree();
  }

  Scratch scratch{sample_project};
  const Repo& repo = open_tree();
};

INSTANTIATE_TEST_SUITE_P(Trees, EveryTree,
                         testing::Values("folder", "work", "index", "revision", "archive", "memory"),
                         [](const auto& kind) { return kind.param; });

TEST_P(EveryTree, ListsAndReads) {
  const File* found_early = repo.find("a/b/c.py");
  EXPECT_EQ(paths_of(repo),
            (Strings{".gitignore", "a-b", "a.txt", "a/.gitignore", "a/b/c.py", "alias", "big.json",
                     "café menu.yaml", "empty", "loop", "out", "run.sh", "wide.yaml"}));
  EXPECT_EQ(repo.files_under("a").size(), 2);
  EXPECT_EQ(repo.files_named("c.py").front(), found_early);
  EXPECT_EQ(repo.files_with_extension(".yaml").size(), 2);
  EXPECT_EQ(repo.find("folder/c.py"), found_early);
  EXPECT_EQ(repo.find("a.txt")->text(), "one\ntwo\n");
  EXPECT_EQ(repo.find("alias")->text(), "one\ntwo\n");
  EXPECT_EQ(*repo.find("a.txt")->size(), 13);
  EXPECT_EQ(repo.find("run.sh")->entry().kind, TreeEntry::Kind::executable);
  EXPECT_EQ(to_hex(found_early->content_id()), "c1b0730e0133447badcfd47fd144e254807b06e1");
  EXPECT_TRUE(repo.find("empty")->is_readable());
  EXPECT_EQ(notices_of(repo.workspace()), "");
}

TEST_P(EveryTree, KnowsWhatExists) {
  for (const char* path : {"", "a", "a-b", "a/b", "folder", "folder/c.py", "alias"}) {
    EXPECT_EQ(repo.exists(path), Truth::yes) << path;
  }
  for (const char* path : {"b", "a/c", "a.txt/x", "keep.log", "local", "A.txt"}) {
    EXPECT_EQ(repo.exists(path), Truth::no) << path;
  }
  for (const char* path : {"dist", "dist/keep.log", "a/x.log", "a/local", "out", "loop/x"}) {
    EXPECT_EQ(repo.exists(path), Truth::unknown) << path;
  }
}

TEST_P(EveryTree, NamesWhatCannotBeRead) {
  EXPECT_EQ(repo.files_named("out").front()->text(), "");
  for (const char* path : {"wide.yaml", "big.json", "café menu.yaml"})
    EXPECT_TRUE(yaml_of(*repo.find(path)).problem);
  const std::string notices = notices_of(repo.workspace());
  EXPECT_EQ(repo.workspace().notices().size(), 4) << notices;
  for (const char* cause : {"symlink", "UTF-16", "LFS", "café menu.yaml:"})
    EXPECT_PRED2(contains, notices, cause);
  EXPECT_PRED2(contains, notices, repo.origin());
}

TEST_P(EveryTree, GoesOnDisk) {
  EXPECT_EQ(read_file(repo.on_disk() / "folder/c.py"), "x");
  EXPECT_EQ(std::filesystem::exists(repo.on_disk() / "out"), repo.tree().folder().has_value());
}

TEST(Archive, RefusesWhatIsNotWholeOrLeavesIt) {
  Scratch scratch(R"sh(
    put in/x 1; put up 2; seq 100000 > long; put text.zip words
    (cd in; tar -Pcf ../parent.tar ../up; tar -Pcf ../absolute.tar "$PWD/x")
    tar -czf whole.tgz long; head -c 9000 whole.tgz > cut.tgz
  )sh");
  const std::map<std::string, std::string> causes = {{"parent.tar", "lies outside"},
                                                     {"absolute.tar", "lies outside"},
                                                     {"cut.tgz", "truncated"},
                                                     {"text.zip", "format"},
                                                     {"absent.whl", "no such file"}};
  for (const auto& cause : causes) {
    EXPECT_PRED2(contains, error_of([&] { scratch.open().outside(scratch / cause.first); }), cause.second);
  }
}

TEST(WorkTree, RefusesAHugeFile) {
  Scratch scratch("truncate -s 300M huge.yaml; mkfifo pipe");
  const Workspace& workspace = scratch.open();
  EXPECT_EQ(paths_of(workspace.work_tree()), Strings{"huge.yaml"});
  EXPECT_FALSE(workspace.work_tree().find("huge.yaml")->is_readable());
  EXPECT_PRED2(contains, notices_of(workspace), "larger than 256 MiB");
}

}  // namespace
}  // namespace seamlint
