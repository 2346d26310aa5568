#pragma once

#include <vector>

#include "engine/graph/graph.h"
#include "engine/language/spreads.h"

namespace seamlint::engine {

/// Notes where tags are defined and operands used while a query is walked. A tag may be used above the place
/// where it is written, so they are tied together only at the end.
class References {
 public:
  /// A variable that one of the file's `operations` declares serves them all.
  References(const Graph& graph, std::span<const syntax::Operation> operations, CheckedQuery& query)
      : graph_(graph), operations_(operations), query_(query) {}

  /// Tags defined between these two calls belong to one use of a fragment, but for those that it gives.
  void enter_fragment(const Spread& spread);
  void leave_fragment();

  void declare_variable(const syntax::Parameter& written);
  void define_tag(const syntax::Name& name, const Subject& subject);
  /// Call it when a fold's last field has been walked, before its count's directives.
  void close_fold(ScopeId fold);

  /// Whether an operand is a tag that is written above this point, but in a later scope than `scope`.
  bool needs_later_scope(Operand operand, ScopeId scope) const;

  /// Binds `%tag` or `$variable` in a `compute` at once, since its type decides the result's. So the tag must
  /// be written above it.
  Operand bind_input(const syntax::Name& written);
  /// Notes the tags that a computed subject reads, once its scope is known.
  void use_computation(const Subject& subject);

  /// These note the filter, or the argument, that was last added to the scope.
  void use_filter(const Subject& subject);
  void use_argument(ScopeId scope);

  /// Binds every operand and operator. Throws `Error` at the first that breaks a rule.
  void resolve();

 private:
  using Namespace = std::uint32_t;

  /// One use of a fragment.
  struct Space {
    Namespace outer = 0;
    std::vector<FragmentArgument> arguments;
    /// Those that it has yet to define.
    std::vector<syntax::Name> tags_to_give;
  };

  struct Definition {
    Namespace space;
    Span span;
    bool is_used = false;
  };

  struct Use {
    enum class Kind { filter, count_filter, argument };

    Kind kind;
    ScopeId scope;
    std::size_t index = 0;
    Namespace space = 0;
  };

  void add_variable(const syntax::Parameter& declaration);
  void resolve_filter(const Use& use);
  void resolve_argument(const Use& use);
  Namespace substitute(Operand& operand, Namespace space) const;
  void bind(Operand& operand, const Use& use);
  void bind_name(Operand& operand, Namespace space, bool may_be_tag);
  std::vector<std::string_view> tag_names() const;
  TypeRef input_type(const Operand& operand) const;
  std::optional<TagId> find_own_tag(std::string_view name, Namespace space) const;
  std::optional<TagId> find_tag(std::string_view name, Namespace space) const;
  void bind_tag(Operand& operand, Namespace space);
  void check_tag_order(const Operand& operand, const Use& use) const;
  const syntax::Parameter* declaration_of(std::string_view variable) const;
  const syntax::Parameter* declaration_in_file(std::string_view variable) const;
  std::optional<TypeRef> own_type(const Operand& operand) const;
  void check_operand_type(const Operand& operand);

  const Graph& graph_;
  std::span<const syntax::Operation> operations_;
  CheckedQuery& query_;
  /// By `Namespace`; the operation's own is 0.
  std::vector<Space> spaces_{1};
  Namespace space_ = 0;
  /// By `TagId`.
  std::vector<Definition> definitions_;
  /// By `ScopeId`: how many tags were defined when a fold closed.
  std::vector<TagId> tags_at_close_;
  std::vector<Use> uses_;
  std::vector<Subject> computed_;
  std::vector<std::string_view> declared_here_;
  /// The first use of each variable that has no declaration.
  std::vector<const Operand*> inferred_;
};

}  // namespace seamlint::engine
