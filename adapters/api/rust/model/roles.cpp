#include "adapters/api/rust/model/roles.h"

#include "base/error.h"
#include "base/text.h"

namespace seamlint::rust {

std::vector<Role> roles_in(const engine::Arguments& arguments) {
  const auto names = role_names();
  const engine::Value kinds = arguments["kinds"];
  std::vector<Role> roles;
  for (std::size_t i = 0; kinds.is_null() && i < names.size(); ++i) roles.push_back(static_cast<Role>(i));
  for (const engine::Value& kind : kinds.as_list()) {
    const auto found = std::ranges::find(names, kind.as_string());
    if (found == names.end()) {
      throw Error(fmt::format("`{}` is no kind of Rust item", kind.as_string()),
                  "the kinds are " + join(names, ", "));
    }
    roles.push_back(static_cast<Role>(found - names.begin()));
  }
  return roles;
}

}  // namespace seamlint::rust
