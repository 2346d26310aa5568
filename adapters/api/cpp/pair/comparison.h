#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "adapters/api/cpp/pair/conditional.h"
#include "adapters/api/cpp/pair/matching.h"
#include "adapters/core/repo/package.h"

namespace seamlint::cpp_api {

/// Two versions of a library, parsed and matched. Get it with `pair.get<Comparison>()`.
class Comparison {
 public:
  explicit Comparison(const PackagePair& pair);

  const cpp::Api& baseline() const { return *apis_[0]; }
  const cpp::Api& current() const { return *apis_[1]; }
  const Matching& matching() const { return *matching_; }

  /// The items whose new declaration may differ, by the kind that both have. The empty key has them all.
  std::map<std::string_view, std::vector<const ItemPair*>> changed;
  /// The public names that only the current version has, without the members of a new class.
  std::vector<const cpp::Item*> additions;
  std::deque<SymbolPair> symbols;
  std::vector<LayoutPair> layouts;
  std::vector<HeaderPair> headers;
  std::vector<ConditionalFunction> conditional;

 private:
  void sort_by_kind();
  void find_additions(const Matching& backwards);
  void pair_symbols();
  void pair_tags();
  void pair_headers();

  std::vector<std::unique_ptr<const cpp::Api>> apis_;
  std::unique_ptr<Matching> matching_;
};

}  // namespace seamlint::cpp_api
