#pragma once

#include "engine/language/syntax.h"

namespace seamlint::engine {

/// Throws `Error` at the first mistake in the syntax.
syntax::QueryDocument parse_query_document(const Source& source);

/// Nothing unless the text is one value. GraphQL's values include JSON's, apart from objects, which no
/// variable takes.
std::optional<syntax::Literal> try_parse_literal(const Source& source);

}  // namespace seamlint::engine
