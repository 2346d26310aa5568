#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/runtime/sources.h"

namespace seamlint::runtime {

/// A variable that a program reads.
struct EnvRead {
  const Program* program = nullptr;
  Span span;
  std::string name;
  /// A language of `code::language_of`, `shell`, `spring`, `prisma` or `template`.
  std::string_view language;
  /// It is always read as the program starts, and the program fails without it.
  bool is_required = false;
  /// As they are when it is read.
  docker::Environment variables;
  /// The code that reads it, and the command that starts that. Null for a script or a template.
  const Start* start = nullptr;
};

const std::vector<EnvRead>& reads_of(const Program& program);
/// Those in its configuration: Spring's, Prisma's, what `envsubst` fills in, and what is mounted.
std::vector<EnvRead> configuration_reads(const Program& program);

/// The reads at one place, in all programs.
struct ReadSite {
  std::vector<const EnvRead*> reads;
};

const std::vector<ReadSite>& read_sites(const Repo& repo);

}  // namespace seamlint::runtime
