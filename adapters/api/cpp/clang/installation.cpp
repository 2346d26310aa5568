#include "adapters/api/cpp/clang/installation.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "adapters/api/cpp/clang/libclang.h"
#include "base/disk.h"
#include "base/process.h"
#include "base/text.h"

namespace seamlint::clang {
namespace {

namespace fs = std::filesystem;

constexpr int oldest_version = 16;
constexpr int newest_version = 30;

int major_version(std::string_view text) {
  return static_cast<int>(parse_integer(before(text, ".")).value_or(0));
}

/// Sorted, and empty if the folder cannot be read.
std::vector<fs::path> entries_starting_with(const fs::path& folder, std::string_view start) {
  std::vector<fs::path> entries;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator();
       entry.increment(failure)) {
    if (entry->path().filename().native().starts_with(start)) entries.push_back(entry->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

struct ResourceFolder {
  int version = 0;
  fs::path path;
};

/// Those beside a folder of libraries, and beside the `lib` that goes with a `lib64`.
std::vector<ResourceFolder> resource_folders(const fs::path& libraries) {
  std::vector<ResourceFolder> found;
  for (const fs::path& parent : {libraries / "clang", libraries.parent_path() / "lib/clang"}) {
    for (const fs::path& folder : entries_starting_with(parent, "")) {
      std::error_code absent;
      if (fs::exists(folder / "include/stddef.h", absent))
        found.push_back({major_version(folder.filename().native()), folder});
    }
  }
  return found;
}

struct Candidate {
  int version = 0;
  /// In the order of the search.
  std::size_t position = 0;
  fs::path library;
};

/// The libraries of a prefix that has a resource folder, which tells their version without loading them.
void add_candidates(const fs::path& prefix, std::vector<Candidate>& candidates) {
  for (const fs::path& folder : {prefix / "lib64", prefix / "lib"}) {
    int version = 0;
    for (const ResourceFolder& resources : resource_folders(folder))
      version = std::max(version, resources.version);
    if (version < oldest_version) continue;
    for (const fs::path& file : entries_starting_with(folder, "libclang")) {
      const std::string name = file.filename();
      if (name.starts_with("libclang.so") || name.starts_with(fmt::format("libclang-{}.so", version)) ||
          (name.starts_with("libclang.") && name.ends_with(".dylib"))) {
        candidates.push_back({version, candidates.size(), file});
      }
    }
  }
}

std::vector<fs::path> installed_prefixes() {
  std::vector<fs::path> prefixes;
  // LLVM's own archives are unpacked anywhere, and put on the path.
  if (const auto compiler = find_program("clang"))
    prefixes.push_back(fs::canonical(*compiler).parent_path().parent_path());
  const fs::path homebrew = path_from_environment("HOMEBREW_PREFIX").value_or("/opt/homebrew");
  for (const fs::path& parent :
       std::vector<fs::path>{homebrew / "opt", "/usr/lib", "/usr/lib64", "/usr/local/opt",
                             "/home/linuxbrew/.linuxbrew/opt", "/opt"}) {
    for (const fs::path& prefix : entries_starting_with(parent, "llvm")) prefixes.push_back(prefix);
  }
  prefixes.insert(prefixes.end(),
                  {SEAMLINT_LLVM_FOLDER, "/usr/local", "/usr", "/Library/Developer/CommandLineTools/usr"});
  return prefixes;
}

std::vector<std::string> library_names() {
  if (const auto chosen = path_from_environment("SEAMLINT_LIBCLANG")) return {*chosen};
  std::vector<Candidate> candidates;
  if (const auto conda = path_from_environment("CONDA_PREFIX")) add_candidates(*conda, candidates);
  const std::size_t active = candidates.size();
  for (const fs::path& prefix : installed_prefixes()) add_candidates(prefix, candidates);
  std::ranges::sort(std::span(candidates).subspan(active), {},
                    [](const Candidate& one) { return std::pair(-one.version, one.position); });

  std::vector<std::string> names;
  names.reserve(candidates.size());
  for (const Candidate& candidate : candidates) names.push_back(candidate.library);
  for (int version = newest_version; version >= oldest_version; --version) {
    names.insert(names.end(),
                 {fmt::format("libclang-{0}.so.{0}", version), fmt::format("libclang.so.{}.1", version)});
  }
  names.insert(names.end(), {"libclang.dylib", "libclang.so"});
  return names;
}

/// Zero if the library does not say.
int version_of(void* library) {
  const auto get =
      reinterpret_cast<decltype(&clang_getClangVersion)>(::dlsym(library, "clang_getClangVersion"));
  const auto read = reinterpret_cast<decltype(&clang_getCString)>(::dlsym(library, "clang_getCString"));
  const auto dispose =
      reinterpret_cast<decltype(&clang_disposeString)>(::dlsym(library, "clang_disposeString"));
  if (get == nullptr || read == nullptr || dispose == nullptr) return 0;
  const CXString text = get();
  const int version = major_version(after(read(text), "version "));
  dispose(text);
  return version;
}

Installation load() {
  std::string reason;
  for (const std::string& name : library_names()) {
    void* library = ::dlopen(name.c_str(), RTLD_LAZY);
    if (library == nullptr) {
      if (reason.empty()) reason = ::dlerror();
      continue;
    }
    const int version = version_of(library);
    if (version != 0 && version < oldest_version)
      throw std::runtime_error(fmt::format("libclang is too old: `{}` is version {}", name, version));
    for (const ResourceFolder& resources : resource_folders(fs::path(name).parent_path())) {
      if (resources.version == version && resources.path.is_absolute()) return {library, resources.path};
    }
    return {library};
  }
  throw std::runtime_error("libclang could not be loaded: " + reason);
}

}  // namespace

const Installation& installation() {
  static const Installation loaded = load();
  return loaded;
}

}  // namespace seamlint::clang
