#include "adapters/api/rust/read/build_area.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>

#include "base/parallel.h"

namespace seamlint::rust_api {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days longest_idle_time{30};

void remove_idle_areas(const fs::path& areas) {
  std::error_code ignored;
  for (const fs::directory_entry& area : fs::directory_iterator(areas, ignored)) {
    const fs::file_time_type used = fs::last_write_time(area.path() / "lock", ignored);
    if (!ignored && used < fs::file_time_type::clock::now() - longest_idle_time)
      fs::remove_all(area.path(), ignored);
  }
}

}  // namespace

BuildArea::BuildArea(const Workspace& workspace, std::string_view key) {
  if (const auto& cache = workspace.cache_directory()) {
    const fs::path areas = fs::absolute(*cache) / "cargo";
    path_ = areas / to_hex(content_id_of(workspace.root().string() + "\n" + std::string(key))).substr(0, 16);
    std::error_code read_only;
    fs::create_directories(path_, read_only);
    lock_ = ::open((path_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_ >= 0) {
      if (::flock(lock_, LOCK_EX | LOCK_NB) != 0) {
        workspace.progress("waiting for another run that builds in this workspace");
        const Waiting waiting;
        ::flock(lock_, LOCK_EX);
      }
      fs::last_write_time(path_ / "lock", fs::file_time_type::clock::now(), read_only);
      write_file(areas / ".gitignore", "*\n");
      remove_idle_areas(areas);
      return;
    }
  }
  path_ = temporary_.emplace().path();
}

BuildArea::~BuildArea() {
  if (lock_ >= 0) ::close(lock_);
}

void copy_target_directory(const fs::path& from, const fs::path& to) {
  // Cargo must never see half of a file, so the copy gets its name last. If it fails, Cargo builds it all.
  const fs::path draft = to.string() + ".draft";
  std::error_code failure;
  fs::remove_all(draft, failure);
  fs::create_directories(to.parent_path(), failure);
  fs::copy(from, draft, fs::copy_options::recursive | fs::copy_options::copy_symlinks, failure);
  if (failure) return;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from, failure)) {
    if (!entry.is_symlink())
      fs::last_write_time(draft / entry.path().lexically_relative(from), entry.last_write_time(), failure);
  }
  fs::rename(draft, to, failure);
}

}  // namespace seamlint::rust_api
