#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include "base/text.h"

namespace seamlint::commands {

/// The names of files and variables in some texts, which must outlive it.
class WordSet {
 public:
  void add(std::string_view text) {
    for_each_word(text, [this](std::string_view word) { words_.insert(word); });
  }

  bool has(std::string_view name) const {
    bool has_all = !name.empty();
    for_each_word(name, [&](std::string_view word) { has_all = has_all && words_.contains(word); });
    return has_all;
  }

  template <class Visit>
  static void for_each_word(std::string_view text, Visit visit) {
    const auto is_part = [](char c) { return is_word_char(c) || c == '.' || c == '-' || (c & 0x80) != 0; };
    for (auto next = text.begin(); next != text.end();) {
      const auto first = std::find_if(next, text.end(), [&](char c) { return is_part(c) && c != '-'; });
      next = std::find_if_not(first, text.end(), is_part);
      if (first != next) visit(without_suffix(std::string_view(first, next), "."));
    }
  }

 private:
  std::unordered_set<std::string_view> words_;
};

}  // namespace seamlint::commands
