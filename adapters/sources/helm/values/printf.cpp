#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "adapters/sources/helm/values/print.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// What follows a `%`.
struct Directive {
  std::string_view flags;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  char verb = 0;

  bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

std::string_view take_all_of(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

std::size_t take_count(std::string_view& text) {
  const auto count = static_cast<std::size_t>(parse_integer(take_all_of(text, "0123456789")).value_or(0));
  Heap::check_item_count(count);
  return count;
}

/// Nothing if the verb does not suit the number.
std::optional<std::string> formatted_number(const Directive& directive, const Value& value) {
  const std::string sign = directive.has('+') ? "+" : "";
  const std::string_view verbs = value.kind == Value::Kind::integer ? "dboxX" : "feEg";
  if (verbs.find(directive.verb) == std::string_view::npos) return std::nullopt;
  if (value.kind == Value::Kind::integer)
    return fmt::format(fmt::runtime("{:" + sign + directive.verb + "}"), value.integer);
  if (directive.verb == 'g' && !directive.precision) return real_text(value.real);
  return fmt::format(fmt::runtime("{:" + sign + ".{}" + directive.verb + "}"), value.real,
                     directive.precision.value_or(6));
}

void print_by_verb(Heap& heap, const Directive& directive, const Value& value, TextBuilder& out) {
  const Heap::Level level(heap);
  const char verb = directive.verb;
  if (verb == 'T') return out.append(type_name(value));
  const bool is_spelled_otherwise = directive.has('#') || is_one_of({&verb, 1}, {"c", "U", "*"}) ||
                                    (value.is_map() && verb != 'v') ||
                                    (value.is_string() && (verb | ' ') == 'x');
  if (value.is_unknown() || is_spelled_otherwise) return out.append(unknown_mark);
  if (value.is_string() && verb == 's' && directive.precision)
    return out.append_part(*value.text, first_code_points(value.chars(), *directive.precision));
  if (verb == 'v' || (verb == 't' && value.kind == Value::Kind::boolean)) return print(heap, value, out);
  if (value.is_string() || value.kind == Value::Kind::file) {
    if (verb == 's') return out.append(text_of(heap, value));
    if (verb == 'q') return print_quoted(text_of(heap, value), out);
  }
  if (value.is_list()) {
    out.append("[");
    for (const Value& item : value.items()) {
      if (&item != value.items().data()) out.append(" ");
      print_by_verb(heap, directive, item, out);
    }
    return out.append("]");
  }
  if (const auto number = value.is_number() ? formatted_number(directive, value) : std::nullopt)
    return out.append(*number, run_for(value));
  out.append(fmt::format("%!{}({}{}", verb, type_name(value), value.is_nothing() ? "" : "="));
  if (!value.is_nothing()) print(heap, value, out);
  out.append(")");
}

void print_padded(Heap& heap, const Directive& directive, const Value& value, TextBuilder& out) {
  const std::size_t start = out.size();
  print_by_verb(heap, directive, value, out);
  heap.scan(out.size() - start);
  if (directive.width == 0) return;
  const std::size_t lacking =
      directive.width - std::min(directive.width, count_code_points(out.chars().substr(start)));
  if (directive.has('-')) return out.append_spaces(lacking);
  const Text& printed = out.take(heap, start);
  out.append_layout(std::string(lacking, directive.has('0') ? '0' : ' '));
  out.append(printed);
}

}  // namespace

void print_formatted(Heap& heap, const Text& format, std::span<const Value> arguments, TextBuilder& out) {
  std::size_t next = 0;
  bool is_reordered = false;
  for (std::string_view rest = format.chars; !rest.empty();) {
    const std::string_view literal = before(rest, "%");
    out.append_part(format, literal);
    if (literal.size() == rest.size()) break;
    rest.remove_prefix(literal.size() + 1);
    Directive directive{.flags = take_all_of(rest, "+-# 0"), .width = take_count(rest)};
    if (!take_all_of(rest, ".").empty()) directive.precision = take_count(rest);
    if (!take_all_of(rest, "[").empty()) {
      next = take_count(rest) - 1;
      is_reordered = !take_all_of(rest, "]").empty();
    }
    if (rest.empty()) return out.append("%!(NOVERB)");
    directive.verb = rest.front();
    rest.remove_prefix(1);
    if (directive.verb == '%') {
      out.append("%");
    } else if (next >= arguments.size()) {
      out.append(fmt::format("%!{}(MISSING)", directive.verb));
    } else {
      print_padded(heap, directive, arguments[next++], out);
    }
  }
  // Unknown text may hold further verbs.
  if (is_reordered || next >= arguments.size() || format.has_unknown) return;
  for (std::size_t index = next; index < arguments.size(); ++index) {
    out.append(index == next ? "%!(EXTRA " : ", ");
    if (!arguments[index].is_nothing()) out.append(std::string(type_name(arguments[index])) + '=');
    print(heap, arguments[index], out);
  }
  out.append(")");
}

}  // namespace seamlint::helm
