#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/formats/regex.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

void read_configure_script(const File& file, Build& build) {
  if (build.file == nullptr) build.file = &file;
  const auto found = Regex(R"(AC_INIT\(\s*\[?([^\],]+)\]?\s*,\s*\[?([^\],)\s]+))").find(file.text());
  if (found.empty()) return;
  if (build.name.empty()) build.name = found[1];
  if (!build.version && Version::parse(found[2]))
    build.version = {std::string(found[2]), file.span_of(found[2]), "`AC_INIT`"};
}

/// `shopinclude_HEADERS` go to `shopincludedir`.
std::string automake_folder(std::string_view text, std::string_view variable, const Build& build) {
  std::string_view place = without_suffix(variable, "_HEADERS");
  for (const char* prefix : {"nobase_", "dist_", "nodist_"}) place = without_prefix(place, prefix);
  const auto pattern = Regex::parse(fmt::format(R"((?m)^{}dir\s*=\s*(\S*))", place));
  const auto found = pattern ? pattern->find(text) : std::vector<std::string_view>();
  if (found.empty()) return place == "pkginclude" ? build.name : "";
  const std::string folder = replace_all(replace_all(found[1], "$(pkgincludedir)", "include/" + build.name),
                                         "$(includedir)", "include");
  return folder.find_first_of("$@") == std::string::npos ? header_folder_in(folder).value_or("") : "";
}

void read_automake_file(const File& file, Build& build) {
  const std::string text = replace_all(file.text(), "\\\n", " ");
  for (const std::string_view line : split_lines(text)) {
    const std::string_view variable = trim(without_suffix(before(line, "="), "+"));
    if (!variable.ends_with("include_HEADERS") || variable.starts_with('#')) continue;
    const std::string folder = automake_folder(text, variable, build);
    for (const std::string_view word : split_words(before(after(line, "="), "#"))) {
      const std::string_view written = without_prefix(word, "$(srcdir)/");
      const auto path = resolve_path(parent_path(file.path()), written);
      if (!path || contains(written, "$") || contains(written, "@")) {
        build.headers.complete = false;
      } else if (is_header_path(*path)) {
        build.headers.items.push_back(
            {*path, join_path(folder, contains(variable, "nobase_") ? written : file_name(written))});
      }
    }
  }
}

}  // namespace

void read_autotools(const Repo& repo, std::string_view directory, Build& build) {
  if (const File* script = repo.find(join_path(directory, "configure.ac")))
    read_configure_script(*script, build);
  if (!build.headers.items.empty()) return;
  for (const File* file : repo.files_named("Makefile.am")) {
    const bool is_own =
        is_within(file->path(), directory) && !is_auxiliary_path(relative_path(file->path(), directory));
    if (is_own) read_automake_file(*file, build);
  }
}

}  // namespace seamlint::cpp
