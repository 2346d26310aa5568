#include "adapters/sources/helm/reads/shapes.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "base/lists.h"

namespace seamlint::helm {

void unite(Shape& shape, const Shape& more) {
  if (more.size() == 1) {
    const auto place = std::ranges::lower_bound(shape, more[0]);
    if (place == shape.end() || *place != more[0]) shape.insert(place, more[0]);
    return;
  }
  if (std::ranges::includes(shape, more)) return;
  Shape both;
  both.reserve(shape.size() + more.size());
  std::ranges::set_union(shape, more, std::back_inserter(both));
  shape = std::move(both);
}

Thing& Things::make() {
  heap_.charge(2 * sizeof(Thing));
  return all_.emplace_back();
}

Shape Things::literal(std::string_view text) {
  Thing*& thing = literals_[text];
  if (thing == nullptr) (thing = &make())->literal = text;
  return {thing};
}

Thing& Things::below(Thing& path, std::string_view key, Span place) {
  Thing*& inner = path.keys[key];
  if (inner == nullptr) {
    inner = &make();
    inner->is_path = true;
    inner->is_read_whole = path.is_read_whole;
  }
  if (!inner->first_read) inner->first_read = place;
  return *inner;
}

Shape Things::with_merged(const Shape& shape) {
  Shape all = shape;
  for (std::size_t index = 0; index < all.size(); ++index) {
    heap_.spend(1 + all[index]->merged.size() * (1 + all.size() / 16));
    for (Thing* source : all[index]->merged) add_once(all, source);
  }
  return all;
}

Shape Things::field(const Shape& holder, std::string_view key, Span place) {
  Shape found;
  const bool has_merged =
      std::ranges::any_of(holder, [](const Thing* thing) { return !thing->merged.empty(); });
  const Shape wider = has_merged ? with_merged(holder) : Shape();
  heap_.spend(holder.size());
  for (Thing* thing : has_merged ? wider : holder) {
    if (thing->is_path) found.push_back(&below(*thing, key, place));
    if (thing == other_) found.push_back(other_);
    if (key == any_key) {
      for (const auto& [name, value] : thing->fields) add_all(found, value);
      // A subchart's `global` is also its parent's.
      for (const auto& [name, inner] : thing->keys) add_all(found, inner->merged);
      heap_.spend(thing->fields.size() + thing->keys.size() / 4);
    } else if (!thing->fields.empty()) {
      for (const std::string_view name : {key, any_key}) {
        if (const auto entry = thing->fields.find(name); entry != thing->fields.end())
          add_all(found, entry->second);
      }
    }
  }
  heap_.spend(found.size());
  if (found.size() > 1) sort_unique(found);
  return found;
}

std::vector<std::string_view> Things::keys_in(const Shape& key) {
  std::vector<std::string_view> keys;
  for (const Thing* thing : key) {
    if (!thing->literal) return {any_key};
    keys.push_back(*thing->literal);
  }
  if (keys.empty()) keys.push_back(any_key);
  return keys;
}

Shape Things::field(const Shape& holder, const Shape& key, Span place) {
  Shape found;
  for (const std::string_view name : keys_in(key)) unite(found, field(holder, name, place));
  return found;
}

void Things::read_whole(const Shape& shape) {
  const auto needs_visit = [this](const Thing* thing) {
    return thing != other_ && !thing->literal && !thing->is_read_whole;
  };
  heap_.spend(shape.size() / 8);
  if (std::ranges::none_of(shape, needs_visit)) return;
  std::unordered_set<const Thing*> seen;
  for (Shape open = shape; !open.empty();) {
    heap_.spend();
    Thing& thing = *open.back();
    open.pop_back();
    if (!needs_visit(&thing) || (!thing.is_path && !seen.insert(&thing).second)) continue;
    thing.is_read_whole = thing.is_path;
    add_all(open, thing.merged);
    for (const auto& [key, value] : thing.fields) add_all(open, value);
    for (const auto& [key, inner] : thing.keys) open.push_back(inner);
  }
}

bool Things::set(const Shape& holder, const Shape& key, const Shape& value) {
  // Where it went cannot be followed.
  const auto loses_it = [this](const Thing* thing) {
    return thing->is_path || thing == other_ || thing->literal;
  };
  heap_.spend(holder.size() / 8);
  if (std::ranges::any_of(holder, loses_it)) read_whole(value);
  bool has_changed = false;
  for (Thing* thing : holder) {
    if (loses_it(thing)) continue;
    for (const std::string_view name : keys_in(key)) {
      Shape& entry = thing->fields[name];
      const std::size_t size = entry.size();
      heap_.spend(1 + size + value.size());
      unite(entry, value);
      has_changed = has_changed || entry.size() != size;
    }
  }
  return has_changed;
}

bool Things::merge(const Shape& target, const Shape& source) {
  bool has_changed = false;
  for (Thing* thing : target) {
    if (thing->is_read_whole || thing == other_) read_whole(source);
    if (thing == other_ || thing->literal) continue;
    const std::size_t size = thing->merged.size();
    heap_.spend(1 + size + source.size());
    unite(thing->merged, source);
    has_changed = has_changed || thing->merged.size() != size;
  }
  return has_changed;
}

}  // namespace seamlint::helm
