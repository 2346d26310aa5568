#pragma once

#include <mutex>
#include <unordered_map>

#include "adapters/core/formats/syntax.h"
#include "adapters/core/repo/repo.h"

namespace seamlint::generic {

class SyntaxFile;

/// A syntax node with an address of its own, which the graph needs for a vertex.
struct SyntaxVertex {
  SyntaxNode node;
  const SyntaxFile* tree = nullptr;

  Span span() const;
};

/// A file's syntax tree in one language, shared by all queries.
class SyntaxFile {
 public:
  /// A file with a syntax error gets a notice.
  static const SyntaxFile& of(const File& file, Language language);

  const File& file() const { return file_; }
  Language language() const { return language_; }
  SyntaxNode root() const { return tree_.root(); }

  /// Null for an absent node.
  const SyntaxVertex* vertex(const SyntaxNode& node) const;

 private:
  SyntaxFile(const File& file, Language language);

  const File& file_;
  Language language_;
  SyntaxTree tree_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<const void*, SyntaxVertex> vertices_;
};

}  // namespace seamlint::generic
