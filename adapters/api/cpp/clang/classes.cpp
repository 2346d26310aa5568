#include "adapters/api/cpp/clang/classes.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::clang {
namespace {

/// An instantiation shows no members, so its template speaks for it.
CXCursor written_definition(CXType type) {
  const CXCursor declaration = CLANG(getTypeDeclaration)(CLANG(getCanonicalType)(type));
  const CXCursor pattern = CLANG(getSpecializedCursorTemplate)(declaration);
  const std::vector<CXCursor> members = children(declaration);
  const bool has_members = std::ranges::any_of(members, is_function);
  return CLANG(getCursorDefinition)(is_null(pattern) || has_members ? declaration : pattern);
}

std::string signature_of(CXCursor method) {
  const CXType type = CLANG(getCanonicalType)(CLANG(getCursorType)(method));
  std::vector<std::string> parameters(std::max(CLANG(getNumArgTypes)(type), 0));
  for (unsigned i = 0; i < parameters.size(); ++i) parameters[i] = canonical_text(CLANG(getArgType)(type, i));
  return fmt::format("({}){}{}", join(parameters, ", "),
                     CLANG(CXXMethod_isConst)(method) != 0 ? " const" : "", ref_qualifier_of(method));
}

/// The entry that `function` overrides. One of a class template is spelled with the template's parameters.
auto find_overridden(std::vector<cpp::VirtualFunction>& entries, const cpp::VirtualFunction& function) {
  const auto same = std::find(entries.begin(), entries.end(), function);
  if (same != entries.end()) return same;
  return std::find_if(entries.begin(), entries.end(), [&](const cpp::VirtualFunction& entry) {
    return entry.name == function.name && contains(entry.signature, cpp::positional_prefix) &&
           !contains(function.signature, cpp::positional_prefix);
  });
}

/// The compiler knows that only of a class that has a size, which a template has not.
bool is_concrete(CXCursor definition) {
  return CLANG(CXXRecord_isAbstract)(definition) == 0 && size_of(CLANG(getCursorType)(definition));
}

}  // namespace

cpp::Access access_of(CXCursor cursor) {
  switch (CLANG(getCXXAccessSpecifier)(cursor)) {
    case CX_CXXPrivate:
      return cpp::Access::private_access;
    case CX_CXXProtected:
      return cpp::Access::protected_access;
    default:
      return cpp::Access::public_access;
  }
}

bool is_marked_final(CXCursor cursor) {
  if (CLANG(Cursor_hasAttrs)(cursor) == 0 && cursor.kind != CXCursor_ClassTemplate) return false;
  return !children(cursor, CXCursor_CXXFinalAttr).empty();
}

std::string ref_qualifier_of(CXCursor method) {
  const CXRefQualifierKind qualifier = CLANG(Type_getCXXRefQualifier)(CLANG(getCursorType)(method));
  return qualifier == CXRefQualifier_None ? "" : qualifier == CXRefQualifier_LValue ? "&" : "&&";
}

/// That of the first plain base that has one, else of a virtual base that holds nothing but its pointer to
/// it.
std::vector<cpp::VirtualFunction> Classes::table_of_primary_base(CXCursor definition) {
  std::vector<cpp::VirtualFunction> of_virtual_base;
  for (const CXCursor base : children(definition, CXCursor_CXXBaseSpecifier)) {
    const CXType type = CLANG(getCursorType)(base);
    const std::vector<cpp::VirtualFunction>& table = inherited(written_definition(type)).table;
    if (table.empty()) continue;
    if (CLANG(isVirtualBase)(base) == 0) return table;
    if (of_virtual_base.empty() && size_of(type) == sizeof(void*)) of_virtual_base = table;
  }
  return of_virtual_base;
}

void Classes::add_virtual(CXCursor method, Inherited& result) {
  const cpp::VirtualFunction function{names_.name_of(method), signature_of(method)};
  const auto pure = find_overridden(result.pure, function);
  if (pure != result.pure.end()) result.pure.erase(pure);
  if (CLANG(CXXMethod_isVirtual)(method) == 0) return;
  if (CLANG(CXXMethod_isPureVirtual)(method) != 0) result.pure.push_back(function);
  if (find_overridden(result.table, function) == result.table.end()) result.table.push_back(function);
}

const Classes::Inherited& Classes::inherited(CXCursor definition) {
  // The entry is made first, since a template may derive from itself.
  const auto [entry, is_new] = inherited_.try_emplace(definition);
  Inherited& stored = entry->second;
  if (!is_new || is_null(definition)) return stored;

  Inherited result{.table = table_of_primary_base(definition)};
  const bool is_foreign = !files_.holds(definition);
  if (is_foreign) result.foreign_members.push_back(names_.path_of(definition));
  for (const CXCursor member : children(definition)) {
    if (member.kind == CXCursor_CXXBaseSpecifier) {
      const Inherited& base = inherited(written_definition(CLANG(getCursorType)(member)));
      // Every class has a destructor of its own, written or not. Two bases may bring the same function.
      std::copy_if(base.pure.begin(), base.pure.end(), std::back_inserter(result.pure),
                   [&](const auto& function) {
                     return function.name != cpp::destructor_name && !has_item(result.pure, function);
                   });
      add_all(result.foreign_members, base.foreign_members);
      continue;
    }
    if (is_function(member) && member.kind != CXCursor_FunctionTemplate) add_virtual(member, result);
    if (is_foreign && CLANG(isDeclaration)(member.kind) != 0)
      result.foreign_members.push_back(spelling(member));
  }
  // One base may implement what another inherits from a virtual base of both.
  if (!result.pure.empty() && is_concrete(definition)) result.pure.clear();
  std::vector<std::string>& names = result.foreign_members;
  sort_unique(names);
  return stored = std::move(result);
}

bool Classes::has_known_layout(CXType type) {
  type = CLANG(getCanonicalType)(type);
  if (const CXType element = CLANG(getArrayElementType)(type); element.kind != CXType_Invalid)
    return has_known_layout(element);
  if (type.kind != CXType_Record) return !is_computed(type);
  const CXCursor declaration = CLANG(getTypeDeclaration)(type);
  if (const auto known = known_layouts_.find(declaration); known != known_layouts_.end())
    return known->second;

  known_layouts_[declaration] = false;
  if (files_.is_stand_in(declaration) || CLANG(isInvalidDeclaration)(declaration) != 0) return false;
  std::vector<CXCursor> parts = children(declaration, CXCursor_CXXBaseSpecifier);
  const auto collect = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(field);
    return CXVisit_Continue;
  };
  CLANG(Type_visitFields)(type, collect, &parts);
  return known_layouts_[declaration] = std::ranges::all_of(
             parts, [&](CXCursor part) { return has_known_layout(CLANG(getCursorType)(part)); });
}

void Classes::describe(CXCursor definition, cpp::Declaration& record) {
  const CXType type = CLANG(getCursorType)(definition);
  if (has_known_layout(type)) {
    record.size = size_of(type);
    record.alignment = measured(CLANG(Type_getAlignOf)(type));
  }
  if (!record.is_cpp) return;

  record.is_final = is_marked_final(definition);
  for (const CXCursor member : children(definition, CXCursor_CXXBaseSpecifier)) {
    record.bases.push_back({.type = names_.type_of(CLANG(getCursorType)(member)),
                            .access = access_of(member),
                            .is_virtual = CLANG(isVirtualBase)(member) != 0});
  }
  const Inherited& found = inherited(definition);
  record.virtual_table = found.table;
  record.pure_virtuals = found.pure;
  record.foreign_members = found.foreign_members;
}

}  // namespace seamlint::clang
