#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/links/deploy/image/trace.h"

namespace seamlint::runtime {

using deploy::Container;
using deploy::Run;

/// What runs in a container, or in an image that no container runs.
struct Program {
  /// One of these two may be null.
  const Container* container = nullptr;
  const deploy::Process* process = nullptr;
  OncePerType facts;

  const Repo& repo() const;
  const std::string& description() const;
  /// Null if its image is not built here.
  const deploy::Trace* trace() const { return process != nullptr ? &deploy::Trace::of(*process) : nullptr; }
  /// The image at the start of its chain, or else the one that its container names. May be null.
  const docker::ImageReference* base() const;
  /// The commands with which it starts.
  std::vector<const Run*> starts() const;
  /// As its container starts.
  const docker::Environment& variables() const;
  /// The tracked files that are copied or mounted at or below a path.
  std::vector<docker::ImageFile> files_under(std::string_view path) const;

  /// The `T(program)` of this program, made once.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }
};

/// `repo.get<Programs>()`: one for each process, and one for each container that has none.
struct Programs {
  explicit Programs(const Repo& repo);

  std::deque<Program> all;
  std::unordered_map<const Container*, std::vector<const Program*>> by_container;
  std::unordered_map<const compose::Service*, const Container*> by_service;
};

}  // namespace seamlint::runtime
