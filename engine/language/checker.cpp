#include "engine/language/checker.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/computation.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"
#include "engine/language/recursion.h"
#include "engine/language/references.h"

namespace seamlint::engine {
namespace {

/// Fragments can multiply a short text, and each scope is a level of the executor's stack.
constexpr std::size_t max_selections = 20'000;
constexpr std::size_t max_scopes = 1'000;
constexpr std::size_t max_fold_depth = 30;

/// Where a selection stands.
struct Context {
  ScopeId scope = 0;
  /// The type whose fields can be named here.
  const Type* type = nullptr;
  /// The aliases of the edges around it.
  std::string prefix;
  /// Whether it is inside `@none` or `@some`.
  bool is_quantified = false;
  bool is_in_coercion = false;
  /// The use of the fragment that it is written in, if any.
  const Spread* spread = nullptr;
};

/// Adds what lies in a scope.
using Contents = std::function<void(const Context&)>;

std::string_view alias_or_name(const syntax::Selection& field) {
  return field.alias.empty() ? field.name.text : field.alias;
}

class Checker {
 public:
  Checker(const Graph& graph, const syntax::QueryDocument& document, const SharedFragments& shared)
      : graph_(graph),
        schema_(graph.schema()),
        document_(document),
        shared_(shared),
        references_(graph, document.operations, query_) {}

  CheckedQuery check(const syntax::Operation& operation) && {
    check_operation_shape(operation);
    for (const syntax::Parameter& variable : operation.variables) references_.declare_variable(variable);
    query_.scopes.push_back({.target = &schema_.root()});
    add_field(operation.selections.front(), {.type = &schema_.root()});
    query_.scopes[0].end = static_cast<ScopeId>(query_.scopes.size());
    references_.resolve();
    return std::move(query_);
  }

 private:
  void check_operation_shape(const syntax::Operation& operation) const {
    for (const syntax::Directive& directive : operation.directives) {
      const auto& [name, span] = directive.name;
      if (!is_one_of(name, {"lint", "lint_defaults"}) || find_directive(operation, name) != &directive) {
        reject(span, "an operation takes no directive but one `@lint` and one `@lint_defaults`");
      }
      if (name == "lint_defaults" && &operation != document_.operations.data()) {
        reject(span, "`@lint_defaults` goes on the first operation", "there it serves the whole file");
      }
    }
    const syntax::Selection& entry = operation.selections.front();
    if (operation.selections.size() > 1) {
      reject(operation.selections[1].name.span, "a query has one entry point");
    }
    if (entry.kind != syntax::Selection::Kind::field ||
        schema_.root().find_field(entry.name.text) == nullptr) {
      const auto entry_points = schema_.root().field_names();
      const std::string nearest = did_you_mean(entry.name.text, entry_points);
      reject(entry.name.span, "a query starts with an entry point",
             nearest.empty() ? fmt::format("those are `{}`", join(entry_points, "`, `")) : nearest);
    }
    if (!entry.directives.empty()) reject(entry.directives[0].name.span, "an entry point takes no directive");
  }

  void add_selections(std::span<const syntax::Selection> selections, const Context& context) {
    bool has_coercion = context.is_in_coercion;
    for (const syntax::Selection& selection : selections) {
      if (++selection_count_ > max_selections || query_.scopes.size() > max_scopes) {
        reject(selection.name.span,
               fmt::format("this query has more than {} fields or {} edges", max_selections, max_scopes));
      }
      if (selection.kind == syntax::Selection::Kind::field) {
        add_field(selection, context);
      } else if (selection.kind == syntax::Selection::Kind::spread) {
        add_spread(selection, context);
      } else if (!selection.directives.empty()) {
        reject(selection.directives[0].name.span, "a fragment takes no directive",
               "put it on the edge, or on `self { ... }`");
      } else if (selection.name.text.empty()) {
        add_selections(selection.selections, context);
      } else if (std::exchange(has_coercion, true)) {
        reject(selection.name.span, "this edge already has a coercion",
               "for either of two types, put both in `any_of { }`");
      } else {
        add_coercion(selection, context);
      }
    }
  }

  void add_coercion(const syntax::Selection& coercion, Context context) {
    const Type& type = schema_.require(coercion.name);
    if (&type == context.type) {
      reject(coercion.name.span, fmt::format("this is a `{}` already", type.name), "remove the coercion");
    }
    if (!type.is_a(*context.type)) {
      reject(coercion.name.span, fmt::format("`{}` is not a kind of `{}`", type.name, context.type->name));
    }
    query_.scopes[context.scope].coercions.push_back(&type);
    context.type = &type;
    context.is_in_coercion = true;
    add_selections(coercion.selections, context);
  }

  void add_spread(const syntax::Selection& selection, Context context) {
    const syntax::Name& name = selection.name;
    const Spread spread = read_spread(selection, context.spread, document_.fragments, shared_);
    const syntax::Fragment& fragment = *spread.fragment;
    if (has_item(open_fragments_, &fragment)) {
      reject(name.span, fmt::format("the fragment `{}` uses itself", name.text),
             "use `@recurse` to repeat an edge");
    }
    constexpr std::size_t max_fragment_depth = 32;
    if (open_fragments_.size() == max_fragment_depth) {
      reject(name.span, fmt::format("fragments nest at most {} deep", max_fragment_depth));
    }
    const Type& type = schema_.require(fragment.type);
    if (!context.type->is_a(type)) {
      const auto& ours = context.type->object_types;
      if (std::ranges::find_first_of(ours, type.object_types) == ours.end()) {
        reject(name.span, fmt::format("`{}` is a fragment on `{}`, and this is a `{}`", name.text, type.name,
                                      context.type->name));
      }
      query_.scopes[context.scope].coercions.push_back(&type);
    }
    context.type = &type;
    context.is_in_coercion = false;
    context.spread = &spread;
    add_once(query_.used_fragments, &fragment);
    open_fragments_.push_back(&fragment);
    references_.enter_fragment(spread);
    add_selections(fragment.selections, context);
    references_.leave_fragment();
    open_fragments_.pop_back();
  }

  void add_field(const syntax::Selection& selection, const Context& context) {
    const std::string_view name = selection.name.text;
    const Field* field = context.type->find_field(name);
    if (field != nullptr && !field->is_edge) {
      add_property(selection,
                   {Subject::Kind::property, context.scope, name, schema_.value_type(field->type),
                    schema_.find_enum(field->type)},
                   context);
    } else if (field != nullptr || name == "self") {
      add_edge(selection, field, read_edge_directives(selection), context,
               [&](const Context& inner) { add_selections(selection.selections, inner); });
    } else if (is_one_of(name, {"any_of", "all_of", "not"})) {
      add_block(selection, context);
    } else if (name == "compute") {
      add_property(selection, add_computation(selection, *context.type, graph_, references_, query_),
                   context);
    } else if (name == "__typename") {
      add_property(selection, {Subject::Kind::type_name, context.scope, name, TypeRef{"String"}.required()},
                   context);
    } else if (name == "__id" || name == "_id") {
      add_property(selection, {Subject::Kind::identity, context.scope, name, TypeRef{"ID"}.required()},
                   context);
    } else {
      reject(selection.name.span, fmt::format("`{}` has no field `{}`", context.type->name, name),
             help_for_missing_field(*context.type, name));
    }
  }

  void add_block(const syntax::Selection& block, const Context& context) {
    const auto& [name, span] = block.name;
    if (block.selections.empty() || !block.arguments.empty() || !block.directives.empty()) {
      reject(span, fmt::format("`{}` takes conditions in braces, and nothing else", name),
             fmt::format("write `{} {{ ... }}`", name));
    }
    const auto add_contents = [&](const Context& inner) { add_selections(block.selections, inner); };
    if (name == "all_of") return add_contents(context);
    if (name == "not") return add_self(block.name, quantified({"none", span}), context, add_contents);
    add_self(block.name, {}, context, [&](const Context& inner) {
      for (const syntax::Selection& alternative : block.selections) add_alternative(alternative, inner);
    });
  }

  /// Each alternative is one filter of the scope of its `any_of`: on a property, or on the count of a fold.
  void add_alternative(const syntax::Selection& alternative, const Context& context) {
    constexpr std::string_view label = "any_of";
    const auto add_it = [&](const Context& inner) { add_selections({&alternative, 1}, inner); };
    const Field* field = context.type->find_field(alternative.name.text);
    const bool is_property = field != nullptr
                                 ? !field->is_edge
                                 : is_one_of(alternative.name.text, {"compute", "_id", "__id", "__typename"});
    if (alternative.kind == syntax::Selection::Kind::field && is_property) {
      const auto [filters, tags, outputs] = read_property_directives(alternative);
      if (filters.empty()) {
        reject(alternative.name.span, "this alternative tests nothing, so it always holds",
               "add a filter, move it out of `any_of`, or group it with others in `all_of { }`");
      }
      // A scope's own filters come before its folds, and alternatives are tried in the order written.
      const bool follows_fold = query_.scopes.size() > context.scope + 1;
      if (!follows_fold && filters.size() == 1 && filters[0].any.empty() && tags.empty() && outputs.empty()) {
        add_it(context);
        query_.scopes[context.scope].filters.back().any = label;
        return;
      }
    }
    const Span span = alternative.name.span;
    add_self({"all_of", span}, quantified({"some", span}, label), context, add_it);
  }

  /// Opens a scope on the same vertex.
  void add_self(const syntax::Name& name, const EdgeDirectives& directives, const Context& outer,
                const Contents& contents) {
    add_edge({.name = name}, nullptr, directives, outer, contents);
  }

  std::string help_for_missing_field(const Type& type, std::string_view name) const {
    if (is_one_of(name, {"or", "and"})) return "write `any_of { }` or `all_of { }`";
    for (const TypeId id : type.object_types) {
      const Type& subtype = schema_.types()[id];
      if (subtype.find_field(name) != nullptr) return fmt::format("it is in `... on {} {{ }}`", subtype.name);
    }
    const std::string nearest = did_you_mean(name, type.field_names());
    return nearest.empty() ? fmt::format("its fields are `{}`", join(type.field_names(), "`, `")) : nearest;
  }

  void add_property(const syntax::Selection& selection, Subject subject, const Context& context) {
    if (!selection.arguments.empty() && subject.computation == nullptr)
      reject(selection.arguments[0].name.span, "a property takes no arguments");
    if (!selection.selections.empty()) {
      reject(selection.selections[0].name.span,
             fmt::format("`{}` is a `{}`, which has no fields", subject.name, subject.type.text()));
    }
    const ValueDirectives directives = read_property_directives(selection);
    if (subject.kind == Subject::Kind::identity && !directives.outputs.empty()) {
      reject(directives.outputs[0].span, "an identity differs from run to run, so it cannot be an output");
    }
    const auto add_it = [&](const Context& inner) {
      subject.scope = inner.scope;
      if (subject.computation != nullptr) references_.use_computation(subject);
      add_value(directives, subject, alias_or_name(selection), inner);
    };
    const auto must_wait = [&](const FilterDirective& filter) {
      return filter.operand.is_short && references_.needs_later_scope(filter.operand, context.scope);
    };
    const auto is_later = [&](ScopeId scope) { return scope > context.scope; };
    if (std::ranges::none_of(directives.filters, must_wait) &&
        std::ranges::none_of(query_.tag_scopes_of(subject), is_later)) {
      return add_it(context);
    }
    add_self({"self", selection.name.span}, {}, context, add_it);
  }

  /// `name` is what a tag or output is called unless its directive says otherwise.
  void add_value(const ValueDirectives& directives, const Subject& subject, std::string_view name,
                 const Context& context) {
    const bool is_count = subject.kind == Subject::Kind::count;
    Scope& scope = query_.scopes[subject.scope];
    for (const FilterDirective& filter : directives.filters) {
      if (filter.needs_boolean && !subject.type.is("Boolean")) {
        reject(
            filter.op.span,
            fmt::format("`{}` is a `{}`, which is neither true nor false", subject.name, subject.type.text()),
            "compare it with `@where`");
      }
      (is_count ? scope.count_filters : scope.filters)
          .push_back({.subject = subject,
                      .operator_name = filter.op.text,
                      .span = filter.op.span,
                      .operand = filter.operand,
                      .any = filter.any,
                      .because = filter.because});
      if (filter.because != nullptr) check_cause(*filter.because, *scope.target);
      references_.use_filter(subject);
    }
    for (const syntax::Name& tag : directives.tags) {
      if (is_count && tag.text.empty()) reject(tag.span, "a count's tag needs a `name`");
      references_.define_tag({tag.text.empty() ? name : tag.text, tag.span}, subject);
    }
    for (const syntax::Name& output : directives.outputs) {
      std::string full_name = output.text.empty()
                                  ? fmt::format("{}{}{}", context.prefix, name, is_count ? "count" : "")
                                  : std::string(output.text);
      if (has_item(query_.outputs, full_name, &Output::name)) {
        reject(output.span, fmt::format("there is already an output `{}`", full_name),
               fmt::format("give this one an alias, such as `other_{}: {}`", name, subject.name));
      }
      add_output({.name = std::move(full_name), .subject = subject, .span = output.span}, context);
    }
  }

  static void check_cause(const syntax::Literal& because, const Type& sign) {
    for (std::string_view rest = because.text; contains(rest, "{"); rest = after(rest, "}")) {
      const std::string_view name = before(after(rest, "{"), "}");
      const Field* field = sign.find_field(name);
      if (field != nullptr && !field->is_edge && !contains(before(rest, "{"), "}") && contains(rest, "}"))
        continue;
      const std::string nearest = field == nullptr ? did_you_mean(name, sign.field_names()) : "";
      reject(because.span, fmt::format("`{{{}}}` is no property of `{}`", name, sign.name),
             nearest.empty() ? "braces in `because` hold a property of the edge's neighbour" : nearest);
    }
  }

  void add_output(Output output, const Context& context) {
    if (context.is_quantified) {
      reject(output.span, "`@none`, `@some`, `@unless`, `not` and `any_of` hand nothing out",
             "use `@fold`, or move this outside");
    }
    output.type = output.subject.type;
    for (ScopeId id = query_.home_of(output.subject); id != 0; id = query_.scopes[id].parent) {
      if (query_.scopes[id].is_optional) output.type = output.type.nullable();
      if (query_.scopes[id].is_fold) output.type = output.type.list().required();
    }
    query_.outputs.push_back(std::move(output));
  }

  void add_place(const syntax::Directive& directive, const Context& context) {
    Output output{
        .subject = {Subject::Kind::place, context.scope, directive.name.text, TypeRef{"Place"}.required()},
        .span = directive.name.span};
    if (directive.name.text == "related") {
      output.label = &NamedArguments(directive, {"label"}).require("label", syntax::Literal::Kind::string);
    } else if (directive.name.text == "fix") {
      output.fix = &directive;
    } else if (!directive.arguments.empty()) {
      reject(directive.arguments[0].name.span, "`@report` takes no arguments");
    }
    add_output(std::move(output), context);
  }

  /// `field` is null for `self`.
  void add_edge(const syntax::Selection& selection, const Field* field, const EdgeDirectives& directives,
                const Context& outer, const Contents& contents) {
    const ScopeId id = open_scope(selection, field, directives, outer);
    add_arguments(selection, field != nullptr ? field->parameters : std::span<const syntax::Parameter>(), id);

    const Context inner{.scope = id,
                        .type = query_.scopes[id].target,
                        .prefix = outer.scope == 0 ? "" : outer.prefix + std::string(selection.alias),
                        .is_quantified = outer.is_quantified || directives.quantifier,
                        .spread = outer.spread};
    for (const syntax::Directive* place : directives.places) add_place(*place, inner);
    contents(inner);
    query_.scopes[id].end = static_cast<ScopeId>(query_.scopes.size());
    if (directives.is_fold) {
      references_.close_fold(id);
      add_value(directives.count, {Subject::Kind::count, id, selection.name.text, TypeRef{"Int"}.required()},
                alias_or_name(selection), outer);
    }
  }

  ScopeId open_scope(const syntax::Selection& selection, const Field* field, const EdgeDirectives& directives,
                     const Context& outer) {
    const auto id = static_cast<ScopeId>(query_.scopes.size());
    const Span span = selection.name.span;
    if (field == nullptr && directives.depth != 0) reject(span, "`self` cannot have `@recurse`");
    query_.scopes.push_back({
        .parent = outer.scope,
        .fold = directives.is_fold ? id : query_.scopes[outer.scope].fold,
        .edge = selection.name,
        .is_self = field == nullptr,
        .owner = directives.depth != 0 ? &recursion_owner(schema_, *outer.type, *field, span) : outer.type,
        .target = field != nullptr ? &schema_.target(*field) : outer.type,
        .is_single = field != nullptr && !field->type.is_list(),
        .is_optional = directives.is_optional,
        .is_fold = directives.is_fold,
        .depth = directives.depth,
    });
    if (directives.is_fold && query_.folds_around(id).size() > max_fold_depth) {
      reject(span, fmt::format("folds nest at most {} deep", max_fold_depth));
    }
    return id;
  }

  void add_arguments(const syntax::Selection& edge, std::span<const syntax::Parameter> parameters,
                     ScopeId id) {
    std::vector<std::string_view> names;
    for (const syntax::Parameter& parameter : parameters) names.push_back(parameter.name.text);
    const NamedArguments given(edge.name, edge.arguments, names);

    for (const syntax::Parameter& parameter : parameters) {
      const syntax::Literal* literal = given.find(parameter.name.text);
      if (literal == nullptr && parameter.default_value) literal = &*parameter.default_value;
      if (literal == nullptr && parameter.type.is_required()) {
        reject(edge.name.span, fmt::format("`{}` needs the argument `{}: {}`", edge.name.text,
                                           parameter.name.text, parameter.type.text()));
      }
      Operand& operand = query_.scopes[id].arguments.emplace_back(EdgeArgument{parameter.name.text}).operand;
      if (literal == nullptr) continue;
      operand = {.kind = Operand::Kind::literal,
                 .type = schema_.value_type(parameter.type),
                 .enumeration = schema_.find_enum(parameter.type),
                 .literal = literal,
                 .span = literal->span};
      if (literal->kind == syntax::Literal::Kind::variable) {
        operand.kind = Operand::Kind::variable;
        operand.name = literal->text;
        references_.use_argument(id);
      }
    }
  }

  const Graph& graph_;
  const Schema& schema_;
  const syntax::QueryDocument& document_;
  const SharedFragments& shared_;
  CheckedQuery query_;
  References references_;
  std::vector<const syntax::Fragment*> open_fragments_;
  std::size_t selection_count_ = 0;
};

}  // namespace

std::vector<CheckedQuery> check_document(const Graph& graph, const syntax::QueryDocument& document,
                                         const SharedFragments& shared) {
  std::vector<CheckedQuery> queries;
  queries.reserve(document.operations.size());
  for (const syntax::Operation& operation : document.operations) {
    queries.push_back(Checker(graph, document, shared).check(operation));
  }
  for (const syntax::Fragment& fragment : document.fragments) {
    const auto uses_it = [&](const CheckedQuery& query) { return has_item(query.used_fragments, &fragment); };
    if (std::ranges::none_of(queries, uses_it)) {
      reject(fragment.name.span, fmt::format("the fragment `{}` is never used", fragment.name.text));
    }
  }
  return queries;
}

}  // namespace seamlint::engine
