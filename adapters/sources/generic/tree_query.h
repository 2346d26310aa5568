#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/formats/syntax.h"
#include "adapters/sources/generic/telltales.h"

struct TSQuery;

namespace seamlint::generic {

/// A compiled tree-sitter query, with the predicates that the library leaves to its callers.
class TreeQuery {
 public:
  struct Capture {
    std::uint32_t id;
    SyntaxNode node;
  };
  using Match = std::vector<Capture>;

  /// Compiles each query once. Throws `Error` for a mistake in it.
  static const TreeQuery& get(Language language, std::string_view text);

  /// Throws `Error` if the query has no such capture.
  std::uint32_t capture_id(std::string_view name) const;

  bool may_match(std::string_view text) const;
  std::vector<Match> matches(const SyntaxNode& root) const;

 private:
  struct Predicate {
    std::uint32_t capture = 0;
    bool is_negated = false;
    /// The capture's text is one of `texts`, or matches `regex`, or equals `other_capture`'s.
    std::vector<std::string> texts;
    std::optional<Regex> regex;
    std::optional<std::uint32_t> other_capture;

    bool holds(const Match& match) const;
  };

  struct Pattern {
    std::vector<Predicate> predicates;
    Telltales telltales;
  };

  /// A predicate's name or argument.
  struct Term {
    std::string_view text;
    std::optional<std::uint32_t> capture;
  };

  TreeQuery(Language language, std::string_view text);

  std::string_view capture_name(std::uint32_t id) const;
  void add_pattern(std::uint32_t index, std::string_view text);
  void add_matches(const SyntaxNode& root, std::vector<Match>& found) const;
  static Predicate read_predicate(const std::vector<Term>& terms);

  std::unique_ptr<TSQuery, void (*)(TSQuery*)> query_;
  std::vector<Pattern> patterns_;
  /// Set if every match lies inside one node of this kind, and has telltales.
  std::string root_kind_;
};

}  // namespace seamlint::generic
