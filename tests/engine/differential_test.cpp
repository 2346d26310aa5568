#include <gtest/gtest.h>

#include "engine/language/checker.h"
#include "engine/language/parser.h"
#include "engine/random_queries.h"
#include "engine/reference_interpreter.h"

namespace seamlint::engine::sample {
namespace {

/// `SEAMLINT_RANDOM_QUERIES` asks for a longer run.
unsigned random_query_count() {
  const char* wanted = std::getenv("SEAMLINT_RANDOM_QUERIES");
  return wanted != nullptr ? static_cast<unsigned>(parse_integer(wanted).value()) : 400;
}

TEST(Differential, RandomQueriesAgreeWithNestedLoops) {
  const unsigned count = random_query_count();
  unsigned with_rows = 0;
  unsigned with_join = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    Generator generator(seed);
    Data data(14);
    generator.scramble(data, seed % 3 == 0 ? 0 : seed % 3 == 1 ? 4 : 15);
    const Generator::Forms forms = generator.query();
    const TextSource source("query", forms.brief);
    const TextSource plain("plain", forms.plain);
    const syntax::QueryDocument document = parse_query_document(plain);
    const auto expected = ReferenceInterpreter(check_document(graph(), document, {}).front(), data).rows();

    // The second run finds the first one's indexes in the session.
    Session session(graph(), data);
    for (const bool is_first : {true, false}) {
      std::vector<std::string> found;
      const std::string plan = Query(graph(), source).explain(session, [&](std::span<const Value> row) {
        found.push_back(Value::list(row).json());
        return true;
      });
      ASSERT_EQ(found, expected) << "seed " << seed << ": " << source.text() << "\n" << plan;
      with_join += is_first && contains(plan, "hash join") ? 1 : 0;
    }
    with_rows += expected.empty() ? 0 : 1;
  }
  EXPECT_GT(with_rows, count / 3);
  EXPECT_GT(with_join, count / 20);
}

TEST(Differential, DamagedQueriesGiveRowsOrAnError) {
  std::mt19937 random(1);
  const Data data(3);
  unsigned rejected = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::string text = Generator(seed).query().brief;
    const std::string piece = text.substr(random() % text.size(), random() % 12);
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 6, piece);
    try {
      rows(data, text);
    } catch (const Error& error) {
      EXPECT_GT(error.position().line, 0U) << error.what();
      ++rejected;
    }
  }
  EXPECT_GT(rejected, 250U);
}

}  // namespace
}  // namespace seamlint::engine::sample
