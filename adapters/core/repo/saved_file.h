#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "adapters/core/repo/repo.h"

// A file's bytes as they were saved. Spans index its text, which is UTF-8 with no byte order mark and no CR.
namespace seamlint {

/// Of the file that a symlink leads to. Nothing if they cannot be read.
std::optional<std::string> saved_bytes(const File& file);

/// Where a span of a file starts and ends in those bytes, so that the file can be edited by it.
Fact<std::uint64_t> start_byte(Span span);
Fact<std::uint64_t> end_byte(Span span);

}  // namespace seamlint
