#pragma once

#include <deque>
#include <unordered_map>

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/pair/pairs.h"
#include "adapters/api/cpp/pair/renames.h"

namespace seamlint::cpp_api {

/// Looks up each name of one version in another, as code that was written for the first would.
class Matching {
 public:
  /// With `explains`, it also works out why a name is absent, and whether its header still leads to it.
  Matching(const cpp::Api& from, const cpp::Api& to, bool explains);
  Matching(const Matching&) = delete;
  Matching& operator=(const Matching&) = delete;

  const Renames& renames() const { return renames_; }
  std::deque<ItemPair>& pairs() { return pairs_; }
  const std::deque<ItemPair>& pairs() const { return pairs_; }
  /// The members that a class inherited, where it now declares that name itself.
  const std::deque<ItemPair>& inherited() const { return inherited_; }

 private:
  void match(const cpp::Item& item, ItemPair& pair);
  cpp::Lookup find(const cpp::Item& item, const std::string& name) const;
  cpp::Lookup find_through_macros(const cpp::Item& item) const;
  void match_function(const cpp::Item& item, std::vector<cpp::Found> candidates, ItemPair& pair);
  void take(const cpp::Item& item, const cpp::Found& found, ItemPair& pair);
  bool is_implied(const cpp::Item& item) const;
  bool is_supplied(const ItemPair& pair, bool is_lookup_complete) const;
  void match_inherited(const ItemPair& pair);

  const cpp::Api& from_;
  const cpp::Api& to_;
  bool explains_;
  Renames renames_;
  std::deque<ItemPair> pairs_;
  std::deque<ItemPair> inherited_;
  std::deque<cpp::Item> inherited_items_;
  std::deque<cpp::Entity> rewritten_operators_;
  std::unordered_map<const cpp::Item*, const ItemPair*> by_item_;
};

}  // namespace seamlint::cpp_api
