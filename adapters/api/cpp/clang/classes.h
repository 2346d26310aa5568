#pragma once

#include <vector>

#include "adapters/api/cpp/clang/names.h"

namespace seamlint::clang {

/// Works out what a class gets from its bases, those of system headers included.
class Classes {
 public:
  Classes(Files& files, Names& names) : files_(files), names_(names) {}

  /// Fills in the bases, the size and the virtual functions of a class definition.
  void describe(CXCursor definition, cpp::Declaration& record);
  /// False if it depends on a template parameter or holds a stand-in.
  bool has_known_layout(CXType type);

 private:
  struct Inherited {
    /// The primary table of the Itanium ABI, with one entry for both destructors.
    std::vector<cpp::VirtualFunction> table;
    std::vector<cpp::VirtualFunction> pure;
    std::vector<std::string> foreign_members;
  };

  const Inherited& inherited(CXCursor definition);
  std::vector<cpp::VirtualFunction> table_of_primary_base(CXCursor definition);
  void add_virtual(CXCursor method, Inherited& result);

  Files& files_;
  Names& names_;
  CursorMap<Inherited> inherited_;
  CursorMap<bool> known_layouts_;
};

cpp::Access access_of(CXCursor cursor);
bool is_marked_final(CXCursor cursor);
/// `&`, `&&` or nothing.
std::string ref_qualifier_of(CXCursor method);

}  // namespace seamlint::clang
