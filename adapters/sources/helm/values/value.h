#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/helm/values/text.h"
#include "base/doubt.h"

namespace seamlint::helm {

struct ChartFile;
struct List;
class Map;

/// A key that was asked of a map of the values, which lacks it.
struct Miss {
  const Map* map = nullptr;
  std::string_view key;
};

/// What a template computes with. Texts, lists and maps lie in a `Heap`, and copies share them, as in Go.
struct Value {
  enum class Kind : std::uint8_t {
    /// No value at all, as a pipeline passes nil on. Each of its fields is missing too.
    missing,
    /// What a map gives for a key that it lacks. To ask it for a field fails.
    nil,
    boolean,
    integer,
    real,
    string,
    list,
    map,
    file,
    unknown,
  };

  Kind kind = Kind::missing;
  /// Of an integer: whether Go calls it `int64`.
  bool is_wide = false;
  /// Of an unknown entry of a map: whether even its key may not be there.
  bool may_be_absent = false;
  union {
    /// Of `missing` and `nil`. May be null.
    const Miss* miss = nullptr;
    bool boolean;
    std::int64_t integer;
    double real;
    const Text* text;
    const List* list;
    Map* map;
    const ChartFile* file;
  };
  /// What sets it in a layer of values, if that is a file of our own.
  const Node* origin = nullptr;

  static Value nil() { return {.kind = Kind::nil}; }
  static Value unknown() { return {.kind = Kind::unknown}; }
  static Value perhaps() { return {.kind = Kind::unknown, .may_be_absent = true}; }
  static Value of(bool value) { return {.kind = Kind::boolean, .boolean = value}; }
  static Value of(Truth value) { return value == Truth::unknown ? unknown() : of(value == Truth::yes); }
  static Value of(double value) { return {.kind = Kind::real, .real = value}; }
  static Value of(const Text& value) { return {.kind = Kind::string, .text = &value}; }
  static Value of(const List& value) { return {.kind = Kind::list, .list = &value}; }
  static Value of(Map& value) { return {.kind = Kind::map, .map = &value}; }
  static Value of_int(std::int64_t value) { return {.kind = Kind::integer, .integer = value}; }
  static Value of_int64(std::int64_t value) {
    return {.kind = Kind::integer, .is_wide = true, .integer = value};
  }

  bool is_nothing() const { return kind <= Kind::nil; }
  bool is_string() const { return kind == Kind::string; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
  bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
  bool is_unknown() const { return kind == Kind::unknown; }
  /// Unknown, or a string with unknown parts.
  bool is_vague() const { return is_unknown() || (is_string() && text->has_unknown); }

  /// These are empty for any other kind.
  std::string_view chars() const { return is_string() ? text->chars : std::string_view(); }
  std::span<const Value> items() const;
  double number() const { return kind == Kind::real ? real : static_cast<double>(integer); }

  /// As `if` takes it.
  Truth truth() const;
};

struct List {
  enum class Type : std::uint8_t { plain, strings, integers, api_versions };

  std::span<const Value> items;
  Type type = Type::plain;
};

class Map {
 public:
  /// Some of Helm's objects are maps with methods, and the last three are Go structs.
  enum class Type : std::uint8_t { plain, strings, values, files, record, kube_version, version };

  struct Entry {
    std::string_view key;
    Value value;
  };

  /// In key order.
  std::span<const Entry> entries() const { return entries_; }
  const Value* find(std::string_view key) const;
  /// Nil for a key that it lacks, or unknown if it is open.
  Value get(std::string_view key) const;
  /// `key` must outlive it.
  void set(Heap& heap, std::string_view key, Value value);
  void erase(Heap& heap, std::string_view key);

  Type type = Type::plain;
  /// Whether it may have more keys.
  bool is_open = false;
  /// Its place in the values of the release, if it has one. The root is its own parent.
  const Map* parent = nullptr;
  std::string_view name;

 private:
  std::size_t position_of(std::string_view key) const;

  std::vector<Entry> entries_;
};

/// These copy their argument.
Value make_string(Heap& heap, std::string_view chars, Run run = {});
Value make_list(Heap& heap, std::span<const Value> items, List::Type type = List::Type::plain);
Map& make_map(Heap& heap, Map::Type type = Map::Type::plain);
/// The key of an entry, with the place where it is written.
Value key_of(Heap& heap, const Map::Entry& entry);

/// What lies at a path such as `image.tag`. Nil if nothing does.
Value value_at(Map& map, std::string_view path);
/// Such as `image.tag`, for a key of a map of the values.
std::string path_of(const Map& map, std::string_view key);

Value deep_copy(Heap& heap, Value value);
bool has_unknown_part(Heap& heap, const Value& value);
/// As Go's `reflect.DeepEqual`, so 1 and 1.0 differ.
Truth are_equal(Heap& heap, const Value& left, const Value& right);

/// As Go names them: `float64` and `slice`; `float64` and `[]interface {}`.
std::string_view kind_name(const Value& value);
std::string_view type_name(const Value& value);
/// For a message: "a list", "no value".
std::string_view described(const Value& value);

}  // namespace seamlint::helm
