#pragma once

#include <vector>

#include "engine/graph/graph.h"
#include "engine/language/checked.h"

namespace seamlint::engine {

/// Notes where tags are defined and operands used while a query is walked. A tag may be used above the place
/// where it is written, so they are tied together only at the end.
class References {
 public:
  References(const Graph& graph, CheckedQuery& query) : graph_(graph), query_(query) {}

  /// Tags defined between these two calls belong to one use of a fragment.
  void enter_fragment();
  void leave_fragment();

  void declare_variable(const syntax::Parameter& declaration);
  void define_tag(const syntax::Name& name, const Subject& subject);
  /// Call it when a fold's last field has been walked, before its count's directives.
  void close_fold(ScopeId fold);

  /// These note the filter, or the argument, that was last added to the scope.
  void use_filter(const Subject& subject);
  void use_argument(ScopeId scope);

  /// Binds every operand and operator. Throws `Error` at the first that breaks a rule.
  void resolve();

 private:
  using Namespace = std::uint32_t;

  struct Definition {
    Namespace space;
    Span span;
    bool is_used = false;
  };

  struct Use {
    enum class Kind { filter, count_filter, argument };

    Kind kind;
    ScopeId scope;
    std::size_t index;
    Namespace space;
  };

  void resolve_filter(const Use& use);
  void resolve_argument(const Use& use);
  std::optional<TagId> find_tag(std::string_view name, Namespace space) const;
  void bind_tag(Operand& operand, const Use& use);
  void check_tag_order(const Operand& operand, const Use& use) const;
  Variable* find_variable(std::string_view name);
  std::optional<TypeRef> own_type(const Operand& operand);
  void check_operand_type(const Operand& operand);

  const Graph& graph_;
  CheckedQuery& query_;
  /// The namespace around each; the operation's own is 0.
  std::vector<Namespace> outer_spaces_{0};
  Namespace space_ = 0;
  /// By `TagId`.
  std::vector<Definition> definitions_;
  /// By `ScopeId`: how many tags were defined when a fold closed.
  std::vector<TagId> tags_at_close_;
  std::vector<Use> uses_;
  /// The first use of each variable that has no declaration.
  std::vector<const Operand*> inferred_;
};

}  // namespace seamlint::engine
