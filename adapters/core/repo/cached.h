#pragma once

#include <functional>
#include <memory>

#include "adapters/core/repo/codec.h"
#include "adapters/core/repo/repo.h"

namespace seamlint {

/// One kind of facts with its type erased.
struct FactKind {
  std::string_view name;
  std::function<std::shared_ptr<const void>()> parse;
  std::string (*encode)(const void* facts);
  /// Null for bytes that hold no such facts.
  std::shared_ptr<const void> (*decode)(std::string_view bytes, const Source& source);
};

/// Takes the facts from another file with the same content, or from the cache, or else parses the file.
std::shared_ptr<const void> load_facts(const File& file, const FactKind& kind);

/// As `cached`, for facts that depend on more than the content. `name` must tell all the rest.
template <class Parse, class T = std::invoke_result_t<Parse>>
std::shared_ptr<const T> load_facts(const File& file, std::string_view name, Parse parse) {
  using Shared = std::shared_ptr<const void>;
  const FactKind kind{.name = name,
                      .parse = [&]() -> Shared { return std::make_shared<T>(parse()); },
                      .encode = [](const void* facts) { return encode(*static_cast<const T*>(facts)); },
                      .decode = [](std::string_view bytes, const Source& source) -> Shared {
                        std::optional<T> facts = decode<T>(bytes, &source);
                        return facts ? std::make_shared<T>(std::move(*facts)) : nullptr;
                      }};
  return std::static_pointer_cast<const T>(load_facts(file, kind));
}

/// Facts that depend on a file's content alone, made once for each content and kept in the cache:
///
///   struct Outline {
///     static constexpr std::string_view cache_name = "python-outline";
///     static Outline parse(const Source& source);
///
///     std::vector<Import> imports;
///     std::vector<Diagnostic> problems;
///
///     auto fields() { return std::tie(imports, problems); }
///   };
///
/// `fields()` ties numbers, enums, strings, `Span`s of this file, other such structs, and vectors, maps,
/// pairs, optionals, variants and `Fact`s of them. `parse` does not look at the path and raises no notice.
template <class T>
const T& cached(const File& file) {
  struct Holder {
    explicit Holder(const File& source)
        : facts(load_facts(source, T::cache_name, [&] { return T::parse(source); })) {}
    std::shared_ptr<const T> facts;
  };
  return *file.get<Holder>().facts;
}

}  // namespace seamlint
