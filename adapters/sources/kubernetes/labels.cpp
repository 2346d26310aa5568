#include "adapters/sources/kubernetes/labels.h"

#include <algorithm>
#include <set>
#include <utility>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/kubernetes/tables.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

void add_value(Requirement& requirement, const Fact<std::string_view>& value) {
  if (value.is_unknown()) {
    requirement.values.complete = false;
  } else {
    requirement.values.items.emplace_back(value.value_or(""));
  }
}

/// Splits at the commas outside parentheses.
std::vector<std::string_view> selector_terms(std::string_view text) {
  std::vector<std::string_view> terms;
  while (!trim(text).empty()) {
    std::size_t end = text.find_first_of(",(");
    if (end != std::string_view::npos && text[end] == '(') end = text.find(',', text.find(')'));
    terms.push_back(trim(text.substr(0, end)));
    text = end == std::string_view::npos ? std::string_view() : text.substr(end + 1);
  }
  return terms;
}

Requirement parse_term(std::string_view term) {
  if (term.starts_with('!')) return {.key = std::string(trim(term.substr(1))), .op = "DoesNotExist"};
  const std::string_view key = term.substr(0, term.find_first_of(" !=("));
  const std::string_view rest = trim(term.substr(key.size()));
  if (rest.empty()) return {.key = std::string(key), .op = "Exists"};
  const bool is_negated = rest.starts_with("!=") || rest.starts_with("notin");
  Requirement requirement{.key = std::string(key), .op = is_negated ? "NotIn" : "In"};
  const std::string_view values = contains(rest, "(") ? before(after(rest, "("), ")") : after_last(rest, "=");
  for (const std::string_view value : split(values, ',')) add_value(requirement, trim(value));
  return requirement;
}

std::string term_of(const Requirement& requirement) {
  if (requirement.op == "Exists") return requirement.key;
  if (requirement.op == "DoesNotExist") return "!" + requirement.key;
  const std::set<std::string> values(requirement.values.begin(), requirement.values.end());
  const bool is_in = requirement.op == "In";
  if (values.size() == 1) return fmt::format("{}{}{}", requirement.key, is_in ? "=" : "!=", *values.begin());
  return fmt::format("{} {} ({})", requirement.key, is_in ? "in" : "notin", join(values, ","));
}

}  // namespace

std::string label_text(std::string_view key, std::string_view value) {
  return fmt::format("{}={}", key, value);
}

Partial<Entry> entries_of(const Node& map) {
  Partial<Entry> entries{.complete = !hides_children(map)};
  for (const Node& entry : map.entries()) {
    if (entry.key.empty() || has_placeholder(entry.key)) {
      entries.complete = false;
    } else {
      entries.items.push_back({entry_span(entry), entry.key, text_or(entry, ""), holds_guess(entry)});
    }
  }
  return entries;
}

Truth Requirement::holds_for(const Labels& labels) const {
  const auto label = std::ranges::find(labels.items, key, &Entry::key);
  Truth is_found = labels.complete ? Truth::no : Truth::unknown;
  if (label != labels.end()) {
    if (is_one_of(op, {"Exists", "DoesNotExist"}) ||
        (label->value && std::ranges::find(values.items, *label->value) != values.end())) {
      is_found = Truth::yes;
    } else {
      is_found = label->value && values.complete && label->is_guess == is_guess ? Truth::no : Truth::unknown;
    }
  }
  return is_one_of(op, {"In", "Exists"}) ? is_found : negate(is_found);
}

bool Requirement::is_set_by_controller() const { return is_controller_label(key); }

Selector Selector::of_labels(const Node& map) {
  const Labels labels = entries_of(map);
  Selector selector{.span = entry_span(map), .requirements = {.complete = labels.complete}};
  for (const Entry& label : labels) {
    Requirement requirement{
        .span = label.span, .key = std::string(label.key), .op = "In", .is_guess = label.is_guess};
    add_value(requirement, label.value);
    selector.requirements.items.push_back(std::move(requirement));
  }
  return selector;
}

Selector Selector::of_match(const Node& selector) {
  Selector made = of_labels(entry_of(selector, "matchLabels"));
  made.span = entry_span(selector);
  const Node& expressions = entry_of(selector, "matchExpressions");
  if (hides_children(selector) || hides_children(expressions)) made.requirements.complete = false;
  for (const Node& expression : expressions.items()) {
    Requirement requirement{expression.span, expression["key"].text, expression["operator"].text};
    if (!text_of(expression["key"]) || hides_children(expression["values"]) ||
        !is_one_of(requirement.op, {"In", "NotIn", "Exists", "DoesNotExist"})) {
      made.requirements.complete = false;
      continue;
    }
    for (const Node& value : expression["values"].items()) add_value(requirement, text_of(value));
    made.requirements.items.push_back(std::move(requirement));
  }
  return made;
}

Selector Selector::parse(std::string_view text) {
  if (has_placeholder(text)) return {.requirements = {.complete = false}};
  Selector selector;
  for (const std::string_view term : selector_terms(text)) {
    selector.requirements.items.push_back(parse_term(term));
  }
  return selector;
}

Truth Selector::matches(const Labels& labels) const {
  Truth all = requirements.complete ? Truth::yes : Truth::unknown;
  for (const Requirement& requirement : requirements) {
    if (!requirement.is_set_by_controller()) all = both(all, requirement.holds_for(labels));
  }
  return all;
}

Fact<std::string> Selector::text() const {
  if (!requirements.complete) return unknown;
  std::set<std::string> terms;
  for (const Requirement& requirement : requirements) {
    if (!requirement.values.complete) return unknown;
    terms.insert(term_of(requirement));
  }
  return join(terms, ",");
}

void LabelIndex::add(const Labels& labels, std::string_view namespace_name) {
  const std::size_t number = all_.emplace_back(all_.size());
  by_namespace_[std::string(namespace_name)].push_back(number);
  if (!labels.complete) return incomplete_.push_back(number);
  for (const Entry& label : labels) {
    by_label_[label.value && !label.is_guess ? label_text(label.key, *label.value) : std::string(label.key)]
        .push_back(number);
  }
}

void LabelIndex::Postings::add(const Table& table, const std::string& key) {
  if (const auto found = table.find(key); found != table.end()) {
    lists.push_back(&found->second);
    size += found->second.size();
  }
}

LabelIndex::Postings LabelIndex::postings_for(const Requirement& requirement) const {
  Postings postings{{&incomplete_}, incomplete_.size()};
  postings.add(by_label_, requirement.key);
  for (const std::string& value : requirement.values)
    postings.add(by_label_, label_text(requirement.key, value));
  return postings;
}

LabelIndex::Postings LabelIndex::postings_in(std::string_view namespace_name) const {
  if (namespace_name.empty()) return {{&all_}, all_.size()};
  Postings postings;
  postings.add(by_namespace_, "");
  postings.add(by_namespace_, std::string(namespace_name));
  return postings;
}

std::optional<std::vector<std::size_t>> LabelIndex::candidates(const Selector& selector,
                                                               std::string_view namespace_name,
                                                               std::size_t users) const {
  Postings fewest = postings_in(namespace_name);
  for (const Requirement& requirement : selector.requirements) {
    if (requirement.op != "In" || !requirement.values.complete || requirement.is_guess ||
        requirement.is_set_by_controller())
      continue;
    Postings postings = postings_for(requirement);
    if (postings.size < fewest.size) fewest = std::move(postings);
  }
  if (is_too_long_to_share(fewest.size, users)) return std::nullopt;
  std::vector<std::size_t> found;
  for (const auto* list : fewest.lists) add_all(found, *list);
  sort_unique(found);
  return found;
}

}  // namespace seamlint::kubernetes
