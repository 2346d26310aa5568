#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/formats/document.h"
#include "base/doubt.h"

namespace seamlint::kubernetes {

/// A label, an annotation, or a key of a ConfigMap or Secret.
struct Entry {
  Span span;
  std::string_view key;
  Fact<std::string_view> value;
};

using Labels = Partial<Entry>;

/// `key=value`.
std::string label_text(std::string_view key, std::string_view value);

/// The entries of a map. Incomplete if a placeholder stands for it or for a key.
Partial<Entry> entries_of(const Node& map);

/// One condition of a selector. A plain label is `In` with one value.
struct Requirement {
  Span span;
  std::string key;
  /// `In`, `NotIn`, `Exists` or `DoesNotExist`.
  std::string op;
  Partial<std::string> values;

  Truth holds_for(const Labels& labels) const;
  /// Whether a controller adds this label to pods, so that no template states it.
  bool is_set_by_controller() const;
};

struct Selector {
  /// A plain map of labels, as a Service has it.
  static Selector of_labels(const Node& map);
  /// `matchLabels` and `matchExpressions`.
  static Selector of_match(const Node& selector);
  /// `app=shop,tier in (a,b),!canary`.
  static Selector parse(std::string_view text);

  Span span;
  Partial<Requirement> requirements;

  /// Leaves out the labels that controllers set.
  Truth matches(const Labels& labels) const;
  /// As `parse` reads it, sorted, so that equal selectors have equal texts.
  Fact<std::string> text() const;
};

/// Finds the sets of labels that a selector may match without trying them all.
class LabelIndex {
 public:
  /// Sets are numbered from 0, in the order added.
  void add(const Labels& labels);
  /// In order. It holds each set for which `Selector::matches` is not false.
  std::vector<std::size_t> candidates(const Selector& selector) const;

 private:
  struct Postings {
    std::vector<const std::vector<std::size_t>*> lists;
    std::size_t size = 0;
  };

  Postings postings_for(const Requirement& requirement) const;

  std::size_t count_ = 0;
  /// By `key=value`, or by `key` where the value is unknown.
  std::unordered_map<std::string, std::vector<std::size_t>> by_label_;
  std::vector<std::size_t> incomplete_;
};

}  // namespace seamlint::kubernetes
