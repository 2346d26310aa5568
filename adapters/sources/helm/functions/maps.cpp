#include <algorithm>
#include <vector>

#include "adapters/sources/helm/functions/function.h"
#include "base/lists.h"

namespace seamlint::helm {
namespace {

void put(const Call& call, Map& map, std::string_view key, const Value& value) {
  if (!call.is_in_doubt) return map.set(call.heap, key, value);
  const Value* old = map.find(key);
  map.set(call.heap, key, old == nullptr || old->may_be_absent ? Value::perhaps() : Value::unknown());
}

Value dictionary(const Call& call) {
  Map& map = make_map(call.heap);
  for (std::size_t index = 0; index < call.arguments.size(); index += 2) {
    Value value = index + 1 < call.arguments.size() ? call[index + 1] : make_string(call.heap, "");
    value.may_be_absent = false;
    if (call[index].is_vague()) {
      map.is_open = true;
    } else {
      map.set(call.heap, call.text(index).chars, value);
    }
  }
  return Value::of(map);
}

Value with_entry(const Call& call) {
  if (call[0].is_unknown()) return call[0];
  if (call[1].is_vague()) {
    call[0].map->is_open = true;
  } else {
    put(call, *call[0].map, call.chars(1), call[2].is_unknown() ? Value::unknown() : call[2]);
  }
  return call[0];
}

Value without_entry(const Call& call) {
  Map& map = *call[0].map;
  if (!call.is_in_doubt) {
    map.erase(call.heap, call.chars(1));
  } else if (map.find(call.chars(1)) != nullptr) {
    map.set(call.heap, call.chars(1), Value::perhaps());
  }
  return call[0];
}

Truth has_key(const Map& map, std::string_view key) {
  return map.get(key).may_be_absent ? Truth::unknown : truth(map.find(key) != nullptr);
}

/// With the entries whose key is among the further arguments, or with the others.
Value selected(const Call& call, bool is_named) {
  Map& kept = make_map(call.heap);
  kept.is_open = call[0].map->is_open;
  for (const auto& [key, value] : call[0].map->entries()) {
    call.heap.spend(call.arguments.size());
    if (has_item(call.arguments.subspan(1), key, &Value::chars) == is_named) kept.set(call.heap, key, value);
  }
  return Value::of(kept);
}

/// Go gives them in any order, so what depends on it differs from run to run.
Value listed(const Call& call, bool wants_keys) {
  std::vector<Value> items;
  for (const Value& map : call.arguments) {
    if (map.map->is_open) return Value::unknown();
    for (const Map::Entry& entry : map.map->entries()) {
      if (entry.value.may_be_absent) return Value::unknown();
      call.heap.spend();
      items.push_back(wants_keys ? key_of(call.heap, entry) : entry.value);
    }
  }
  return make_list(call.heap, items, wants_keys ? List::Type::strings : List::Type::plain);
}

Value plucked(const Call& call) {
  std::vector<Value> found;
  for (const Value& map : call.arguments.subspan(1)) {
    const Truth is_there = has_key(*map.map, call.chars(0));
    if (is_there == Truth::unknown) return Value::unknown();
    if (is_there == Truth::yes) found.push_back(map.map->get(call.chars(0)));
  }
  return make_list(call.heap, found);
}

Value dug(const Call& call) {
  const std::size_t count = call.arguments.size() - 2;
  Value value = call.last();
  for (const Value& key : call.arguments.first(count)) {
    if (value.is_unknown() || key.is_vague()) return Value::unknown();
    if (!value.is_map()) throw CallFailure{std::string("it needs a map, and gets ").append(described(value))};
    if (has_key(*value.map, key.chars()) == Truth::no) return call[count];
    value = value.map->get(key.chars());
  }
  return value;
}

/// Any key may then have any value, unless it has one that stays.
void merge_unknown(const Call& call, Map& target, bool overwrites, const Map* known) {
  const Heap::Level level(call.heap);
  target.is_open = true;
  for (const auto& [key, value] : std::vector(target.entries().begin(), target.entries().end())) {
    call.heap.spend();
    if (value.is_unknown() || (known != nullptr && known->find(key) != nullptr)) continue;
    if (overwrites || value.truth() != Truth::yes) {
      target.set(call.heap, key, Value::unknown());
    } else if (value.is_map()) {
      merge_unknown(call, *value.map, overwrites, nullptr);
    }
  }
}

/// Without `overwrites`, only what is empty gives way, and so `false` and 0 do.
void merge_into(const Call& call, Map& target, const Map& source, bool overwrites) {
  const Heap::Level level(call.heap);
  if (&target == &source) return;
  if (source.is_open) merge_unknown(call, target, overwrites, &source);
  // A copy, since the source may be changed through a map that both hold.
  for (const auto& [key, value] : std::vector(source.entries().begin(), source.entries().end())) {
    call.heap.spend();
    const Value old = target.get(key);
    if (old.is_map() && value.is_map()) {
      merge_into(call, *old.map, *value.map, overwrites);
    } else if (old.is_map() && value.is_unknown() && !overwrites) {
      merge_unknown(call, *old.map, overwrites, nullptr);
    } else if (overwrites || (old.truth() == Truth::no && !value.is_nothing())) {
      put(call, target, key, value);
    } else if (old.may_be_absent) {
      put(call, target, key, value.may_be_absent ? value : Value::unknown());
    }
  }
}

Value merged(const Call& call, bool overwrites) {
  if (call[0].is_unknown()) return call[0];
  for (const Value& source : call.arguments.subspan(1)) {
    source.is_unknown() ? merge_unknown(call, *call[0].map, overwrites, nullptr)
                        : merge_into(call, *call[0].map, *source.map, overwrites);
  }
  return call[0];
}

Value entry_or_empty(const Call& call) {
  return has_key(*call[0].map, call.chars(1)) == Truth::no ? make_string(call.heap, "")
                                                           : call[0].map->get(call.chars(1));
}

}  // namespace

std::span<const Function> map_functions() {
  using enum Function::Doubt;
  using C = const Call&;
  static constexpr Function functions[] = {
      {"dict", "a*", dictionary, is_handled},
      {"get", "ms", entry_or_empty},
      {"set", "msa", with_entry, is_handled},
      {"unset", "ms", without_entry},
      {"hasKey", "ms", [](C call) { return Value::of(has_key(*call[0].map, call.chars(1))); }},
      {"pick", "ms*", [](C call) { return selected(call, true); }},
      {"omit", "ms*", [](C call) { return selected(call, false); }},
      {"keys", "m*", [](C call) { return listed(call, true); }},
      {"values", "m", [](C call) { return listed(call, false); }},
      {"pluck", "sm*", plucked},
      {"dig", "aaaa*", dug, is_handled},
      {"merge", "mm*", [](C call) { return merged(call, false); }, is_handled},
      {"mergeOverwrite", "mm*", [](C call) { return merged(call, true); }, is_handled},
      {"deepCopy", "a", [](C call) { return deep_copy(call.heap, call[0]); }, is_handled},
  };
  return functions;
}

}  // namespace seamlint::helm
