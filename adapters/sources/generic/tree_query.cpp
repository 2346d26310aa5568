#include "adapters/sources/generic/tree_query.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <span>

#include "adapters/sources/generic/languages.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::generic {
namespace {

TSQuery* compile_query(Language language, std::string_view text) {
  std::uint32_t offset = 0;
  TSQueryError error = TSQueryErrorNone;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows.
  if (TSQuery* query = ts_query_new(grammar_of(language), text.data(), text.size(), &offset, &error))
    return query;
  const std::string_view rest = text.substr(std::min<std::size_t>(offset, text.size()));
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
  const std::string_view name = name_of_language(language);
  const std::string help = "`file { syntax { descendant { kind field text } } }` shows a file's tree";
  if (error == TSQueryErrorNodeType)
    throw Error(fmt::format("the {} grammar has no node `{}`", name, word), help);
  if (error == TSQueryErrorField)
    throw Error(fmt::format("the {} grammar has no field `{}`", name, word), help);
  if (error == TSQueryErrorCapture)
    throw Error(fmt::format("the tree-sitter query has no capture `@{}`", word));
  if (error == TSQueryErrorStructure) {
    throw Error(fmt::format("no {} tree has the shape at `{}`", name, before(rest, "\n")), help);
  }
  throw Error(rest.empty()
                  ? "the tree-sitter query ends too early"
                  : fmt::format("the tree-sitter query cannot be read from `{}` on", before(rest, "\n")));
}

/// The one kind of node that a pattern starts at. Empty for a wildcard, a supertype, or what may repeat.
std::string_view root_kind_of(Language language, std::string_view pattern) {
  const std::size_t start = pattern.find_first_not_of("( \n");
  if (start == std::string_view::npos || !contains(pattern.substr(0, start), "(")) return {};
  if (pattern.find_first_of("+*") != std::string_view::npos) return {};
  const std::string kind(pattern.begin() + start,
                         std::find_if_not(pattern.begin() + start, pattern.end(), is_word_char));
  if (kind.empty() || contains(pattern.substr(start + kind.size(), 1), ":")) return {};
  const TSSymbol symbol = ts_language_symbol_for_name(grammar_of(language), kind.c_str(), kind.size(), true);
  const bool is_plain = symbol != 0 && kind != "ERROR" &&
                        ts_language_symbol_type(grammar_of(language), symbol) == TSSymbolTypeRegular;
  return is_plain ? pattern.substr(start, kind.size()) : std::string_view();
}

}  // namespace

const TreeQuery& TreeQuery::get(Language language, std::string_view text) {
  static const PureOnceMap<std::string, TreeQuery> compiled;
  return compiled.get(fmt::format("{} {}", name_of_language(language), text),
                      [&] { return TreeQuery(language, text); });
}

TreeQuery::TreeQuery(Language language, std::string_view text)
    : query_(compile_query(language, text), ts_query_delete) {
  if (ts_query_capture_count(query_.get()) == 0) {
    throw Error("the tree-sitter query captures nothing", "put `@name` after a node, as in `(call) @call`");
  }
  for (std::uint32_t index = 0; index < ts_query_pattern_count(query_.get()); ++index) {
    const std::uint32_t begin = ts_query_start_byte_for_pattern(query_.get(), index);
    add_pattern(index, text.substr(begin, ts_query_end_byte_for_pattern(query_.get(), index) - begin));
  }
  if (patterns_.size() == 1 && ts_query_is_pattern_rooted(query_.get(), 0) &&
      !patterns_[0].telltales.is_empty()) {
    root_kind_ = root_kind_of(language, text);
  }
}

std::string_view TreeQuery::capture_name(std::uint32_t id) const {
  std::uint32_t length = 0;
  const char* name = ts_query_capture_name_for_id(query_.get(), id, &length);
  return {name, length};
}

std::uint32_t TreeQuery::capture_id(std::string_view name) const {
  std::vector<std::string_view> names;
  for (std::uint32_t id = 0; id < ts_query_capture_count(query_.get()); ++id) {
    if (names.emplace_back(capture_name(id)) == without_prefix(name, "@")) return id;
  }
  throw Error(fmt::format("the tree-sitter query has no capture `{}`", name), did_you_mean(name, names));
}

void TreeQuery::add_pattern(std::uint32_t index, std::string_view text) {
  Pattern& pattern = patterns_.emplace_back(Pattern{.telltales = Telltales(text)});
  std::uint32_t count = 0;
  const TSQueryPredicateStep* steps = ts_query_predicates_for_pattern(query_.get(), index, &count);
  std::vector<Term> terms;
  for (const TSQueryPredicateStep& step : std::span(steps, count)) {
    if (step.type == TSQueryPredicateStepTypeCapture) {
      terms.push_back({capture_name(step.value_id), step.value_id});
    } else if (step.type == TSQueryPredicateStepTypeString) {
      std::uint32_t length = 0;
      const char* value = ts_query_string_value_for_id(query_.get(), step.value_id, &length);
      terms.push_back({{value, length}});
    } else {
      pattern.predicates.push_back(read_predicate(std::exchange(terms, {})));
    }
  }
  for (const Predicate& predicate : pattern.predicates) {
    const TSQuantifier times = ts_query_capture_quantifier_for_id(query_.get(), index, predicate.capture);
    if (predicate.is_negated || (times != TSQuantifierOne && times != TSQuantifierOneOrMore)) continue;
    if (predicate.regex) pattern.telltales.require_match(*predicate.regex);
    if (!predicate.texts.empty())
      pattern.telltales.require_one_of(capture_name(predicate.capture), predicate.texts);
  }
}

TreeQuery::Predicate TreeQuery::read_predicate(const std::vector<Term>& terms) {
  const std::string_view name = without_prefix(terms.front().text, "not-");
  if (!is_one_of(name, {"eq?", "match?", "any-of?"})) {
    throw Error(fmt::format("there is no predicate `#{}`", terms.front().text),
                "use `#eq?`, `#match?`, `#any-of?` or their `#not-` forms");
  }
  if (terms.size() < 3 || !terms[1].capture || (name != "any-of?" && terms.size() > 3)) {
    throw Error(fmt::format("`#{}` takes a capture and what to compare it with", terms.front().text));
  }
  Predicate predicate{.capture = *terms[1].capture, .is_negated = name != terms.front().text};
  if (name == "match?") {
    predicate.regex = Regex(terms[2].text);
  } else if (terms[2].capture) {
    predicate.other_capture = terms[2].capture;
  } else {
    for (const Term& term : std::span(terms).subspan(2)) predicate.texts.emplace_back(term.text);
  }
  return predicate;
}

bool TreeQuery::Predicate::holds(const Match& match) const {
  const auto fits = [&](std::string_view text) {
    if (regex) return regex->is_found_in(text);
    if (!other_capture) return has_item(texts, text);
    return std::ranges::any_of(
        match, [&](const Capture& other) { return other.id == *other_capture && other.node.text() == text; });
  };
  return std::ranges::all_of(
      match, [&](const Capture& one) { return one.id != capture || fits(one.node.text()) != is_negated; });
}

bool TreeQuery::may_match(std::string_view text) const {
  return std::ranges::any_of(patterns_,
                             [&](const Pattern& pattern) { return pattern.telltales.may_match(text); });
}

std::vector<TreeQuery::Match> TreeQuery::matches(const SyntaxNode& root) const {
  // Each level scans the text again, so a very deep tree is left to the library.
  constexpr int max_depth = 32;
  std::vector<Match> found;
  for (std::vector<std::pair<SyntaxNode, int>> pending{{root, 0}}; !pending.empty();) {
    const auto [node, depth] = pending.back();
    pending.pop_back();
    if (root_kind_.empty() || node.kind() == root_kind_ || depth == max_depth) {
      add_matches(node, found);
      continue;
    }
    const std::vector<SyntaxNode> children = node.children();
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      if (may_match(child->text())) pending.emplace_back(*child, depth + 1);
    }
  }
  return found;
}

void TreeQuery::add_matches(const SyntaxNode& root, std::vector<Match>& found) const {
  const std::unique_ptr<TSQueryCursor, void (*)(TSQueryCursor*)> cursor(ts_query_cursor_new(),
                                                                        ts_query_cursor_delete);
  ts_query_cursor_exec(cursor.get(), query_.get(), root.raw());
  Match match;
  for (TSQueryMatch raw; ts_query_cursor_next_match(cursor.get(), &raw);) {
    match.clear();
    for (const TSQueryCapture& capture : std::span(raw.captures, raw.capture_count)) {
      match.push_back({capture.index, root.wrap(capture.node)});
    }
    const auto holds = [&](const Predicate& predicate) { return predicate.holds(match); };
    if (!match.empty() && std::ranges::all_of(patterns_[raw.pattern_index].predicates, holds))
      found.push_back(match);
  }
}

}  // namespace seamlint::generic
