#include "base/platform.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <string>

#include "base/process.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace seamlint {

#ifdef __APPLE__

namespace {

/// A child that starts between the two steps is safe too, since `spawn` closes what it is not given.
bool close_on_exec(const std::array<int, 2>& ends) {
  return ::fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && ::fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

}  // namespace

bool open_pipe(std::array<int, 2>& ends) { return ::pipe(ends.data()) == 0 && close_on_exec(ends); }

bool open_socket_pair(std::array<int, 2>& ends) {
  return ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 && close_on_exec(ends);
}

constexpr std::size_t resident_unit = 1;

timespec modified_at(const struct stat& status) { return status.st_mtimespec; }
timespec status_changed_at(const struct stat& status) { return status.st_ctimespec; }

std::filesystem::path own_executable() {
  std::uint32_t size = 0;
  ::_NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  ::_NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str());
}

#else

bool open_pipe(std::array<int, 2>& ends) { return ::pipe2(ends.data(), O_CLOEXEC) == 0; }

bool open_socket_pair(std::array<int, 2>& ends) {
  return ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
}

constexpr std::size_t resident_unit = 1024;

timespec modified_at(const struct stat& status) { return status.st_mtim; }
timespec status_changed_at(const struct stat& status) { return status.st_ctim; }

std::filesystem::path own_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

#endif

std::size_t peak_resident_bytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * resident_unit;
}

bool start_thread(std::function<void()> work) {
  // The limits on nesting assume this much. musl gives a thread 128 KiB, and macOS 512 KiB.
  constexpr std::size_t stack_size = std::size_t{8} << 20;
  using Work = std::function<void()>;
  const auto run = [](void* given) -> void* {
    const std::unique_ptr<Work> owned(static_cast<Work*>(given));
    (*owned)();
    return nullptr;
  };
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, stack_size);
  ::pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  auto* const handed_over = new Work(std::move(work));
  pthread_t thread{};
  const bool has_started = ::pthread_create(&thread, &attributes, run, handed_over) == 0;
  ::pthread_attr_destroy(&attributes);
  if (!has_started) delete handed_over;
  return has_started;
}

}  // namespace seamlint
