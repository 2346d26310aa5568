#include "adapters/api/cpp/clang/declarations.h"

#include <algorithm>

#include "adapters/api/cpp/clang/functions.h"
#include "adapters/core/formats/words.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::clang {
namespace {

bool is_in_template(CXCursor cursor) {
  for (; !is_null(cursor); cursor = CLANG(getCursorSemanticParent)(cursor)) {
    if (cursor.kind >= CXCursor_FunctionTemplate &&
        cursor.kind <= CXCursor_ClassTemplatePartialSpecialization)
      return true;
  }
  return false;
}

bool is_declarator(CXCursor cursor) {
  return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_FieldDecl ||
         cursor.kind == CXCursor_VarDecl;
}

std::string_view keyword_of(CXCursor tag) {
  switch (plain_kind(tag)) {
    case CXCursor_UnionDecl:
      return "union";
    case CXCursor_ClassDecl:
      return "class";
    case CXCursor_EnumDecl:
      return "enum";
    default:
      return "struct";
  }
}

/// A later declaration may add a definition, default arguments or an attribute.
void merge_into(cpp::Declaration& known, cpp::Declaration later) {
  if (!has_item(known.files, later.place.file)) {
    known.files.push_back(later.place.file);
  }
  if (later.is_defined && !known.is_defined) {
    later.files = known.files;
    std::swap(known, later);
  }
  if (later.target.empty()) known.target.clear();
  known.is_deprecated = known.is_deprecated || later.is_deprecated;
  add_all(known.uses, later.uses);
  for (std::size_t i = 0; i < std::min(known.parameters.size(), later.parameters.size()); ++i) {
    if (!known.parameters[i].default_value)
      known.parameters[i].default_value = later.parameters[i].default_value;
  }
  if (!known.template_parameters || !later.template_parameters) return;
  for (std::size_t i = 0; i < std::min(known.template_parameters->size(), later.template_parameters->size());
       ++i) {
    if ((*later.template_parameters)[i].is_optional) (*known.template_parameters)[i].is_optional = true;
  }
}

/// libclang extends the sign of a value, or does not, whatever the type of its enum.
std::string number_of(CXCursor enumerator, CXCursor enumeration) {
  const CXTypeKind kind = CLANG(getCanonicalType)(CLANG(getEnumDeclIntegerType)(enumeration)).kind;
  const bool is_signed = kind >= CXType_Char_S && kind <= CXType_Int128;
  return is_signed ? std::to_string(CLANG(getEnumConstantDeclValue)(enumerator))
                   : std::to_string(CLANG(getEnumConstantDeclUnsignedValue)(enumerator));
}

bool is_deprecated(CXCursor cursor) {
  // libclang does not look at the class or alias inside a template.
  if (cursor.kind == CXCursor_ClassTemplate || cursor.kind == CXCursor_TypeAliasTemplateDecl)
    return has_word(printed(cursor), "deprecated");
  return CLANG(getCursorAvailability)(cursor) == CXAvailability_Deprecated;
}

bool has_type(CXCursor cursor) { return CLANG(getCursorType)(cursor).kind != CXType_Invalid; }

std::vector<CXCursor> overloads_in(CXCursor reference) {
  std::vector<CXCursor> found(CLANG(getNumOverloadedDecls)(reference));
  for (unsigned i = 0; i < found.size(); ++i) found[i] = CLANG(getOverloadedDecl)(reference, i);
  return found;
}

}  // namespace

cpp::Declaration DeclarationReader::start(CXCursor cursor, Kind kind, cpp::Access limit) {
  cpp::Declaration declaration{
      {.kind = kind, .scope = names_.scope_of(cursor), .name = names_.name_of(cursor)}};
  declaration.place = files_.place_of(CLANG(getCursorLocation)(cursor));
  declaration.files = {declaration.place.file};
  declaration.is_cpp = is_cpp_;
  declaration.template_names = template_names_of(cursor);
  const CXCursor owner = names_.owner_of(cursor);
  declaration.is_member = is_record(owner) || owner.kind == CXCursor_EnumDecl;
  if (declaration.is_member) declaration.access = std::min(limit, access_of(cursor));
  if (is_cpp_ && !declaration.is_member) {
    if (std::string full = names_.scope_of(cursor, true); full != declaration.scope)
      declaration.full_scope = std::move(full);
  }
  // A class is invalid as soon as one member is, yet the others can be trusted.
  declaration.is_invalid = kind != Kind::record && CLANG(isInvalidDeclaration)(cursor) != 0;
  declaration.is_deprecated = is_deprecated(cursor);
  return declaration;
}

void DeclarationReader::add(CXCursor cursor, cpp::Declaration declaration) {
  if (declaration.name.empty()) return;
  const auto [entry, is_new] = positions_.try_emplace(CLANG(getCanonicalCursor)(cursor), out_.size());
  if (is_new) return out_.push_back(std::move(declaration));
  merge_into(out_[entry->second], std::move(declaration));
}

void DeclarationReader::read_all(const std::vector<CXCursor>& siblings, cpp::Access limit) {
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    const CXCursor cursor = siblings[i];
    if (CLANG(isDeclaration)(cursor.kind) == 0 || !files_.holds(cursor)) continue;
    if (i + 1 < siblings.size() && is_declarator(siblings[i + 1]) && CLANG(Cursor_isAnonymous)(cursor) != 0) {
      names_.name_after(cursor, siblings[i + 1]);
    }
    read(cursor, limit);
  }
}

void DeclarationReader::read(CXCursor cursor, cpp::Access limit) {
  // `using enum` has the kind of an enum.
  if (cursor.kind == CXCursor_EnumDecl && !has_type(cursor)) return read_using_enum(cursor, limit);
  if (is_record(cursor) || cursor.kind == CXCursor_EnumDecl) return read_tag(cursor, limit);
  if (is_function(cursor)) return read_function(cursor, limit);
  switch (cursor.kind) {
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
      return read_all(children(cursor));
    case CXCursor_FriendDecl:
      for (const CXCursor named : children(cursor)) {
        if (plain_kind(named) == CXCursor_FunctionDecl && files_.holds(named)) read_function(named, limit);
      }
      return;
    case CXCursor_UnexposedDecl:
      return read_variable_template(cursor, limit);
    case CXCursor_VarDecl:
      return read_variable(cursor, limit);
    case CXCursor_FieldDecl:
      return read_field(cursor, limit);
    case CXCursor_EnumConstantDecl:
      return read_enumerator(cursor, limit);
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypeAliasTemplateDecl:
    case CXCursor_ConceptDecl:
      return read_alias(cursor, limit);
    case CXCursor_UsingDeclaration:
      return read_using(cursor, limit);
    case CXCursor_UsingDirective:
      return read_namespace_reference(cursor, Kind::using_directive);
    case CXCursor_NamespaceAlias:
      return read_namespace_reference(cursor, Kind::namespace_alias);
    default:
      return;
  }
}

void DeclarationReader::read_tag(CXCursor cursor, cpp::Access limit) {
  if (!visited_tags_.try_emplace(cursor).second) return;
  const bool is_enum = cursor.kind == CXCursor_EnumDecl;
  cpp::Declaration tag = start(cursor, is_enum ? Kind::enumeration : Kind::record, limit);
  tag.keyword = keyword_of(cursor);
  tag.is_defined = CLANG(isCursorDefinition)(cursor) != 0;
  const CXCursor definition = CLANG(getCursorDefinition)(cursor);
  // It only repeats the name of a system type.
  if (!tag.is_defined && !is_null(definition) && !files_.holds(definition)) return;
  tag.is_specialization = contains(tag.name, "<");
  tag.has_tag = !tag.is_defined || tag.is_specialization || cursor.kind == CXCursor_ClassTemplate ||
                !is_unnamed(cursor);
  tag.is_scoped = CLANG(EnumDecl_isScoped)(cursor) != 0;
  tag.template_parameters = template_parameters_of(cursor, {});
  if (cursor.kind == CXCursor_ClassTemplatePartialSpecialization) tag.template_parameters.emplace();
  if (is_enum) tag.size = size_of(CLANG(getCursorType)(cursor));
  if (!is_enum && tag.is_defined) classes_.describe(cursor, tag);

  const std::vector<CXCursor> members = tag.is_defined ? children(cursor) : std::vector<CXCursor>();
  // The members of an anonymous union or a plain enum belong to the class around it, with its access.
  const bool is_transparent = tag.name.empty() || (is_enum && !tag.is_scoped);
  const cpp::Access member_limit = is_transparent ? tag.access : cpp::Access::public_access;
  const bool is_instantiation = tag.is_specialization && !contains(printed(cursor), "template<>") &&
                                cursor.kind != CXCursor_ClassTemplatePartialSpecialization;
  if (is_instantiation) return;
  add(cursor, std::move(tag));
  read_all(members, member_limit);
}

std::string DeclarationReader::symbol_of(CXCursor cursor, const cpp::Declaration& declaration) {
  // In C, a function counts as deleted if it is `unavailable`, which takes nothing out of the library.
  const bool is_supplied = !declaration.is_defined && !declaration.is_invalid &&
                           !(declaration.is_deleted && is_cpp_) && !declaration.is_defaulted &&
                           !declaration.is_pure && !is_in_template(cursor) &&
                           !is_in_template(CLANG(getCursorLexicalParent)(cursor)) &&
                           CLANG(getCursorLinkage)(cursor) == CXLinkage_External;
  return is_supplied ? take(CLANG(Cursor_getMangling)(cursor)) : "";
}

void DeclarationReader::read_uses(CXCursor cursor, cpp::Declaration& user) {
  const Visitor read_part = [&](CXCursor part) {
    if (part.kind == CXCursor_UnaryExpr) return CXChildVisit_Continue;
    if (part.kind != CXCursor_OverloadedDeclRef &&
        (part.kind < CXCursor_DeclRefExpr || part.kind > CXCursor_CallExpr)) {
      return CXChildVisit_Recurse;
    }
    const CXCursor referenced = CLANG(getCursorReferenced)(part);
    for (CXCursor used :
         referenced.kind == CXCursor_OverloadedDeclRef ? overloads_in(referenced) : std::vector{referenced}) {
      if (CLANG(getCursorLinkage)(used) <= CXLinkage_NoLinkage || !files_.holds(used)) continue;
      // Among a template's candidates, `f(...)` is there for `decltype` to fall back on, and has no
      // definition.
      const bool takes_anything =
          CLANG(Cursor_isVariadic)(used) != 0 && CLANG(Cursor_getNumArguments)(used) == 0;
      if (takes_anything && referenced.kind == CXCursor_OverloadedDeclRef) continue;
      if (const CXCursor pattern = CLANG(getSpecializedCursorTemplate)(used); !is_null(pattern))
        used = pattern;
      user.uses.push_back(take(CLANG(getCursorUSR)(used)));
    }
    return CXChildVisit_Recurse;
  };
  // The other expressions of a function are in its types, and like those in `sizeof` are never run.
  const bool runs_all = !is_function(cursor) || plain_kind(cursor) == CXCursor_Constructor;
  for (const CXCursor part : children(cursor)) {
    const bool is_body = CLANG(isStatement)(part.kind) != 0;
    if (is_body) bodies_.push_back(files_.place_of(CLANG(getCursorExtent)(part)));
    if ((runs_all || is_body || part.kind == CXCursor_ParmDecl) && read_part(part) == CXChildVisit_Recurse)
      visit(part, read_part);
  }
  sort_unique(user.uses);
}

void DeclarationReader::read_function(CXCursor cursor, cpp::Access limit) {
  cpp::Declaration function = start(cursor, Kind::function, limit);
  if (function.name.starts_with("<deduction guide")) return;
  function.id = take(CLANG(getCursorUSR)(cursor));
  if (const CXCursor host = CLANG(getCursorLexicalParent)(cursor); !function.is_member && is_record(host)) {
    function.target = names_.path_of(host);
  }
  function.is_defined = !is_null(CLANG(getCursorDefinition)(cursor));
  function.is_specialization =
      cursor.kind != CXCursor_FunctionTemplate && !is_null(CLANG(getSpecializedCursorTemplate)(cursor));
  describe_function(cursor, names_, function);
  function.template_parameters = template_parameters_of(cursor, function.parameters);
  function.symbol = symbol_of(cursor, function);
  if (function.is_defined || is_cpp_) read_uses(cursor, function);
  add(cursor, std::move(function));
}

/// It has no kind of its own. Of the others without one, a specialization and a deduction guide have a type,
/// and the rest no name.
void DeclarationReader::read_variable_template(CXCursor cursor, cpp::Access limit) {
  if (has_type(cursor)) return;
  cpp::Declaration variable = start(cursor, Kind::variable, limit);
  variable.id = take(CLANG(getCursorUSR)(cursor));
  variable.is_static = variable.is_member;
  variable.type = {.kind = cpp::Type::Kind::computed, .is_dependent = true};
  variable.template_parameters = {{{.kind = "type", .is_optional = true, .is_pack = true}}};
  add(cursor, std::move(variable));
}

void DeclarationReader::read_variable(CXCursor cursor, cpp::Access limit) {
  cpp::Declaration variable = start(cursor, Kind::variable, limit);
  variable.id = take(CLANG(getCursorUSR)(cursor));
  variable.is_static = variable.is_member;
  variable.type = names_.type_of(CLANG(getCursorType)(cursor));
  variable.is_const = variable.type.is_const;
  const bool has_value = !is_null(CLANG(Cursor_getVarDeclInitializer)(cursor));
  variable.is_defined = has_value || (is_cpp_ && !is_null(CLANG(getCursorDefinition)(cursor)));
  const bool is_integral =
      variable.type.kind == cpp::Type::Kind::integer || variable.type.kind == cpp::Type::Kind::enumeration;
  variable.is_constexpr = is_cpp_ && has_value && variable.is_const &&
                          (is_integral || has_word(printed_bare(cursor), "constexpr"));
  variable.symbol = symbol_of(cursor, variable);
  const CXType type = CLANG(getCursorType)(cursor);
  if (variable.type.kind == cpp::Type::Kind::array && !variable.is_invalid && classes_.has_known_layout(type))
    variable.size = size_of(type);
  if (has_value) read_uses(cursor, variable);
  add(cursor, std::move(variable));
}

void DeclarationReader::read_field(CXCursor cursor, cpp::Access limit) {
  cpp::Declaration field = start(cursor, Kind::field, limit);
  field.type = names_.type_of(CLANG(getCursorType)(cursor));
  field.is_const = field.type.is_const;
  const CXType owner = CLANG(getCursorType)(names_.owner_of(cursor));
  if (!field.is_invalid && !field.name.empty() && classes_.has_known_layout(owner)) {
    field.offset = measured(CLANG(Type_getOffsetOf)(owner, field.name.c_str()));
    if (!field.type.is_reference()) field.size = size_of(CLANG(getCursorType)(cursor));
    field.bit_width = measured(CLANG(getFieldDeclBitWidth)(cursor));
  }
  field.id = take(CLANG(getCursorUSR)(cursor));
  if (is_cpp_) read_uses(cursor, field);
  add(cursor, std::move(field));
}

void DeclarationReader::read_enumerator(CXCursor cursor, cpp::Access limit) {
  cpp::Declaration enumerator = start(cursor, Kind::enumerator, limit);
  const CXCursor enumeration = CLANG(getCursorSemanticParent)(cursor);
  enumerator.access = enumerator.is_member ? limit : cpp::Access::public_access;
  enumerator.id = take(CLANG(getCursorUSR)(enumeration));
  if (!names_.name_of(enumeration).empty()) enumerator.target = names_.path_of(enumeration);
  if (!is_in_template(cursor)) enumerator.value = number_of(cursor, enumeration);
  add(cursor, std::move(enumerator));
}

void DeclarationReader::read_alias(CXCursor cursor, cpp::Access limit) {
  cpp::Declaration alias =
      start(cursor, cursor.kind == CXCursor_ConceptDecl ? Kind::concept_definition : Kind::alias, limit);
  alias.template_parameters = template_parameters_of(cursor, {});
  CXCursor plain = cursor;
  if (alias.template_parameters) {
    for (const CXCursor child : children(cursor, CXCursor_TypeAliasDecl)) plain = child;
  }
  if (alias.kind == Kind::alias) {
    const CXType type = CLANG(getTypedefDeclUnderlyingType)(plain);
    alias.type = names_.type_of(type);
    // An unnamed type is already listed under this name.
    const CXCursor tag = CLANG(getTypeDeclaration)(CLANG(getCanonicalType)(type));
    if (alias.type.declaration == cpp::qualify(alias.scope, alias.name) && files_.holds(tag) &&
        CLANG(isCursorDefinition)(tag) != 0 && (is_cpp_ || is_unnamed(tag))) {
      return;
    }
  }
  add(cursor, std::move(alias));
}

void DeclarationReader::read_using(CXCursor cursor, cpp::Access limit) {
  cpp::Declaration declaration = start(cursor, Kind::using_declaration, limit);
  const std::vector<CXCursor> targets = overloads_in(CLANG(getCursorReferenced)(cursor));
  if (!targets.empty()) declaration.target = names_.scope_of(targets[0]);
  const bool names_class =
      declaration.is_member && before(declaration.name, "<") == spelling(names_.owner_of(cursor));
  if (names_class || (!targets.empty() && plain_kind(targets[0]) == CXCursor_Constructor)) {
    declaration.name = cpp::constructor_name;
  }
  out_.push_back(std::move(declaration));
}

/// libclang gives only the name of the enum, so the last one of that name is taken.
void DeclarationReader::read_using_enum(CXCursor cursor, cpp::Access limit) {
  const cpp::Declaration here = start(cursor, Kind::enumerator, limit);
  const auto named = std::find_if(out_.rbegin(), out_.rend(), [&](const cpp::Declaration& one) {
    return one.kind == Kind::enumeration && one.name == here.name;
  });
  if (named == out_.rend()) return;
  const std::string path = cpp::qualify(named->scope, named->name);
  for (std::size_t i = named.base() - out_.begin(), known = out_.size(); i < known; ++i) {
    if (out_[i].kind != Kind::enumerator || out_[i].target != path) continue;
    cpp::Declaration enumerator = here;
    enumerator.name = out_[i].name;
    enumerator.value = out_[i].value;
    enumerator.id = cpp::qualify(here.scope, path);
    out_.push_back(std::move(enumerator));
  }
}

void DeclarationReader::read_namespace_reference(CXCursor cursor, Kind kind) {
  cpp::Declaration reference = start(cursor, kind, cpp::Access::public_access);
  const std::vector<CXCursor> parts = children(cursor);
  if (parts.empty()) return;
  reference.target = names_.path_of(CLANG(getCursorReferenced)(parts.back()));
  out_.push_back(std::move(reference));
}

void DeclarationReader::read_macro(CXCursor cursor) {
  const cpp::Place place = files_.place_of(CLANG(getCursorExtent)(cursor));
  out_.push_back({{.kind = Kind::macro, .name = spelling(cursor), .is_cpp = is_cpp_}, place, {place.file}});
}

}  // namespace seamlint::clang
