#include "adapters/api/cpp/packages/builds/build.h"

#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {

std::optional<std::string> header_folder_in(std::string_view destination) {
  if (!contains(destination, "include")) return std::nullopt;
  const std::string folder = resolve_path("", "./" + std::string(after(destination, "include"))).value_or("");
  // A folder with the version in its name, as `shop-1.0`, is itself on the include path of users.
  const std::string_view version = after(before(folder, "/"), "-");
  return !version.empty() && is_digit(version[0]) ? std::string(after(folder, "/")) : folder;
}

}  // namespace seamlint::cpp
