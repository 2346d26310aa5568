#include "adapters/core/repo/cache.h"

#include <sys/resource.h>

#include <csignal>
#include <random>
#include <thread>

#include "adapters/core/repo/cached.h"
#include "tree/scratch.h"

namespace seamlint {
namespace {

struct WordFacts {
  static constexpr std::string_view cache_name = "words";
  static inline int parse_count = 0;

  static WordFacts parse(const Source& source) {
    ++parse_count;
    WordFacts facts{.doubt = unknown, .either = -5, .whole = source.whole()};
    for (const std::string_view word : split_words(source.text()))
      facts.places[std::string(word)].push_back(source.span_of(word));
    return facts;
  }

  std::map<std::string, std::vector<Span>> places;
  Fact<double> doubt;
  std::variant<std::monostate, std::string, int> either;
  Span whole;

  auto fields() { return std::tie(places, doubt, either, whole); }
  bool operator==(const WordFacts&) const = default;
};

std::vector<std::filesystem::path> packs_in(const std::filesystem::path& cache) {
  return {std::filesystem::directory_iterator(cache / "facts"), {}};
}

void store_in(const std::filesystem::path& directory, const std::string& key, const std::string& bytes,
              std::uint64_t limit = Cache::default_size_limit) {
  Cache cache(directory, limit);
  cache.store(key, bytes);
  cache.save();
}

TEST(Cache, ParsesEachContentOnce) {
  Scratch scratch("mkdir r; cd r; put a 'x y x'; put b 'x y x'; commit first; put a changed");
  const auto count_parses = [&](std::optional<std::filesystem::path> cache) {
    const Workspace workspace(scratch / "r", {.cache_directory = std::move(cache)});
    int count = 0;
    for (const Repo* repo : {&workspace.work_tree(), &workspace.revision("HEAD")}) {
      for (const File* file : repo->files()) {
        const WordFacts expected = WordFacts::parse(*file);
        WordFacts::parse_count = 0;
        EXPECT_TRUE(cached<WordFacts>(*file) == expected);
        count += WordFacts::parse_count;
      }
    }
    return count;
  };
  EXPECT_EQ(count_parses(std::nullopt), 2);
  EXPECT_EQ(count_parses(scratch / "cache"), 2);
  EXPECT_EQ(count_parses(scratch / "cache"), 0);
  EXPECT_TRUE(
      read_file(scratch / "cache/CACHEDIR.TAG").starts_with("Signature: 8a477f597d28d172789f06886806bc55"));
}

TEST(Cache, DecodesNoBytesCutShort) {
  const TextSource source("words", "one two one");
  const std::string bytes = encode(WordFacts::parse(source));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(decode<WordFacts>(bytes.substr(0, size)));
}

TEST(Cache, TreatsDamageAsAMiss) {
  const Scratch scratch;
  store_in(scratch / "c", "key", "the value");
  const std::filesystem::path pack = packs_in(scratch / "c").front();
  const std::string whole = read_file(pack);
  std::mt19937 random(1);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ (1 << random() % 8));
    for (const std::string& damaged : {changed, whole.substr(0, at)}) {
      write_file(pack, damaged);
      EXPECT_EQ(Cache(scratch / "c").load("key").value_or("the value"), "the value") << at;
    }
  }
}

TEST(Cache, KeepsAllThatRunsWriteAtOnceInFewFiles) {
  const Scratch scratch;
  const auto write = [&](int first) {
    for (int i = first; i < 60; i += 2) store_in(scratch / "c", std::to_string(i), std::to_string(-i));
  };
  std::thread other(write, 1);
  write(0);
  other.join();
  const Cache cache(scratch / "c");
  for (int i = 0; i < 60; ++i) EXPECT_EQ(cache.load(std::to_string(i)), std::to_string(-i));
  EXPECT_LT(packs_in(scratch / "c").size(), 20);
}

TEST(Cache, DropsWhatWasUsedLongestAgo) {
  const Scratch scratch;
  for (const char* key : {"used", "unused"}) store_in(scratch / "c", key, std::string(1000, 'x'));
  scratch.run(
      "put c/facts/killed.pack.1.tmp half; touch -d 2020-01-01 c/facts/*; touch -d 2019-01-01 c/facts/*.tmp");
  EXPECT_TRUE(Cache(scratch / "c").load("used"));
  store_in(scratch / "c", "new", std::string(1000, 'x'), 2500);
  EXPECT_TRUE(Cache(scratch / "c").load("used"));
  EXPECT_TRUE(Cache(scratch / "c").load("new"));
  EXPECT_EQ(packs_in(scratch / "c").size(), 2);
}

TEST(Cache, SurvivesWritesThatFail) {
  const Scratch scratch("put file 1");
  store_in(scratch / "file/c", "key", "value");
  EXPECT_FALSE(Cache(scratch / "file/c").load("key"));

  rlimit before{};
  ::getrlimit(RLIMIT_FSIZE, &before);
  const rlimit nearly_full{1000, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &nearly_full);
  store_in(scratch / "c", "key", std::string(5000, 'x'));
  ::setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_TRUE(packs_in(scratch / "c").empty());
}

}  // namespace
}  // namespace seamlint
