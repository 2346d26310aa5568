#include "adapters/core/tree/git_objects.h"

#include <list>
#include <mutex>

#include "adapters/core/tree/libgit2.h"
#include "base/text.h"

namespace seamlint {
namespace {

struct ObjectReader {
  libgit2::Handle<git_odb, git_odb_free> store;
  libgit2::Repository repository;
};

GitSignature to_signature(const git_signature* signature) {
  return {signature->name, signature->email, signature->when.time};
}

/// Git never checks out such a name, and a path with it could leave the tree.
bool is_forbidden_name(std::string_view name) {
  return is_one_of(name, {"", ".", ".."}) || contains(name, "/") || equals_ignoring_case(name, ".git");
}

}  // namespace

struct GitObjects::Readers {
  std::mutex mutex;
  std::list<ObjectReader> idle;
};

/// A reader for one thread alone: libgit2 locks a store for the whole of each read.
class GitObjects::Lease {
 public:
  explicit Lease(const GitObjects& objects) : objects_(objects) {
    Readers& readers = *objects.readers_;
    const std::lock_guard lock(readers.mutex);
    if (!readers.idle.empty()) {
      held_.splice(held_.end(), readers.idle, readers.idle.begin());
      return;
    }
    ObjectReader& reader = held_.emplace_back();
    check(git_odb_open(reader.store.out(), objects.directory_.c_str()));
    check(git_repository_wrap_odb(reader.repository.out(), reader.store));
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() {
    Readers& readers = *objects_.readers_;
    const std::lock_guard lock(readers.mutex);
    readers.idle.splice(readers.idle.begin(), held_);
  }

  git_odb* store() const { return held_.front().store; }
  git_repository* repository() const { return held_.front().repository; }

  void check(int status) const {
    if (status == 0) return;
    if (status == GIT_ENOTFOUND && objects_.is_partial_) {
      throw ReadError("this partial clone has not fetched it; clone without `--filter`");
    }
    throw ReadError("git's copy is missing or damaged: " + libgit2::last_error());
  }

  /// The size and the type.
  std::pair<std::size_t, git_object_t> header(const git_oid& oid) const {
    std::pair<std::size_t, git_object_t> found{};
    check(git_odb_read_header(&found.first, &found.second, store(), &oid));
    return found;
  }

 private:
  const GitObjects& objects_;
  std::list<ObjectReader> held_;
};

GitObjects::GitObjects(std::filesystem::path directory, bool is_partial)
    : directory_(std::move(directory)), is_partial_(is_partial), readers_(std::make_unique<Readers>()) {}

GitObjects::~GitObjects() = default;

bool GitObjects::is_left_out(const ContentId& id) const {
  const git_oid oid = libgit2::to_oid(id);
  return is_partial_ && git_odb_exists_ext(Lease(*this).store(), &oid, GIT_ODB_LOOKUP_NO_REFRESH) != 1;
}

std::uint64_t GitObjects::blob_size(const ContentId& id) const {
  return Lease(*this).header(libgit2::to_oid(id)).first;
}

std::string GitObjects::blob(const ContentId& id) const {
  const Lease lease(*this);
  const git_oid oid = libgit2::to_oid(id);
  check_file_size(lease.header(oid).first);
  libgit2::Handle<git_odb_object, git_odb_object_free> object;
  lease.check(git_odb_read(object.out(), lease.store(), &oid));
  return {static_cast<const char*>(git_odb_object_data(object)), git_odb_object_size(object)};
}

GitCommitObject GitObjects::commit(const ContentId& id) const {
  const Lease lease(*this);
  const git_oid oid = libgit2::to_oid(id);
  libgit2::Commit commit;
  lease.check(git_commit_lookup(commit.out(), lease.repository(), &oid));
  GitCommitObject object{.tree = libgit2::to_id(git_commit_tree_id(commit)),
                         .author = to_signature(git_commit_author(commit)),
                         .committer = to_signature(git_commit_committer(commit)),
                         .message = git_commit_message(commit)};
  for (unsigned i = 0; i < git_commit_parentcount(commit); ++i) {
    object.parents.push_back(libgit2::to_id(git_commit_parent_id(commit, i)));
  }
  return object;
}

GitTagTarget GitObjects::tag_target(const ContentId& id) const {
  const Lease lease(*this);
  GitTagTarget target;
  git_oid oid = libgit2::to_oid(id);
  git_object_t type = lease.header(oid).second;
  while (type == GIT_OBJECT_TAG) {
    libgit2::Handle<git_tag, git_tag_free> tag;
    lease.check(git_tag_lookup(tag.out(), lease.repository(), &oid));
    if (!target.message) target.message = git_tag_message(tag) != nullptr ? git_tag_message(tag) : "";
    oid = *git_tag_target_id(tag);
    type = git_tag_target_type(tag);
  }
  if (type == GIT_OBJECT_COMMIT) target.commit = libgit2::to_id(&oid);
  return target;
}

GitFolder GitObjects::read_folder(const ContentId& id) const {
  const Lease lease(*this);
  const git_oid oid = libgit2::to_oid(id);
  libgit2::Handle<git_tree, git_tree_free> tree;
  lease.check(git_tree_lookup(tree.out(), lease.repository(), &oid));
  GitFolder folder;
  folder.reserve(git_tree_entrycount(tree));
  for (std::size_t i = 0; const git_tree_entry* entry = git_tree_entry_byindex(tree, i); ++i) {
    GitItem item{git_tree_entry_name(entry), libgit2::to_id(git_tree_entry_id(entry))};
    const git_filemode_t mode = git_tree_entry_filemode(entry);
    if (mode != GIT_FILEMODE_TREE) item.kind = libgit2::kind_of_mode(mode);
    if (!is_forbidden_name(item.name)) folder.push_back(std::move(item));
  }
  return folder;
}

const GitFolder& GitObjects::folder(const ContentId& id) const {
  return folders_.get(id, [&] { return read_folder(id); });
}

std::optional<GitItem> GitObjects::find(const ContentId& top, std::string_view path) const {
  GitItem item{.id = top};
  for (; !path.empty(); path = after(path, "/")) {
    if (item.kind) return std::nullopt;
    const GitFolder& items = folder(item.id);
    const std::string_view name = before(path, "/");
    // A folder sorts as if its name ended in `/`, so it is among those that start with the name.
    auto next = std::ranges::partition_point(items, [&](const GitItem& other) {
      const bool is_prefix = !other.kind && name.size() > other.name.size() && name.starts_with(other.name);
      return is_prefix ? '/' < static_cast<unsigned char>(name[other.name.size()]) : other.name < name;
    });
    while (next != items.end() && next->name != name && next->name.starts_with(name)) ++next;
    if (next == items.end() || next->name != name) return std::nullopt;
    item = *next;
  }
  return item;
}

}  // namespace seamlint
