#include "engine/exec/explain.h"

#include "base/text.h"
#include "engine/exec/executor.h"

namespace seamlint::engine {
namespace {

std::string describe_test(const Test& test) {
  const Filter& filter = *test.filter;
  const std::string subject = filter.subject.kind == Subject::Kind::count
                                  ? fmt::format("count of {}", filter.subject.name)
                                  : std::string(filter.subject.name);
  const std::string operand = filter.operand.kind == Operand::Kind::none ? ""
                              : test.operand.tag != nullptr ? fmt::format(" %{}", test.operand.tag->name)
                                                            : " " + test.operand.constant.json();
  return fmt::format("{} {}{}", subject, filter.operator_name, operand);
}

std::string describe_edge(const Scope& scope) {
  std::string text(scope.edge.text);
  if (scope.is_optional) text += " @optional";
  if (scope.depth != 0) text += " @recurse";
  if (scope.is_fold) text += " @fold";
  return text;
}

class Explanation {
 public:
  Explanation(const Plan& plan, std::span<const StepCounts> counts) : plan_(plan), counts_(counts) {}

  std::string text() && {
    add_block(plan_.block, true);
    const std::uint64_t rows = counts_[plan_.block.back().id].passed;
    return fmt::format("{:>9}  {:>4}  step\n{}{}\n", "rows", "line", lines_,
                       rows > 0 ? plural(rows, "row") : dead_end_);
  }

 private:
  std::size_t depth_of(ScopeId scope) const {
    return scope <= 1 ? 0 : 1 + depth_of(plan_.query->scopes[scope].parent);
  }

  void add_line(std::uint64_t rows, Span span, std::size_t depth, const std::string& step,
                std::string_view remark, bool is_outermost) {
    lines_ += fmt::format("{:>9}  {:>4}  {}{}{}\n", rows, span.start().line, std::string(2 * depth, ' '),
                          printable(step), remark);
    if (rows == 0 && is_outermost && dead_end_.empty()) {
      dead_end_ = fmt::format("no rows: they run out at `{}`{}, {}:{}", printable(step), remark,
                              printable(span.path()), span.start().line);
    }
  }

  void add_expansion(const Step& step, bool is_outermost) {
    const Scope& scope = *step.expansion->checked;
    const StepCounts& counts = counts_[step.id];
    const std::size_t depth = depth_of(step.expansion->scope);
    std::string remark;
    if (counts.doubts > 0) remark += fmt::format(" (incomplete {})", plural(counts.doubts, "time"));
    if (counts.probes > 0) remark += fmt::format(" (hash join, {})", plural(counts.probes, "look-up"));
    const bool is_narrowed = !scope.coercions.empty();
    add_line(is_narrowed ? counts.visited : counts.passed, scope.edge.span, depth, describe_edge(scope),
             remark, is_outermost && !scope.is_optional);
    if (is_narrowed) {
      add_line(counts.passed, scope.edge.span, depth + 1,
               fmt::format("... on {}", scope.coercions.back()->name), "", is_outermost);
    }
  }

  void add_condition(const Step& step, bool is_outermost) {
    std::vector<std::string> alternatives;
    for (const Test* test : step.tests) {
      if (test->own_fold != nullptr) add_block(test->own_fold->block, false);
      alternatives.push_back(describe_test(*test));
    }
    const Test& first = *step.tests.front();
    const StepCounts& counts = counts_[step.id];
    add_line(counts.passed, first.filter->span, depth_of(first.subject.home) + 1,
             "where " + join(alternatives, " or "),
             counts.doubts > 0 ? fmt::format(" (unknown for {})", counts.doubts) : "", is_outermost);
  }

  void add_block(const Block& block, bool is_outermost) {
    for (const Step& step : block) {
      if (step.kind == Step::Kind::expand) add_expansion(step, is_outermost);
      if (step.kind == Step::Kind::require) add_condition(step, is_outermost);
      if (step.kind == Step::Kind::fold) add_block(step.fold->block, false);
    }
  }

  const Plan& plan_;
  std::span<const StepCounts> counts_;
  std::string lines_;
  std::string dead_end_;
};

}  // namespace

std::string explain_plan(const Plan& plan, Session& session, const RowSink& sink) {
  Executor executor(plan, session, sink);
  executor.run();
  return Explanation(plan, executor.counts()).text();
}

}  // namespace seamlint::engine
