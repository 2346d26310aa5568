#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/core/formats/document.h"
#include "base/doubt.h"

namespace seamlint::kubernetes {

/// A label, an annotation, or a key of a ConfigMap or Secret.
struct Entry {
  Span span;
  std::string_view key;
  Fact<std::string_view> value;
  /// See `holds_guess`.
  bool is_guess = false;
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
  bool is_guess = false;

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
  void add(const Labels& labels, std::string_view namespace_name);
  /// In order. It holds each set of the namespace for which `Selector::matches` is not false; an empty
  /// namespace fits any. Nothing if they are too many for each of `users` selectors to go through.
  std::optional<std::vector<std::size_t>> candidates(const Selector& selector,
                                                     std::string_view namespace_name,
                                                     std::size_t users) const;

 private:
  using Table = std::unordered_map<std::string, std::vector<std::size_t>>;

  struct Postings {
    void add(const Table& table, const std::string& key);

    std::vector<const std::vector<std::size_t>*> lists;
    std::size_t size = 0;
  };

  Postings postings_for(const Requirement& requirement) const;
  Postings postings_in(std::string_view namespace_name) const;

  std::vector<std::size_t> all_;
  Table by_namespace_;
  /// By `key=value`, or by `key` where the value is unknown or a guess.
  Table by_label_;
  std::vector<std::size_t> incomplete_;
};

}  // namespace seamlint::kubernetes
