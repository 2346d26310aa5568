#include "engine/query.h"

#include <algorithm>

#include "engine/exec/executor.h"
#include "engine/exec/explain.h"
#include "engine/language/checker.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"
#include "engine/language/parser.h"
#include "engine/plan/planner.h"

namespace seamlint::engine {

namespace {

struct PlannedOperation {
  std::unique_ptr<const Plan> plan;
  /// The column of each output.
  std::vector<std::size_t> columns;
};

}  // namespace

struct Query::Compiled {
  syntax::QueryDocument document;
  std::vector<CheckedQuery> checked;
  std::vector<PlannedOperation> operations;
  std::vector<Column> columns;

  std::size_t column_for(const Output& output) {
    const auto column = std::ranges::find(columns, output.name, &Column::name);
    if (column != columns.end()) return column - columns.begin();
    columns.push_back({output.name, output.type});
    return columns.size() - 1;
  }

  /// Calls `run` with each plan and a sink for its rows, until `sink` wants no more.
  template <class Run>
  void for_each_plan(const RowSink& sink, Run run) const {
    if (operations.size() == 1) return run(*operations[0].plan, sink);
    bool wants_more = true;
    for (const PlannedOperation& operation : operations) {
      std::vector<Value> wide(columns.size());
      const RowSink widen = [&](std::span<const Value> row) {
        for (std::size_t i = 0; i < row.size(); ++i) wide[operation.columns[i]] = row[i];
        return wants_more = sink(wide);
      };
      if (wants_more) run(*operation.plan, widen);
    }
  }
};

Query::Query(const Graph& graph, const Source& source, const Variables& variables,
             const SharedFragments& fragments) {
  auto compiled = std::make_unique<Compiled>();
  compiled->document = parse_query_document(source);
  const auto& operations = compiled->document.operations;
  if (operations.empty()) reject(source.whole(), "there is no query here");
  const bool is_lint = find_directive(operations[0], "lint") != nullptr ||
                       find_directive(operations[0], "lint_defaults") != nullptr;
  if (operations.size() > 1 && !is_lint)
    reject(operations[1].span, "only a lint can have several operations");

  compiled->checked = check_document(graph, compiled->document, fragments);
  reject_unused(variables, compiled->checked);
  for (CheckedQuery& checked : compiled->checked) {
    std::erase_if(checked.outputs,
                  [](const Output& output) { return output.subject.kind == Subject::Kind::place; });
    PlannedOperation& operation = compiled->operations.emplace_back();
    operation.plan = make_plan(graph, checked, variables);
    for (const Output& output : checked.outputs) operation.columns.push_back(compiled->column_for(output));
  }
  compiled_ = std::move(compiled);
}

Query::~Query() = default;

std::span<const Column> Query::columns() const { return compiled_->columns; }

bool Query::starts_at(std::string_view entry_point) const {
  return std::ranges::any_of(compiled_->checked, [&](const CheckedQuery& query) {
    return query.scopes[1].edge.text == entry_point;
  });
}

void Query::run(Session& session, const RowSink& sink) const {
  compiled_->for_each_plan(
      sink, [&](const Plan& plan, const RowSink& rows) { Executor(plan, session, rows).run(); });
}

std::string Query::explain(Session& session, const RowSink& sink) const {
  std::string text;
  compiled_->for_each_plan(sink, [&](const Plan& plan, const RowSink& rows) {
    text += (text.empty() ? "" : "\n") + explain_plan(plan, session, rows);
  });
  return text;
}

}  // namespace seamlint::engine
