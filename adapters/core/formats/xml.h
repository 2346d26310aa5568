#pragma once

#include "adapters/core/formats/document.h"

namespace seamlint {

/// A map that holds the root element under its name. An element is a map of its child elements, in which a
/// name may repeat, or else the string of its text. Either way its attributes are children named `@name`.
/// Entities that the file declares are left as written.
Document parse_xml(const Source& source);

}  // namespace seamlint
