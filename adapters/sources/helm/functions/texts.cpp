#include <algorithm>
#include <vector>

#include "adapters/sources/helm/functions/function.h"
#include "adapters/sources/helm/values/print.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

Value part_of_last(const Call& call, std::string_view part) {
  return Value::of(slice(call.heap, *call.last().text, part));
}

/// The last argument with other characters, each in the place of the one that it replaces.
Value respelled(const Call& call, std::string_view chars) {
  Text text = *call.last().text;
  text.chars = call.heap.copy(chars);
  return Value::of(call.heap.keep(text));
}

template <class Write>
Value built(const Call& call, Write write) {
  TextBuilder out;
  write(out);
  return Value::of(out.take(call.heap));
}

/// Writes those of `values` that are not nil, with `separator` between them.
template <class Write>
Value joined(const Call& call, std::span<const Value> values, std::string_view separator, Write write) {
  return built(call, [&](TextBuilder& out) {
    bool is_first = true;
    for (const Value& value : values) {
      if (value.is_nothing()) continue;
      if (!std::exchange(is_first, false)) out.append(separator);
      write(text_of(call.heap, value), out);
    }
  });
}

void write_as_is(const Text& text, TextBuilder& out) { out.append(text); }

void write_in_single_quotes(const Text& text, TextBuilder& out) {
  out.append_layout("'");
  out.append(text);
  out.append_layout("'");
}

Value indented(const Call& call, std::string_view start) {
  if (call[0].integer < 0) throw CallFailure{"the width is negative"};
  Heap::check_item_count(call[0].integer);
  const std::string padding(call[0].integer, ' ');
  const Text& text = call.text(1);
  return built(call, [&](TextBuilder& out) {
    out.append_layout(std::string(start) + padding);
    std::size_t done = 0;
    for (std::size_t end = 0; (end = text.chars.find('\n', done)) != std::string_view::npos; done = end + 1) {
      out.append(text, done, end + 1);
      out.append_layout(padding);
    }
    out.append(text, done, text.chars.size());
  });
}

/// `print` puts a space between two operands of which neither is a string.
Value printed(const Call& call, bool is_line) {
  return built(call, [&](TextBuilder& out) {
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
      const auto is_text = [&](std::size_t at) { return call[at].is_string() || call[at].is_unknown(); };
      if (index > 0 && (is_line || !(is_text(index) || is_text(index - 1)))) out.append(" ");
      print(call.heap, call[index], out);
    }
    if (is_line) out.append("\n");
  });
}

Value formatted(const Call& call) {
  return built(call, [&](TextBuilder& out) {
    print_formatted(call.heap, call.text(0), call.arguments.subspan(1), out);
  });
}

Value truncated(const Call& call) {
  const std::string_view chars = call.chars(1);
  const auto size = static_cast<std::int64_t>(chars.size());
  const std::int64_t count = std::clamp(call[0].integer, -size, size);
  if (call[1].is_vague()) return count == size ? call[1] : Value::unknown();
  return part_of_last(call, count < 0 ? chars.substr(size + count) : chars.substr(0, count));
}

Value substring(const Call& call) {
  const auto size = static_cast<std::int64_t>(call.chars(2).size());
  const std::int64_t begin = std::max<std::int64_t>(call[0].integer, 0);
  const std::int64_t end = call[1].integer < 0 ? size : std::min(call[1].integer, size);
  if (begin > end) throw CallFailure{"the start lies past the end"};
  return part_of_last(call, call.chars(2).substr(begin, end - begin));
}

Value trimmed_of(const Call& call) {
  std::string_view chars = call.chars(1);
  chars.remove_prefix(std::min(chars.find_first_not_of(call.chars(0)), chars.size()));
  return part_of_last(call, chars.substr(0, chars.find_last_not_of(call.chars(0)) + 1));
}

Value replaced(const Call& call) {
  if (call[0].is_vague() || call.chars(0).empty()) return Value::unknown();
  return Value::of(replace(call.heap, call.text(2), call.chars(0), call.text(1)));
}

Value repeated(const Call& call) {
  if (call[0].integer < 0) throw CallFailure{"the count is negative"};
  Heap::check_item_count(call[0].integer);
  return built(call, [&](TextBuilder& out) {
    for (std::int64_t count = 0; count < call[0].integer; ++count) out.append(call.text(1));
  });
}

Value with_first_letters(const Call& call, std::string (*change)(std::string_view)) {
  std::string chars(call.chars(0));
  for (std::size_t at = 0; at < chars.size(); ++at) {
    if (at == 0 || (!is_word_char(chars[at - 1]) && (chars[at - 1] & 0x80) == 0))
      chars[at] = change({&chars[at], 1})[0];
  }
  return respelled(call, chars);
}

/// `HTTPServer` has the words `http` and `server`. The rules for digits are not carried out.
Value in_lower_case_words(const Call& call, char separator) {
  const std::string_view chars = call.chars(0);
  if (std::ranges::any_of(chars, is_digit)) return Value::unknown();
  const auto is_upper = [&](std::size_t at) {
    return at < chars.size() && chars[at] >= 'A' && chars[at] <= 'Z';
  };
  const auto is_lower = [&](std::size_t at) {
    return at < chars.size() && is_alpha(chars[at]) && !is_upper(at);
  };
  std::string words;
  for (std::size_t at = 0; at < chars.size(); ++at) {
    if (at > 0 && is_upper(at) && (is_lower(at - 1) || (is_upper(at - 1) && is_lower(at + 1))))
      words += separator;
    words += chars[at] == ' ' || chars[at] == '_' || chars[at] == '-' ? separator : chars[at];
  }
  return call.made(to_lower(words));
}

Value in_camel_case(const Call& call) {
  std::string joined;
  for (const std::string words = replace_all(replace_all(call.chars(0), "-", "_"), " ", "_");
       const std::string_view word : split(words, '_')) {
    if (word.empty()) return words.empty() ? call[0] : Value::unknown();
    joined += to_upper(word.substr(0, 1)).append(word.substr(1));
  }
  return call.made(joined);
}

/// At most `limit` pieces, unless that is negative.
std::vector<Value> pieces_of_last(const Call& call, std::int64_t limit) {
  const std::string_view separator = call.chars(0);
  std::vector<Value> pieces;
  std::string_view rest = call.last().chars();
  while (limit != 0 && !(separator.empty() && rest.empty())) {
    const std::size_t end = --limit == 0        ? std::string_view::npos
                            : separator.empty() ? first_code_points(rest, 1).size()
                                                : find_text(rest, separator);
    pieces.push_back(part_of_last(call, rest.substr(0, end)));
    if (end == std::string_view::npos) break;
    rest.remove_prefix(end + separator.size());
  }
  return pieces;
}

Value numbered(const Call& call, const std::vector<Value>& pieces) {
  Map& map = make_map(call.heap, Map::Type::strings);
  for (std::size_t index = 0; index < pieces.size(); ++index)
    map.set(call.heap, call.heap.copy(fmt::format("_{}", index)), pieces[index]);
  return Value::of(map);
}

Value join_items(const Call& call) {
  if (call[1].is_unknown() || call[0].is_unknown()) return Value::unknown();
  return joined(call, call[1].is_list() ? call.items(1) : call.arguments.subspan(1), call.chars(0),
                write_as_is);
}

/// A part that is found in the known text is there, whatever the rest is.
Value found_if(const Call& call, bool is_found) {
  if (call[0].is_vague() || (!is_found && call[1].is_vague())) return Value::unknown();
  return Value::of(is_found);
}

std::string clean_path(std::string_view path) {
  const std::optional<std::string> inner =
      resolve_path({}, path.substr(std::min(path.find_first_not_of('/'), path.size())));
  if (!inner) return std::string(unknown_mark);
  return path.starts_with('/') ? '/' + *inner : inner->empty() ? "." : *inner;
}

Value base_name(const Call& call) {
  const std::string_view path = call.chars(0);
  const std::string_view name = after_last(path.substr(0, path.find_last_not_of('/') + 1), "/");
  return name.empty() ? call.made(path.empty() ? "." : "/") : part_of_last(call, name);
}

Value without_spaces(const Call& call) {
  std::string chars(call.chars(0));
  std::erase_if(chars, is_space);
  return call.made(chars);
}

}  // namespace

std::span<const Function> text_functions() {
  using enum Function::Doubt;
  using C = const Call&;
  static constexpr Function functions[] = {
      {"print", "a*", [](C call) { return printed(call, false); }, is_handled},
      {"println", "a*", [](C call) { return printed(call, true); }, is_handled},
      {"printf", "sa*", formatted, is_handled},
      {"toString", "a", [](C call) { return Value::of(call.text(0)); }, is_text},
      {"quote", "a*", [](C call) { return joined(call, call.arguments, " ", print_quoted); }, is_handled},
      {"squote", "a*", [](C call) { return joined(call, call.arguments, " ", write_in_single_quotes); },
       is_handled},
      {"cat", "a*", [](C call) { return joined(call, call.arguments, " ", write_as_is); }, is_handled},
      {"join", "sa", join_items, is_handled},
      {"indent", "is", [](C call) { return indented(call, ""); }, is_text},
      {"nindent", "is", [](C call) { return indented(call, "\n"); }, is_text},
      {"trim", "s", [](C call) { return part_of_last(call, trim(call.chars(0))); }, is_text},
      {"trimAll", "ss", trimmed_of, is_text},
      {"trimall", "ss", trimmed_of, is_text},
      {"trimPrefix", "ss",
       [](C call) { return part_of_last(call, without_prefix(call.chars(1), call.chars(0))); }, is_text},
      {"trimSuffix", "ss",
       [](C call) { return part_of_last(call, without_suffix(call.chars(1), call.chars(0))); }, is_text},
      {"trunc", "is", truncated, is_text},
      {"substr", "iis", substring},
      {"replace", "sss", replaced, is_text},
      {"repeat", "is", repeated, is_text},
      {"nospace", "s", without_spaces, is_text},
      {"upper", "s", [](C call) { return respelled(call, to_upper(call.chars(0))); }, is_text},
      {"lower", "s", [](C call) { return respelled(call, to_lower(call.chars(0))); }, is_text},
      {"title", "s", [](C call) { return with_first_letters(call, to_upper); }},
      {"untitle", "s", [](C call) { return with_first_letters(call, to_lower); }},
      {"snakecase", "s", [](C call) { return in_lower_case_words(call, '_'); }},
      {"kebabcase", "s", [](C call) { return in_lower_case_words(call, '-'); }},
      {"camelcase", "s", in_camel_case},
      {"contains", "ss", [](C call) { return found_if(call, contains(call.chars(1), call.chars(0))); },
       is_text},
      {"hasPrefix", "ss", [](C call) { return found_if(call, call.chars(1).starts_with(call.chars(0))); },
       is_text},
      {"hasSuffix", "ss", [](C call) { return found_if(call, call.chars(1).ends_with(call.chars(0))); },
       is_text},
      {"splitList", "ss",
       [](C call) { return make_list(call.heap, pieces_of_last(call, -1), List::Type::strings); }},
      {"split", "ss", [](C call) { return numbered(call, pieces_of_last(call, -1)); }},
      {"splitn", "sis", [](C call) { return numbered(call, pieces_of_last(call, call[1].integer)); }},
      {"plural", "ssi", [](C call) { return call[call[2].integer == 1 ? 0 : 1]; }},
      {"base", "s", base_name},
      {"dir", "s",
       [](C call) { return call.made(clean_path(call.chars(0).substr(0, call.chars(0).rfind('/') + 1))); }},
      {"clean", "s", [](C call) { return call.made(clean_path(call.chars(0))); }},
      {"ext", "s", [](C call) { return call.made(extension("x" + std::string(file_name(call.chars(0))))); }},
      {"isAbs", "s", [](C call) { return Value::of(call.chars(0).starts_with('/')); }},
  };
  return functions;
}

}  // namespace seamlint::helm
