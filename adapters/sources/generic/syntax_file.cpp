#include "adapters/sources/generic/syntax_file.h"

#include <tree_sitter/api.h>

#include "adapters/sources/generic/languages.h"
#include "base/text.h"

namespace seamlint::generic {
namespace {

struct TreesOfFile {
  explicit TreesOfFile(const File& /*file*/) {}

  PureOnceMap<Language, SyntaxFile> by_language;
};

}  // namespace

Span SyntaxVertex::span() const { return tree->file().span(node.begin(), node.end()); }

const SyntaxFile& SyntaxFile::of(const File& file, Language language) {
  return file.get<TreesOfFile>().by_language.get(language, [&] { return SyntaxFile(file, language); });
}

SyntaxFile::SyntaxFile(const File& file, Language language)
    : file_(file), language_(language), tree_(language, file.text()) {
  if (const SyntaxNode error = tree_.first_error()) {
    file.repo().notice({file.span(error.begin(), error.begin()),
                        fmt::format("part of it could not be read as {}", name_of_language(language))});
  }
}

const SyntaxVertex* SyntaxFile::vertex(const SyntaxNode& node) const {
  if (!node) return nullptr;
  const std::lock_guard lock(mutex_);
  return &vertices_.try_emplace(node.raw().id, SyntaxVertex{node, this}).first->second;
}

}  // namespace seamlint::generic
