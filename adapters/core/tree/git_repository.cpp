#include "adapters/core/tree/git_repository.h"

#include <algorithm>
#include <mutex>

#include "adapters/core/tree/libgit2.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

using ReferenceHandle = libgit2::Handle<git_reference, git_reference_free>;

std::string read_if_present(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent) ? read_file(path) : std::string();
}

[[noreturn]] void fail_to_open() {
  const std::string cause = libgit2::last_error();
  if (contains(cause, "objectformat") || contains(cause, "object format")) {
    throw Error("the git repository uses SHA-256, which libgit2 cannot read");
  }
  if (contains(cause, "refstorage")) {
    throw Error("the git repository keeps its references in a reftable, which libgit2 cannot read",
                "run `git refs migrate --ref-format=files`");
  }
  throw Error("cannot open the git repository: " + cause);
}

/// A partial clone marks each pack that it got from its remote.
bool has_promisor_pack(const std::filesystem::path& objects) {
  std::error_code absent;
  return std::ranges::any_of(std::filesystem::directory_iterator(objects / "pack", absent),
                             [](const auto& file) { return file.path().extension() == ".promisor"; });
}

std::vector<ContentId> read_shallow_commits(const std::filesystem::path& file) {
  std::vector<ContentId> commits;
  const std::string text = read_if_present(file);
  for (const std::string_view line : split_words(text)) {
    git_oid oid{};
    if (git_oid_fromstrn(&oid, line.data(), line.size()) == 0) commits.push_back(libgit2::to_id(&oid));
  }
  std::ranges::sort(commits);
  return commits;
}

}  // namespace

struct GitRepository::State {
  /// Guards the two handles.
  std::mutex mutex;
  libgit2::Repository repository;
  libgit2::Config config;
  std::filesystem::path own_directory;
  /// What linked work trees share.
  std::filesystem::path common_directory;
  std::optional<GitObjects> objects;
};

std::unique_ptr<GitRepository> GitRepository::open(const std::filesystem::path& root) {
  std::optional<GitLocation> location = locate_git(root);
  return location ? std::make_unique<GitRepository>(std::move(*location), root) : nullptr;
}

GitRepository::GitRepository(GitLocation location, const std::filesystem::path& root)
    : location_(std::move(location)),
      prefix_(root == top() ? "" : root.lexically_relative(top())),
      state_(std::make_unique<State>()) {
  libgit2::start();
  check_owner(location_);
  State& state = *state_;
  if (git_repository_open_ext(state.repository.out(), location_.git_directory.c_str(),
                              GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr) != 0 ||
      git_repository_config(state.config.out(), state.repository) != 0) {
    fail_to_open();
  }
  state.own_directory = git_repository_path(state.repository);
  state.common_directory = git_repository_commondir(state.repository);
  // `git sparse-checkout` keeps its settings here, where libgit2 before 1.8 does not look.
  if (setting("extensions.worktreeConfig", false)) {
    git_config_add_file_ondisk(state.config, (state.own_directory / "config.worktree").c_str(),
                               GIT_CONFIG_LEVEL_APP, state.repository, 0);
  }
  const std::filesystem::path objects = state.common_directory / "objects";
  state.objects.emplace(objects, has_promisor_pack(objects));
  shallow_commits_ = read_shallow_commits(state.common_directory / "shallow");
}

GitRepository::~GitRepository() = default;

const GitObjects& GitRepository::objects() const { return *state_->objects; }

const GitIndex& GitRepository::index() const {
  return index_.get([this] {
    const std::filesystem::path& directory = state_->own_directory;
    return read_git_index({location_.index_file.value_or(directory / "index"), directory, objects()},
                          prefix_);
  });
}

std::optional<ContentId> GitRepository::head() const {
  const std::lock_guard lock(state_->mutex);
  git_oid oid{};
  const int status = git_reference_name_to_id(&oid, state_->repository, "HEAD");
  if (status == GIT_ENOTFOUND) return std::nullopt;
  if (status != 0) throw Error("cannot read git's `HEAD`: " + libgit2::last_error());
  return libgit2::to_id(&oid);
}

std::optional<std::string> GitRepository::current_branch() const {
  const std::lock_guard lock(state_->mutex);
  ReferenceHandle head;
  if (git_reference_lookup(head.out(), state_->repository, "HEAD") != 0) return std::nullopt;
  const char* target = git_reference_symbolic_target(head);
  return target != nullptr ? std::optional<std::string>(without_prefix(target, "refs/heads/")) : std::nullopt;
}

ContentId GitRepository::resolve(std::string_view revision) const {
  const std::lock_guard lock(state_->mutex);
  libgit2::Object named;
  libgit2::Object commit;
  const int status = git_revparse_single(named.out(), state_->repository, std::string(revision).c_str());
  if (status == 0 && git_object_peel(commit.out(), named, GIT_OBJECT_COMMIT) == 0) {
    return libgit2::to_id(git_object_id(commit));
  }
  if (status != GIT_ENOTFOUND) {
    throw Error(fmt::format("`{}` does not name a commit: {}", revision, libgit2::last_error()));
  }
  if (is_shallow()) {
    throw Error(fmt::format("this shallow clone has no revision `{}`", revision),
                std::string(shallow_clone_help));
  }
  throw Error(fmt::format("git has no revision `{}`", revision),
              "name a tag, branch or commit; one that is only on the remote needs `git fetch --tags`");
}

std::optional<ContentId> GitRepository::merge_base(const ContentId& one, const ContentId& other) const {
  // libgit2 walks past the end of a shallow clone and fails, even for the base of a pull request's merge.
  if (is_shallow() && std::ranges::count(objects().commit(other).parents, one) > 0) return one;
  const std::lock_guard lock(state_->mutex);
  const git_oid first = libgit2::to_oid(one);
  const git_oid second = libgit2::to_oid(other);
  git_oid base{};
  if (git_merge_base(&base, state_->repository, &first, &second) != 0) return std::nullopt;
  return libgit2::to_id(&base);
}

std::vector<GitReference> GitRepository::references(std::string_view prefix) const {
  const std::lock_guard lock(state_->mutex);
  libgit2::Handle<git_reference_iterator, git_reference_iterator_free> iterator;
  int status =
      git_reference_iterator_glob_new(iterator.out(), state_->repository, fmt::format("{}*", prefix).c_str());
  std::vector<GitReference> found;
  while (status == 0) {
    ReferenceHandle reference;
    status = git_reference_next(reference.out(), iterator);
    if (const git_oid* target = status == 0 ? git_reference_target(reference) : nullptr) {
      found.push_back({git_reference_name(reference), libgit2::to_id(target)});
    }
  }
  if (status != GIT_ITEROVER) throw Error("cannot read git's references: " + libgit2::last_error());
  std::ranges::sort(found, {}, &GitReference::name);
  return found;
}

bool GitRepository::is_shallow_boundary(const ContentId& commit) const {
  return std::ranges::binary_search(shallow_commits_, commit);
}

bool GitRepository::setting(const char* name, bool fallback) const {
  const std::lock_guard lock(state_->mutex);
  int value = 0;
  return git_config_get_bool(&value, state_->config, name) == 0 ? value != 0 : fallback;
}

std::string GitRepository::text_setting(const char* name) const {
  const std::lock_guard lock(state_->mutex);
  git_buf buffer{};
  std::string value = git_config_get_string_buf(&buffer, state_->config, name) == 0 ? buffer.ptr : "";
  git_buf_dispose(&buffer);
  return value;
}

std::string GitRepository::private_excludes() const {
  return private_file("core.excludesFile", "ignore", "exclude");
}

std::string GitRepository::private_attributes() const {
  return private_file("core.attributesFile", "attributes", "attributes");
}

std::string GitRepository::private_file(const char* setting, std::string_view user_file,
                                        std::string_view info_file) const {
  const std::filesystem::path home = path_from_environment("HOME").value_or("/");
  std::filesystem::path path =
      path_from_environment("XDG_CONFIG_HOME").value_or(home / ".config") / "git" / user_file;
  const std::lock_guard lock(state_->mutex);
  if (git_buf value{}; git_config_get_path(&value, state_->config, setting) == 0) {
    path = top() / value.ptr;
    git_buf_dispose(&value);
  }
  return read_if_present(path) + '\n' + read_if_present(state_->common_directory / "info" / info_file);
}

}  // namespace seamlint
