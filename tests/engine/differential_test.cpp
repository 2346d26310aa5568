#include <gtest/gtest.h>

#include "base/lists.h"
#include "engine/language/checker.h"
#include "engine/language/parser.h"
#include "engine/lint/lint.h"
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

/// Watching a run, and explaining its rows, must not disturb it.
TEST(Differential, EveryOutcomeCanBeExplained) {
  for (unsigned seed = 0; seed < random_query_count() / 8; ++seed) {
    Generator generator(seed);
    Data data(seed % 2 == 0 ? 5 : 13);
    generator.scramble(data, 15);
    const std::string query = generator.query().brief;
    const TextSource source("lint",
                            R"(query @lint(severity: ERROR, message: "{index}") { Item { self @report )" +
                                std::string(without_prefix(query, "{ Item {")));
    const Lint lint(graph(), "id", source);
    Session session(graph(), data);
    std::size_t proven = 0;
    for (const Finding& finding : lint.run(session, {}, Unproven::explained)) {
      proven += finding.is_unproven ? 0 : 1;
      ASSERT_FALSE(finding.is_unproven && contains(finding.related.at(0).message, "a condition is")) << query;
    }
    ASSERT_EQ(proven, lint.run(session).size()) << query;
    const std::vector<Outcome> outcomes = lint.why(session, {}, [](Span /*span*/) { return true; });
    ASSERT_EQ(proven > 0, has_item(outcomes, Outcome::Kind::reported, &Outcome::kind)) << query;
  }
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
