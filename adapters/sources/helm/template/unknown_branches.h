#pragma once

#include <string>
#include <string_view>

namespace seamlint::helm {

/// Unknown text that stands for either of two texts. It has a mark on the line that they continue, and on a
/// line of its own at each depth of YAML that they add to.
std::string text_for_either(std::string_view first, std::string_view second);

}  // namespace seamlint::helm
