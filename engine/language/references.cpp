#include "engine/language/references.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/language/literal.h"
#include "engine/language/operator_types.h"

namespace seamlint::engine {

void References::enter_fragment(const Spread& spread) {
  spaces_.push_back({space_, spread.arguments, spread.given_tags});
  space_ = static_cast<Namespace>(spaces_.size() - 1);
}

void References::leave_fragment() {
  if (const auto& missing = spaces_[space_].tags_to_give; !missing.empty()) {
    reject(missing[0].span, fmt::format("this fragment has no tag `{}` to give", missing[0].text),
           "put `@tag` on a property inside it");
  }
  space_ = spaces_[space_].outer;
}

void References::declare_variable(const syntax::Parameter& written) {
  const syntax::Parameter* in_file = declaration_in_file(written.name.text);
  const bool takes_default =
      !written.default_value && in_file->default_value && in_file->type == written.type;
  add_variable(takes_default ? *in_file : written);
  declared_here_.push_back(written.name.text);
}

void References::add_variable(const syntax::Parameter& declaration) {
  if (!graph_.schema().is_scalar(declaration.type.name)) {
    reject(declaration.name.span, fmt::format("a variable cannot have the type `{}`", declaration.type.name));
  }
  query_.variables.push_back({declaration.name.text, declaration.name.span, &declaration});
}

void References::define_tag(const syntax::Name& name, const Subject& subject) {
  const auto is_it = [&](const syntax::Name& given) { return given.text == name.text; };
  Namespace space = space_;
  while (std::erase_if(spaces_[space].tags_to_give, is_it) > 0) space = spaces_[space].outer;
  const bool is_parameter = has_item(spaces_[space].arguments, name.text, &FragmentArgument::name);
  if (is_parameter || find_own_tag(name.text, space)) {
    reject(name.span,
           fmt::format("there is already a {} `{}`", is_parameter ? "parameter" : "tag", name.text),
           R"(give this one an alias, or `@tag(name: "...")`)");
  }
  query_.tags.push_back({name.text, subject});
  // A fragment gives the same tags to users that need them and users that do not.
  definitions_.push_back({space, name.span, space != space_});
}

bool References::needs_later_scope(Operand operand, ScopeId scope) const {
  const Namespace space = substitute(operand, space_);
  const auto tag = operand.name.empty() ? std::nullopt : find_tag(operand.name, space);
  return tag && query_.tags[*tag].subject.scope > scope;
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

void References::use_computation(const Subject& subject) { computed_.push_back(subject); }

void References::resolve() {
  for (const Subject& subject : computed_) {
    for (const auto& [property, operand] : subject.computation->inputs) {
      if (operand.kind == Operand::Kind::tag) check_tag_order(operand, {Use::Kind::filter, subject.scope});
    }
  }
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
  bind(filter.operand, use);
  bind_operator(graph_, filter, own_type(filter.operand));
  check_operand_type(filter.operand);
}

void References::resolve_argument(const Use& use) {
  Operand& operand = query_.scopes[use.scope].arguments[use.index].operand;
  bind(operand, use);
  if (operand.kind == Operand::Kind::variable && declaration_of(operand.name) == nullptr) {
    reject(operand.span, fmt::format("`${}` is neither a declared variable nor a tag", operand.name),
           fmt::format("declare it as `query (${}: {})`", operand.name, operand.type.text()));
  }
  check_operand_type(operand);
}

/// Puts a fragment's argument in place of its parameter. Gives the namespace in which the result is written.
References::Namespace References::substitute(Operand& operand, Namespace space) const {
  for (Namespace at = space; at != 0 && !operand.name.empty(); at = spaces_[at].outer) {
    if (find_own_tag(operand.name, at)) break;
    const auto argument = std::ranges::find(spaces_[at].arguments, operand.name, &FragmentArgument::name);
    if (argument == spaces_[at].arguments.end()) continue;
    const Operand parameter = std::exchange(operand, argument->value);
    operand.type = parameter.type;
    operand.enumeration = parameter.enumeration;
    space = spaces_[at].outer;
  }
  return space;
}

void References::bind(Operand& operand, const Use& use) {
  const Namespace space = substitute(operand, use.space);
  bind_name(operand, space, operand.is_short || use.kind == Use::Kind::argument);
  if (operand.kind == Operand::Kind::tag) check_tag_order(operand, use);
}

void References::bind_name(Operand& operand, Namespace space, bool may_be_tag) {
  if (operand.kind == Operand::Kind::variable) {
    // An option of another operation gives way to a tag of this one.
    const syntax::Parameter* declaration = declaration_of(operand.name);
    if (!has_item(declared_here_, operand.name) && may_be_tag && find_tag(operand.name, space)) {
      operand.kind = Operand::Kind::tag;
    } else if (declaration == nullptr && declaration_in_file(operand.name) != nullptr) {
      add_variable(*declaration_in_file(operand.name));
    }
  }
  if (operand.kind == Operand::Kind::tag) bind_tag(operand, space);
}

Operand References::bind_input(const syntax::Name& written) {
  Operand operand{.kind = written.text.starts_with('%') ? Operand::Kind::tag : Operand::Kind::variable,
                  .name = written.text.substr(1),
                  .span = written.span};
  const Namespace space = substitute(operand, space_);
  if (operand.kind == Operand::Kind::tag && !find_tag(operand.name, space)) {
    const std::string nearest = did_you_mean(operand.name, tag_names());
    reject(operand.span, fmt::format("there is no tag `{}` above this", operand.name),
           nearest.empty() ? "write its `@tag` before the `compute`" : nearest);
  }
  bind_name(operand, space, true);
  operand.type = input_type(operand);
  return operand;
}

TypeRef References::input_type(const Operand& operand) const {
  if (operand.kind == Operand::Kind::literal) {
    if (const std::optional<TypeRef> type = evident_type(*operand.literal)) return *type;
    reject(operand.span, "`compute` cannot tell the type of this",
           "give a string, a number or a list of them");
  }
  const std::optional<TypeRef> type = own_type(operand);
  if (!type) {
    reject(operand.span, fmt::format("`${}` is not declared", operand.name),
           fmt::format("declare it, as in `query (${}: String)`", operand.name));
  }
  if (operand.kind != Operand::Kind::tag) return *type;
  for (ScopeId id = query_.home_of(query_.tags[operand.tag].subject); id != 0;
       id = query_.scopes[id].parent) {
    if (query_.scopes[id].is_optional) return type->nullable();
  }
  return *type;
}

std::vector<std::string_view> References::tag_names() const {
  std::vector<std::string_view> names(query_.tags.size());
  std::ranges::transform(query_.tags, names.begin(), &Tag::name);
  return names;
}

std::optional<TagId> References::find_own_tag(std::string_view name, Namespace space) const {
  for (TagId tag = 0; tag < definitions_.size(); ++tag) {
    if (definitions_[tag].space == space && query_.tags[tag].name == name) return tag;
  }
  return std::nullopt;
}

std::optional<TagId> References::find_tag(std::string_view name, Namespace space) const {
  const auto tag = find_own_tag(name, space);
  return tag || space == 0 ? tag : find_tag(name, spaces_[space].outer);
}

void References::bind_tag(Operand& operand, Namespace space) {
  const auto tag = find_tag(operand.name, space);
  if (!tag) {
    std::vector<std::string_view> names = tag_names();
    const bool is_local = has_item(names, operand.name);
    for (const FragmentArgument& argument : spaces_[space].arguments) names.push_back(argument.name);
    reject(operand.span, fmt::format("there is no tag `{}`{}", operand.name, is_local ? " here" : ""),
           is_local ? "a fragment's tags are local to it" : did_you_mean(operand.name, names));
  }
  operand.tag = *tag;
  definitions_[*tag].is_used = true;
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

const syntax::Parameter* References::declaration_of(std::string_view variable) const {
  const auto found = std::ranges::find(query_.variables, variable, &Variable::name);
  return found == query_.variables.end() ? nullptr : found->declaration;
}

const syntax::Parameter* References::declaration_in_file(std::string_view variable) const {
  for (const syntax::Operation& operation : operations_) {
    for (const syntax::Parameter& declaration : operation.variables) {
      if (declaration.name.text == variable) return &declaration;
    }
  }
  return nullptr;
}

std::optional<TypeRef> References::own_type(const Operand& operand) const {
  if (operand.kind == Operand::Kind::tag) return query_.tags[operand.tag].subject.type;
  const auto* declaration = operand.kind == Operand::Kind::variable ? declaration_of(operand.name) : nullptr;
  return declaration != nullptr ? std::optional(graph_.schema().value_type(declaration->type)) : std::nullopt;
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
