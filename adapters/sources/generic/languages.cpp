#include "adapters/sources/generic/languages.h"

#include <array>

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::generic {
namespace {

/// Both in the order of `Language`.
constexpr std::array<std::string_view, 10> language_names = {
    "python", "shell", "c", "cpp", "rust", "go", "javascript", "typescript", "tsx", "java"};
constexpr std::array<std::string_view, 10> language_suffixes = {".py .pyi ",
                                                                ".sh .bash ",
                                                                ".c .h ",
                                                                ".cc .cpp .cxx .h .hh .hpp .hxx ",
                                                                ".rs ",
                                                                ".go ",
                                                                ".js .jsx .mjs .cjs ",
                                                                ".ts .mts .cts ",
                                                                ".tsx ",
                                                                ".java "};

bool has_suffix_of(Language language, std::string_view path) {
  const std::string_view suffix = extension(path);
  return !suffix.empty() &&
         contains(language_suffixes.at(static_cast<std::size_t>(language)), std::string(suffix) + ' ');
}

}  // namespace

Language language_named(std::string_view name) {
  for (std::size_t i = 0; i < language_names.size(); ++i) {
    if (language_names.at(i) == name) return static_cast<Language>(i);
  }
  throw Error(fmt::format("there is no grammar for `{}`", name),
              fmt::format("use `{}`", join(language_names, "`, `")));
}

std::string_view name_of_language(Language language) {
  return language_names.at(static_cast<std::size_t>(language));
}

std::optional<Language> language_of(std::string_view path) {
  for (std::size_t i = 0; i < language_names.size(); ++i) {
    if (has_suffix_of(static_cast<Language>(i), path)) return static_cast<Language>(i);
  }
  return std::nullopt;
}

std::optional<Language> grammar_for(Language language, std::string_view path) {
  if (has_suffix_of(language, path)) return language;
  if (language == Language::typescript && has_suffix_of(Language::tsx, path)) return Language::tsx;
  return std::nullopt;
}

}  // namespace seamlint::generic
