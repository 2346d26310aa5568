#include "adapters/sources/ci/directory.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/ci/variables.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// No system has longer ones, and each command keeps a copy.
constexpr std::size_t max_directory_length = 4096;

/// Besides computed words: wildcards, home directories, and the drives and separators of Windows.
bool is_plain_path(std::string_view word) {
  return !word.starts_with('~') && is_known(word) &&
         word.find_first_of("*?$%:\\\n") == std::string_view::npos;
}

/// The folder of the tree that `$(cd "$(dirname "$0")/.." && pwd)` or the like stands for.
std::optional<std::string> folder_named_at(Span place) {
  if (!place.has_lines()) return std::nullopt;
  const std::string_view text = place.text();
  if (!text.starts_with('$') && !text.starts_with('`')) return std::nullopt;
  std::string spaced = replace_all(text, "%/*", " dirname ");
  std::ranges::replace_if(spaced, [](char c) { return !is_word_char(c) && c != '.'; }, ' ');
  const std::vector<std::string_view> words = split_words(spaced);
  if (join(words, " ") == "git rev parse show toplevel") return "";
  std::optional<std::string> path(place.path());
  for (const std::string_view word : words) {
    if (path && is_one_of(word, {"dirname", ".."})) {
      path = resolve_path(*path, "..");
    } else if (!is_one_of(word, {"0", "1", "2", "BASH_SOURCE", "CDPATH", "cd", "pwd", "P", "realpath",
                                 "readlink", "f", "dev", "null"})) {
      return std::nullopt;
    }
  }
  const bool names_script = has_item(words, "0") || has_item(words, "BASH_SOURCE");
  return names_script && path != place.path() ? path : std::nullopt;
}

}  // namespace

Directory Directory::empty_workspace() {
  Directory top;
  top.place_.emplace();
  return top;
}

Directory Directory::in_tree(std::string_view path) {
  Directory directory = empty_workspace().after_checkout(empty_workspace(), true);
  directory.place_ = path;
  return directory;
}

Directory Directory::root_or(std::string_view path) {
  Directory directory = in_tree("");
  if (!path.empty()) directory.other_place_ = path;
  return directory;
}

std::vector<std::string> Directory::candidates() const {
  if (place_ && other_place_) return {*place_, *other_place_};
  const Fact<std::string> only = path();
  return only ? std::vector{*only} : std::vector<std::string>();
}

Fact<std::string> Directory::path() const {
  if (!place_ || other_place_) return unknown;
  const Checkout* nearest = nullptr;
  for (const Checkout* next = checkout_.get(); next != nullptr; next = next->earlier.get()) {
    const bool is_nearer = nearest == nullptr || next->place.size() > nearest->place.size();
    if (is_nearer && is_within(*place_, next->place)) nearest = next;
  }
  if (nearest == nullptr || !nearest->is_this_tree) return unknown;
  return std::string(relative_path(*place_, nearest->place));
}

Directory Directory::enter(std::string_view word) const {
  Directory entered = *this;
  entered.place_ = place_ && is_plain_path(word) ? resolve_path(*place_, word) : std::nullopt;
  if (entered.place_ && entered.place_->size() > max_directory_length) entered.place_.reset();
  if (other_place_) {
    entered.other_place_ = is_plain_path(word) ? resolve_path(*other_place_, word) : std::nullopt;
    if (entered.other_place_ && entered.other_place_->size() > max_directory_length)
      entered.other_place_.reset();
    // A script that climbs out of the tree from one of the two is run from the other.
    if (!entered.place_) std::swap(entered.place_, entered.other_place_);
  }
  return entered;
}

Directory Directory::enter(const shell::Text& word) const {
  const auto [start, rest] = start_of(word);
  return start.enter(rest);
}

std::pair<Directory, std::string> Directory::start_of(const shell::Text& word) const {
  if (before(word.value, "/") != unknown_text) return {*this, word.value};
  // An unknown piece remembers the reference that it stands for.
  const Span origin = word.origin();
  const std::string rest = "." + word.value.substr(1);
  if (origin.has_lines() && !supplied_piece(word.substr(0, 1)) &&
      is_one_of(origin.text(), {"$PWD", "${PWD}", "$(pwd)", "`pwd`"}))
    return {*this, rest};
  const std::optional<std::string> folder = folder_named_at(origin);
  const Checkout* tree = checkout_.get();
  while (tree != nullptr && !tree->is_this_tree) tree = tree->earlier.get();
  if (!folder || tree == nullptr) return {*this, word.value};
  return {top().enter(tree->place).enter(*folder), rest};
}

Directory Directory::top() const { return empty_workspace().as_of(*this); }

Directory Directory::after_checkout(const Directory& place, bool is_this_tree) const {
  Directory later = *this;
  // A checkout in an unknown place may have replaced any other.
  later.checkout_ = nullptr;
  if (!place.place_) return later;
  const bool replaces_last = checkout_ != nullptr && checkout_->place == *place.place_;
  later.checkout_ = std::make_shared<const Checkout>(
      Checkout{*place.place_, is_this_tree, replaces_last ? checkout_->earlier : checkout_});
  return later;
}

Directory Directory::as_of(const Directory& later) const {
  Directory same = *this;
  same.checkout_ = later.checkout_;
  return same;
}

std::optional<std::string> path_from_top(const shell::Text& word) {
  if (before(word.value, "/") != unknown_text) return std::nullopt;
  // An unknown piece remembers the reference that it stands for.
  std::string name(word.origin().text());
  std::erase_if(name, [](char c) { return contains("${} ", {&c, 1}); });
  if (!is_one_of(name, {"CI_PROJECT_DIR", "GITHUB_WORKSPACE", "github.workspace"})) return std::nullopt;
  return "." + word.value.substr(1);
}

}  // namespace seamlint::ci
