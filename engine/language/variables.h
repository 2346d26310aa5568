#pragma once

#include <map>
#include <string>

namespace seamlint::engine {

/// Values for a query's variables by name, as JSON text.
using Variables = std::map<std::string, std::string, std::less<>>;

}  // namespace seamlint::engine
