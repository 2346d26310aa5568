#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/kubernetes/object.h"

namespace seamlint::kubernetes {

/// Items by a text that outlives it.
template <class T>
class ByText {
 public:
  void add(std::string_view text, const T& item) { items_[text].push_back(&item); }

  std::span<const T* const> operator[](std::string_view text) const {
    const auto found = items_.find(text);
    return found == items_.end() ? std::span<const T* const>() : found->second;
  }

 private:
  std::unordered_map<std::string_view, std::vector<const T*>> items_;
};

/// Finds objects by a name that is nearly theirs, or was before Kustomize changed it. An object may be found
/// more than once.
class NameSearch {
 public:
  explicit NameSearch(std::span<const Object* const> objects);

  /// Those whose name is equal once either has lost one of `suffixes`.
  std::vector<const Object*> equal_but_for(std::string_view name,
                                           std::span<const std::string_view> suffixes) const;
  /// Those of a kind whose name is at most `edits` away, if both have `min_length` characters.
  std::vector<const Object*> within(std::string_view name, std::string_view kind, std::size_t edits,
                                    std::size_t min_length) const;

 private:
  struct Spelling {
    std::string_view name;
    /// A bit for each character that occurs. One edit flips at most two.
    std::uint64_t characters = 0;
    const Object* object = nullptr;
  };

  ByText<Object> by_name_;
  std::unordered_map<std::string_view, std::vector<Spelling>> by_kind_;
};

}  // namespace seamlint::kubernetes
