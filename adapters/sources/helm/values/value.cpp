#include "adapters/sources/helm/values/value.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace seamlint::helm {
namespace {

/// White space does not count, as it may belong to the unknown text around it.
bool has_known_part(std::string_view chars) {
  return !trim(replace_all(replace_all(chars, unknown_mark, ""), documents_mark, "")).empty();
}

/// A text that is known up to some point differs from all that start otherwise.
Truth are_equal_texts(const Text& left, const Text& right) {
  if (!left.has_unknown && !right.has_unknown) return truth(left.chars == right.chars);
  const std::string_view first = before(left.chars, unknown_mark);
  const std::string_view second = before(right.chars, unknown_mark);
  const bool may_fit =
      (left.has_unknown && second.starts_with(first)) || (right.has_unknown && first.starts_with(second));
  return may_fit ? Truth::unknown : Truth::no;
}

Truth are_equal_maps(Heap& heap, const Map& left, const Map& right) {
  if (left.is_open || right.is_open) return Truth::unknown;
  Truth all = truth(left.entries().size() == right.entries().size());
  for (const auto& [key, value] : left.entries()) {
    if (all == Truth::no) break;
    const Value* other = right.find(key);
    all = other == nullptr ? Truth::no : both(all, are_equal(heap, value, *other));
  }
  return all;
}

}  // namespace

std::span<const Value> Value::items() const { return is_list() ? list->items : std::span<const Value>(); }

Truth Value::truth() const {
  switch (kind) {
    case Kind::missing:
    case Kind::nil:
      return Truth::no;
    case Kind::boolean:
      return seamlint::truth(boolean);
    case Kind::integer:
    case Kind::real:
      return seamlint::truth(number() != 0);
    case Kind::string:
      if (text->has_unknown && !has_known_part(text->chars)) return Truth::unknown;
      return seamlint::truth(!text->chars.empty());
    case Kind::list:
      return seamlint::truth(!list->items.empty());
    case Kind::map:
      for (const Map::Entry& entry : map->entries()) {
        if (!entry.value.may_be_absent) return Truth::yes;
      }
      return map->is_open || !map->entries().empty() ? Truth::unknown : Truth::no;
    case Kind::file:
      return Truth::yes;
    case Kind::unknown:
      break;
  }
  return Truth::unknown;
}

std::size_t Map::position_of(std::string_view key) const {
  const Entry* first = entries_.data();
  return std::partition_point(first, first + entries_.size(),
                              [&](const Entry& entry) { return entry.key < key; }) -
         first;
}

const Value* Map::find(std::string_view key) const {
  const std::size_t at = position_of(key);
  return at < entries_.size() && entries_[at].key == key ? &entries_[at].value : nullptr;
}

Value Map::get(std::string_view key) const {
  if (const Value* found = find(key)) return *found;
  return is_open ? Value::perhaps() : Value::nil();
}

void Map::set(Heap& heap, std::string_view key, Value value) {
  if (value.kind == Value::Kind::missing) value.kind = Value::Kind::nil;
  const std::size_t at = entries_.empty() || entries_.back().key < key ? entries_.size() : position_of(key);
  if (at < entries_.size() && entries_[at].key == key) {
    entries_[at].value = value;
    return;
  }
  heap.scan(entries_.size() - at);
  heap.charge(2 * sizeof(Entry));
  entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(at), {key, value});
}

void Map::erase(Heap& heap, std::string_view key) {
  if (find(key) == nullptr) return;
  heap.scan(entries_.size());
  entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(position_of(key)));
}

Value make_string(Heap& heap, std::string_view chars, Run run) {
  Heap::check_text_size(chars.size());
  return Value::of(make_text(heap, heap.copy(chars), run));
}

Value make_list(Heap& heap, std::span<const Value> items, List::Type type) {
  const std::span<Value> kept = heap.copy_all(items);
  for (Value& item : kept) {
    if (item.kind == Value::Kind::missing) item.kind = Value::Kind::nil;
  }
  return Value::of(heap.keep(List{kept, type}));
}

Map& make_map(Heap& heap, Map::Type type) {
  Map& map = heap.keep(Map());
  map.type = type;
  return map;
}

Value key_of(Heap& heap, const Map::Entry& entry) {
  const Node* origin = entry.value.origin;
  const bool is_written = origin != nullptr && origin->key == entry.key;
  return Value::of(
      make_text(heap, entry.key, is_written ? Run{.value = origin, .kind = Run::Kind::key} : Run()));
}

Value value_at(Map& map, std::string_view path) {
  Value value = Value::of(map);
  for (; !path.empty() && !value.is_unknown(); path = after(path, "."))
    value = value.is_map() ? value.map->get(before(path, ".")) : Value::nil();
  return value;
}

std::string path_of(const Map& map, std::string_view key) {
  std::string path(key);
  for (const Map* outer = &map; outer->parent != nullptr && outer->parent != outer; outer = outer->parent)
    path.insert(0, std::string(outer->name) + '.');
  return path;
}

Value deep_copy(Heap& heap, Value value) {
  if (!value.is_list() && !value.is_map()) return value;
  const Heap::Level level(heap);
  if (value.is_list()) {
    const std::span<Value> items = heap.copy_all(value.items());
    for (Value& item : items) item = deep_copy(heap, item);
    value.list = &heap.keep(List{items, value.list->type});
    return value;
  }
  Map& copy = make_map(heap, value.map->type);
  copy.is_open = value.map->is_open;
  for (const auto& [key, entry] : value.map->entries()) copy.set(heap, key, deep_copy(heap, entry));
  value.map = &copy;
  return value;
}

bool has_unknown_part(Heap& heap, const Value& value) {
  if (!value.is_list() && !value.is_map()) return value.is_vague();
  const Heap::Level level(heap);
  const auto is_vague = [&](const Value& part) {
    heap.spend();
    return has_unknown_part(heap, part);
  };
  if (value.is_list()) return std::ranges::any_of(value.items(), is_vague);
  return value.map->is_open || std::ranges::any_of(value.map->entries(), is_vague, &Map::Entry::value);
}

Truth are_equal(Heap& heap, const Value& left, const Value& right) {
  if (left.is_unknown() || right.is_unknown()) return Truth::unknown;
  if (left.kind != right.kind) return truth(left.is_nothing() && right.is_nothing());
  const Heap::Level level(heap);
  switch (left.kind) {
    case Value::Kind::boolean:
      return truth(left.boolean == right.boolean);
    case Value::Kind::integer:
      return truth(left.integer == right.integer);
    case Value::Kind::real:
      return truth(left.real == right.real);
    case Value::Kind::string:
      heap.scan(left.chars().size());
      return are_equal_texts(*left.text, *right.text);
    case Value::Kind::list: {
      Truth all = truth(left.items().size() == right.items().size());
      for (std::size_t index = 0; all != Truth::no && index < left.items().size(); ++index)
        all = both(all, are_equal(heap, left.items()[index], right.items()[index]));
      return all;
    }
    case Value::Kind::map:
      return are_equal_maps(heap, *left.map, *right.map);
    default:
      return truth(left.is_nothing() || left.file == right.file);
  }
}

std::string_view kind_name(const Value& value) {
  if (value.kind == Value::Kind::integer && value.is_wide) return "int64";
  if (value.is_map() && value.map->type >= Map::Type::record) return "struct";
  constexpr std::array<std::string_view, 10> names = {"invalid", "invalid", "bool", "int",   "float64",
                                                      "string",  "slice",   "map",  "slice", unknown_mark};
  return names[static_cast<std::size_t>(value.kind)];
}

std::string_view type_name(const Value& value) {
  constexpr std::array<std::string_view, 4> lists = {"[]interface {}", "[]string", "[]int",
                                                     "common.VersionSet"};
  constexpr std::array<std::string_view, 7> maps = {
      "map[string]interface {}", "map[string]string", "common.Values", "engine.files", "struct",
      "common.KubeVersion",      "*semver.Version"};
  if (value.is_list()) return lists[static_cast<std::size_t>(value.list->type)];
  if (value.is_map()) return maps[static_cast<std::size_t>(value.map->type)];
  if (value.kind == Value::Kind::file) return "[]uint8";
  return value.is_nothing() ? "<nil>" : kind_name(value);
}

std::string_view described(const Value& value) {
  if (value.kind == Value::Kind::integer && value.is_wide) return "an `int64`";
  constexpr std::array<std::string_view, 10> names = {
      "no value", "no value", "a Boolean", "an `int`", "a `float64`",
      "a string", "a list",   "a map",     "bytes",    "an unknown value"};
  return names[static_cast<std::size_t>(value.kind)];
}

}  // namespace seamlint::helm
