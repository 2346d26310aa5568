#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"
#include "cli/driver/fix/splice.h"

namespace seamlint::driver {

/// A place in a YAML, TOML or JSON file. Each edit is tried in several spellings, and the first counts that
/// parses to the wanted data. Nothing if none does.
class DataPlace {
 public:
  /// Nothing in any other file, and in one that does not parse. Each trial takes the file's size from
  /// `budget`, and none is made without.
  static std::optional<DataPlace> at(Span place, std::size_t& budget);

  /// Whether the place is all of a value that no shell reads.
  bool is_plain_value() const;
  /// Whether it lies on a later line of a string, other than a script's, so that a comment there would be
  /// content.
  bool continues_text() const;

  /// `splice` is for the place itself. Its text is content, which gets the quotes and escapes that it needs.
  std::optional<Splice> replace(const Splice& splice) const;
  /// `splice` is in the file's own syntax.
  std::optional<Splice> rewrite(const Splice& splice) const;
  /// Removes the item or the key that holds the place, unless it is the only one.
  std::optional<Splice> remove() const;
  /// After an item, adds the string `text`. After a key, adds `text` as a line.
  std::optional<Splice> add(const std::string& text) const;
  /// Adds `line` to the map that has the place under `key`, that the place is, or that it is short for.
  std::optional<Splice> add_beside(const std::string& key, const std::string& line) const;

 private:
  /// Whether the list or map around the place is as wanted.
  using Test = std::function<bool(const Node& parent)>;

  DataPlace(Span place, std::size_t& budget) : place_(place), budget_(&budget) {}

  const Node& node() const { return *nodes_.back(); }
  const Node& parent() const { return *nodes_[nodes_.size() - 2]; }
  std::size_t position() const { return positions_.back(); }
  std::optional<Splice> first_that_fits(std::span<const Splice> spellings, const Test& fits) const;

  Span place_;
  std::size_t* budget_;
  /// From a document's root down to the node that holds the place, and the position of each among its kin.
  std::vector<const Node*> nodes_;
  std::vector<std::size_t> positions_;
};

/// False for a YAML, TOML or JSON file that does not parse.
bool is_sound_data(const Source& source);

}  // namespace seamlint::driver
