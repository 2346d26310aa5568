#include "adapters/core/formats/syntax.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <array>

extern "C" {
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_bash();
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_go();
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_typescript();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_java();
}

namespace seamlint {
namespace {

/// In the order of `Language`.
constexpr std::array grammars{
    tree_sitter_python, tree_sitter_bash,       tree_sitter_c,          tree_sitter_cpp, tree_sitter_rust,
    tree_sitter_go,     tree_sitter_javascript, tree_sitter_typescript, tree_sitter_tsx, tree_sitter_java};

TSParser* parser_for(Language language) {
  struct Delete {
    void operator()(TSParser* parser) const { ts_parser_delete(parser); }
  };
  thread_local std::array<std::unique_ptr<TSParser, Delete>, grammars.size()> parsers;
  const auto index = static_cast<std::size_t>(language);
  if (!parsers[index]) {
    parsers[index].reset(ts_parser_new());
    ts_parser_set_language(parsers[index].get(), grammar_of(language));
  }
  return parsers[index].get();
}

/// Stops a parse after about 2,000 recoveries from errors. Only tree-sitter's log tells of them, and that is
/// slow, so it is on for a sample of the steps. Steps are counted, so the outcome does not depend on the
/// machine.
class RecoveryLimit {
 public:
  explicit RecoveryLimit(TSParser* parser) : parser_(parser) {}

  TSParseOptions options() { return {this, should_stop}; }

 private:
  static constexpr int sample_period = 128;
  static constexpr int max_sampled_recoveries = 16;

  /// Called after each hundred steps.
  static bool should_stop(TSParseState* state) {
    auto& limit = *static_cast<RecoveryLimit*>(state->payload);
    const bool is_sampled = ++limit.reports_ % sample_period == 0;
    ts_parser_set_logger(limit.parser_, {&limit, is_sampled ? count_recovery : nullptr});
    return limit.recoveries_ > max_sampled_recoveries;
  }

  static void count_recovery(void* payload, TSLogType /*type*/, const char* message) {
    if (std::string_view(message).starts_with("recover_to_previous"))
      ++static_cast<RecoveryLimit*>(payload)->recoveries_;
  }

  TSParser* parser_;
  int reports_ = 0;
  int recoveries_ = 0;
};

TSTree* parse_tree(Language language, std::string_view text, SyntaxTree::Errors errors) {
  const auto read_rest = [](void* payload, std::uint32_t offset, TSPoint /*point*/, std::uint32_t* size) {
    const std::string_view whole = *static_cast<const std::string_view*>(payload);
    const std::string_view rest = whole.substr(std::min<std::size_t>(offset, whole.size()));
    *size = rest.size();
    return rest.data();
  };
  TSParser* parser = parser_for(language);
  RecoveryLimit limit(parser);
  TSTree* tree = ts_parser_parse_with_options(
      parser, nullptr, {&text, read_rest, TSInputEncodingUTF8, nullptr},
      errors == SyntaxTree::Errors::limited ? limit.options() : TSParseOptions());
  ts_parser_set_logger(parser, {});
  // It would otherwise go on with this text the next time.
  if (tree == nullptr) ts_parser_reset(parser);
  return tree;
}

/// Calls `visit` with a cursor at each child until it gives false. Children by index would take quadratic
/// time.
template <class Visit>
void visit_children(const SyntaxNode& parent, Visit visit) {
  if (!parent) return;
  TSTreeCursor cursor = ts_tree_cursor_new(parent.raw());
  bool has_more = ts_tree_cursor_goto_first_child(&cursor);
  while (has_more && visit(parent.wrap(ts_tree_cursor_current_node(&cursor)), cursor)) {
    has_more = ts_tree_cursor_goto_next_sibling(&cursor);
  }
  ts_tree_cursor_delete(&cursor);
}

template <class Wanted>
SyntaxNode first_child_where(const SyntaxNode& parent, Wanted is_wanted) {
  SyntaxNode found;
  visit_children(parent, [&](const SyntaxNode& child, const TSTreeCursor&) {
    if (is_wanted(child)) found = child;
    return !found;
  });
  return found;
}

template <class Wanted>
std::vector<SyntaxNode> children_where(const SyntaxNode& parent, Wanted is_wanted) {
  std::vector<SyntaxNode> found;
  visit_children(parent, [&](const SyntaxNode& child, const TSTreeCursor& cursor) {
    if (is_wanted(child, cursor)) found.push_back(child);
    return true;
  });
  return found;
}

/// Pieces that did not parse are "extra" to tree-sitter, as comments are, but callers must see them.
bool is_named_content(const SyntaxNode& node) {
  return node.is_named() && (!ts_node_is_extra(node.raw()) || ts_node_is_error(node.raw()));
}

}  // namespace

const TSLanguage* grammar_of(Language language) { return grammars[static_cast<std::size_t>(language)](); }

TSNode SyntaxNode::raw() const { return {{context_[0], context_[1], context_[2], context_[3]}, id_, tree_}; }

SyntaxNode SyntaxNode::wrap(const TSNode& node) const {
  SyntaxNode wrapped;
  std::copy_n(node.context, std::size(context_), wrapped.context_);
  wrapped.id_ = node.id;
  wrapped.tree_ = node.tree;
  wrapped.source_ = source_;
  return wrapped;
}

std::string_view SyntaxNode::kind() const { return *this ? ts_node_type(raw()) : ""; }
bool SyntaxNode::is_named() const { return *this && ts_node_is_named(raw()); }
bool SyntaxNode::has_error() const { return *this && ts_node_has_error(raw()); }
std::uint32_t SyntaxNode::begin() const { return *this ? ts_node_start_byte(raw()) : 0; }
std::uint32_t SyntaxNode::end() const { return *this ? ts_node_end_byte(raw()) : 0; }
std::string_view SyntaxNode::text() const { return {source_ + begin(), end() - begin()}; }
SyntaxNode SyntaxNode::parent() const { return *this ? wrap(ts_node_parent(raw())) : SyntaxNode(); }

SyntaxNode SyntaxNode::field(std::string_view name) const {
  return *this ? wrap(ts_node_child_by_field_name(raw(), name.data(), name.size())) : SyntaxNode();
}

std::vector<SyntaxNode> SyntaxNode::fields(std::string_view name) const {
  return children_where(*this, [name](const SyntaxNode&, const TSTreeCursor& cursor) {
    const char* field = ts_tree_cursor_current_field_name(&cursor);
    return field != nullptr && field == name;
  });
}

std::optional<std::string_view> SyntaxNode::field_in_parent() const {
  const char* field = nullptr;
  visit_children(parent(), [&](const SyntaxNode& child, const TSTreeCursor& cursor) {
    if (child == *this) field = ts_tree_cursor_current_field_name(&cursor);
    return child != *this;
  });
  return field != nullptr ? std::optional<std::string_view>(field) : std::nullopt;
}

std::vector<SyntaxNode> SyntaxNode::children() const {
  return children_where(*this, [](const SyntaxNode&, const TSTreeCursor&) { return true; });
}

std::vector<SyntaxNode> SyntaxNode::named_children() const {
  return children_where(*this,
                        [](const SyntaxNode& child, const TSTreeCursor&) { return is_named_content(child); });
}

SyntaxNode SyntaxNode::first_named_child() const { return first_child_where(*this, is_named_content); }

SyntaxNode SyntaxNode::child_of_kind(std::string_view kind) const {
  return first_child_where(*this, [kind](const SyntaxNode& child) { return child.kind() == kind; });
}

SyntaxTree::SyntaxTree(Language language, std::string_view text, Errors errors)
    : tree_(parse_tree(language, text, errors), ts_tree_delete), text_(text) {}

SyntaxNode SyntaxTree::root() const {
  SyntaxNode absent;
  absent.source_ = text_.data();
  return tree_ ? absent.wrap(ts_tree_root_node(tree_.get())) : absent;
}

SyntaxNode SyntaxTree::first_error() const {
  SyntaxNode found;
  SyntaxNode next = root();
  while (next.has_error()) {
    found = next;
    if (ts_node_is_error(found.raw())) break;
    next = first_child_where(found, [](const SyntaxNode& child) { return child.has_error(); });
  }
  return found;
}

}  // namespace seamlint
