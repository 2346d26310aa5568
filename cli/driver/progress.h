#pragma once

#include <string_view>

namespace seamlint::driver {

/// Shows on a terminal what is going on, once it has taken long enough to notice.
void show_progress(std::string_view activity);
void clear_progress();

}  // namespace seamlint::driver
