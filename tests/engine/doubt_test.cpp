#include <gtest/gtest.h>

#include "base/text.h"
#include "engine/exec/compare.h"
#include "engine/lint/lint.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {
namespace {

using Texts = std::vector<std::string>;

/// `yes`, `no` or `unknown`, for a word such as `dist/${os}/app`.
std::string truth_of(const std::string& condition) {
  Data data(1);
  data.items[0].word = Doubt("it is computed", {}, {"dist/", "/app"});
  if (!rows(data, fmt::format("{{ Item {{ {} }} }}", condition)).empty()) return "yes";
  return rows(data, fmt::format("{{ Item {{ not {{ {} }} }} }}", condition)).empty() ? "unknown" : "no";
}

TEST(PartlyKnown, KnownPartsDecideWhatTheyCan) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(is: "docker/Dockerfile")", "no"},
      {R"(is: "dist/linux/app")", "unknown"},
      {R"(is: "dist/app")", "no"},
      {R"(is_not: "x")", "yes"},
      {"is: null", "no"},
      {R"(one_of: ["a", null])", "no"},
      {R"(one_of: ["a", "dist//app"])", "unknown"},
      {R"(has_prefix: "di")", "yes"},
      {R"(has_prefix: "dist/l")", "unknown"},
      {R"(has_prefix: "src")", "no"},
      {R"(has_suffix: ".exe")", "no"},
      {R"(has_substring: "/ap")", "yes"},
      {R"(has_substring: "linux")", "unknown"},
      {R"(under: "./dist")", "yes"},
      {R"(under: "dis")", "no"},
      {R"(encloses: "src/a")", "no"},
      {R"(regex: "^x")", "unknown"},
  };
  for (const auto& [filter, result] : cases)
    EXPECT_EQ(truth_of("word @where(" + filter + ")"), result) << filter;
  EXPECT_EQ(truth_of(R"x(compute(value: "upper(word)") @where(has_prefix: "DIST"))x"), "unknown");
}

TEST(PartlyKnown, AVerdictHoldsForEveryFilling) {
  const Texts pieces = {"", "a", "/", ".", "a/", "./", "/a", "a/a"};
  struct Side {
    Doubt doubt;
    Texts fillings;

    Value value() const {
      return doubt.details() != nullptr ? Value::doubtful(doubt) : Value::string(fillings[0]);
    }
  };
  std::vector<Side> sides;
  for (const std::string& head : pieces) {
    sides.push_back({{}, {head}});
    for (const std::string tail : {"", "a", "/"}) {
      Side& side = sides.emplace_back(Side{Doubt("", {}, {head, tail})});
      for (const std::string& hole : pieces) side.fillings.push_back(head + hole + tail);
    }
  }
  const auto check = [](Operator op, const Side& left, const Side& right) {
    const Truth verdict = compare(op, left.value(), right.value(), nullptr);
    for (const std::string& one : verdict == Truth::unknown ? Texts() : left.fillings) {
      for (const std::string& other : right.fillings) {
        ASSERT_EQ(compare(op, Value::string(one), Value::string(other), nullptr), verdict)
            << static_cast<int>(op.comparison) << ": " << left.value().outline() << " as " << one << ", "
            << right.value().outline() << " as " << other;
      }
    }
  };
  using enum Comparison;
  for (const Comparison comparison : {equal, has_prefix, has_suffix, has_substring, under, encloses}) {
    for (const Side& left : sides) {
      for (const Side& right : sides) check({comparison}, left, right);
    }
  }
}

std::string line_and_text(Span span, const std::string& text) {
  return fmt::format("{}: {}", span.start().line, text);
}

TextSource lint_of(const std::string& conditions) {
  return {"lint", fmt::format(R"(query @lint(severity: ERROR, message: "has {{number|none}}") {{
                                   Item {{ self @report number @output {} }} }})",
                              conditions)};
}

/// Each unproven finding, and then its cause.
Texts unproven(const Data& data, const std::string& conditions) {
  const TextSource source = lint_of(conditions);
  Session session(graph(), data);
  Texts found;
  for (const Finding& finding : Lint(graph(), "id", source).run(session, {}, Unproven::explained)) {
    if (!finding.is_unproven) continue;
    EXPECT_EQ(finding.severity, Severity::note);
    found.push_back(line_and_text(finding.span, finding.message));
    found.push_back(line_and_text(finding.related.at(0).span, finding.related.at(0).message));
  }
  return found;
}

TEST(Unproven, NamesTheUnknownAndItsPlace) {
  Data data(3);
  data.items[1].number = Doubt("it comes from `$N`", data.items[2].span);
  const std::string cause = "3: unproven: it comes from `$N`";
  EXPECT_EQ(unproven(data, "number @where(is: 7)"), (Texts{"2: has …", cause}));
  EXPECT_EQ(unproven(data, "number @where(is: 7) index @where(is: 0)"), Texts());
  EXPECT_EQ(unproven(data, "next @none { number @where(is: 7) }"), (Texts{"1: has 0", cause}));
  EXPECT_EQ(unproven(data, R"(n: compute(value: "number + 1") @tag with(number: $n) @none)"),
            (Texts{"2: has …", cause}));

  data.items[1].number = unknown;
  EXPECT_EQ(unproven(data, "number @where(is: 7)"), (Texts{"2: has …", "2: unproven: `number` is unknown"}));
}

TEST(Unproven, NamesAnIncompleteEdge) {
  Data data(2);
  data.items[1].next.mark_incomplete(Doubt("a file does not parse", data.items[0].span));
  const Texts expected = {"2: has 1", "1: unproven: a file does not parse"};
  EXPECT_EQ(unproven(data, "next @none"), expected);
  EXPECT_EQ(unproven(data, "next @optional"), expected);
}

TEST(Unproven, GoesOnPastAnUnknownNeighbour) {
  Data data(2);
  data.items[1].twin = unknown;
  EXPECT_EQ(unproven(data, "twin { index @where(is: 7) }"),
            (Texts{"2: has 1", "2: unproven: `twin` is not fully known"}));
  EXPECT_EQ(unproven(data, "twin next"), Texts());
}

TEST(Unproven, ASignLowersAFindingWithoutClearingIt) {
  const std::string sign = R"(next @unless(because: "item {index} speaks against it"))";
  EXPECT_EQ(unproven(Data(2), sign), (Texts{"1: has 0", "2: unproven: item 1 speaks against it"}));
  EXPECT_EQ(rows(Data(2), "{ Item { index @output " + sign + " } }"), Texts{"[1]"});
  EXPECT_EQ(rows(Data(2), "{ Item { index @output not { " + sign + " } } }"), Texts());
  EXPECT_PRED2(contains, mistake_in(R"({ Item { next @unless(because: "{idnex}") } })"),
               "did you mean `index`?");
}

/// The outcomes on the second line.
Texts why(const Data& data, const std::string& conditions) {
  const TextSource source = lint_of(conditions);
  Session session(graph(), data);
  Texts found;
  for (const Outcome& outcome :
       Lint(graph(), "id", source).why(session, {}, [](Span span) { return span.start().line == 2; })) {
    found.push_back(fmt::format(
        "{} {}", std::array{"reported", "unproven", "dropped"}.at(static_cast<std::size_t>(outcome.kind)),
        outcome.reason.text));
  }
  return found;
}

TEST(Why, GivesTheConditionAndTheValues) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "reported has 1"},
      {"number @where(is: 7)", "dropped `number` is `1`, not `7`"},
      {R"(n: index @tag number @where(greater_than: "%n"))",
       "dropped `number` is `1`, which fails `greater_than` `1`"},
      {"with(number: 9)", "dropped there is no `with(number: 9)`"},
      {"with(number: 2) { index @where(is: 0) }",
       "dropped there is no `with(number: 2)` that leads to the `index` `0`"},
      {"self { ... on Even { index } }", "dropped it is no `Even`"},
      {"next @none { index @where(at_least: 2) }", "dropped there is `next`, where `index` is `2`"},
      {"all @some { index @where(is: 2) word @where(is_not: null) }",
       "dropped no `all` fits: in the nearest, `word` is null"},
      {"any_of { is_small @false next @none }",
       "dropped `is_small` is `true`, not `false`; and there is `next`"},
      {"all @count @where(is: 5)", "dropped the count of `all` is 3, which fails `is` `5`"},
  };
  for (const auto& [conditions, outcome] : cases)
    EXPECT_EQ(why(Data(3), conditions), Texts{outcome}) << conditions;
}

TEST(Why, ShowsOnlyTheRowsThatGotFurthest) {
  Data data(3);
  EXPECT_EQ(why(data, R"(index @where(is: 1) all { n: number @where(is: 2) is_small @false })"),
            Texts{"dropped `is_small` is `true`, not `false`"});
  data.items[1].next = {.complete = false};
  EXPECT_EQ(why(data, "index @where(is: 1) next"), Texts{"unproven `next` is not fully known"});
}

}  // namespace
}  // namespace seamlint::engine::sample
