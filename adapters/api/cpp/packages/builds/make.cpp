#include <algorithm>

#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/builds/make_values.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// Reads a Makefile that was written by hand.
class MakeReader {
 public:
  MakeReader(const File& file, Build& build)
      : makefile_(tasks::makefile_of(file, parent_path(file.path()))),
        build_(build),
        values_(makefile_, {}) {}

  void read_headers() {
    std::set<const tasks::MakeRule*> seen;
    for (const tasks::MakeTarget& target : makefile_.targets) {
      const std::string& name = target.task.name;
      const bool installs =
          (contains(name, "install") && !contains(name, "uninstall")) || is_destination(name);
      if (!installs || target.rule == nullptr || !seen.insert(target.rule).second) continue;
      const std::string sources = values_.expand(target.rule->prerequisites);
      const tasks::MakeVariables automatic = {
          {"@", name}, {"^", sources}, {"<", std::string(before(trim(sources), " "))}};
      for (const Span line : target.rule->recipe) read_recipe(values_.expand(line.text(), automatic));
    }
  }

  void read_soversion() {
    static const Regex flag(R"((?m)^[^#\n]*(?:-soname[,= ]+(?:-Wl,)?|-Wl,-h,)([^\s,]+))");
    const auto found = flag.find(makefile_.file->text());
    if (found.empty()) return;
    const std::string soname = replace_all(replace_all(values_.expand(found[1]), "\"", ""), "'", "");
    const Span span = makefile_.file->span_of(found[1]);
    if (is_known(soname) && contains(soname, ".so.")) {
      build_.soversions.push_back({std::string(after(soname, ".so.")), span});
    } else if (!soname.ends_with(".so")) {
      build_.soversions.push_back({"${soname}", span});
    }
  }

  /// Those that may be a part of the version.
  void read_variables() {
    static const Regex assignment(R"((?m)^(\w*(?:VER|MAJOR|MINOR|PATCH|MICRO|REVISION)\w*)\s*[:?]*=)");
    const std::string_view text = makefile_.file->text();
    for (auto found = assignment.find(text); !found.empty();
         found = assignment.find(text, found[0].end() - text.begin())) {
      const std::string value(trim(values_.expand(fmt::format("$({})", found[1]))));
      if (!value.empty() && is_digit(value[0]) && is_known(value) && !contains(value, "$"))
        build_.defaults.try_emplace(std::string(found[1]),
                                    manifest::StatedText{value, makefile_.file->span_of(found[1])});
    }
  }

 private:
  /// It is outside the repository, unlike the folder `include` that holds the sources.
  static bool is_destination(std::string_view word) {
    return contains(to_lower(word), "include") &&
           (word.starts_with('/') || word.starts_with('$') || !is_known(word));
  }

  /// The headers that a line names, if it also names the folder for headers. Loops and functions need no
  /// more.
  void read_recipe(std::string line) {
    line = replace_all(replace_all(line, "@srcdir@", "."), "@includedir@", "/usr/include");
    std::ranges::replace_if(line, [](char c) { return contains("\"';\\,", {&c, 1}); }, ' ');
    const std::vector<std::string_view> words = split_words(line);
    const auto destination = std::find_if(words.rbegin(), words.rend(), is_destination);
    if (destination == words.rend()) return;
    const std::string_view written = is_header_path(*destination) ? parent_path(*destination) : *destination;
    std::string folder =
        header_folder_in(replace_all(to_lower(written), "includedir}", "include")).value_or("");
    if (!is_known(folder) || contains(folder, "$")) folder.clear();
    const bool copies_folders = std::ranges::any_of(words, [](std::string_view word) {
      return is_one_of(word, {"-r", "-R", "-a", "-rf", "-Rf", "-pR", "-Rp", "-pr", "-rp"});
    });
    for (const std::string_view word : words) {
      if (is_destination(word)) continue;
      if (is_header_path(word) || word.ends_with("/*")) values_.add_headers(word, folder, false, build_);
      if (copies_folders) add_folder(word, folder);
    }
  }

  void add_folder(std::string_view word, std::string_view folder) {
    const Repo& repo = makefile_.file->repo();
    const auto path = resolve_path(makefile_.directory, without_suffix(word, "/*"));
    if (!path || !repo.has_directory(*path)) return;
    const std::string_view base = word.ends_with("/*") || word.ends_with("/.") ? *path : parent_path(*path);
    for (const File* file : repo.files_under(*path)) {
      if (is_header_path(file->path()))
        build_.headers.items.push_back({file->path(), join_path(folder, relative_path(file->path(), base))});
    }
  }

  const tasks::Makefile& makefile_;
  Build& build_;
  MakeValues values_;
};

}  // namespace

void read_make(const Repo& repo, std::string_view directory, Build& build) {
  const bool takes_headers = build.headers.items.empty();
  const bool takes_soversions = build.soversions.empty();
  std::vector<const File*> files;
  for (const char* name : {"Makefile", "GNUmakefile", "makefile", "Makefile.in"})
    add_all(files, own_makefiles(repo, directory, name));
  // The library's own is at the top or right below it, as in `src/` or `lib/`.
  std::erase_if(files, [&](const File* file) {
    return std::ranges::count(relative_path(file->path(), directory), '/') > 1 ||
           repo.find(fmt::format("{}.am", without_suffix(file->path(), ".in"))) != nullptr;
  });
  for (const File* file : files) {
    const auto known = std::pair(build.headers.items.size(), build.soversions.size());
    MakeReader reader(*file, build);
    if (takes_headers) reader.read_headers();
    // `configure` fills in the numbers of a template.
    if (file->path().ends_with(".in")) continue;
    if (takes_soversions) reader.read_soversion();
    const bool makes_library = known != std::pair(build.headers.items.size(), build.soversions.size());
    if (makes_library || parent_path(file->path()) == directory) reader.read_variables();
  }
}

}  // namespace seamlint::cpp
