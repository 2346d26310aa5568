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
  /// ignored.
  Query(const Graph& graph, const Source& source, const Variables& variables = {},
        const SharedFragments& fragments = {});
  ~Query();

  std::span<const Column> columns() const;

  void run(Session& session, const RowSink& sink) const;

  /// Runs it, and describes each step of the plan with the rows that it gave, and where they ran out.
  std::string explain(Session& session, const RowSink& sink) const;

 private:
  struct Compiled;
  std::unique_ptr<const Compiled> compiled_;
};

}  // namespace seamlint::engine
