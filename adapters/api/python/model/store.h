#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "adapters/api/python/model/model.h"

namespace seamlint::python_api {

/// Owns items, members and names, which never move. For one thread at a time.
class Store {
 public:
  template <class T>
  T& make(std::string_view name, Span span = {}) {
    T& item = copy(T());
    item.name = name;
    item.span = span;
    return item;
  }

  template <class T>
  T& copy(const T& item) {
    return static_cast<T&>(*items_.emplace_back(std::make_unique<T>(item)));
  }

  /// For what is only known once the model is whole. The item must be one of this store's.
  template <class T>
  T& edit(const T& item) {
    return const_cast<T&>(item);
  }

  Member& keep(const Member& member) { return members_.emplace_back(member); }
  std::string_view keep(std::string name) { return names_.emplace_back(std::move(name)); }

 private:
  std::vector<std::unique_ptr<Item>> items_;
  std::deque<Member> members_;
  std::deque<std::string> names_;
};

}  // namespace seamlint::python_api
