#pragma once

#include <set>
#include <string>
#include <vector>

#include "adapters/api/cpp/read/facts.h"
#include "adapters/api/cpp/read/tokens.h"
#include "adapters/core/repo/repo.h"

namespace seamlint::cpp {

/// A file that the compiler is shown.
struct Header {
  /// A `written` header has no template: the build file is its `file`.
  enum class Origin : std::uint8_t { file, rendered, written, stand_in };
  enum class State : std::uint8_t { unread, parsed, skipped };

  Header(std::string staged_path, std::string content)
      : staged(std::move(staged_path)), text(std::move(content)), lexed(text) {}
  Header(const Header&) = delete;
  Header& operator=(const Header&) = delete;

  /// Below the folder that the compiler sees.
  std::string staged;
  std::string text;
  Lexed lexed;
  /// What users write in an `#include`. For a header that is not installed, its path.
  std::string name;
  Origin origin = Origin::stand_in;
  /// The header or its template. Null for a stand-in.
  const File* file = nullptr;
  /// Whether users may include it.
  bool is_public = false;
  bool is_third_party = false;
  /// What its `#include` lines name, whatever their conditions.
  std::vector<Header*> mentions;

  State state = State::unread;
  /// Why it was skipped.
  Diagnostic problem;
  /// What it includes on this platform.
  std::vector<const Header*> includes;
  /// The parts of `text` that the preprocessor leaves out.
  std::vector<std::string_view> inactive;

  /// The place of a part of `text`; in a template, its line.
  Span span_of(std::string_view part) const;
  std::string_view text_at(Place place) const;
  /// Itself and all that it includes, at any depth.
  const std::set<const Header*>& reach() const;
  bool is_guard(std::string_view macro) const;
  /// By its suffix, or because it uses C++ and never asks for `__cplusplus`.
  bool is_cpp() const;

 private:
  Once<std::set<const Header*>> reach_;
  Once<std::set<std::string_view>> guards_;
  Once<bool> is_cpp_;
};

std::string_view name_of(Header::State state);

/// `start` and all that `next` leads to from there.
template <class Node, class Next>
std::set<Node*> closure_of(Node* start, Next next) {
  std::set<Node*> found = {start};
  for (std::vector<Node*> pending = {start}; !pending.empty();) {
    Node* node = pending.back();
    pending.pop_back();
    for (Node* neighbor : next(*node)) {
      if (found.insert(neighbor).second) pending.push_back(neighbor);
    }
  }
  return found;
}

}  // namespace seamlint::cpp
