#pragma once

#include "adapters/api/cpp/pair/pairs.h"

namespace seamlint::cpp_api {

/// Whether a user who includes the header that had `item` gets `source`, its new declaration.
Status reach_of(const cpp::Item& item, const cpp::Entity& source);

/// Why no lookup in `api` finds `item`.
Status absence_of(const cpp::Item& item, const cpp::Api& api);

/// Whether code that does not parse, or that the preprocessor leaves out, holds the name.
bool is_in_unparsed_code(const cpp::Api& api, std::string_view name);
bool is_in_inactive_code(const cpp::Header& header, std::string_view name);

/// The header of `api` that users get by the name of `header`. Null if there is none.
const cpp::Header* counterpart_of(const cpp::Header& header, const cpp::Api& api);

/// The compiler is shown such a header as empty.
bool is_unreadable(const cpp::Header& header);

}  // namespace seamlint::cpp_api
