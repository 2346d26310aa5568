#include "engine/language/references.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/language/operator_types.h"

namespace seamlint::engine {

void References::enter_fragment() {
  outer_spaces_.push_back(space_);
  space_ = static_cast<Namespace>(outer_spaces_.size() - 1);
}

void References::leave_fragment() { space_ = outer_spaces_[space_]; }

void References::declare_variable(const syntax::Parameter& declaration) {
  if (!graph_.schema().is_scalar(declaration.type.name)) {
    reject(declaration.name.span, fmt::format("a variable cannot have the type `{}`", declaration.type.name));
  }
  query_.variables.push_back({declaration.name.text, declaration.name.span, &declaration});
}

void References::define_tag(const syntax::Name& name, const Subject& subject) {
  if (const auto other = find_tag(name.text, space_); other && definitions_[*other].space == space_) {
    reject(name.span, fmt::format("there is already a tag `{}`", name.text),
           R"(give this one an alias, or `@tag(name: "...")`)");
  }
  query_.tags.push_back({name.text, subject});
  definitions_.push_back({space_, name.span});
}

void References::close_fold(ScopeId fold) {
  tags_at_close_.resize(query_.scopes.size());
  tags_at_close_[fold] = static_cast<TagId>(query_.tags.size());
}

void References::use_filter(const Subject& subject) {
  const Scope& scope = query_.scopes[subject.scope];
  const bool is_count = subject.kind == Subject::Kind::count;
  uses_.push_back({is_count ? Use::Kind::count_filter : Use::Kind::filter, subject.scope,
                   (is_count ? scope.count_filters : scope.filters).size() - 1, space_});
}

void References::use_argument(ScopeId scope) {
  uses_.push_back({Use::Kind::argument, scope, query_.scopes[scope].arguments.size() - 1, space_});
}

void References::resolve() {
  for (const Use& use : uses_) {
    if (use.kind == Use::Kind::argument) {
      resolve_argument(use);
    } else {
      resolve_filter(use);
    }
  }
  for (TagId tag = 0; tag < definitions_.size(); ++tag) {
    if (!definitions_[tag].is_used) {
      reject(definitions_[tag].span, fmt::format("the tag `{}` is never used", query_.tags[tag].name),
             "to show a value, use `@output`");
    }
  }
}

void References::resolve_filter(const Use& use) {
  Scope& scope = query_.scopes[use.scope];
  Filter& filter = (use.kind == Use::Kind::filter ? scope.filters : scope.count_filters)[use.index];
  if (filter.operand.kind == Operand::Kind::tag) bind_tag(filter.operand, use);
  bind_operator(graph_, filter, own_type(filter.operand));
  check_operand_type(filter.operand);
}

void References::resolve_argument(const Use& use) {
  Operand& operand = query_.scopes[use.scope].arguments[use.index].operand;
  const Variable* variable = find_variable(operand.name);
  if (variable == nullptr || variable->declaration == nullptr) {
    if (!find_tag(operand.name, use.space)) {
      reject(operand.span, fmt::format("`${}` is neither a declared variable nor a tag", operand.name),
             fmt::format("declare it as `query (${}: {})`", operand.name, operand.type.text()));
    }
    operand.kind = Operand::Kind::tag;
    bind_tag(operand, use);
  }
  check_operand_type(operand);
}

std::optional<TagId> References::find_tag(std::string_view name, Namespace space) const {
  for (;; space = outer_spaces_[space]) {
    for (TagId tag = 0; tag < definitions_.size(); ++tag) {
      if (definitions_[tag].space == space && query_.tags[tag].name == name) return tag;
    }
    if (space == 0) return std::nullopt;
  }
}

void References::bind_tag(Operand& operand, const Use& use) {
  const auto tag = find_tag(operand.name, use.space);
  if (!tag) {
    std::vector<std::string_view> names(query_.tags.size());
    std::ranges::transform(query_.tags, names.begin(), &Tag::name);
    const bool is_local = has_item(names, operand.name);
    reject(operand.span, fmt::format("there is no tag `{}`{}", operand.name, is_local ? " here" : ""),
           is_local ? "a fragment's tags are local to it" : did_you_mean(operand.name, names));
  }
  operand.tag = *tag;
  definitions_[*tag].is_used = true;
  check_tag_order(operand, use);
}

void References::check_tag_order(const Operand& operand, const Use& use) const {
  const Subject& tagged = query_.tags[operand.tag].subject;
  const Scope& scope = query_.scopes[use.scope];
  const ScopeId home = use.kind == Use::Kind::filter ? use.scope : scope.parent;
  if (!query_.encloses(query_.scopes[query_.home_of(tagged)].fold, home)) {
    reject(operand.span, fmt::format("the tag `{}` cannot leave its fold", operand.name),
           "a fold hands out only its count and its outputs");
  }
  const ScopeId fold = scope.fold;
  const bool is_late_for_fold = fold != 0 && operand.tag >= tags_at_close_[fold];
  const bool is_late = use.kind == Use::Kind::argument ? tagged.scope >= use.scope : tagged.scope > use.scope;
  if (is_late_for_fold || is_late) {
    reject(operand.span, fmt::format("the tag `{}` has no value yet", operand.name),
           "move the `@tag` above this edge, or swap the tag and the filter");
  }
}

Variable* References::find_variable(std::string_view name) {
  const auto found = std::ranges::find(query_.variables, name, &Variable::name);
  return found == query_.variables.end() ? nullptr : &*found;
}

std::optional<TypeRef> References::own_type(const Operand& operand) {
  if (operand.kind == Operand::Kind::tag) return query_.tags[operand.tag].subject.type;
  const Variable* variable = operand.kind == Operand::Kind::variable ? find_variable(operand.name) : nullptr;
  if (variable != nullptr && variable->declaration != nullptr) return variable->declaration->type;
  return std::nullopt;
}

void References::check_operand_type(const Operand& operand) {
  const char sigil = operand.kind == Operand::Kind::tag ? '%' : '$';
  if (const auto type = own_type(operand)) {
    if (can_stand_for(graph_, *type, operand.type)) return;
    reject(operand.span, fmt::format("`{}{}` is a `{}`, but a `{}` is needed here", sigil, operand.name,
                                     type->text(), operand.type.text()));
  }
  if (operand.kind != Operand::Kind::variable) return;

  const auto first = std::ranges::find(inferred_, operand.name, &Operand::name);
  if (first == inferred_.end()) {
    inferred_.push_back(&operand);
    query_.variables.push_back({operand.name, operand.span});
  } else if (!(*first)->type.has_shape_of(operand.type)) {
    reject(operand.span,
           fmt::format("`${}` must be a `{}` here, but a `{}` on line {}", operand.name, operand.type.text(),
                       (*first)->type.text(), (*first)->span.start().line));
  }
}

}  // namespace seamlint::engine
