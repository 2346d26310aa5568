#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/api/python/model/signature.h"

// What the paths of one version of a package lead to. Names are views into the parsed files.
namespace seamlint::python_api {

/// An object that a path leads to. Several paths may lead to one.
struct Item {
  enum class Kind : std::uint8_t { module, class_type, function, property, variable, outside };

  explicit Item(Kind its_kind) : kind(its_kind) {}
  Item(const Item&) = default;
  Item& operator=(const Item&) = delete;
  virtual ~Item() = default;

  template <class T>
  const T* as() const {
    return kind == T::own_kind ? static_cast<const T*>(this) : nullptr;
  }

  Kind kind;
  /// Empty for what the standard library declares.
  Span span;
  /// As defined. Dotted for a module, and for what comes from outside the package.
  std::string_view name;
  /// The shortest public path of a module, of what a module offers and of a nested class; else empty.
  std::string_view path;
  /// The decorators whose effect is not known, with their arguments.
  std::vector<std::string> decorators;
  /// Of a variable or property.
  Annotation annotation;

  Truth is_class = Truth::no;
  Truth is_callable = Truth::no;
  /// Whether assigning to it on an instance works.
  Truth is_writable = Truth::unknown;
  bool is_deprecated = false;
  bool is_final = false;
  bool is_abstract = false;
};

/// `item->as<T>()` for an item that may be null.
template <class T>
const T* as(const Item* item) {
  return item != nullptr ? item->as<T>() : nullptr;
}

/// Something that is imported from another distribution, or is built in.
struct Outside final : Item {
  static constexpr Kind own_kind = Kind::outside;
  Outside() : Item(own_kind) { is_class = is_callable = Truth::unknown; }
};

struct Property final : Item {
  static constexpr Kind own_kind = Kind::property;
  Property() : Item(own_kind) {}
};

struct Variable final : Item {
  static constexpr Kind own_kind = Kind::variable;
  Variable() : Item(own_kind) { is_class = is_callable = Truth::unknown; }

  enum class Role : std::uint8_t { plain, field, enum_member, key };

  Role role = Role::plain;
  /// In canonical form; unknown if it is computed, or set on each instance.
  Fact<std::string> literal = unknown;
  /// Whether the literal is the number that `auto()` gives.
  bool is_automatic = false;
  /// Whether `__init__` sets it to one of its arguments, which is not declared to be callable.
  bool is_argument = false;
  /// Of a `TypedDict` key.
  bool is_required = false;
  /// Whether reading it on the class gives its value.
  Truth is_on_class = Truth::unknown;
  /// What is assigned, and the class or outside object that this names.
  Annotation value;
  const Item* target = nullptr;
};

struct Function final : Item {
  static constexpr Kind own_kind = Kind::function;
  Function() : Item(own_kind) { is_callable = Truth::yes; }

  /// `none` outside a class.
  enum class Receiver : std::uint8_t { none, instance, class_object, static_call };
  enum class Result : std::uint8_t {
    value,
    generator,
    coroutine,
    async_generator,
    context_manager,
    async_context_manager
  };

  /// The lines of its `def` that follow the header. Empty if it has none.
  std::string_view body_text() const;

  Calls calls;
  Receiver receiver = Receiver::none;
  /// Unknown for a plain function that is declared to return something asynchronous.
  Fact<Result> result = Result::value;
  /// Whether it is the constructor of `object` or of an exception, placed at the class that inherits it.
  bool is_built_in = false;
  bool is_from_stub = false;
  /// The function of the `.py` file, where a stub gives the signature.
  const Function* runtime = nullptr;
};

struct Namespace;

/// A name in a module or class.
struct Member {
  std::string_view name;
  /// Where it is bound: the definition, or the import.
  Span span;
  const Item* item = nullptr;
  /// The module or class that binds it.
  const Namespace* owner = nullptr;
  bool is_public = false;
  /// Whether the module's `__all__` lists it. Absent without one, and unknown if it cannot be evaluated.
  Fact<bool> is_listed;
  /// Whether a `__getattr__` supplies it, with a warning.
  bool is_deprecated = false;
  /// All but the supported ones on which it is not bound.
  Pythons pythons = every_python;
};

struct Namespace : Item {
  using Item::Item;

  const Member* find(std::string_view member) const;
  bool is_complete() const { return doubt.empty() && is_readable; }

  /// All that resolve at run time, inherited ones too, sorted by name.
  std::vector<const Member*> members;
  /// Why there may be other members, such as "its `__getattr__` cannot be read".
  std::string doubt;
  /// False for a module with no source or one that does not parse, and for a base from outside.
  bool is_readable = true;
};

struct Module final : Namespace {
  static constexpr Kind own_kind = Kind::module;
  Module() : Namespace(own_kind) {}

  /// What a name in an annotation means: a member, or a name under `TYPE_CHECKING`. Null if neither.
  const Item* find_type(std::string_view type_name) const;

  /// A folder without `__init__.py`.
  bool is_implicit = false;
  /// Whether it writes to `sys.modules`, so that it may have submodules without a file.
  bool registers_modules = false;
  std::unordered_map<std::string_view, const Item*> typing_names;
};

struct Class final : Namespace {
  static constexpr Kind own_kind = Kind::class_type;
  Class() : Namespace(own_kind) { is_class = is_callable = Truth::yes; }

  enum class Form : std::uint8_t {
    plain,
    dataclass,
    attrs,
    named_tuple,
    typed_dict,
    enumeration,
    protocol,
    model
  };
  /// `computed` is a base whose expression cannot be followed.
  enum class Origin : std::uint8_t { package, standard, outside, computed };

  bool derives_from(std::string_view standard_name) const;

  Form form = Form::plain;
  Origin origin = Origin::package;
  std::vector<const Class*> bases;
  /// The method resolution order, less the class itself.
  std::vector<const Class*> ancestors;
  const Class* metaclass = nullptr;
  /// Null if it cannot be read.
  const Function* constructor = nullptr;
  /// The `__call__` of its metaclass, if that is its constructor.
  const Function* metaclass_call = nullptr;
  /// Whether it has another `__init__` than that of `object`.
  Truth has_initializer = Truth::unknown;
  /// What a subclass must define to be instantiated; of a protocol, what a class must have.
  std::vector<const Member*> required_members;
  /// The fields of a named tuple, in order.
  std::vector<std::string_view> tuple_fields;
  /// Of a `TypedDict`: a public function or class that takes one, alone or inside another type.
  const Item* taken_by = nullptr;
  Truth is_frozen = Truth::no;
  bool has_slots = false;
  /// Whether `isinstance` holds for any object that has the `required_members`.
  bool is_structural = false;
};

std::string_view name_of(Function::Receiver receiver);
std::string_view name_of(Function::Result result);
std::string_view name_of(Variable::Role role);
std::string_view name_of(Class::Form form);
std::string_view name_of(Class::Origin origin);

constexpr bool is_dunder(std::string_view name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__");
}

/// Whether a special method is switched off, as by `__hash__ = None`.
bool is_disabled(const Member& member);

}  // namespace seamlint::python_api
