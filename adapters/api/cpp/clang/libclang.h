#pragma once

#include <clang-c/Index.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

/// A function of libclang, which is loaded at run time: `CLANG(getCursorType)(cursor)`.
#define CLANG(name)                                                                                \
  ([] {                                                                                            \
    static const auto found =                                                                      \
        reinterpret_cast<decltype(&clang_##name)>(seamlint::clang::find_function("clang_" #name)); \
    return found;                                                                                  \
  }())

namespace seamlint::clang {

/// Throws `std::runtime_error` if there is no libclang, or it is too old to have the function.
void* find_function(const char* name);
bool has_function(const char* name);

/// Frees `text`.
std::string take(CXString text);
std::string spelling(CXCursor cursor);
/// The declaration without its body, with macros expanded and each of `switches` on.
std::string printed(CXCursor cursor, std::initializer_list<CXPrintingPolicyProperty> switches = {});
/// Also without attributes, default arguments and initializers, whose strings may hold any word.
std::string printed_bare(CXCursor cursor);

/// Nothing for the negative numbers by which libclang says that it has no size, offset or width.
std::optional<std::int64_t> measured(long long answer);
std::optional<std::int64_t> size_of(CXType type);

using Visitor = std::function<CXChildVisitResult(CXCursor)>;
void visit(CXCursor parent, const Visitor& visitor);
std::vector<CXCursor> children(CXCursor parent);
std::vector<CXCursor> children(CXCursor parent, CXCursorKind kind);

bool is_null(CXCursor cursor);
bool is_record(CXCursor cursor);
bool is_function(CXCursor cursor);
/// The kind of a function or class, also behind a template.
CXCursorKind plain_kind(CXCursor cursor);

struct CursorIdentity {
  std::size_t operator()(CXCursor cursor) const;
  bool operator()(CXCursor left, CXCursor right) const;
};

template <class T>
using CursorMap = std::unordered_map<CXCursor, T, CursorIdentity, CursorIdentity>;

}  // namespace seamlint::clang
