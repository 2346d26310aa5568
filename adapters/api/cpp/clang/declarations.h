#pragma once

#include <vector>

#include "adapters/api/cpp/clang/classes.h"

namespace seamlint::clang {

/// Walks the project's part of a unit, and lists each thing once however often it is declared.
class DeclarationReader {
 public:
  DeclarationReader(Files& files, bool is_cpp, std::vector<cpp::Declaration>& out)
      : files_(files), names_(files, is_cpp), classes_(files, names_), is_cpp_(is_cpp), out_(out) {}

  void read_all(const std::vector<CXCursor>& siblings, cpp::Access limit = cpp::Access::public_access);
  void read_macro(CXCursor cursor);

  /// The bodies of the functions that were read.
  const std::vector<cpp::Place>& bodies() const { return bodies_; }

 private:
  using Kind = cpp::Declaration::Kind;

  void read(CXCursor cursor, cpp::Access limit);
  cpp::Declaration start(CXCursor cursor, Kind kind, cpp::Access limit);
  void add(CXCursor cursor, cpp::Declaration declaration);

  void read_tag(CXCursor cursor, cpp::Access limit);
  void read_function(CXCursor cursor, cpp::Access limit);
  void read_variable(CXCursor cursor, cpp::Access limit);
  void read_variable_template(CXCursor cursor, cpp::Access limit);
  void read_field(CXCursor cursor, cpp::Access limit);
  void read_enumerator(CXCursor cursor, cpp::Access limit);
  void read_alias(CXCursor cursor, cpp::Access limit);
  void read_using(CXCursor cursor, cpp::Access limit);
  void read_using_enum(CXCursor cursor, cpp::Access limit);
  void read_namespace_reference(CXCursor cursor, Kind kind);
  void read_uses(CXCursor cursor, cpp::Declaration& user);
  std::string symbol_of(CXCursor cursor, const cpp::Declaration& declaration);

  Files& files_;
  Names names_;
  Classes classes_;
  bool is_cpp_;
  std::vector<cpp::Declaration>& out_;
  CursorMap<std::size_t> positions_;
  CursorMap<bool> visited_tags_;
  std::vector<cpp::Place> bodies_;
};

}  // namespace seamlint::clang
