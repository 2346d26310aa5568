#include "adapters/api/cpp/pair/whereabouts.h"

#include <algorithm>
#include <array>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using cpp::Header;
using HeaderList = std::vector<const Header*>;

HeaderList public_includers(const cpp::Api& api, const Header& header) {
  HeaderList found;
  for (const Header& other : api.stage().headers()) {
    if (other.is_public && other.reach().contains(&header)) found.push_back(&other);
  }
  return found;
}

/// The headers of `api` in which users look for the item: those that declared it, or that led to a private
/// one.
HeaderList homes_of(const cpp::Item& item, const cpp::Api& api) {
  const cpp::Entity& source = *item.outermost().source;
  const bool needs_definition = source.kind == cpp::Entity::Kind::record && source.is_defined;
  HeaderList homes;
  for (const Header* declaring : needs_definition ? HeaderList{source.header} : source.headers) {
    for (const Header* home :
         declaring->is_public ? HeaderList{declaring} : public_includers(*source.api, *declaring)) {
      if (const Header* now = counterpart_of(*home, api)) homes.push_back(now);
    }
  }
  return homes;
}

template <class Test>
bool reaches_any(const HeaderList& homes, Test test) {
  return std::ranges::any_of(homes,
                             [&](const Header* home) { return std::ranges::any_of(home->reach(), test); });
}

bool is_written_anywhere(const cpp::Api& api, std::string_view name) {
  const auto& headers = api.stage().headers();
  return std::ranges::any_of(headers, [&](const Header& header) {
    return header.file != nullptr && cpp::has_token(header.text, name);
  });
}

/// Whether it has errors, or is an empty stand-in for a header that the old version had.
bool is_unreliable(const cpp::Api& api, const Header& header, const cpp::Api& old_api) {
  const Header* earlier = old_api.header(header.name);
  if (header.file == nullptr) return header.text.empty() && (earlier == nullptr || earlier->file != nullptr);
  return std::ranges::any_of(api.unparsed(),
                             [&](const cpp::Unparsed& part) { return part.header == &header; });
}

}  // namespace

bool is_unreadable(const Header& header) { return header.file != nullptr && !header.file->is_readable(); }

std::string_view name_of(Status status) {
  constexpr std::array names = {"found",         "missing",  "out of reach", "opt-in",
                                "scope missing", "supplied", "undecided"};
  return names[static_cast<std::size_t>(status)];
}

const Header* counterpart_of(const Header& header, const cpp::Api& api) {
  const Header* found = api.header(header.name);
  return found != nullptr ? found : api.stage().find(header.staged);
}

bool is_in_unparsed_code(const cpp::Api& api, std::string_view name) {
  return std::ranges::any_of(api.unparsed(),
                             [&](const cpp::Unparsed& part) { return cpp::has_token(part.tokens, name); });
}

bool is_in_inactive_code(const Header& header, std::string_view name) {
  return std::ranges::any_of(header.inactive,
                             [&](std::string_view part) { return cpp::has_token(part, name); });
}

Status reach_of(const cpp::Item& item, const cpp::Entity& source) {
  const cpp::Entity& old_source = *item.source;
  const bool needs_definition = old_source.kind == cpp::Entity::Kind::record && old_source.is_defined;
  const auto declares = [&](const Header* header) {
    if (needs_definition) return header == source.header;
    // Of several headers that define a macro unless it is defined, only the first does so in a shared unit.
    return has_item(source.headers, header) ||
           (source.kind == cpp::Entity::Kind::macro && is_in_inactive_code(*header, item.name));
  };
  const HeaderList homes = homes_of(item, *source.api);
  if (homes.empty()) return Status::scope_missing;
  if (reaches_any(homes, declares)) return Status::found;
  if (std::ranges::any_of(homes, [](const Header* home) { return home->state != Header::State::parsed; }))
    return Status::undecided;

  // A header that does not compile alone is only ever used through another.
  HeaderList umbrellas;
  for (const Header* includer : public_includers(*old_source.api, *old_source.header)) {
    if (const Header* now = counterpart_of(*includer, *source.api)) umbrellas.push_back(now);
  }
  return reaches_any(umbrellas, declares) && !old_source.api->compiles_alone(*old_source.header)
             ? Status::found
             : Status::out_of_reach;
}

Status absence_of(const cpp::Item& item, const cpp::Api& api) {
  const HeaderList homes = homes_of(item, api);
  if (homes.empty()) return Status::scope_missing;
  const bool is_global = item.parent == nullptr && item.scope.empty();
  if (is_global && api.is_foreign_name(item.name)) return Status::supplied;
  for (const Header* home : homes) {
    if (home->file == nullptr && !home->text.empty()) return Status::supplied;
    if (home->file == nullptr || home->state != Header::State::parsed) return Status::undecided;
  }
  if (reaches_any(homes, [](const Header* header) { return is_unreadable(*header); }))
    return Status::undecided;
  const auto may_configure = [&](const Header* header) {
    return header->file != nullptr && header->origin != Header::Origin::file &&
           cpp::has_token(header->file->text(), item.name) && !cpp::has_token(header->text, item.name);
  };
  if (is_global && reaches_any(homes, may_configure)) return Status::supplied;

  const std::string path = item.path();
  const std::string_view word = item.name.starts_with("operator")
                                    ? "operator"
                                    : without_prefix(after_last(before(path, "<"), "::"), "~");
  const auto is_clouded = [&](const Header* header) {
    return is_unreliable(api, *header, *item.entity->api);
  };
  if (is_in_unparsed_code(api, word) || (item.parent == nullptr && word != "operator" &&
                                         reaches_any(homes, is_clouded) && is_written_anywhere(api, word))) {
    return Status::undecided;
  }
  // It may have had an alternative for another platform all along.
  const auto is_newly_inactive = [&](const Header* header) {
    const Header* earlier = counterpart_of(*header, *item.entity->api);
    if (item.parent != nullptr && earlier != item.source->header) return false;
    return is_in_inactive_code(*header, word) && (earlier == nullptr || !is_in_inactive_code(*earlier, word));
  };
  return reaches_any(homes, is_newly_inactive) ? Status::opt_in : Status::missing;
}

}  // namespace seamlint::cpp_api
