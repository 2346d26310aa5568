#include "cli/driver/product.h"

namespace seamlint::driver {

std::string_view product_version() { return SEAMLINT_VERSION; }

}  // namespace seamlint::driver
