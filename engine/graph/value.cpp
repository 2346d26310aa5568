#include "engine/graph/value.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <vector>

#include "base/json_writer.h"
#include "base/text.h"

namespace seamlint::engine {
namespace {

/// Of fixed size, so that one thread can add a type while others read.
std::array<ScalarTraits, 64> scalar_traits;
std::atomic<std::uint32_t> scalar_count = 0;

std::string join_items(std::span<const Value> items, std::string (Value::*print)() const,
                       std::string_view separator) {
  std::vector<std::string> pieces;
  pieces.reserve(items.size());
  for (const Value& item : items) pieces.push_back((item.*print)());
  return join(pieces, separator);
}

}  // namespace

ScalarId register_scalar(const ScalarTraits& traits) {
  const std::uint32_t id = scalar_count++;
  scalar_traits.at(id) = traits;
  return static_cast<ScalarId>(id);
}

const ScalarTraits& traits_of(ScalarId id) { return scalar_traits[static_cast<std::size_t>(id)]; }

bool Value::equals_same_kind(const Value& other) const {
  if (kind_ == Kind::string) return as_string() == other.as_string();
  if (kind_ == Kind::list) return std::ranges::equal(as_list(), other.as_list());
  if (kind_ == Kind::real) return as_real() == other.as_real();
  return is_unknown() || traits().equals(payload_.pointer, other.payload_.pointer);
}

std::partial_ordering Value::operator<=>(const Value& other) const {
  const auto is_number = [](Kind kind) { return kind == Kind::integer || kind == Kind::big_integer; };
  if (is_number(kind_) && is_number(other.kind_)) {
    return kind_ == other.kind_ ? as_integer() <=> other.as_integer() : kind_ <=> other.kind_;
  }
  if (kind_ != other.kind_) return std::partial_ordering::unordered;
  if (kind_ == Kind::string) return as_string() <=> other.as_string();
  if (kind_ == Kind::real) return as_real() <=> other.as_real();
  if (kind_ == Kind::scalar && size_ == other.size_ && traits().compare != nullptr) {
    return traits().compare(payload_.pointer, other.payload_.pointer);
  }
  return std::partial_ordering::unordered;
}

std::size_t Value::hash() const {
  switch (kind_) {
    case Kind::unknown:
      return 0;
    case Kind::real:
      return std::hash<double>()(as_real());
    case Kind::string:
      return std::hash<std::string_view>()(as_string());
    case Kind::scalar:
      return traits().hash(payload_.pointer);
    case Kind::list: {
      std::size_t combined = size_;
      for (const Value& item : as_list()) combined = combined * 1'000'003 + item.hash();
      return combined;
    }
    default:
      return static_cast<std::size_t>(as_integer());
  }
}

std::string Value::text() const {
  switch (kind_) {
    case Kind::null:
    case Kind::unknown:
      return {};
    case Kind::boolean:
      return as_boolean() ? "true" : "false";
    case Kind::integer:
      return std::to_string(as_integer());
    case Kind::big_integer:
      return std::to_string(static_cast<std::uint64_t>(as_integer()));
    case Kind::real:
      return fmt::format("{}", as_real());
    case Kind::string:
      return std::string(as_string());
    case Kind::list:
      return join_items(as_list(), &Value::text, ", ");
    case Kind::scalar:
      return traits().text(payload_.pointer);
  }
  return {};
}

std::string Value::outline() const {
  if (!is_unknown()) return text();
  return known_parts().empty() ? "…" : join(known_parts(), "…");
}

std::string Value::json() const {
  if (is_null() || is_unknown() || (kind_ == Kind::real && !std::isfinite(as_real()))) return "null";
  if (kind_ == Kind::string || kind_ == Kind::scalar) return json_quote(text());
  if (kind_ == Kind::list) return "[" + join_items(as_list(), &Value::json, ",") + "]";
  return text();
}

}  // namespace seamlint::engine
