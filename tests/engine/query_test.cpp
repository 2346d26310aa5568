#include <gtest/gtest.h>

#include "base/text.h"
#include "engine/plan/pattern.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {
namespace {

using Rows = std::vector<std::string>;

TEST(Query, EverySampleFieldHasAResolver) { EXPECT_EQ(graph().mismatches(), Rows()); }

TEST(Query, AMistakeShowsItsLineAndAHint) {
  EXPECT_EQ(mistake_in("{\n  Item { nmber @output }\n}"),
            "error: `Item` has no field `nmber`\n"
            " --> query:2:10\n"
            "  |\n"
            "2 |   Item { nmber @output }\n"
            "  |          ^^^^^\n"
            "help: did you mean `number`?\n");
}

TEST(Query, MistakesNameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{ Item { odd_next } }", "it is in `... on Odd { }`"},
      {"{ Item { number @filter(op: \"=\", value: [\"3\"]) } }", "write `literal: \"3\"`"},
      {"{ Item { number @filter(op: \"=\", literal: \"3\") } }", "`\"3\"` is no `Int`"},
      {"{ Item { word @filter(op: \"has_prefx\", literal: \"a\") } }", "did you mean `has_prefix`?"},
      {"{ Item { word @filter(op: \"regex\", literal: \"(\") } }", "no regular expression"},
      {"{ Item { word @filter(op: \"regex\", literal: \"\\d\") } }", "`\\d` is not an escape"},
      {"{ Item { word @filter(op: “=”) } }", "straight double quotes"},
      {"{ Item { next @none { index @output } } }", "hand nothing out"},
      {"{ Item { _id @output } }", "differs from run to run"},
      {"{ Item { with(number: $n) } }", "neither a declared variable nor a tag"},
      {"{ Item { with(number: $index) { index @tag } } }", "has no value yet"},
      {"{ Item { next @fold { index @tag } hub { index @filter(op: \"=\", value: [\"%index\"]) } } }",
       "cannot leave its fold"},
      {"{ Item { ...A } } fragment A on Item { next { ...A } }", "uses itself"},
      {"{ Item { ...A index @filter(op: \"=\", value: [\"%number\"]) } } fragment A on Item { number @tag }",
       "local to it"},
      {"{ Item { ... on Odd { index } ... on Even { index } } }", "already has a coercion"},
      {"{ Item { next { index }", "never closed"},
      {"{ Item " + replace_all(std::string(500, '.'), ".", "{ next "), "levels deep"},
  };
  for (const auto& [text, cause] : cases) EXPECT_PRED2(contains, mistake_in(text), cause) << text;
}

TEST(Query, DeclaredVariablesHaveDefaultsAndServeAsParameters) {
  const Data data(4);
  const std::string text =
      "query ($n: Int = 2) { Item { index @filter(op: \"=\", literal: 0) with(number: $n) { number @output } "
      "} }";
  EXPECT_EQ(rows(data, text), Rows{"[2]"});
  EXPECT_EQ(rows(data, text, {{"n", "3"}}), Rows{"[3]"});
  EXPECT_PRED2(contains, mistake_in(text, {{"n", "\"3\""}}), "which is no `Int`");
  EXPECT_PRED2(contains, mistake_in(text, {{"m", "3"}}), "did you mean `n`?");
}

TEST(Query, IdentityTellsAnotherVertexFromThisOne) {
  EXPECT_EQ(
      rows(
          Data(2),
          R"({ Item { __id @tag(name: "me") all { __id @filter(op: "!=", value: ["%me"]) index @output } } })"),
      (Rows{"[1]", "[0]"}));
}

TEST(Query, DoubtGivesNoRowUnderAFilterOrItsNegation) {
  Data data(2);
  data.items[0].number = unknown;
  data.items[1].next.complete = false;
  EXPECT_EQ(rows(data, R"({ Item { index @output number @filter(op: "!=", literal: 7) } })"), Rows{"[1]"});
  EXPECT_EQ(rows(data, "{ Item { number @output } }"), (Rows{"[null]", "[1]"}));
  EXPECT_EQ(rows(data, "{ Item { index @output next @none } }"), Rows());
  EXPECT_EQ(rows(data, "{ Item { index @output next @optional } }"), Rows{"[0]"});
}

TEST(Query, RowsStream) {
  Data data(1000);
  EXPECT_EQ(rows(data, "{ Item { next @recurse { number @output } } }", {}, 5).size(), 5U);
  EXPECT_EQ(data.reads, 5U);
}

TEST(Query, ALongChainDoesNotOverflowTheStack) {
  EXPECT_EQ(rows(Data(100'000), R"({ Item { next @recurse @fold @transform(op: "count") @output } })", {}, 1),
            Rows{"[100000]"});
}

TEST(Query, JoinsReadEachItemAFewTimes) {
  const std::vector<std::string> joins = {
      R"(hub { all @none { number @filter(op: "=", value: ["%n"]) } })",
      R"(hub @none { all { self { number @filter(op: "=", value: ["%n"]) } } })",
      R"(hub { all @none { any_of { number @where(is: "%n") index @where(is: "%n") } } })",
      R"(not { hub { all { number @where(is: "%n") } } })",
      R"(hub { all @none { compute(value: "number - 0") @where(is: "%n") } })",
      R"(hub { all @none { same: compute(value: "1 * %n") @tag number @where(is: "%same") } })",
      R"(p: compute(value: "%n + '/x'") @tag hub { all @none { compute(value: "'' + number") @where(encloses: "%p") } })",
      R"(p: compute(value: "'' + %n") @tag hub { all @none { compute(value: "number + '/x'") @where(under: "%p") } })",
      R"(hub { all @none { word @filter(op: "=", value: ["%w"]) self { number @filter(op: "=", value: ["%n"]) } } })",
  };
  for (const std::string& join : joins) {
    Data data(2000);
    const std::string text = fmt::format(
        R"({{ Item {{ n: number @tag w: word @tag @filter(op: "=", value: ["%w"]) {} }} }})", join);
    EXPECT_EQ(rows(data, text), Rows());
    EXPECT_LT(data.reads, 10 * data.items.size()) << join;
  }
}

TEST(Query, ExplainNamesTheStepWhereRowsRunOut) {
  const Data data(3);
  const TextSource source("query", "{ Item {\n next {\n index @filter(op: \">\", literal: 9)\n hub } } }");
  Session session(graph(), data);
  EXPECT_EQ(Query(graph(), source).explain(session, [](auto) { return true; }),
            "     rows  line  step\n"
            "        3     1  Item\n"
            "        2     2    next\n"
            "        0     3      where index > 9\n"
            "        0     4      hub\n"
            "no rows: they run out at `where index > 9`, query:3\n");
}

TEST(Pattern, FollowsRustsSyntax) {
  EXPECT_TRUE(Pattern(R"(^\w+$)").is_found_in("größe"));
  EXPECT_FALSE(Pattern(R"(\W)").is_found_in("größe"));
  EXPECT_TRUE(Pattern(R"(^(?<year>[\d]{4})\u002D)").is_found_in("2027-01"));
  EXPECT_TRUE(Pattern("(?xi) a b  # note\n c").is_found_in("ABC"));
  EXPECT_NE(Pattern("(?<=a)b").problem(), "");
}

}  // namespace
}  // namespace seamlint::engine::sample
