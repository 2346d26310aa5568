#include "adapters/api/cpp/clang/libclang.h"

#include <dlfcn.h>

#include <stdexcept>

#include "adapters/api/cpp/clang/installation.h"

namespace seamlint::clang {

bool has_function(const char* name) { return ::dlsym(installation().library, name) != nullptr; }

void* find_function(const char* name) {
  if (void* function = ::dlsym(installation().library, name)) return function;
  throw std::runtime_error(std::string("libclang is too old: it has no ") + name);
}

std::string take(CXString text) {
  const char* bytes = CLANG(getCString)(text);
  std::string copy = bytes != nullptr ? bytes : "";
  CLANG(disposeString)(text);
  return copy;
}

std::string spelling(CXCursor cursor) { return take(CLANG(getCursorSpelling)(cursor)); }

std::string printed(CXCursor cursor, std::initializer_list<CXPrintingPolicyProperty> switches) {
  CXPrintingPolicy policy = CLANG(getCursorPrintingPolicy)(cursor);
  CLANG(PrintingPolicy_setProperty)(policy, CXPrintingPolicy_TerseOutput, 1);
  CLANG(PrintingPolicy_setProperty)(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
  for (const CXPrintingPolicyProperty property : switches)
    CLANG(PrintingPolicy_setProperty)(policy, property, 1);
  std::string text = take(CLANG(getCursorPrettyPrinted)(cursor, policy));
  CLANG(PrintingPolicy_dispose)(policy);
  return text;
}

std::string printed_bare(CXCursor cursor) {
  return printed(cursor, {CXPrintingPolicy_PolishForDeclaration, CXPrintingPolicy_SuppressInitializers});
}

std::optional<std::int64_t> measured(long long answer) {
  return answer >= 0 ? std::optional<std::int64_t>(answer) : std::nullopt;
}

std::optional<std::int64_t> size_of(CXType type) { return measured(CLANG(Type_getSizeOf)(type)); }

void visit(CXCursor parent, const Visitor& visitor) {
  const auto call = [](CXCursor cursor, CXCursor, CXClientData data) {
    return (*static_cast<Visitor*>(data))(cursor);
  };
  CLANG(visitChildren)(parent, call, const_cast<Visitor*>(&visitor));
}

std::vector<CXCursor> children(CXCursor parent) {
  std::vector<CXCursor> found;
  visit(parent, [&](CXCursor child) {
    found.push_back(child);
    return CXChildVisit_Continue;
  });
  return found;
}

std::vector<CXCursor> children(CXCursor parent, CXCursorKind kind) {
  std::vector<CXCursor> found = children(parent);
  std::erase_if(found, [kind](CXCursor child) { return child.kind != kind; });
  return found;
}

bool is_null(CXCursor cursor) { return CLANG(isInvalid)(cursor.kind) != 0; }

CXCursorKind plain_kind(CXCursor cursor) {
  const CXCursorKind kind = CLANG(getTemplateCursorKind)(cursor);
  return kind == CXCursor_NoDeclFound ? cursor.kind : kind;
}

bool is_record(CXCursor cursor) {
  const CXCursorKind kind = plain_kind(cursor);
  return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl || kind == CXCursor_UnionDecl;
}

bool is_function(CXCursor cursor) {
  const CXCursorKind kind = plain_kind(cursor);
  return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod || kind == CXCursor_Constructor ||
         kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction;
}

std::size_t CursorIdentity::operator()(CXCursor cursor) const { return CLANG(hashCursor)(cursor); }

bool CursorIdentity::operator()(CXCursor left, CXCursor right) const {
  return CLANG(equalCursors)(left, right) != 0;
}

}  // namespace seamlint::clang
