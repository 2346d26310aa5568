#include "adapters/sources/code/outline.h"

#include <algorithm>
#include <array>

#include "adapters/core/repo/cached.h"
#include "adapters/sources/code/reader.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::code {
namespace {

struct Suffix {
  std::string_view text;
  std::string_view language;
  Language grammar;
};

const Suffix* suffix_of(std::string_view path) {
  static constexpr auto suffixes = std::to_array<Suffix>({
      {".go", "go", Language::go},
      {".java", "java", Language::java},
      {".py", "python", Language::python},
      {".rs", "rust", Language::rust},
      {".js", "javascript", Language::javascript},
      {".cjs", "javascript", Language::javascript},
      {".mjs", "javascript", Language::javascript},
      {".jsx", "javascript", Language::javascript},
      {".ts", "javascript", Language::typescript},
      {".cts", "javascript", Language::typescript},
      {".mts", "javascript", Language::typescript},
      {".tsx", "javascript", Language::tsx},
  });
  const auto found = std::ranges::find(suffixes, extension(path), &Suffix::text);
  return found == suffixes.end() ? nullptr : &*found;
}

/// The roles of `code-calls.tsv` behind each `Role`.
constexpr std::array<std::string_view, 5> table_roles{"read table strict-table", "write table strict-table",
                                                      "spawn shell", "find", "listen serve"};

struct RolesShown {
  explicit RolesShown(const File& file) {
    const LanguageTable& table = LanguageTable::of(language_of(file.path()));
    for (std::size_t index = 0; index < table_roles.size(); ++index) {
      for (const std::string_view role : split_words(table_roles.at(index))) {
        const auto is_held = [&](std::string_view word) { return contains(file.text(), word); };
        is_shown.at(index) = is_shown.at(index) || std::ranges::any_of(table.words_of(role), is_held);
      }
    }
  }

  std::array<bool, table_roles.size()> is_shown{};
};

struct HeldOutline {
  explicit HeldOutline(const File& file) {
    const Suffix& suffix = *suffix_of(file.path());
    outline = load_facts(file, fmt::format("code{}", suffix.text), [&] {
      return read_outline(file, suffix.grammar, LanguageTable::of(suffix.language));
    });
  }

  std::shared_ptr<const Outline> outline;
};

}  // namespace

std::string_view language_of(std::string_view path) {
  const Suffix* suffix = suffix_of(path);
  return suffix != nullptr ? suffix->language : std::string_view();
}

bool may_use(const File& file, Role role) {
  return file.get<RolesShown>().is_shown.at(static_cast<std::size_t>(role));
}

const Outline& outline_of(const File& file) { return *file.get<HeldOutline>().outline; }

}  // namespace seamlint::code
