#pragma once

#include <memory>
#include <span>
#include <string>

#include "engine/exec/session.h"
#include "engine/language/shared_fragments.h"
#include "engine/language/variables.h"

namespace seamlint::engine {

struct Column {
  std::string name;
  TypeRef type;
};

/// A checked query with its variables filled in. The graph and the source must outlive it.
class Query {
 public:
  /// Throws `Error` at the first mistake in the query or the variables. Lint directives are allowed and
  /// ignored. The operations of a lint run in turn, and each has null in the columns that it lacks.
  Query(const Graph& graph, const Source& source, const Variables& variables = {},
        const SharedFragments& fragments = {});
  ~Query();

  std::span<const Column> columns() const;
  /// Whether one of its operations starts at this entry point.
  bool starts_at(std::string_view entry_point) const;

  void run(Session& session, const RowSink& sink) const;

  /// Runs it, and describes each step of the plan with the rows that it gave, and where they ran out.
  std::string explain(Session& session, const RowSink& sink) const;

 private:
  struct Compiled;
  std::unique_ptr<const Compiled> compiled_;
};

}  // namespace seamlint::engine
