#pragma once

#include <string>
#include <string_view>

#include "cli/driver/map/link_map.h"

namespace seamlint::driver {

/// `format` is `text`, `json`, `mermaid` or `dot`.
std::string render_map(const LinkMap& map, std::string_view format);

}  // namespace seamlint::driver
