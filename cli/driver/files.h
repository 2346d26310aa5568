#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/source.h"

// The files that steer a run (settings, lints, cases), which come from disk and not from a `Tree`.
namespace seamlint::driver {

/// The file `path` below `folder`, or null if there is none. Throws `Error` if a symlink leads out of
/// `folder`, so that no message quotes a file from elsewhere.
std::unique_ptr<const Source> read_inside(const std::filesystem::path& folder, const std::string& path);

/// Throws `Error` if a symlink takes `path`, which need not exist, out of `folder`.
void require_inside(const std::filesystem::path& folder, const std::string& path);

/// Throws `Error` if `path` lies in `folder` and a symlink there is on the way to it. Whoever made that link
/// would choose what is read or written.
void refuse_symlinks(const std::filesystem::path& folder, const std::filesystem::path& path);

/// The files at any depth below `folder` whose names end in `extension`, sorted.
std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder,
                                              std::string_view extension);

}  // namespace seamlint::driver
