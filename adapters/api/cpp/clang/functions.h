#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/api/cpp/clang/names.h"

namespace seamlint::clang {

/// Fills in the signature and the specifiers.
void describe_function(CXCursor cursor, Names& names, cpp::Declaration& function);

/// Nothing unless it is a template. `parameters` are those that arguments may be deduced from.
std::optional<std::vector<cpp::TemplateParameter>> template_parameters_of(
    CXCursor cursor, const std::vector<cpp::Parameter>& parameters);

/// See `Declaration::template_names`. A parameter without a name is `auto`.
std::map<std::string, std::string, std::less<>> template_names_of(CXCursor cursor);

}  // namespace seamlint::clang
