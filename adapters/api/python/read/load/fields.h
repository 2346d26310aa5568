#pragma once

#include "adapters/api/python/read/load/functions.h"
#include "adapters/api/python/read/load/loader.h"

// What dataclasses, attrs classes and named tuples have in common.
namespace seamlint::python_api {

/// The assignments and declarations of a class's body, one for each name, in order.
Definitions variables_of(const Scope& scope);

/// The annotation of an assignment or declaration, which may be absent.
const Expression& annotation_of(const Definition& variable);

/// Replaces what the body binds to the field's name with an attribute of instances.
void add_field_member(ClassDraft& draft, const Field& field, Loader& loader);

/// Adds `method`, which takes the draft's fields.
void add_constructor(ClassDraft& draft, std::string_view method, Loader& loader);

/// Adds a generated method that takes one operand or none.
void add_operator(ClassDraft& draft, std::string_view method, Span cause, Loader& loader);

/// Gives false, and does nothing, unless the decorator is that of dataclasses or of attrs.
bool apply_record_decorator(ClassDraft& draft, const Decorator& decorator, Loader& loader);

}  // namespace seamlint::python_api
