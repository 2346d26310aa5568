#include "engine/compute/functions.h"

#include <algorithm>

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/compute/dates.h"
#include "engine/compute/numbers.h"
#include "engine/compute/paths.h"
#include "engine/graph/to_value.h"

namespace seamlint::engine {
namespace {

/// Each replacement or concatenation can multiply a text's size.
constexpr std::size_t max_text_size = std::size_t{16} << 20U;
/// The distance costs the product of the two sizes.
constexpr std::size_t max_compared_size = 1'000;

void require_room(std::size_t size) {
  if (size <= max_text_size) return;
  throw Error(fmt::format("a computed text is longer than {} MiB", max_text_size >> 20U),
              "compute with a shorter part of it");
}

template <class T>
Value or_unknown(const std::optional<T>& result, const Call& call) {
  return result ? to_value(T(*result), call.bench.arena) : Value(unknown);
}

Value concatenated(const Call& call) {
  const std::string both = call.values[0].text() + call.values[1].text();
  require_room(both.size());
  return call.keep(both);
}

Value replaced(const Call& call) {
  std::string result;
  std::string_view rest = call.text(0);
  const std::string_view part = call.text(1);
  for (auto at = rest.find(part); !part.empty() && at != std::string_view::npos; at = rest.find(part)) {
    require_room(result.append(rest.substr(0, at)).append(call.text(2)).size());
    rest.remove_prefix(at + part.size());
  }
  return call.keep(result.append(rest));
}

Value replaced_by_pattern(const Call& call) {
  const Pattern& pattern = call.bench.pattern(call.text(1));
  if (!pattern.problem().empty()) return unknown;
  const std::string_view text = call.text(0);
  std::string result;
  std::size_t copied = 0;
  pattern.for_each_match(text, [&](std::string_view match) {
    const auto begin = static_cast<std::size_t>(match.data() - text.data());
    require_room(result.append(text.substr(copied, begin - copied)).append(call.text(2)).size());
    copied = begin + match.size();
  });
  return call.keep(result.append(text.substr(copied)));
}

Value captured(const Call& call) {
  const Pattern& pattern = call.bench.pattern(call.text(1));
  if (!pattern.problem().empty()) return unknown;
  const std::optional<std::string_view> group = pattern.capture(call.text(0));
  return group ? Value::string(*group) : Value();
}

Value pieces_of(const Call& call) {
  std::vector<std::string_view> pieces;
  std::string_view rest = call.text(0);
  for (const std::string_view separator = call.text(1); !separator.empty() && contains(rest, separator);
       rest = after(rest, separator)) {
    pieces.push_back(before(rest, separator));
  }
  pieces.push_back(rest);
  return to_value(pieces, call.bench.arena);
}

Value joined_items(const Call& call) {
  std::string result;
  const std::span<const Value> items = call.values[0].as_list();
  for (const Value& item : items) {
    require_room(result.append(&item == items.data() ? "" : call.text(1)).append(item.text()).size());
  }
  return call.keep(result);
}

Value item_at(const Call& call) {
  const std::span<const Value> items = call.values[0].as_list();
  const auto size = static_cast<double>(items.size());
  const double index = call.number(1) < 0 ? size + call.number(1) : call.number(1);
  return index >= 0 && index < size ? items[static_cast<std::size_t>(index)] : Value();
}

Value distance_between(const Call& call) {
  if (std::max(call.text(0).size(), call.text(1).size()) > max_compared_size) return unknown;
  return Value::natural(edit_distance(call.text(0), call.text(1)));
}

Value joined_path(const Call& call) {
  const std::string_view name = call.text(1);
  const bool is_absolute = name.starts_with('/') || call.text(0).starts_with('/');
  require_room(call.text(0).size() + name.size());
  const std::string whole = fmt::format("./{}/{}", name.starts_with('/') ? "" : call.text(0), name);
  const std::optional<std::string> path = resolve_path("", whole);
  return path ? call.keep((is_absolute ? "/" : "") + *path) : Value();
}

Value path_from(const Call& call) {
  const std::string_view path = bare_path(call.text(0));
  const std::string_view directory = bare_path(call.text(1));
  return is_within(path, directory) ? Value::string(relative_path(path, directory)) : Value();
}

Value stem_of(const Call& call) {
  const std::string_view name = file_name(bare_path(call.text(0)));
  return Value::string(without_suffix(name, extension(name)));
}

Value first_present(const Call& call) { return call.values[call.values[0].is_null() ? 1 : 0]; }

Value first_present_real(const Call& call) {
  const std::size_t index = call.values[0].is_null() ? 1 : 0;
  const Value& value = call.values[index];
  return value.is_null() || value.is_unknown() ? value : Value::real(call.number(index));
}

template <std::string_view (*part)(std::string_view, std::string_view)>
Value text_part(const Call& call) {
  return Value::string(part(call.text(0), call.text(1)));
}

template <char sign>
Value on_integers(const Call& call) {
  const auto fits = [](const Value& value) { return value.kind() == Value::Kind::integer; };
  if (!std::ranges::all_of(call.values, fits)) return unknown;
  return or_unknown(calculate(call.values[0].as_integer(), sign, call.values[1].as_integer()), call);
}

template <char sign>
Value on_reals(const Call& call) {
  return or_unknown(calculate(call.number(0), sign, call.number(1)), call);
}

constexpr auto may_give_null = Function::Nulls::may_give_null;
constexpr auto replaces_null = Function::Nulls::replaces_null;

constexpr auto function_table = std::to_array<Function>({
    {"+", {"Int", "Int"}, "Int", on_integers<'+'>},
    {"+", {"Float", "Float"}, "Float", on_reals<'+'>},
    {"+", {"String", "Any"}, "String", concatenated},
    {"+", {"Any", "String"}, "String", concatenated},
    {"-", {"Int", "Int"}, "Int", on_integers<'-'>},
    {"-", {"Float", "Float"}, "Float", on_reals<'-'>},
    {"*", {"Int", "Int"}, "Int", on_integers<'*'>},
    {"*", {"Float", "Float"}, "Float", on_reals<'*'>},
    {"/", {"Float", "Float"}, "Float", on_reals<'/'>},
    {"min", {"Int", "Int"}, "Int", [](const Call& call) { return std::min(call.values[0], call.values[1]); }},
    {"min",
     {"Float", "Float"},
     "Float",
     [](const Call& call) { return Value::real(std::min(call.number(0), call.number(1))); }},
    {"max", {"Int", "Int"}, "Int", [](const Call& call) { return std::max(call.values[0], call.values[1]); }},
    {"max",
     {"Float", "Float"},
     "Float",
     [](const Call& call) { return Value::real(std::max(call.number(0), call.number(1))); }},
    {"integer",
     {"String"},
     "Int",
     [](const Call& call) { return or_unknown(parse_integer(trim(call.text(0))), call); }},
    {"number",
     {"String"},
     "Float",
     [](const Call& call) { return or_unknown(read_decimal(call.text(0)), call); }},
    {"quantity",
     {"String"},
     "Float",
     [](const Call& call) { return or_unknown(read_quantity(call.text(0)), call); }},

    {"text", {"Any"}, "String", [](const Call& call) { return call.keep(call.values[0].text()); }},
    {"lower", {"String"}, "String", [](const Call& call) { return call.keep(to_lower(call.text(0))); }},
    {"upper", {"String"}, "String", [](const Call& call) { return call.keep(to_upper(call.text(0))); }},
    {"trim", {"String"}, "String", [](const Call& call) { return Value::string(trim(call.text(0))); }},
    {"before", {"String", "String"}, "String", text_part<before>},
    {"after", {"String", "String"}, "String", text_part<after>},
    {"without_prefix", {"String", "String"}, "String", text_part<without_prefix>},
    {"without_suffix", {"String", "String"}, "String", text_part<without_suffix>},
    {"replace", {"String", "String", "String"}, "String", replaced},
    {"replace_regex", {"String", "Pattern", "String"}, "String", replaced_by_pattern},
    {"capture", {"String", "Pattern"}, "String", captured, may_give_null},
    {"edit_distance", {"String", "String"}, "Int", distance_between},
    {"length",
     {"String"},
     "Int",
     [](const Call& call) { return Value::natural(count_code_points(call.text(0))); }},
    {"length",
     {"List"},
     "Int",
     [](const Call& call) { return Value::natural(call.values[0].as_list().size()); }},
    {"split", {"String", "String"}, "[String]", pieces_of},
    {"join", {"List", "String"}, "String", joined_items},
    {"item", {"[String]", "Int"}, "String", item_at, may_give_null},
    {"item", {"[Int]", "Int"}, "Int", item_at, may_give_null},

    {"parent",
     {"String"},
     "String",
     [](const Call& call) { return Value::string(parent_path(without_suffix(call.text(0), "/"))); }},
    {"base_name",
     {"String"},
     "String",
     [](const Call& call) { return Value::string(file_name(bare_path(call.text(0)))); }},
    {"stem", {"String"}, "String", stem_of},
    {"extension",
     {"String"},
     "String",
     [](const Call& call) { return Value::string(extension(bare_path(call.text(0)))); }},
    {"join_path", {"String", "String"}, "String", joined_path, may_give_null},
    {"relative_path", {"String", "String"}, "String", path_from, may_give_null},

    {"today", {}, "String", [](const Call& call) { return Value::string(call.bench.today()); }},
    {"date",
     {"String"},
     "String",
     [](const Call& call) { return or_unknown(add_days(call.text(0), 0), call); }},
    {"add_days",
     {"String", "Int"},
     "String",
     [](const Call& call) { return or_unknown(add_days(call.text(0), call.number(1)), call); }},
    {"days_between",
     {"String", "String"},
     "Int",
     [](const Call& call) { return or_unknown(days_between(call.text(0), call.text(1)), call); }},

    {"or_else", {"String", "String"}, "String", first_present, replaces_null},
    {"or_else", {"Int", "Int"}, "Int", first_present, replaces_null},
    {"or_else", {"Float", "Float"}, "Float", first_present_real, replaces_null},
});

}  // namespace

const Pattern& Workbench::pattern(std::string_view written) {
  const auto found = patterns.find(written);
  return (found != patterns.end() ? found : patterns.try_emplace(std::string(written), written).first)
      ->second;
}

double Call::number(std::size_t index) const {
  const Value& value = values[index];
  if (value.kind() == Value::Kind::real) return value.as_real();
  if (value.kind() == Value::Kind::integer) return static_cast<double>(value.as_integer());
  return static_cast<double>(static_cast<std::uint64_t>(value.as_integer()));
}

std::span<const Function> functions() { return function_table; }

}  // namespace seamlint::engine
