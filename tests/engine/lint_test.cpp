#include "engine/lint/lint.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {
namespace {

/// Each finding as `line: message [line: label]...`, or the error.
std::string findings_of(const std::string& text, const Variables& options = {}) try {
  const Data data(3);
  const TextSource source("lint", text);
  Session session(graph(), data);
  std::string out;
  for (const Finding& finding : Lint(graph(), "test/lint", source).run(session, options)) {
    out += fmt::format("{}: {}", finding.span.start().line, finding.message);
    for (const Related& other : finding.related)
      out += fmt::format(" [{}: {}]", other.span.start().line, other.message);
    out += ";";
  }
  return out;
} catch (const Error& error) {
  return error.render();
}

TEST(Lint, FindingsAtOnePlaceMergeTheirRelatedPlaces) {
  EXPECT_EQ(findings_of(R"(query @lint(severity: ERROR, message: "hub {{{hub_index}}}") {
              Item { index @output self @related(label: "from {index}") hub_: hub @report { index @output } } })"),
            "1: hub {0} [1: from 0] [2: from 1] [3: from 2];");
}

TEST(Lint, ALabelInAFoldSeesItsOwnRowAndTheMessageSeesThemAll) {
  EXPECT_EQ(
      findings_of(R"(query ($first: Int = 1) @lint(severity: NOTE, message: "{later} via {to}; {word|none}") {
              Item { self @report word @output index @filter(op: "=", value: ["$first"])
                next @recurse @fold @related(label: "is {later}") { later: index @output hub { to: index @output } } } })"),
      "2: 1, 2 via 0; none [2: is 1] [3: is 2];");
}

TEST(Lint, OperationsAreAUnionAndShareOptions) {
  const std::string text = R"(
    query A($at: Int = 0) @lint(severity: ERROR, message: "a") { Item { self @report index @filter(op: "=", value: ["$at"]) } }
    query B @lint(severity: ERROR, message: "b") { Item { self @report index @filter(op: "=", literal: 2) } })";
  EXPECT_EQ(findings_of(text), "1: a;3: b;");
  EXPECT_EQ(findings_of(text, {{"at", "1"}}), "2: a;3: b;");
}

TEST(Lint, TheFirstOperationGivesDefaultsAndOptionsToAll) {
  const std::string text = R"(
    query A($at: Int = 1) @lint_defaults(severity: ERROR, message: "at {index}") {
      Item { self @report index @where(is: $at) @output } }
    query B @lint(message: "before") { Item { self @report index @where(less_than: "$at") } }
    query C($at: Int) @lint(message: "after") { Item { self @report index @where(greater_than: $at) } })";
  EXPECT_EQ(findings_of(text), "2: at 1;1: before;3: after;");
  EXPECT_EQ(findings_of(text, {{"at", "2"}}), "3: at 2;1: before;2: before;");
}

TEST(Lint, MistakesAreFoundAtLoadTime) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({ Item { self @report } })", "has no `@lint`"},
      {R"(query @lint(severity: ERROR, message: "x") { Item })", "has no `@report`"},
      {R"(query @lint(severity: FATAL, message: "x") { Item { self @report } })",
       "`ERROR`, `WARNING`, `NOTE`"},
      {R"(query @lint(severity: ERROR, message: "{indx}") { Item { self @report index @output } })",
       "did you mean `index`?"},
      {R"(query @lint(severity: ERROR, message: "{word}") { Item { self @report word @output } })",
       "`word` may be null"},
      {R"(query @lint(severity: ERROR, message: "x") { Item { next @fold @report } })",
       "cannot be inside a fold"},
  };
  for (const auto& [text, cause] : cases) EXPECT_PRED2(contains, findings_of(text), cause) << text;
}

}  // namespace
}  // namespace seamlint::engine::sample
