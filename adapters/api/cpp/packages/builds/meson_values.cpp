#include "adapters/api/cpp/packages/builds/meson_values.h"

#include <algorithm>

#include "adapters/api/cpp/packages/builds/arithmetic.h"
#include "adapters/api/cpp/packages/builds/platform.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::size_t end_of_string(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("'''")) return std::min(text.find("'''", at + 3), text.size() - 3) + 3;
  for (++at; at < text.size() && text[at] != '\''; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

/// The methods of a compiler and of a machine.
MesonValue check_platform(std::string_view method, const std::vector<std::string>& given) {
  if (method == "system") return MesonValue::of("linux");
  if (given.empty()) return MesonValue::unknown();
  if (method == "sizeof") return MesonValue::number(size_of_type(given[0]).value_or("0 - 1"));
  const bool is_check = is_one_of(method, {"has_header", "check_header", "has_function", "has_type",
                                           "has_header_symbol", "has_member", "has_function_attribute"});
  return is_check ? MesonValue::flag(truth(std::ranges::all_of(given, platform_has))) : MesonValue::unknown();
}

MesonValue use_entries(TemplateValues& entries, std::string_view method,
                       const std::vector<std::string>& given) {
  if (given.size() == 2 && method == "set") entries[given[0]] = given[1];
  if (given.size() == 2 && method == "set10") entries[given[0]] = is_switched_on(given[1]) ? "1" : "0";
  if (given.size() == 2 && method == "set_quoted") entries[given[0]] = '"' + given[1] + '"';
  const auto found = method == "get" && !given.empty() ? entries.find(given[0]) : entries.end();
  return found != entries.end() ? MesonValue::of(found->second) : MesonValue::unknown();
}

MesonValue use_text(const std::string& text, std::string_view method, const std::vector<std::string>& given) {
  if (method == "to_int")
    return MesonValue::number(is_one_of(text, {"true", "false"}) ? text == "true" ? "1" : "0" : text);
  if (is_one_of(method, {"to_string", "strip"})) return MesonValue::of(trim(text));
  if (method == "to_upper") return MesonValue::of(to_upper(text));
  if (method == "to_lower") return MesonValue::of(to_lower(text));
  if (method == "split" && given.size() == 1 && given[0].size() == 1) {
    const std::vector<std::string_view> pieces = split(text, given[0][0]);
    return {{{pieces.begin(), pieces.end()}}, true};
  }
  if (method != "format") return MesonValue::unknown();
  std::string filled = text;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (filled.size() > longest_build_value || given[i].size() > longest_build_value)
      return MesonValue::unknown();
    filled = replace_all(filled, fmt::format("@{}@", i), given[i]);
  }
  return filled.size() > longest_build_value ? MesonValue::unknown() : MesonValue::of(filled);
}

}  // namespace

MesonTokens::MesonTokens(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    if (text[at] == '#') end = std::min(text.find('\n', at), text.size());
    if (text[at] == '\'') end = end_of_string(text, at);
    while (is_word_char(text[at]) && end < text.size() && is_word_char(text[end])) ++end;
    if (!is_space(text[at]) && text[at] != '#') all_.push_back(text.substr(at, end - at));
    at = end;
  }
}

MesonValue MesonValue::flag(Truth value) {
  return value == Truth::unknown ? unknown() : of(value == Truth::yes ? "true" : "false");
}

MesonValue MesonValue::number(std::string_view expression) {
  const auto result = calculate(expression);
  return result ? MesonValue{{{*result}}, false, true} : unknown();
}

Truth MesonValue::holds() const {
  return is_one_of(text(), {"true", "false"}) ? truth(text() == "true") : Truth::unknown;
}

void MesonValue::append(MesonValue more) {
  std::ranges::move(more.items, std::back_inserter(items));
  complete = complete && more.complete;
  is_number = more.is_number;
  entries = std::move(more.entries);
}

void MesonValue::combine(std::string_view operation, MesonValue right) {
  if (operation == "+" && (is_list || right.is_list)) return append(std::move(right));
  if (is_number && right.is_number) {
    *this = number(fmt::format("{} {} {}", text(), operation, right.text()));
  } else if (is_single() && right.is_single() && is_one_of(operation, {"+", "/"})) {
    items[0] += (operation == "/" ? "/" : "") + right.text();
  } else {
    *this = unknown();
  }
}

MesonValue MesonValue::apply(std::string_view method, const MesonArguments& given) const {
  if (!given.positional.complete) return unknown();
  const std::vector<std::string>& words = given.positional.items;
  if (entries) return use_entries(*entries, method, words);
  if (!complete) return check_platform(method, words);
  if (!is_list) return is_single() ? use_text(items[0], method, words) : unknown();
  const auto index = method == "get" && !words.empty() ? parse_integer(words[0]) : std::nullopt;
  return index && *index >= 0 && *index < std::ssize(items) ? of(items[*index]) : unknown();
}

}  // namespace seamlint::cpp
