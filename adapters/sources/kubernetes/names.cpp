#include "adapters/sources/kubernetes/names.h"

#include <algorithm>
#include <bit>
#include <string>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

std::uint64_t characters_in(std::string_view name) {
  std::uint64_t bits = 0;
  for (const char c : name) bits |= std::uint64_t{1} << (static_cast<unsigned char>(c) % 61);
  return bits;
}

}  // namespace

NameSearch::NameSearch(std::span<const Object* const> objects) {
  for (const Object* object : objects) {
    if (!object->name) continue;
    for (const std::string_view name : object->resource.names()) {
      by_name_.add(name, *object);
      by_kind_[object->kind].push_back({name, characters_in(name), object});
    }
  }
}

std::vector<const Object*> NameSearch::equal_but_for(std::string_view name,
                                                     std::span<const std::string_view> suffixes) const {
  std::vector<std::string_view> stems = {name};
  for (const std::string_view suffix : suffixes) {
    if (name.ends_with(suffix)) stems.push_back(without_suffix(name, suffix));
  }
  std::vector<const Object*> found;
  const auto add = [&](std::string_view one) {
    const auto objects = by_name_[one];
    add_all(found, objects);
  };
  for (const std::string_view stem : stems) {
    add(stem);
    for (const std::string_view suffix : suffixes) add(std::string(stem).append(suffix));
  }
  return found;
}

std::vector<const Object*> NameSearch::within(std::string_view name, std::string_view kind, std::size_t edits,
                                              std::size_t min_length) const {
  const auto spellings = by_kind_.find(kind);
  if (spellings == by_kind_.end() || name.size() < min_length) return {};
  const std::uint64_t characters = characters_in(name);
  std::vector<const Object*> found;
  for (const Spelling& other : spellings->second) {
    const std::size_t shorter = std::min(name.size(), other.name.size());
    if (shorter < min_length || std::max(name.size(), other.name.size()) - shorter > edits) continue;
    if (static_cast<std::size_t>(std::popcount(characters ^ other.characters) + 1) / 2 > edits) continue;
    if (edit_distance(name, other.name) <= edits) found.push_back(other.object);
  }
  return found;
}

}  // namespace seamlint::kubernetes
