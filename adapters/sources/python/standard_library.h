#pragma once

#include <optional>
#include <string_view>

namespace seamlint::python {

/// Whether a top-level module is in the standard library of any Python.
bool is_standard_module(std::string_view top_level);

/// The Python, such as `3.11`, that brought a standard module (`tomllib`), one of its parents, or a name in
/// one (`typing.Self`). Nothing for what 3.7 has, and for what is not standard.
std::optional<std::string_view> standard_since(std::string_view dotted_name);

}  // namespace seamlint::python
