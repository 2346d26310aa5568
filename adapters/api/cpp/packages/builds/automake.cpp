#include <algorithm>

#include "adapters/api/cpp/packages/builds/arithmetic.h"
#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/builds/make_values.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// What libtool puts after the library's name on Linux. Nothing if these flags state no version.
std::optional<std::string> libtool_soversion(std::string_view flags) {
  static const Regex version(R"(-version-(info|number)\s+(\S+))");
  static const Regex release(R"((?:^|\s)-release\s+(\S+))");
  const auto stated = version.find(flags);
  if (stated.empty()) return std::nullopt;
  const std::vector<std::string_view> parts = split(stated[2], ':');
  const std::string_view age = stated[1] == "info" && parts.size() > 2 ? parts[2] : "0";
  const auto number = calculate(fmt::format("{} - {}", parts[0], age));
  const auto suffix = release.find(flags);
  if (!number || (!suffix.empty() && !is_known(suffix[1]))) return "${current}";
  return suffix.empty() ? *number : fmt::format("{} of release {}", *number, suffix[1]);
}

class AutomakeReader {
 public:
  AutomakeReader(const File& file, std::string_view root, Build& build)
      : makefile_(tasks::makefile_of(file, parent_path(file.path()))),
        build_(build),
        values_(makefile_, configured(root)) {}

  void read_headers() {
    for (const auto& [variable, list] : makefile_.variables) {
      if (!variable.ends_with("_HEADERS")) continue;
      const auto folder = folder_of(variable);
      const std::string words = folder ? expand("$(" + variable + ")") : "";
      for (const std::string_view word : split_words(words))
        values_.add_headers(word, *folder, contains(variable, "nobase_"), build_);
    }
  }

  void read_soversions() {
    const std::string libraries = expand("$(lib_LTLIBRARIES)");
    for (const std::string_view library : split_words(libraries)) {
      if (!library.ends_with(".la")) continue;
      std::string variable(library);
      std::ranges::replace_if(variable, [](char c) { return !is_word_char(c); }, '_');
      variable += "_LDFLAGS";
      if (!makefile_.variables.contains(variable)) variable = "AM_LDFLAGS";
      const std::string_view text = makefile_.file->text();
      const std::size_t at = text.find(variable);
      if (auto soversion = libtool_soversion(expand("$(" + variable + ")"))) {
        build_.soversions.push_back(
            {std::move(*soversion), at == std::string_view::npos
                                        ? makefile_.file->whole()
                                        : makefile_.file->span(at, at + variable.size())});
      }
    }
  }

 private:
  /// The variables that `configure` sets.
  tasks::MakeVariables configured(std::string_view root) const {
    std::string top = ".";
    for (std::string_view folder = makefile_.directory; folder.size() > root.size();
         folder = parent_path(folder))
      top += "/..";
    tasks::MakeVariables variables = {{"srcdir", "."},           {"builddir", "."},
                                      {"top_srcdir", top},       {"top_builddir", top},
                                      {"includedir", "include"}, {"pkgincludedir", "include/" + build_.name},
                                      {"PACKAGE", build_.name},  {"PACKAGE_NAME", build_.name}};
    for (const auto& [name, stated] : build_.defaults) variables.emplace(name, stated.value);
    return variables;
  }

  /// Also replaces each `@NAME@`.
  std::string expand(std::string_view text) {
    const std::string value = values_.expand(text);
    std::string rewritten;
    std::size_t count = 0;
    for (const std::string_view piece : split(value, '@'))
      rewritten += count++ % 2 == 0 ? std::string(piece) : fmt::format("$({})", piece);
    return count > 1 ? values_.expand(rewritten) : value;
  }

  /// `shop_HEADERS` go to `shopdir`. Nothing if they are not installed as headers.
  std::optional<std::string> folder_of(std::string_view variable) {
    std::string_view place = without_suffix(variable, "_HEADERS");
    for (const char* prefix : {"nobase_", "dist_", "nodist_"}) place = without_prefix(place, prefix);
    const std::string destination = expand(fmt::format("$({}dir)", place));
    if (!contains(destination, "include") || destination.starts_with("${"))
      return place.ends_with("include") ? std::optional("") : std::nullopt;
    return is_known(destination) && !contains(destination, "$") ? header_folder_in(destination) : "";
  }

  const tasks::Makefile& makefile_;
  Build& build_;
  MakeValues values_;
};

}  // namespace

void read_automake(const Repo& repo, std::string_view directory, Build& build) {
  const bool takes_headers = build.headers.items.empty();
  const bool takes_soversions = build.soversions.empty();
  for (const File* file : own_makefiles(repo, directory, "Makefile.am")) {
    if (!contains(file->text(), "_HEADERS") && !contains(file->text(), "LTLIBRARIES") &&
        !contains(file->text(), "include "))
      continue;
    AutomakeReader reader(*file, directory, build);
    if (takes_headers) reader.read_headers();
    if (takes_soversions) reader.read_soversions();
  }
}

}  // namespace seamlint::cpp
