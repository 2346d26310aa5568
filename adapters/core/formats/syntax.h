#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

struct TSLanguage;
struct TSNode;
struct TSTree;

namespace seamlint {

enum class Language : std::uint8_t { python, bash, c, cpp, rust, go, javascript, typescript, tsx, java };

/// For tree-sitter's own functions.
const TSLanguage* grammar_of(Language language);

/// A node of a `SyntaxTree`, which must outlive it. Look-ups never fail: an absent node is false, has no kind
/// or text, and leads to other absent nodes.
class SyntaxNode {
 public:
  SyntaxNode() = default;

  explicit operator bool() const { return id_ != nullptr; }
  bool operator==(const SyntaxNode& other) const { return id_ == other.id_; }

  /// The grammar's name for it, such as `function_definition`; for a token such as `(`, its text.
  std::string_view kind() const;
  bool is_named() const;
  std::string_view text() const;
  std::uint32_t begin() const;
  std::uint32_t end() const;

  /// The first child in this field, and all of them.
  SyntaxNode field(std::string_view name) const;
  std::vector<SyntaxNode> fields(std::string_view name) const;
  /// With tokens.
  std::vector<SyntaxNode> children() const;
  /// Without tokens and comments.
  std::vector<SyntaxNode> named_children() const;
  /// The first of `named_children()`.
  SyntaxNode first_named_child() const;
  /// The first child or token of this kind.
  SyntaxNode child_of_kind(std::string_view kind) const;
  /// Searches from the root, so avoid it in loops.
  SyntaxNode parent() const;
  /// The field of `parent()` that holds it.
  std::optional<std::string_view> field_in_parent() const;

  /// Whether it, or anything inside it, did not parse.
  bool has_error() const;

  /// For tree-sitter's own functions.
  TSNode raw() const;
  /// Another node of the same tree.
  SyntaxNode wrap(const TSNode& node) const;

 private:
  friend class SyntaxTree;

  std::uint32_t context_[4] = {};
  const void* id_ = nullptr;
  const TSTree* tree_ = nullptr;
  const char* source_ = nullptr;
};

/// A text parsed by tree-sitter. The text must outlive it. Trees may be very deep, so bound any recursion.
class SyntaxTree {
 public:
  /// Getting past errors takes time that grows with the square of their number.
  enum class Errors : std::uint8_t { any_number, limited };

  SyntaxTree(Language language, std::string_view text, Errors errors = Errors::any_number);

  /// Absent if the text has more errors than the limit allows.
  SyntaxNode root() const;
  /// The first piece that did not parse, or the place of the first missing token; absent if all is well.
  SyntaxNode first_error() const;

 private:
  std::unique_ptr<TSTree, void (*)(TSTree*)> tree_;
  std::string_view text_;
};

}  // namespace seamlint
