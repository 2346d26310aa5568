#include "adapters/sources/ci/directory.h"

#include "adapters/core/formats/unknown_text.h"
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

Fact<std::string> Directory::path() const {
  if (!place_) return unknown;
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
  return entered;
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
