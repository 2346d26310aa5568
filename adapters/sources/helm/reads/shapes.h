#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/helm/values/heap.h"
#include "base/source.h"

// What an expression may be, in any release and on any branch.
namespace seamlint::helm {

/// The step of a computed key or of a `range`, which fits any key.
inline constexpr std::string_view any_key = "*";

struct Thing;

/// Sorted. Empty for nothing at all.
using Shape = std::vector<Thing*>;

/// Most keys differ in length, which spares a look at their text.
struct ShorterFirst {
  bool operator()(std::string_view left, std::string_view right) const {
    return left.size() != right.size() ? left.size() < right.size() : left < right;
  }
};

/// A path of the values, a map or list that a template makes, a known string, or any other value.
struct Thing {
  bool is_path = false;
  std::optional<std::string_view> literal;
  /// What a template has put in it.
  std::map<std::string_view, Shape, ShorterFirst> fields;
  /// What is merged into it.
  Shape merged;

  /// Of a path: the keys below it that are read, whether all below it is, and where it is read first.
  std::map<std::string_view, Thing*, ShorterFirst> keys;
  bool is_read_whole = false;
  Span first_read;
};

void unite(Shape& shape, const Shape& more);

class Things {
 public:
  explicit Things(Heap& heap) : heap_(heap), other_(&make()) {}

  Thing& make();
  Shape literal(std::string_view text);
  /// For a value that holds nothing of interest.
  Shape other() const { return {other_}; }

  /// These read a key, at `place`.
  Thing& below(Thing& path, std::string_view key, Span place = {});
  Shape field(const Shape& holder, std::string_view key, Span place);
  Shape field(const Shape& holder, const Shape& key, Span place);
  void read_whole(const Shape& shape);

  /// Whether these change anything.
  bool set(const Shape& holder, const Shape& key, const Shape& value);
  bool merge(const Shape& target, const Shape& source);

 private:
  Shape with_merged(const Shape& shape);
  /// `any_key` unless it can only be known strings.
  static std::vector<std::string_view> keys_in(const Shape& key);

  Heap& heap_;
  std::deque<Thing> all_;
  std::unordered_map<std::string_view, Thing*> literals_;
  Thing* other_;
};

}  // namespace seamlint::helm
