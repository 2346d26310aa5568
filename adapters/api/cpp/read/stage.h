#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "adapters/api/cpp/packages/header.h"
#include "adapters/api/cpp/packages/library.h"
#include "adapters/api/cpp/read/compiler.h"
#include "base/disk.h"

namespace seamlint::cpp {

/// A temporary folder with a library's public headers and all that they include, and no other file of the
/// repository. It is all that the compiler sees of the project.
class Stage {
 public:
  /// `dependencies` are further include directories in the repository. What they hold is not API.
  Stage(Library library, std::vector<std::string> dependencies);

  const Library& library() const { return library_; }
  const std::string& root() const { return root_; }
  /// The project's folders come before those that `arguments` name, and the stand-ins after them.
  std::vector<std::string> with_include_flags(const std::vector<std::string>& arguments) const;
  const Compiler& compiler() const { return compiler_; }

  std::deque<Header>& headers() { return headers_; }
  const std::deque<Header>& headers() const { return headers_; }
  /// Null for a file that only leads to another.
  Header* find(std::string_view staged) const;

  /// Supplies what the compiler did not find: a header of the project, or else a stand-in. False if it
  /// cannot.
  bool supply(Header* includer, std::string_view name);
  /// Replaces the declarations that stand in for unknown names.
  void set_stand_ins(const std::string& text);

 private:
  Header& add(const std::string& staged, std::string text);
  Header* add_source(const std::string& path);
  Header* add_stand_in(std::string_view name);
  Header* resolve(const Header& includer, std::string_view name);
  Header* resolve_by_name(std::string_view name);
  bool is_own_name(std::string_view name) const;
  void follow_includes();
  void write(const std::string& staged, std::string_view text) const;

  Compiler compiler_;
  Library library_;
  std::vector<std::string> dependencies_;
  TemporaryFolder folder_;
  std::string root_;
  std::deque<Header> headers_;
  std::map<std::string, Header*, std::less<>> by_staged_path_;
  std::size_t followed_ = 0;
};

}  // namespace seamlint::cpp
