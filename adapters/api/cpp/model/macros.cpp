#include "adapters/api/cpp/model/macros.h"

#include <algorithm>

#include "adapters/api/cpp/model/api.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::cpp {

bool is_annotation(const Entity& macro) {
  if (macro.kind != Entity::Kind::macro) return false;
  const Tokens value = Lexed(macro.value).tokens;
  // Statements and definitions may have attributes too.
  if (has_item(value, "{") || has_item(value, ";")) return false;
  if (has_item(value, "__attribute__") || trim(macro.value).starts_with("[[")) return true;
  const bool adds_nothing = std::ranges::all_of(value, [&](std::string_view token) {
    return is_one_of(token,
                     {"extern", "static", "inline", "__inline", "__inline__", "restrict", "__restrict"});
  });
  return adds_nothing && std::ranges::any_of(macro.api->stage().headers(), [&](const Header& header) {
           return has_item(header.lexed.tokens, macro.name);
         });
}

bool has_library_prefix(const Entity& entity) {
  const std::string prefix = to_lower(before(entity.name, "_"));
  const auto starts_alike = [&](std::string_view name) { return to_lower(name).starts_with(prefix); };
  const std::string& library = entity.api->library().build.name;
  return starts_alike(library) || starts_alike(without_prefix(library, "lib")) ||
         std::ranges::any_of(entity.api->items(), [&](const Item& item) {
           return item.entity != &entity && item.parent == nullptr && starts_alike(item.path());
         });
}

}  // namespace seamlint::cpp
