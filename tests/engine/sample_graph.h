#pragma once

#include <deque>

#include "base/error.h"
#include "engine/query.h"

// A small graph with nulls, unknown values and incomplete edges.
namespace seamlint::engine::sample {

inline constexpr std::string_view sdl = R"(
schema { query: Root }
type Root { Item: [Item!]! }
interface Located { file: String! line: Int column: Int end_line: Int end_column: Int }
interface Item implements Located {
  index: Int!
  number: Int
  word: String
  parity: Parity!
  is_small: Boolean!
  digits: [Int!]
  next: [Item!]!
  hub: [Item!]!
  twin: Item
  all: [Item!]!
  with(number: Int!): [Item!]!
}
enum Parity { EVEN NOT_EVEN @text(is: "not even") }
type Odd implements Item { odd_next: [Item!]! }
type Even implements Item
)";

struct Item {
  std::int64_t index = 0;
  Fact<std::int64_t> number;
  Fact<std::string> word;
  Fact<std::vector<std::int64_t>> digits;
  Partial<const Item*> next;
  Partial<const Item*> hub;
  Fact<const Item*> twin;
  const Partial<const Item*>* all = nullptr;
  Span span;
  std::size_t* reads = nullptr;
};

struct Data {
  std::deque<Item> items;
  Partial<const Item*> all;
  /// How often `number` has been read.
  std::size_t reads = 0;
  std::unique_ptr<TextSource> file;

  /// Item `i` is on line `i + 1`, has the number `i`, leads to item `i + 1` and has item 0 for its hub.
  explicit Data(std::size_t count)
      : items(count), file(std::make_unique<TextSource>("items", std::string(count, '\n'))) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto index = static_cast<std::int64_t>(i);
      items[i] = {.index = index,
                  .number = index,
                  .hub = {{&items[0]}},
                  .all = &all,
                  .span = file->span(i, i),
                  .reads = &reads};
      if (i + 1 < count) items[i].next.items = {&items[i + 1]};
      all.items.push_back(&items[i]);
    }
  }
};

inline const Graph& graph() {
  static const TextSource source("schema", std::string(sdl));
  static const Graph instance = [] {
    Bindings bindings;
    bindings.type<Data>("Root").edge("Item", &Data::all);
    bindings.types<Item>({"Even", "Odd"}, [](const Item& item) { return item.index % 2; })
        .located(&Item::span)
        .property("index", &Item::index)
        .property("number", [](const Item& item) { return ++*item.reads, item.number; })
        .property("parity", [](const Item& item) { return item.index % 2 == 0 ? "even" : "not even"; })
        .property("is_small", [](const Item& item) { return item.index < 9; })
        .property("word", &Item::word)
        .property("digits", &Item::digits)
        .edge("next", &Item::next)
        .edge("odd_next", &Item::next)
        .edge("hub", &Item::hub)
        .edge("twin", &Item::twin)
        .edge("all", &Item::all)
        .edge("with", [](const Item& item, const Arguments& arguments, Neighbors& out) {
          const auto index = out.known("index");
          for (const Item* other : *item.all) {
            const bool is_sought = !index || *index == Value::integer(other->index);
            if (is_sought && other->number == Fact<std::int64_t>(arguments["number"].as_integer()))
              out.add(other);
          }
        });
    return Graph(Schema(std::array<const Source*, 1>{&source}, Schema::Inheritance::implied),
                 std::move(bindings));
  }();
  return instance;
}

/// Each row as a JSON array.
inline std::vector<std::string> rows(const Data& data, const std::string& text,
                                     const Variables& variables = {}, std::size_t limit = SIZE_MAX) {
  const TextSource source("query", text);
  Session session(graph(), data);
  std::vector<std::string> found;
  Query(graph(), source, variables).run(session, [&](std::span<const Value> row) {
    found.push_back(Value::list(row).json());
    return found.size() < limit;
  });
  return found;
}

inline std::string mistake_in(const std::string& text, const Variables& variables = {}) {
  try {
    rows(Data(1), text, variables);
  } catch (const Error& error) {
    return error.render();
  }
  return "accepted";
}

}  // namespace seamlint::engine::sample
