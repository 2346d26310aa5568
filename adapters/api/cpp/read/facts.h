#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/doubt.h"

// The plain data that `seamlint` and `seamlint-clang` exchange.
namespace seamlint::cpp {

/// Bytes of one of `Unit::files`.
struct Place {
  static constexpr std::uint32_t outside = UINT32_MAX;

  std::uint32_t file = outside;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  auto fields() { return std::tie(file, begin, end); }
};

/// A canonical type.
struct Type {
  enum class Kind : std::uint8_t {
    none,
    integer,
    real,
    enumeration,
    record,
    pointer,
    lvalue_reference,
    rvalue_reference,
    array,
    function,
    /// A template parameter, named by its position.
    parameter,
    /// Known only once a template is instantiated, as `typename T::value_type` is.
    computed,
    other,
  };

  Kind kind = Kind::none;
  std::string text;
  /// `text` without its qualifiers and its `struct` or `enum`.
  std::string name;
  /// The path of the class, class template or enum.
  std::string declaration;
  /// The path of the typedef that it is written with, also behind pointers.
  std::string alias;
  bool is_const = false;
  bool is_dependent = false;
  /// Whether it, or a part of it, stands in for a name that nothing declares.
  bool is_stand_in = false;
  /// In bytes; zero if unknown.
  std::uint64_t size = 0;
  /// What it points at, its element, or a function's result and then its parameters.
  std::vector<Type> parts;

  bool is_reference() const { return kind == Kind::lvalue_reference || kind == Kind::rvalue_reference; }
  const Type& without_reference() const { return is_reference() ? parts[0] : *this; }

  bool operator==(const Type&) const = default;
  auto fields() {
    return std::tie(kind, text, name, declaration, alias, is_const, is_dependent, is_stand_in, size, parts);
  }
};

/// Ordered from the least to the most open.
enum class Access : std::uint8_t { private_access, protected_access, public_access };

struct Parameter {
  std::string name;
  Type type;
  std::optional<std::string> default_value;

  bool operator==(const Parameter&) const = default;
  auto fields() { return std::tie(name, type, default_value); }
};

struct TemplateParameter {
  /// `type`, `value` or `template`.
  std::string kind;
  /// Whether it has a default, is a pack, or is deduced from a call's arguments.
  bool is_optional = false;
  bool is_pack = false;

  bool operator==(const TemplateParameter&) const = default;
  auto fields() { return std::tie(kind, is_optional, is_pack); }
};

struct Base {
  Type type;
  Access access = Access::public_access;
  bool is_virtual = false;
  /// In bytes.
  std::optional<std::int64_t> offset;

  bool operator==(const Base&) const = default;
  auto fields() { return std::tie(type, access, is_virtual, offset); }
};

struct VirtualFunction {
  std::string name;
  /// Its parameters and qualifiers.
  std::string signature;

  bool operator==(const VirtualFunction&) const = default;
  auto fields() { return std::tie(name, signature); }
};

/// The keys of `Declaration::traits`.
namespace trait {
constexpr std::string_view default_constructor = "default constructor";
constexpr std::string_view copy_constructor = "copy constructor";
constexpr std::string_view move_constructor = "move constructor";
constexpr std::string_view copy_assignment = "copy assignment";
constexpr std::string_view move_assignment = "move assignment";
constexpr std::string_view destructor = "destructor";
constexpr std::string_view virtual_destructor = "virtual destructor";
constexpr std::string_view aggregate = "aggregate initialization";
constexpr std::string_view trivial_for_calls = "trivial for calls";
}  // namespace trait

/// Constructors and destructors go by these names, so that they are found again in a renamed class.
constexpr std::string_view constructor_name = "(constructor)";
constexpr std::string_view destructor_name = "(destructor)";

/// Types call a template parameter by this, its depth and its index: `type-parameter-0-1`.
constexpr std::string_view positional_prefix = "type-parameter-";

/// What a declaration says, wherever it stands.
struct Shape {
  enum class Kind : std::uint8_t {
    function,
    record,
    enumeration,
    enumerator,
    variable,
    field,
    alias,
    macro,
    concept_definition,
    /// `using a::b`, with `a` as its `target`. The target is empty for a dependent base.
    using_declaration,
    /// `using namespace a`, with `a` as its `target`.
    using_directive,
    namespace_alias,
  };

  Kind kind = Kind::function;
  /// The path of the namespace or class around it, without inline namespaces and anonymous members.
  std::string scope;
  /// With inline namespaces, if that is different.
  std::string full_scope;
  /// An unnamed type has the name of its typedef, field or variable.
  std::string name;
  /// The same for all declarations of one thing.
  std::string id;
  Access access = Access::public_access;

  bool is_cpp = false;
  bool is_member = false;
  bool is_invalid = false;
  bool is_deprecated = false;
  /// Whether the headers hold its body, members or value.
  bool is_defined = false;
  bool is_static = false;
  bool is_const = false;
  bool is_constexpr = false;
  bool is_explicit = false;
  bool is_virtual = false;
  bool is_pure = false;
  bool is_final = false;
  bool is_deleted = false;
  bool is_defaulted = false;
  bool is_variadic = false;
  bool is_function_like = false;
  bool is_scoped = false;
  bool is_specialization = false;
  /// False for a type that has no name of its own.
  bool has_tag = true;
  Truth is_noexcept = Truth::no;
  /// `&`, `&&` or nothing.
  std::string ref_qualifier;
  /// `struct`, `class`, `union` or `enum`.
  std::string keyword;

  /// A function's result, or the type of a variable, field or alias.
  Type type;
  std::vector<Parameter> parameters;
  std::optional<std::vector<TemplateParameter>> template_parameters;
  /// The linker's name for it, if a library has to supply it.
  std::string symbol;
  /// A macro's replacement or an enumerator's number.
  std::string value;
  /// See `Kind`. For an enumerator, its enum; for a function that is declared only as a friend, that class.
  std::string target;

  /// Sizes are in bytes and offsets in bits. Absent where they depend on a template or a stand-in.
  std::optional<std::int64_t> size;
  std::optional<std::int64_t> alignment;
  std::optional<std::int64_t> offset;
  std::optional<std::int64_t> bit_width;
  std::vector<Base> bases;
  std::vector<VirtualFunction> virtual_table;
  /// What a derived class has to implement.
  std::vector<VirtualFunction> pure_virtuals;
  /// The paths of its direct and indirect bases outside the project, and the names of their members.
  std::vector<std::string> foreign_members;
  std::map<std::string, bool, std::less<>> traits;

  bool operator==(const Shape&) const = default;
};

struct Declaration : Shape {
  Place place;
  /// Every file that declares it.
  std::vector<std::uint32_t> files;
  /// The ids of the functions, variables and fields that its inline code refers to.
  std::vector<std::string> uses;
  /// The names of its own template parameters, by what types call them.
  std::map<std::string, std::string, std::less<>> template_names;

  auto fields() {
    return std::tie(kind, scope, full_scope, name, id, place, files, access, is_cpp, is_member, is_invalid,
                    is_deprecated, is_defined, is_static, is_const, is_constexpr, is_explicit, is_virtual,
                    is_pure, is_final, is_deleted, is_defaulted, is_variadic, is_function_like, is_scoped,
                    is_specialization, has_tag, is_noexcept, ref_qualifier, keyword, type, parameters,
                    template_parameters, symbol, value, target, uses, size, alignment, offset, bit_width,
                    bases, virtual_table, pure_virtuals, foreign_members, traits, template_names);
  }
};

inline std::string qualify(std::string_view scope, std::string_view name) {
  return scope.empty() ? std::string(name) : std::string(scope) + "::" + std::string(name);
}

/// An `#include` that the preprocessor reached.
struct Inclusion {
  Place place;
  std::string name;
  std::uint32_t target = Place::outside;
  bool is_found = false;

  auto fields() { return std::tie(place, name, target, is_found); }
};

/// An error outside any function body.
struct ParseError {
  Place place;
  std::string message;
  bool is_error_directive = false;

  auto fields() { return std::tie(place, message, is_error_directive); }
};

struct UnitRequest {
  /// Only files below this folder are described. Its `stand_ins_path` declares the opaque types.
  std::string root;
  std::string text;
  std::vector<std::string> arguments;
  bool is_cpp = false;
  /// If false, only inclusions and errors are wanted.
  bool wants_declarations = true;

  auto fields() { return std::tie(root, text, arguments, is_cpp, wants_declarations); }
};

constexpr std::string_view stand_ins_path = "stand-ins.h";

struct Unit {
  /// Relative to the request's root.
  std::vector<std::string> files;
  std::vector<Declaration> declarations;
  std::vector<Inclusion> inclusions;
  std::vector<ParseError> errors;
  /// What the preprocessor left out.
  std::vector<Place> inactive;
  /// The macros that the request's own text found defined.
  std::vector<std::string> tested_macros;
  /// The macros and global names of system headers.
  std::vector<std::string> foreign_names;

  auto fields() {
    return std::tie(files, declarations, inclusions, errors, inactive, tested_macros, foreign_names);
  }
};

}  // namespace seamlint::cpp
