#include "adapters/api/cpp/clang/names.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::clang {
namespace {

using TypeKind = cpp::Type::Kind;

TypeKind kind_of(CXType type) {
  if (is_computed(type)) return TypeKind::computed;
  if (type.kind == CXType_Unexposed || (type.kind >= CXType_Bool && type.kind <= CXType_Int128))
    return TypeKind::integer;
  switch (type.kind) {
    case CXType_Void:
      return TypeKind::none;
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
    case CXType_Float16:
    case CXType_Float128:
      return TypeKind::real;
    case CXType_Enum:
      return TypeKind::enumeration;
    case CXType_Record:
      return TypeKind::record;
    case CXType_Pointer:
      return TypeKind::pointer;
    case CXType_LValueReference:
      return TypeKind::lvalue_reference;
    case CXType_RValueReference:
      return TypeKind::rvalue_reference;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
    case CXType_DependentSizedArray:
      return TypeKind::array;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
      return TypeKind::function;
    default:
      return TypeKind::other;
  }
}

/// What a pointer, reference or array is made of; an invalid type for all others.
CXType inner_type(CXType type) {
  const CXType pointee = type.kind == CXType_Auto ? CXType{} : CLANG(getPointeeType)(type);
  return pointee.kind != CXType_Invalid ? pointee : CLANG(getArrayElementType)(type);
}

bool is_template_parameter(std::string_view name) {
  return name.starts_with(cpp::positional_prefix) && name.find_first_of(":< ") == std::string_view::npos;
}

std::string without_arguments(std::string_view text) {
  std::string outside;
  int depth = 0;
  for (const char c : text) {
    if (c == '<') ++depth;
    if (depth == 0) outside += c;
    if (c == '>') --depth;
  }
  return outside;
}

bool is_tag(CXCursor cursor) { return is_record(cursor) || cursor.kind == CXCursor_EnumDecl; }

}  // namespace

bool is_computed(CXType canonical) {
  // `char8_t` and `_BitInt` have no kind of their own either.
  if (canonical.kind == CXType_Unexposed) return !size_of(canonical);
  return canonical.kind == CXType_Dependent || canonical.kind == CXType_Auto ||
         canonical.kind == CXType_Invalid;
}

bool is_unnamed(CXCursor tag) {
  if (CLANG(Cursor_isAnonymous)(tag) != 0) return true;
  // One that a typedef names is spelled as that typedef, but its id has a mark.
  const std::string id = take(CLANG(getCursorUSR)(tag));
  return id.ends_with("A@" + spelling(tag));
}

std::string canonical_text(CXType type) {
  std::string text = take(CLANG(getTypeSpelling)(CLANG(getCanonicalType)(type)));
  for (std::size_t at = 0; (at = text.find(" at /", at)) != std::string::npos;)
    text.erase(at, text.find(')', at) - at);
  return text;
}

void Names::name_after(CXCursor tag, CXCursor declarator) {
  CXType type = CLANG(getCanonicalType)(CLANG(getCursorType)(declarator));
  while (inner_type(type).kind != CXType_Invalid) type = inner_type(type);
  if (CursorIdentity()(CLANG(getTypeDeclaration)(type), tag))
    given_names_.try_emplace(tag, spelling(declarator));
}

std::string Names::name_of(CXCursor cursor) {
  if (const auto given = given_names_.find(cursor); given != given_names_.end()) return given->second;
  switch (plain_kind(cursor)) {
    case CXCursor_Constructor:
      return std::string(cpp::constructor_name);
    case CXCursor_Destructor:
      return std::string(cpp::destructor_name);
    case CXCursor_ConversionFunction: {
      // The arguments of a dependent type change with each parameter that its template gains.
      const cpp::Type result = type_of(CLANG(getCursorResultType)(cursor));
      return "operator " + (result.is_dependent ? without_arguments(result.text) : result.text);
    }
    default:
      break;
  }
  if (!is_tag(cursor)) return spelling(cursor);
  if (CLANG(Cursor_isAnonymous)(cursor) != 0) return "";
  const bool is_specialization = cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
                                 CLANG(Type_getNumTemplateArguments)(CLANG(getCursorType)(cursor)) >= 0;
  if (!is_specialization) return spelling(cursor);
  const std::string name = spelling(cursor);
  const std::string text = canonical_text(CLANG(getCursorType)(cursor));
  return name + "<" + std::string(after(text, name + "<"));
}

CXCursor Names::owner_of(CXCursor cursor) {
  // C has one scope for all tags and enumerators, however they nest.
  const bool is_global = !is_cpp_ && (cursor.kind == CXCursor_EnumConstantDecl ||
                                      (is_tag(cursor) && CLANG(Cursor_isAnonymous)(cursor) == 0));
  CXCursor owner = CLANG(getCursorSemanticParent)(cursor);
  for (; !is_null(owner) && owner.kind != CXCursor_TranslationUnit;
       owner = CLANG(getCursorSemanticParent)(owner)) {
    if (is_global) continue;
    const bool is_scope =
        owner.kind == CXCursor_Namespace || is_record(owner) || CLANG(EnumDecl_isScoped)(owner) != 0;
    if (is_scope && !name_of(owner).empty()) break;
  }
  return owner;
}

std::string Names::scope_of(CXCursor cursor, bool with_inline_namespaces) {
  const CXCursor owner = owner_of(cursor);
  if (is_null(owner) || owner.kind == CXCursor_TranslationUnit) return "";
  if (with_inline_namespaces) return path_of(owner, true);
  if (const auto known = paths_.find(owner); known != paths_.end()) return known->second;
  return paths_[owner] = path_of(owner);
}

std::string Names::path_of(CXCursor cursor, bool with_inline_namespaces) {
  std::string scope = scope_of(cursor, with_inline_namespaces);
  if (!with_inline_namespaces && CLANG(Cursor_isInlineNamespace)(cursor) != 0) return scope;
  return cpp::qualify(scope, name_of(cursor));
}

std::string Names::alias_in(CXType written) {
  while (inner_type(written).kind != CXType_Invalid) written = inner_type(written);
  const CXCursor declaration = CLANG(getTypeDeclaration)(written);
  const bool is_alias =
      declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl;
  return is_alias ? path_of(declaration) : "";
}

void Names::describe_named(CXType canonical, cpp::Type& type) {
  CXCursor declaration = CLANG(getTypeDeclaration)(canonical);
  if (!is_tag(declaration)) return;
  if (type.kind == TypeKind::computed) type.kind = TypeKind::record;
  type.is_stand_in = files_.is_stand_in(declaration);
  if (!contains(type.name, "<")) {
    type.declaration = type.name = path_of(declaration);
  } else {
    type.declaration = without_arguments(cpp::qualify(scope_of(declaration), spelling(declaration)));
  }
}

const cpp::Type& Names::describe(CXType canonical) {
  // A canonical type exists once in a unit, and its qualifiers are part of its handle.
  const auto known = types_.find(canonical.data[0]);
  return known != types_.end() ? known->second
                               : types_.emplace(canonical.data[0], describe_anew(canonical)).first->second;
}

cpp::Type Names::describe_anew(CXType canonical) {
  cpp::Type type{.kind = kind_of(canonical),
                 .text = canonical_text(canonical),
                 .is_const = CLANG(isConstQualifiedType)(canonical) != 0};
  if (canonical.kind == CXType_Invalid) return type;
  type.name = canonical_text(CLANG(getUnqualifiedType)(canonical));
  type.is_dependent = type.kind == TypeKind::computed || canonical.kind == CXType_DependentSizedArray ||
                      contains(type.text, cpp::positional_prefix);
  if (type.kind == TypeKind::function) {
    type.parts.push_back(describe(CLANG(getResultType)(canonical)));
    const int count = CLANG(getNumArgTypes)(canonical);
    for (int i = 0; i < count; ++i) type.parts.push_back(describe(CLANG(getArgType)(canonical, i)));
  } else if (type.kind >= TypeKind::pointer && type.kind <= TypeKind::array) {
    type.parts.push_back(describe(CLANG(getCanonicalType)(inner_type(canonical))));
    // An array's qualifiers are its element's.
    if (type.kind == TypeKind::array && type.is_const) type.parts[0].is_const = true;
  } else if (is_template_parameter(type.name)) {
    type.kind = TypeKind::parameter;
  } else {
    describe_named(canonical, type);
  }
  for (const cpp::Type& part : type.parts) {
    type.is_dependent = type.is_dependent || part.is_dependent;
    type.is_stand_in = type.is_stand_in || part.is_stand_in;
  }
  // A stand-in is a struct only to us.
  if (type.is_stand_in && type.kind != TypeKind::function) type.text = replace_all(type.text, "struct ", "");
  const bool is_scalar = type.kind >= TypeKind::integer && type.kind <= TypeKind::enumeration;
  if (is_scalar && !type.is_dependent) type.size = size_of(canonical).value_or(0);
  return type;
}

cpp::Type Names::type_of(CXType written) {
  cpp::Type type = describe(CLANG(getCanonicalType)(written));
  type.alias = alias_in(written);
  return type;
}

cpp::Type Names::parameter_type_of(CXType written) {
  cpp::Type type = type_of(written);
  if (type.kind == TypeKind::function) {
    type.parts = {cpp::Type(type)};
    type.name = "__typeof__(" + type.text + ") *";
    type.kind = TypeKind::pointer;
  } else if (type.kind == TypeKind::array) {
    const cpp::Type& element = type.parts[0];
    const std::string text = element.parts.empty() ? element.name : "__typeof__(" + element.name + ")";
    type.name = (element.is_const ? "const " : "") +
                (element.is_const || !element.parts.empty() ? text : element.text) + " *";
    type.kind = TypeKind::pointer;
  }
  if (type.kind == TypeKind::pointer && (type.is_const || !type.text.ends_with('*'))) type.text = type.name;
  if (type.is_const && type.kind != TypeKind::pointer) type.text = without_prefix(type.text, "const ");
  type.is_const = false;
  return type;
}

}  // namespace seamlint::clang
