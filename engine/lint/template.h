#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/language/checked.h"
#include "engine/lint/finding.h"

namespace seamlint::engine {

/// A lint's text with `{output}` and `{output|fallback}` placeholders.
class Template {
 public:
  enum class Nulls { need_fallback, allowed };

  Template() = default;

  /// For a label, `place` is its scope, which is present whenever the text is shown.
  /// Throws `Error` for a placeholder that names no output, or lacks a fallback that it needs.
  Template(const syntax::Literal& text, const CheckedQuery& query, ScopeId place = 0,
           Nulls nulls = Nulls::need_fallback);

  /// `path` picks a row in each fold around the place, outermost first.
  std::string render(std::span<const Value> row, std::span<const std::size_t> path = {}) const;
  /// The same, but nothing if a placeholder has no value, or several.
  std::optional<std::string> render_exactly(std::span<const Value> row,
                                            std::span<const std::size_t> path) const;
  /// The pieces of what `render` gives.
  std::vector<MessagePart> parts(std::span<const Value> row, std::span<const std::size_t> path = {}) const;

  /// Makes each placeholder context but those that `names` lists. Throws `Error` for one that it lacks.
  void identify_by(const syntax::Literal& names, const CheckedQuery& query);

 private:
  struct Piece {
    /// The text, or the placeholder's fallback.
    std::string text;
    std::optional<std::size_t> output;
    /// How many folds lie around both the output and the place.
    std::size_t shared_folds = 0;
    bool is_context = false;
  };

  void add_placeholder(std::string_view inside, Span span, const CheckedQuery& query, ScopeId place);

  Nulls nulls_ = Nulls::need_fallback;
  std::vector<Piece> pieces_;
};

}  // namespace seamlint::engine
