#include "adapters/core/repo/cached.h"

#include "adapters/core/repo/workspace.h"

namespace seamlint {
namespace {

/// Facts, and the file that their spans point into.
struct FirstFacts {
  const File* file = nullptr;
  std::shared_ptr<const void> facts;
  bool fits_content = true;
};

struct FactsByContent {
  explicit FactsByContent(const Workspace& /*workspace*/) {}
  OnceMap<std::string, FirstFacts> by_key;
};

FirstFacts load_or_parse(const File& file, const FactKind& kind, const std::string& key) {
  const Workspace& workspace = file.repo().workspace();
  if (const std::optional<std::string> bytes = workspace.cache_load(key)) {
    if (auto facts = kind.decode(*bytes, file)) return {&file, std::move(facts)};
  }
  FirstFacts parsed{&file, kind.parse(), file.is_readable()};
  if (parsed.fits_content && workspace.cache_directory())
    workspace.cache_store(key, kind.encode(parsed.facts.get()));
  return parsed;
}

}  // namespace

std::shared_ptr<const void> load_facts(const File& file, const FactKind& kind) {
  const std::optional<ContentId> id = file.readable_id();
  if (!id) return kind.parse();

  const std::string key = std::string(kind.name).append(id->begin(), id->end());
  const FirstFacts& first = file.repo().workspace().get<FactsByContent>().by_key.get(
      key, [&] { return load_or_parse(file, kind, key); });
  if (first.file == &file) return first.facts;
  // Going through bytes makes a copy whose spans point into this file.
  auto copy = first.fits_content ? kind.decode(kind.encode(first.facts.get()), file) : nullptr;
  return copy ? copy : kind.parse();
}

}  // namespace seamlint
