#include "engine/query.h"

#include <algorithm>

#include "engine/exec/executor.h"
#include "engine/exec/explain.h"
#include "engine/language/checker.h"
#include "engine/language/lexer.h"
#include "engine/language/parser.h"
#include "engine/plan/planner.h"

namespace seamlint::engine {

struct Query::Compiled {
  syntax::QueryDocument document;
  CheckedQuery checked;
  std::unique_ptr<const Plan> plan;
  std::vector<Column> columns;
};

Query::Query(const Graph& graph, const Source& source, const Variables& variables,
             const SharedFragments& fragments) {
  auto compiled = std::make_unique<Compiled>();
  compiled->document = parse_query_document(source);
  const auto& operations = compiled->document.operations;
  if (operations.empty()) reject(source.whole(), "there is no query here");
  if (operations.size() > 1) reject(operations[1].span, "only a lint can have several operations");

  CheckedQuery& checked = compiled->checked;
  checked = std::move(check_document(graph, compiled->document, fragments).front());
  std::erase_if(checked.outputs,
                [](const Output& output) { return output.subject.kind == Subject::Kind::place; });
  reject_unused(variables, {&checked, 1});
  compiled->plan = make_plan(graph, checked, variables);
  for (const Output& output : checked.outputs) compiled->columns.push_back({output.name, output.type});
  compiled_ = std::move(compiled);
}

Query::~Query() = default;

std::span<const Column> Query::columns() const { return compiled_->columns; }

void Query::run(Session& session, const RowSink& sink) const {
  Executor(*compiled_->plan, session, sink).run();
}

std::string Query::explain(Session& session, const RowSink& sink) const {
  return explain_plan(*compiled_->plan, session, sink);
}

}  // namespace seamlint::engine
