#include <gtest/gtest.h>

#include "base/json_writer.h"
#include "base/text.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {
namespace {

using Results = std::vector<std::pair<std::string, std::string>>;

/// The value as JSON, or `unknown`, for an item whose `number` is unknown and whose `word` is null.
std::string computed(const std::string& expression) try {
  Data data(1);
  data.items[0].number = unknown;
  const TextSource source("query",
                          fmt::format("{{ Item {{ compute(value: {}) @output }} }}", json_quote(expression)));
  Session session(graph(), data);
  session.set_today("2027-03-01");
  std::string result;
  Query(graph(), source).run(session, [&](std::span<const Value> row) {
    result = row[0].is_unknown() ? "unknown" : row[0].json();
    return true;
  });
  return result;
} catch (const Error& error) {
  return error.render();
}

void expect_results(const Results& results) {
  for (const auto& [expression, result] : results) EXPECT_EQ(computed(expression), result) << expression;
}

TEST(Compute, Texts) {
  expect_results({
      {"'it''s ' + index + ' ' + parity", R"("it's 0 even")"},
      {"lower(replace('Cart_API_v2', '_', '-')) + upper(trim(' x '))", R"("cart-api-v2X")"},
      {"replace('ab', '', 'x')", R"("ab")"},
      {"replace_regex('a__b.c', '[_.]+', '-')", R"("a-b-c")"},
      {"replace_regex('éxa', 'x*', '-')", R"("-é-a-")"},
      {"capture('temurin:21-jre', ':(\\d+)')", R"("21")"},
      {"capture('b', '(a)|(b)') + capture('xy', 'y')", R"("by")"},
      {"capture('latest', '\\d+')", "null"},
      {"before('a:b:c', ':') + after('a:b:c', ':')", R"("ab:c")"},
      {"without_prefix('v1', 'v') + without_suffix('a-svc', '-svc')", R"("1a")"},
      {"split('a, b, ', ', ')", R"(["a","b",""])"},
      {"join(split('a/b', '/'), '.') + length('né') + length(split('', '/'))", R"("a.b21")"},
      {"item(split('a/b/c', '/'), -1) + item(split('a/b/c', '/'), 0)", R"("ca")"},
      {"item(split('a', '/'), 1)", "null"},
      {"edit_distance('redis', 'reids')", "1"},
  });
}

TEST(Compute, Paths) {
  expect_results({
      {"parent('a/b/c.tar.gz') + ' ' + base_name('a/b/') + ' ' + parent('a')", R"("a/b b ")"},
      {"stem('a/c.tar.gz') + ' ' + extension('a/c.tar.gz') + extension('.env')", R"("c.tar .gz")"},
      {"join_path('a/b', '../c/./d')", R"("a/c/d")"},
      {"join_path('', 'a') + join_path('/app', 'x') + join_path('a', '/etc')", R"("a/app/x/etc")"},
      {"join_path('a', '../..')", "null"},
      {"relative_path('a/b/c', '/a/')", R"("b/c")"},
      {"relative_path('ab/c', 'a')", "null"},
  });
}

TEST(Compute, Numbers) {
  expect_results({
      {"1 + 2 * -(3 - 1)", "-3"},
      {"7 / 2 + max(1, 0.5) + min(2, 3)", "6.5"},
      {"integer(' 21') + number('1e2')", "121"},
      {"quantity('1.5Gi') / quantity('512Mi')", "3"},
      {"3 * quantity('100m')", "0.3"},
      {"quantity('1E') / quantity('1E3') / quantity('1P')", "1"},
      {"quantity('2GB')", "unknown"},
      {"number('nan')", "unknown"},
      {"1 / 0", "unknown"},
      {"9223372036854775807 + 1", "unknown"},
  });
}

TEST(Compute, Dates) {
  expect_results({
      {"add_days(today(), -1)", R"("2027-02-28")"},
      {"days_between('2024-02-28T23:00:00Z', '2024-03-01')", "2"},
      {"date('2027-01-05 10:00')", R"("2027-01-05")"},
      {"date('2027-02-30')", "unknown"},
      {"date('soon')", "unknown"},
      {"add_days('9999-12-31', 1)", "unknown"},
  });
}

TEST(Compute, KeepsNullAndDoubt) {
  expect_results({
      {"lower(word) + 'x'", "null"},
      {"number + 1", "unknown"},
      {"or_else(word, 'none')", R"("none")"},
      {"or_else(number, 1)", "unknown"},
      {"or_else(1, number)", "1"},
  });
}

TEST(Compute, ServesTagsParametersVariablesAndFragments) {
  EXPECT_EQ(rows(Data(4), R"(query ($step: Int = 2) { Item {
                    index @output ...Ahead @with(args: {by: 1})
                    far: compute(value: "index + $step") @tag with(number: $far) { number @output } } }
                  fragment Ahead on Item @takes(required: ["by"]) {
                    next { later: index @tag } compute(value: "%later - %by - index") @where(is: 0) })"),
            (std::vector<std::string>{"[0,2]", "[1,3]"}));
}

TEST(Compute, MistakesHaveAPlaceAndAHint) {
  EXPECT_EQ(computed("'a' + lowr(word)"),
            "error: there is no function `lowr`\n"
            " --> query:1:32\n"
            "  |\n"
            "1 | { Item { compute(value: \"'a' + lowr(word)\") @output } }\n"
            "  |                                ^^^^\n"
            "help: did you mean `lower`?\n");
  const Results mistakes = {
      {"wrod", "did you mean `word`?"},
      {"next", "`@tag` a property inside it"},
      {"%later", "write its `@tag` before"},
      {"$size", "declare it"},
      {"2 * word", "read the text with"},
      {"replace(word, 'a')", "it takes `(String, String, String)`"},
      {"512Mi", "write `quantity('512Mi')`"},
      {"index > 1", "compare the result with `@where`"},
      {"word.lower()", "write a call as"},
      {"\"a\"", "single quotes"},
      {"'a", "never closed"},
      {"lower(word", "expected `,` or `)`, found the end"},
      {"", "expected a value"},
      {"capture(word, '(')", "no regular expression"},
      {std::string(500, '('), "compute it in steps"},
  };
  for (const auto& [expression, hint] : mistakes)
    EXPECT_PRED2(contains, computed(expression), hint) << expression;
  EXPECT_PRED2(contains, mistake_in(R"({ Item { next @fold { index @tag } compute(value: "%index") } })"),
               "cannot leave its fold");
}

TEST(Compute, ATextCannotGrowWithoutBound) {
  std::string expression = "'a'";
  for (int i = 0; i < 3; ++i)
    expression = fmt::format("replace({}, 'a', '{}')", expression, std::string(300, 'a'));
  EXPECT_PRED2(contains, computed(expression), "longer than 16 MiB");
}

}  // namespace
}  // namespace seamlint::engine::sample
