#pragma once

#include <map>
#include <vector>

#include "adapters/api/python/model/model.h"
#include "adapters/api/python/read/source/scope.h"

namespace seamlint::python_api {

/// A field of a dataclass, an attrs class, a model or a named tuple.
struct Field {
  std::string_view name;
  Parameter parameter;
  bool is_parameter = true;
  bool is_frozen = false;
  /// The name under which a model takes it.
  Fact<std::string_view> alias;
};

/// What is needed to complete a class, and then the classes that derive from it.
struct ClassDraft {
  Class* type = nullptr;
  /// A class statement, or else the call that makes the class; both are null for one from outside.
  const python::ClassDefinition* definition = nullptr;
  const Expression* call = nullptr;
  /// The scope that it is written in.
  const Scope* outer = nullptr;
  /// Its body in the code and in the stub, as far as they exist.
  std::vector<const Scope*> scopes;

  bool is_complete = false;
  /// Whether its metaclass refuses to make an instance while a method is abstract.
  bool enforces_abstract = false;
  /// Its own members: those of the class object, and those that only instances have.
  std::map<std::string_view, Member*> on_class;
  std::map<std::string_view, Member*> on_instance;
  /// Inherited ones too, if it is decorated as a record.
  std::vector<Field> fields;
  /// Of a model, with those that it inherits.
  std::map<std::string_view, Fact<std::string>> model_settings;
};

}  // namespace seamlint::python_api
