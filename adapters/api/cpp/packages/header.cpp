#include "adapters/api/cpp/packages/header.h"

#include <algorithm>
#include <map>

#include "adapters/api/cpp/packages/naming.h"
#include "base/text.h"

namespace seamlint::cpp {

namespace {

/// The macro that an `#ifndef X` or `#if !defined(X)` tests.
std::string_view tested_for_absence(const Directive& test) {
  if (test.name == "ifndef") return test.argument(0);
  const bool is_negated = test.name == "if" && test.argument(0) == "!" && test.argument(1) == "defined";
  return is_negated ? test.argument(test.argument(2) == "(" ? 3 : 2) : "";
}

/// A default that users may override is closed at once, while a guard has something to guard.
bool guards_something(const Lexed& lexed, const Directive& test, const Directive& definition) {
  const Directive* next = &definition + 1;
  if (next == lexed.directives.data() + lexed.directives.size()) return true;
  if (next->name != "endif") return next->name != "else";
  const bool holds_code = token_at(lexed.tokens, next->text) > token_at(lexed.tokens, test.text);
  return holds_code ||
         (lexed.directives.size() == 3 && lexed.tokens.empty() && definition.arguments.size() == 1);
}

bool uses_cpp(const Lexed& lexed) {
  const auto is_cpp_phrase = [](std::string_view first, std::string_view second) {
    return (first == "template" && second == "<") ||
           (is_one_of(first, {"namespace", "class"}) && is_identifier(second)) ||
           (first == "std" && second == "::");
  };
  return std::ranges::adjacent_find(lexed.tokens, is_cpp_phrase) != lexed.tokens.end();
}

std::set<std::string_view> guards_in(const Lexed& lexed) {
  std::set<std::string_view> guards;
  std::map<std::string_view, const Directive*> tests;
  for (const Directive& directive : lexed.directives) {
    if (const std::string_view tested = tested_for_absence(directive); !tested.empty())
      tests[tested] = &directive;
    if (directive.name != "define" || !is_one_of(directive.argument(1), {"", "1"})) continue;
    const auto test = tests.find(directive.argument(0));
    if (test != tests.end() && guards_something(lexed, *test->second, directive)) guards.insert(test->first);
  }
  return guards;
}

}  // namespace

Span Header::span_of(std::string_view part) const {
  if (file == nullptr) return {};
  if (origin == Origin::written) return file->whole();
  const std::size_t begin = part.data() - text.data();
  if (origin == Origin::file) return file->span(begin, begin + part.size());
  const std::string_view line = file->line(std::count(text.begin(), text.begin() + begin, '\n') + 1);
  return line.empty() ? file->whole() : file->span_of(line);
}

std::string_view Header::text_at(Place place) const {
  return std::string_view(text).substr(std::min<std::size_t>(place.begin, text.size()),
                                       place.end - place.begin);
}

const std::set<const Header*>& Header::reach() const {
  return reach_.get(
      [this] { return closure_of(this, [](const Header& header) { return header.includes; }); });
}

bool Header::is_guard(std::string_view macro) const {
  return guards_.get([this] { return guards_in(lexed); }).contains(macro);
}

bool Header::is_cpp() const {
  return is_cpp_.get(
      [this] { return is_cpp_header_path(staged) || (!contains(text, "__cplusplus") && uses_cpp(lexed)); });
}

std::string_view name_of(Header::State state) {
  if (state == Header::State::unread) return "unread";
  return state == Header::State::parsed ? "parsed" : "skipped";
}

}  // namespace seamlint::cpp
