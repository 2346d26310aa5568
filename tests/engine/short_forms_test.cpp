#include <gtest/gtest.h>

#include "base/text.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {
namespace {

/// The indexes of the items 0 to 3 that meet `conditions`.
std::string those(const std::string& conditions, const std::string& fragments = "") {
  return join(rows(Data(4), fmt::format("{{ Item {{ index @output {} }} }} {}", conditions, fragments)), "");
}

TEST(ShortForms, WhereComparesWithLiteralsTagsAndNull) {
  EXPECT_EQ(those("number @where(is: 2)"), "[2]");
  EXPECT_EQ(those("number @where(at_least: 1, less_than: 3)"), "[1][2]");
  EXPECT_EQ(those("number @where(not_one_of: [0, 3], is_not: null) word @where(is: null)"), "[1][2]");
  EXPECT_EQ(those("next @count @where(is: 0)"), "[3]");
  EXPECT_EQ(those(R"(number @tag hub { index @where(is: "%number") })"), "[0]");
  EXPECT_EQ(those("number @tag hub { index @where(is_not: $number) }"), "[1][2][3]");
}

TEST(ShortForms, WhereWaitsForATagFromAnEdgeAboveIt) {
  EXPECT_EQ(those(R"(hub { first: index @tag } number @where(greater_than: "%first"))"), "[1][2][3]");
}

TEST(ShortForms, AnEnumIsWrittenAsAWordOrAsItsText) {
  EXPECT_EQ(those("parity @where(is: NOT_EVEN)"), "[1][3]");
  EXPECT_EQ(those(R"(parity @filter(op: "one_of", literal: ["even"]))"), "[0][2]");
  EXPECT_EQ(those(R"(parity @where(has_prefix: "not"))"), "[1][3]");
  EXPECT_EQ(rows(Data(2), "query ($p: Parity = NOT_EVEN) { Item { parity @where(is: $p) @output } }"),
            std::vector<std::string>{R"(["not even"])"});
}

TEST(Blocks, AnyOfTakesEachSelectionAsAnAlternative) {
  EXPECT_EQ(those("any_of { number @where(is: 0) next @none }"), "[0][3]");
  EXPECT_EQ(those("any_of { next { number @where(is: 1) } number @where(at_least: 2, at_most: 2) }"),
            "[0][2]");
  EXPECT_EQ(
      those("any_of { all_of { parity @where(is: EVEN) number @where(is_not: 0) } ... on Odd { next } }"),
      "[1][2]");
  EXPECT_EQ(those("not { any_of { number @where(is: 0) number @where(is: 1) } }"), "[2][3]");
  EXPECT_EQ(those("not { parity @where(is: EVEN) number @where(is: 2) }"), "[0][1][3]");
}

TEST(Blocks, KeepDoubt) {
  Data data(1);
  data.items[0].number = unknown;
  EXPECT_TRUE(rows(data, "{ Item { not { number @where(is: 7) } } }").empty());
  EXPECT_TRUE(rows(data, "{ Item { not { any_of { number @where(is: 7) index @where(is: 7) } } } }").empty());
  EXPECT_EQ(rows(data, "{ Item { any_of { number @where(is: 7) index @where(is: 0) } } }").size(), 1U);
}

TEST(Fragments, TakeLiteralsTagsAndDefaults) {
  const std::string between = R"(
    fragment Between on Item @takes(required: ["low"], optional: {high: 2}) {
      number @where(at_least: "%low", at_most: "%high") })";
  EXPECT_EQ(those("...Between @with(args: {low: 1})", between), "[1][2]");
  EXPECT_EQ(those(R"(low: index @tag next { ...Between @with(args: {low: "%low", high: 1}) })", between),
            "[0]");
  EXPECT_EQ(
      those("...From @with(args: {low: 2})", between + R"(fragment From on Item @takes(required: ["low"]) {
                    with(number: $low) ...Between @with(args: {low: "%low", high: 9}) })"),
      "[2][3]");
}

TEST(Fragments, GiveTheTagsThatTheyName) {
  const std::string hub = R"(fragment Hub on Item @gives(tags: ["first"]) { hub { first: index @tag } })";
  EXPECT_EQ(those(R"(...Hub number @where(is: "%first"))", hub), "[0]");
  EXPECT_EQ(those("...Hub", hub), "[0][1][2][3]");
  EXPECT_PRED2(contains, mistake_in("{ Item { ...Hub ...Hub } }" + hub), "already a tag `first`");
  EXPECT_PRED2(contains, mistake_in(R"({ Item { ...F } } fragment F on Item @gives(tags: ["a"]) { index })"),
               "no tag `a` to give");
}

TEST(Fragments, OfAnotherGroupSeeTheirOwnFile) {
  const TextSource file("shared", "fragment A on Item { ...B } fragment B on Item { index @where(is: 1) }");
  const std::vector<syntax::Fragment> fragments = parse_fragments(file);
  const std::vector<FragmentGroup> groups = {{"team", [&] { return std::span(fragments); }}};
  const auto run = [&](const std::string& text) {
    const Data data(3);
    const TextSource source("query", text);
    Session session(graph(), data);
    std::string found;
    try {
      Query(graph(), source, {}, {.groups = groups}).run(session, [&](std::span<const Value> row) {
        found += row[0].text();
        return true;
      });
    } catch (const Error& error) {
      return error.render();
    }
    return found;
  };
  EXPECT_EQ(run(R"({ Item { ...B ...A @from(group: "team") } } fragment B on Item { index @output })"), "1");
  EXPECT_PRED2(contains, run("{ Item { ...A } }"), R"(write `...A @from(group: "team")`)");
  EXPECT_PRED2(contains, run(R"({ Item { ...A @from(group: "taem") } })"), "did you mean `team`?");
}

TEST(ShortForms, MistakesHaveAHint) {
  const std::string takes = R"( fragment F on Item @takes(required: ["low"]) { number @where(is: "%low") })";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{ Item { parity @where(is: EVNE) } }", "did you mean `EVEN`?"},
      {R"({ Item { parity @filter(op: "not_one_of", literal: ["even", "not evne"]) } })",
       "did you mean `not even`?"},
      {"{ Item { parity @where(is: ODD_ONE_OUT_THERE) } }", "its values are `EVEN`, `NOT_EVEN`"},
      {"{ Item { word @where(is: EVEN) } }", "needs double quotes"},
      {"{ Item { number @where(at_laest: 1) } }", "did you mean `at_least`?"},
      {"{ Item { index @where(is: null) } }", "never null"},
      {"{ Item { number @true } }", "compare it with `@where`"},
      {R"({ Item { word @tag next { word @where(one_of: ["%word"]) } } })", "use `any_of`"},
      {"{ Item { any_of { number next } } }", "always holds"},
      {"{ Item { any_of { number @where(is: 1) @output } } }", "hand nothing out"},
      {"{ Item { or { next } } }", "write `any_of { }`"},
      {"{ Item { not } }", "write `not { ... }`"},
      {"{ Item { ...F } }" + takes, "add `@with(args: {low: ...})`"},
      {"{ Item { ...F @with(args: {lwo: 1}) } }" + takes, "did you mean `low`?"},
      {R"({ Item { ...F @with(args: {low: "a"}) } })" + takes, "is no `Int`"},
      {"{ Item { ...F(low: 1) } }" + takes, "@with(args:"},
  };
  for (const auto& [text, cause] : cases) EXPECT_PRED2(contains, mistake_in(text), cause) << text;
}

}  // namespace
}  // namespace seamlint::engine::sample
