#pragma once

#include <cstdint>
#include <vector>

#include "adapters/links/deploy/process.h"

namespace seamlint::deploy {

/// The ports that a process is told to listen on, by `--port`, `--bind` or `runserver`. Absent if its command
/// states none.
Fact<std::vector<std::int64_t>> stated_ports(const Process& process);
Fact<std::vector<std::int64_t>> stated_ports(const docker::Command& command);

/// A place that holds some text.
struct Occurrence {
  Span span;
};

/// The first place in its variables, its command or its image's Python files that holds `word` as a whole.
/// Without a Python entry, the source files of other languages in the build's context count too.
std::optional<Occurrence> find_occurrence(const Process& process, std::string_view word);

}  // namespace seamlint::deploy
