#pragma once

#include <sys/stat.h>

#include <array>
#include <ctime>
#include <functional>

// The calls that differ between Linux, with glibc or musl, and macOS.
namespace seamlint {

/// No child inherits the ends. Where a call fails, `errno` has the reason.
bool open_pipe(std::array<int, 2>& ends);
bool open_socket_pair(std::array<int, 2>& ends);

timespec modified_at(const struct stat& status);
timespec status_changed_at(const struct stat& status);

/// The most memory that this process has held.
std::size_t peak_resident_bytes();

/// Starts a detached thread with as deep a stack as a main thread has. False if the system has none to give.
bool start_thread(std::function<void()> work);

}  // namespace seamlint
