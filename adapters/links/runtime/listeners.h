#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "adapters/links/runtime/program.h"

namespace seamlint::runtime {

/// A port that a program listens on, and where that is decided.
struct Listener {
  Span span;
  std::int64_t port = 0;
};

/// Incomplete if none is found, or one is computed.
const Partial<Listener>& listeners_of(const Program& program);

/// Those of the URLs of a stock server such as `postgres`. Empty for any other image.
std::vector<std::string_view> schemes_of(const Container& container);

/// The tracked files that nginx reads in a program. Empty if it runs no nginx.
std::vector<docker::ImageFile> nginx_files(const Program& program);

}  // namespace seamlint::runtime
