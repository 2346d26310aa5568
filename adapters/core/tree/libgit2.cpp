#include "adapters/core/tree/libgit2.h"

#include <array>
#include <cstring>

#include "base/error.h"

// A libgit2 built on Mbed TLS parses every certificate of the system as it starts, which is most of a small
// run. We open no connection, so this definition takes the library's place and trusts no certificate.
extern "C" [[gnu::weak]] int mbedtls_x509_crt_parse_file(void* /*chain*/, const char* /*path*/) { return 0; }

namespace seamlint {
namespace libgit2 {

void start() {
  [[maybe_unused]] static const bool is_started = [] {
    if (git_libgit2_init() < 0) throw Error("cannot start libgit2: " + last_error());
    // None of these changes how objects, references or the index are stored.
    std::array extensions{"partialclone", "preciousobjects", "relativeworktrees", "worktreeconfig"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
    // Like git, rely on zlib's checksum when reading.
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    // `check_owner` does this, since 1.5 knows neither `safe.directory=*` nor `GIT_CONFIG_GLOBAL`.
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    return true;
  }();
}

std::string last_error() {
  const git_error* error = git_error_last();
  return error != nullptr ? error->message : "unknown cause";
}

ContentId to_id(const git_oid* oid) {
  ContentId id;
  std::memcpy(id.data(), oid->id, id.size());
  return id;
}

git_oid to_oid(const ContentId& id) {
  git_oid oid{};
  std::memcpy(oid.id, id.data(), id.size());
  return oid;
}

TreeEntry::Kind kind_of_mode(std::uint32_t mode) {
  if (mode == GIT_FILEMODE_COMMIT) return TreeEntry::Kind::submodule;
  if (mode == GIT_FILEMODE_LINK) return TreeEntry::Kind::symlink;
  return (mode & 0100) != 0 ? TreeEntry::Kind::executable : TreeEntry::Kind::file;
}

}  // namespace libgit2

}  // namespace seamlint
