#pragma once

#include <vector>

#include "adapters/core/formats/syntax.h"
#include "adapters/sources/python/syntax/skim.h"
#include "adapters/sources/python/syntax/statement.h"

namespace seamlint::python {

/// Turns the nodes of a skimmed text into expressions with spans in the original file.
class ExpressionReader {
 public:
  ExpressionReader(const Source& source, const Skimmed& skimmed, std::vector<SyntaxFeature>& features)
      : source_(source), skimmed_(skimmed), features_(features) {}

  Expression read(const SyntaxNode& node);
  /// The named children of `node`.
  std::vector<Expression> read_children(const SyntaxNode& node);

  Span span_of(const SyntaxNode& node) const { return span_between(node, node); }
  Span span_between(const SyntaxNode& first, const SyntaxNode& last) const;
  void note_feature(const SyntaxNode& node, std::string_view name, std::string_view since);

 private:
  Expression read_form(const SyntaxNode& node);
  Expression with_children(Expression::Kind kind, const SyntaxNode& node, std::string_view text = {});
  Expression read_named(Expression::Kind kind, const SyntaxNode& node, std::size_t name_index);
  Expression read_applied(Expression::Kind kind, const SyntaxNode& node);
  Expression read_strings(const SyntaxNode& node, const std::vector<SyntaxNode>& strings);
  Expression read_operation(const SyntaxNode& node);
  Expression read_slice(const SyntaxNode& node);
  Expression read_lambda(const SyntaxNode& node);

  const Source& source_;
  const Skimmed& skimmed_;
  std::vector<SyntaxFeature>& features_;
  int depth_ = 0;
};

}  // namespace seamlint::python
