#pragma once

#include <string>

#include "adapters/api/cpp/clang/files.h"
#include "adapters/api/cpp/read/facts.h"

namespace seamlint::clang {

/// Spells declarations and types so that equal ones read the same in two versions of a header.
class Names {
 public:
  Names(Files& files, bool is_cpp) : files_(files), is_cpp_(is_cpp) {}

  /// Gives an unnamed struct, union or enum the name of the typedef, field or variable that follows it.
  void name_after(CXCursor tag, CXCursor declarator);

  /// Empty for an anonymous member and for an enum that is only a list of constants.
  std::string name_of(CXCursor cursor);
  std::string scope_of(CXCursor cursor, bool with_inline_namespaces = false);
  std::string path_of(CXCursor cursor, bool with_inline_namespaces = false);
  /// The namespace or named class that it is found in.
  CXCursor owner_of(CXCursor cursor);

  cpp::Type type_of(CXType written);
  /// With arrays and functions as pointers, and without a `const` of its own.
  cpp::Type parameter_type_of(CXType written);

 private:
  const cpp::Type& describe(CXType canonical);
  cpp::Type describe_anew(CXType canonical);
  void describe_named(CXType canonical, cpp::Type& type);
  std::string alias_in(CXType written);

  Files& files_;
  bool is_cpp_;
  CursorMap<std::string> given_names_;
  CursorMap<std::string> paths_;
  std::unordered_map<const void*, cpp::Type> types_;
};

/// Whether only an instantiation can tell what it is.
bool is_computed(CXType canonical);
bool is_unnamed(CXCursor tag);
/// The canonical spelling, without the places of unnamed types.
std::string canonical_text(CXType type);

}  // namespace seamlint::clang
