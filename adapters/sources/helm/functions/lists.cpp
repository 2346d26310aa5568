#include "base/lists.h"

#include <algorithm>
#include <vector>

#include "adapters/sources/helm/functions/function.h"
#include "adapters/sources/helm/values/print.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

Truth is_among(Heap& heap, const Value& wanted, std::span<const Value> items) {
  Truth any = Truth::no;
  for (const Value& item : items) {
    heap.spend();
    any = either(any, are_equal(heap, wanted, item));
    if (any == Truth::yes) break;
  }
  return any;
}

/// The items of the first argument for which `is_dropped(item, kept)` is false.
template <class IsDropped>
Value filtered(const Call& call, IsDropped is_dropped) {
  std::vector<Value> kept;
  for (const Value& item : call.items(0)) {
    const Truth drops = is_dropped(item, kept);
    if (drops == Truth::unknown) return Value::unknown();
    if (drops == Truth::no) kept.push_back(item);
  }
  return make_list(call.heap, kept);
}

Value with_item(const Call& call, bool is_first) {
  if (call[0].is_unknown()) return Value::unknown();
  std::vector<Value> items;
  add_all(items, call.items(0));
  items.insert(is_first ? items.begin() : items.end(), call[1]);
  return make_list(call.heap, items);
}

Value concatenated(const Call& call) {
  std::vector<Value> items;
  for (std::size_t index = 0; index < call.arguments.size(); ++index) add_all(items, call.items(index));
  return make_list(call.heap, items);
}

Value reversed(const Call& call) {
  const std::span<const Value> items = call.items(0);
  return make_list(call.heap, std::vector(items.rbegin(), items.rend()));
}

Value sliced(const Call& call) {
  const std::span<const Value> items = call.items(0);
  if (items.empty()) return Value::nil();
  const auto size = static_cast<std::int64_t>(items.size());
  const std::int64_t begin = call.arguments.size() > 1 ? to_integer(call[1]) : 0;
  const std::int64_t end = call.arguments.size() > 2 ? to_integer(call[2]) : size;
  if (begin < 0 || begin > end || end > size) throw CallFailure{"an index lies outside the list"};
  return make_list(call.heap, items.subspan(begin, end - begin), call[0].list->type);
}

std::vector<Value> as_strings(const Call& call) {
  std::vector<Value> strings;
  for (const Value& item : call[0].is_list() ? call.items(0) : call.arguments) {
    if (!item.is_nothing()) strings.push_back(Value::of(text_of(call.heap, item)));
  }
  return strings;
}

Value sorted_as_text(const Call& call) {
  std::vector<Value> strings = as_strings(call);
  if (std::ranges::any_of(strings, &Value::is_vague)) return Value::unknown();
  std::ranges::sort(strings, [&](const Value& left, const Value& right) {
    call.heap.spend(1 + left.chars().size() / 256);
    return left.chars() < right.chars();
  });
  return make_list(call.heap, strings, List::Type::strings);
}

Value counted(const Call& call, std::int64_t start, std::int64_t stop, std::int64_t step) {
  std::vector<Value> numbers;
  for (std::int64_t number = start; step > 0 ? number < stop : step < 0 && number > stop;) {
    Heap::check_item_count(numbers.size() + 1);
    numbers.push_back(Value::of_int(number));
    if (__builtin_add_overflow(number, step, &number)) break;
  }
  return make_list(call.heap, numbers, List::Type::integers);
}

Value item_at(const Call& call, const Value& holder, const Value& key) {
  if (holder.is_vague() || key.is_vague() || holder.kind == Value::Kind::file) return Value::unknown();
  if (holder.is_map()) {
    if (!key.is_string())
      throw CallFailure{fmt::format("the key of a map is a string, not {}", described(key))};
    const Value found = holder.map->get(key.chars());
    return found.is_nothing() && holder.map->type == Map::Type::strings ? call.made("") : found;
  }
  if (!holder.is_list() && !holder.is_string())
    throw CallFailure{fmt::format("it needs a map or a list, and gets {}", described(holder))};
  if (key.kind != Value::Kind::integer)
    throw CallFailure{fmt::format("an index is an `int`, not {}", described(key))};
  const auto at = static_cast<std::size_t>(key.integer);
  if (at >= (holder.is_list() ? holder.items().size() : holder.chars().size()))
    throw CallFailure{fmt::format("there is no item {}", key.integer)};
  return holder.is_list() ? holder.items()[at]
                          : Value::of_int(static_cast<unsigned char>(holder.chars()[at]));
}

Value indexed(const Call& call) {
  Value value = call[0];
  for (const Value& key : call.arguments.subspan(1)) value = item_at(call, value, key);
  return value;
}

Value length_of(const Call& call) {
  const Value& value = call[0];
  if (value.is_map()) {
    const bool is_sure =
        !value.map->is_open && std::ranges::none_of(value.map->entries(), [&](const Map::Entry& entry) {
          call.heap.spend();
          return entry.value.may_be_absent;
        });
    return is_sure ? Value::of_int(std::ssize(value.map->entries())) : Value::unknown();
  }
  if (value.is_list()) return Value::of_int(std::ssize(value.items()));
  if (value.is_string() || value.kind == Value::Kind::file)
    return Value::of_int(std::ssize(call.text(0).chars));
  throw CallFailure{fmt::format("{} has no length", described(value))};
}

Value has_item_equal(const Call& call) {
  if (call[1].is_unknown()) return Value::unknown();
  return call[1].is_nothing() ? Value::of(false) : Value::of(is_among(call.heap, call[0], call.items(1)));
}

}  // namespace

std::span<const Function> list_functions() {
  using enum Function::Doubt;
  using C = const Call&;
  using Kept = const std::vector<Value>&;
  static constexpr Function functions[] = {
      {"list", "a*", [](C call) { return make_list(call.heap, call.arguments); }, is_handled},
      {"tuple", "a*", [](C call) { return make_list(call.heap, call.arguments); }, is_handled},
      {"append", "aa", [](C call) { return with_item(call, false); }, is_handled},
      {"push", "aa", [](C call) { return with_item(call, false); }, is_handled},
      {"prepend", "aa", [](C call) { return with_item(call, true); }, is_handled},
      {"concat", "a*", concatenated},
      {"first", "a", [](C call) { return call.items(0).empty() ? Value::nil() : call[0].items().front(); }},
      {"last", "a", [](C call) { return call.items(0).empty() ? Value::nil() : call[0].items().back(); }},
      {"rest", "a",
       [](C call) {
         return call.items(0).empty() ? call[0] : make_list(call.heap, call[0].items().subspan(1));
       }},
      {"initial", "a",
       [](C call) {
         return call.items(0).empty()
                    ? call[0]
                    : make_list(call.heap, call[0].items().first(call[0].items().size() - 1));
       }},
      {"reverse", "a", reversed},
      {"slice", "aa*", sliced},
      {"uniq", "a",
       [](C call) {
         return filtered(call, [&](const Value& item, Kept kept) { return is_among(call.heap, item, kept); });
       }},
      {"without", "aa*",
       [](C call) {
         return filtered(call, [&](const Value& item, Kept) {
           return is_among(call.heap, item, call.arguments.subspan(1));
         });
       }},
      {"compact", "a",
       [](C call) { return filtered(call, [](const Value& item, Kept) { return negate(item.truth()); }); }},
      {"has", "aa", has_item_equal, is_handled},
      {"toStrings", "a", [](C call) { return make_list(call.heap, as_strings(call), List::Type::strings); }},
      {"sortAlpha", "a", sorted_as_text},
      {"until", "i", [](C call) { return counted(call, 0, call[0].integer, call[0].integer < 0 ? -1 : 1); }},
      {"untilStep", "iii",
       [](C call) { return counted(call, call[0].integer, call[1].integer, call[2].integer); }},
      {"index", "aa*", indexed, is_handled},
      {"len", "a", length_of},
  };
  return functions;
}

}  // namespace seamlint::helm
