#include "base/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <random>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/text.h"

namespace seamlint {
namespace {

[[noreturn]] void fail_on_file(std::string_view verb, const std::filesystem::path& path) {
  const std::string reason = system_reason();
  throw Error(fmt::format("cannot {} `{}`: {}", verb, path.string(), reason));
}

bool write_and_close(Descriptor file, std::string_view bytes) {
  return file && file.write_all(bytes) && file.close();
}

void make_folders_for(const std::filesystem::path& path) {
  std::error_code shown_by_open;
  std::filesystem::create_directories(path.parent_path(), shown_by_open);
}

void remove_folder(const std::filesystem::path& path) {
  // On Ctrl-C another thread may still be filling it.
  constexpr int attempts = 20;
  std::error_code failure;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    std::filesystem::remove_all(path, failure);
    if (!failure) return;
  }
}

Cleanup::Action make_temporary_folder(std::filesystem::path& path) {
  const std::filesystem::path parent = path_from_environment("TMPDIR").value_or("/tmp");
  std::string name = std::filesystem::absolute(parent / "seamlint-XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) fail_on_file("make a temporary folder in", parent);
  path = std::filesystem::canonical(name);
  return [path] { remove_folder(path); };
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::optional<std::string> bytes = file ? file.read_all() : std::nullopt;
  if (!bytes) fail_on_file("read", path);
  return std::move(*bytes);
}

void write_in_place(const std::filesystem::path& path, std::string_view bytes) {
  make_folders_for(path);
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!write_and_close(std::move(file), bytes)) fail_on_file("write", path);
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  make_folders_for(path);
  // Starting a random device is slow in a virtual machine.
  static std::atomic<unsigned> drafts = std::random_device()();
  const std::string draft = fmt::format("{}.{:08x}.tmp", path.string(), drafts++);
  Descriptor file;
  const Cleanup removal([&]() -> Cleanup::Action {
    file = Descriptor(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file) fail_on_file("write", path);
    return [&draft] { ::unlink(draft.c_str()); };
  });
  if (struct stat existing{}; ::stat(path.c_str(), &existing) == 0)
    ::fchmod(file.number(), existing.st_mode & 0777);
  if (!write_and_close(std::move(file), bytes) || ::rename(draft.c_str(), path.c_str()) != 0) {
    fail_on_file("write", path);
  }
}

std::filesystem::path existing_path(const std::filesystem::path& path) {
  std::error_code failure;
  std::filesystem::path real = std::filesystem::canonical(path, failure);
  if (failure) throw Error(fmt::format("cannot open `{}`: {}", path.string(), to_lower(failure.message())));
  return real;
}

std::string environment_value(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::optional<std::filesystem::path> path_from_environment(const char* variable) {
  std::string value = environment_value(variable);
  if (value.empty()) return std::nullopt;
  return value;
}

TemporaryFolder::TemporaryFolder() : removal_([this] { return make_temporary_folder(path_); }) {}

}  // namespace seamlint
