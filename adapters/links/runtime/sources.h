#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/links/runtime/program.h"
#include "adapters/sources/code/outline.h"

namespace seamlint::runtime {

/// The first-party source that one entry file reaches by imports. Programs that start alike share one.
struct Sources {
  std::string_view language;
  const File* entry = nullptr;
  /// Its `main` runs, which it does not where a server only imports it.
  bool runs_main = true;
  std::vector<const File*> files;
  /// Those whose top level runs as it starts.
  std::unordered_set<const File*> loaded;
  /// For Go, only the first file of each imported package.
  std::unordered_map<const File*, std::vector<const File*>> imports;
  OncePerType facts;

  /// Whether one of its files holds this text.
  bool holds(std::string_view text) const;

  /// The `T(sources)`, made once.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }
};

/// A command that starts first-party code.
struct Start {
  const Run* run = nullptr;
  const Sources* sources = nullptr;
};

const std::vector<Start>& code_of(const Program& program);

}  // namespace seamlint::runtime
