#pragma once

#include <git2.h>

#include <memory>
#include <optional>
#include <string>

#include "adapters/core/tree/tree.h"

// What this folder's sources share to call libgit2. No other folder includes it.
namespace seamlint::libgit2 {

/// Call before any other function of the library.
void start();

/// Owns what a libgit2 function hands out through its first parameter.
template <class T, void (*Free)(T*)>
class Handle {
 public:
  Handle() = default;
  Handle(Handle&& other) noexcept { std::swap(pointer_, other.pointer_); }
  ~Handle() { Free(pointer_); }

  T** out() { return &pointer_; }
  operator T*() const { return pointer_; }

 private:
  T* pointer_ = nullptr;
};

using Commit = Handle<git_commit, git_commit_free>;
using Config = Handle<git_config, git_config_free>;
using Object = Handle<git_object, git_object_free>;
using Repository = Handle<git_repository, git_repository_free>;

/// The cause of this thread's last failure.
std::string last_error();

ContentId to_id(const git_oid* oid);
git_oid to_oid(const ContentId& id);
TreeEntry::Kind kind_of_mode(std::uint32_t mode);

}  // namespace seamlint::libgit2
