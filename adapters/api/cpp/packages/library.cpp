#include "adapters/api/cpp/packages/library.h"

#include <algorithm>

#include "adapters/api/cpp/packages/naming.h"
#include "adapters/api/cpp/packages/version.h"
#include "adapters/core/formats/glob.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// `config.h` for `config.h.in`; nothing for a file that is no header's template.
std::string_view header_made_from(std::string_view path) {
  for (const std::string_view suffix : {".cmake.in", ".in", ".cmake", ".cmakein"}) {
    if (path.ends_with(suffix) && is_header_path(without_suffix(path, suffix)))
      return without_suffix(path, suffix);
  }
  return {};
}

void add_named_templates(Library& library) {
  for (const File* file : library.repo->files_under(library.directory)) {
    const std::string_view made = header_made_from(file->path());
    if (!made.empty() && !is_auxiliary_path(relative_path(made, library.directory)))
      library.build.templates.try_emplace(std::string(made), HeaderTemplate{file});
  }
}

std::vector<std::string> header_paths_under(const Library& library, std::string_view folder) {
  std::set<std::string> paths;
  for (const File* file : library.repo->files_under(folder)) {
    if (is_header_path(file->path())) paths.insert(file->path());
  }
  for (const auto& [path, source] : library.build.templates) {
    if (is_within(path, folder) && source.form != HeaderTemplate::Form::values_only) paths.insert(path);
  }
  return {paths.begin(), paths.end()};
}

/// `include/`, else the root, else `src/<project>.h`.
std::vector<std::string> conventional_headers(const Library& library) {
  std::vector<std::string> paths = header_paths_under(library, join_path(library.directory, "include"));
  if (!paths.empty()) return paths;
  const std::vector<std::string> all = header_paths_under(library, library.directory);
  std::copy_if(all.begin(), all.end(), std::back_inserter(paths), [&](const std::string& path) {
    return parent_path(path) == library.directory && library.repo->find(path) != nullptr;
  });
  if (!paths.empty()) return paths;
  const std::string name = to_lower(library.build.name);
  std::copy_if(all.begin(), all.end(), std::back_inserter(paths), [&](const std::string& path) {
    const std::string stem = to_lower(without_suffix(file_name(path), extension(path)));
    return parent_path(path) == join_path(library.directory, "src") &&
           (stem == name || stem == without_prefix(name, "lib"));
  });
  return paths;
}

/// A header below a folder named `include` goes by its path from there, wherever it is installed.
InstalledHeader named(const Library& library, InstalledHeader header) {
  const std::string inside = "/" + std::string(relative_path(header.path, library.directory));
  if (contains(inside, "/include/")) header.name = after(inside, "/include/");
  if (header.name.empty()) header.name = file_name(header.path);
  return header;
}

void set_headers(Library& library, const std::vector<InstalledHeader>& headers) {
  std::map<std::string, InstalledHeader> by_name;
  std::set<std::string> roots;
  for (const InstalledHeader& listed : headers) {
    const InstalledHeader header = named(library, listed);
    by_name.try_emplace(header.name, header);
    if (("/" + header.path).ends_with("/" + header.name))
      roots.emplace(without_suffix(without_suffix(header.path, header.name), "/"));
  }
  library.headers.clear();
  for (auto& [name, header] : by_name) library.headers.push_back(std::move(header));
  library.include_directories.assign(roots.begin(), roots.end());
  for (const std::string& folder : library.build.include_directories) {
    if (roots.insert(folder).second) library.include_directories.push_back(folder);
  }
}

void discover_headers(Library& library) {
  std::vector<InstalledHeader> headers = library.build.headers.items;
  const auto is_lacking = [&](const InstalledHeader& header) {
    return library.source_of(header.path) == nullptr &&
           !library.build.export_headers.contains(file_name(header.path));
  };
  const bool is_whole = library.build.headers.complete && std::ranges::none_of(headers, is_lacking);
  const auto is_left_out = [&](const InstalledHeader& header) {
    return library.source_of(header.path) == nullptr || !is_within(header.path, library.directory) ||
           is_auxiliary_path(relative_path(header.path, library.directory));
  };
  std::erase_if(headers, is_left_out);
  library.has_listed_headers =
      !headers.empty() && (is_whole || !library.repo->has_directory(join_path(library.directory, "include")));
  if (!library.has_listed_headers) {
    headers.clear();
    for (std::string& path : conventional_headers(library)) headers.push_back({std::move(path), ""});
    std::erase_if(headers, is_left_out);
  }
  set_headers(library, headers);
}

std::optional<Language> language_of(const Library& library) {
  bool has_c = library.build.has_c;
  bool has_cpp = library.build.has_cpp;
  if (has_c == has_cpp) {
    has_c = has_cpp = false;
    for (const File* file : library.repo->files_under(library.directory)) {
      const bool is_c = extension(file->path()) == ".c";
      if ((!is_c && !is_cpp_source_path(file->path())) ||
          is_auxiliary_path(relative_path(file->path(), library.directory)))
        continue;
      (is_c ? has_c : has_cpp) = true;
    }
  }
  if (has_c == has_cpp) return std::nullopt;
  return has_c ? Language::c : Language::cpp;
}

/// CMake often computes its number from what libtool is told.
void prefer_known_soname(Library& library) {
  if (library.build.soversions.empty() || !soversions_of(library).items.empty()) return;
  Build other;
  read_autoconf(*library.repo, library.directory, other);
  read_automake(*library.repo, library.directory, other);
  if (!other.soversions.empty()) library.build.soversions = std::move(other.soversions);
}

Library read_library(const Repo& repo, const std::string& directory) {
  Library library{.repo = &repo, .directory = directory};
  read_cmake(repo, directory, library.build);
  read_meson(repo, directory, library.build);
  read_autoconf(repo, directory, library.build);
  read_automake(repo, directory, library.build);
  read_make(repo, directory, library.build);
  add_named_templates(library);
  discover_headers(library);
  library.version = find_version(library);
  prefer_known_soname(library);
  library.language = language_of(library);
  return library;
}

struct LibraryShelf {
  explicit LibraryShelf(const Repo& /*repo*/) {}
  OnceMap<std::string, Library> by_directory;
};

}  // namespace

const File* Library::source_of(std::string_view path) const {
  if (const File* file = repo->find(path)) return file;
  const auto found = build.templates.find(path);
  return found != build.templates.end() ? found->second.file : nullptr;
}

void Library::choose_headers(const std::vector<std::string>& patterns) {
  const std::vector<Glob> globs(patterns.begin(), patterns.end());
  std::vector<InstalledHeader> chosen;
  for (std::string& path : header_paths_under(*this, directory)) {
    const std::string name = named(*this, {path, ""}).name;
    const auto covers = [&](const Glob& glob) {
      return glob.covers(path) || glob.covers(relative_path(path, directory)) || glob.matches(name);
    };
    if (std::ranges::any_of(globs, covers)) chosen.push_back({std::move(path), ""});
  }
  set_headers(*this, chosen);
  has_listed_headers = true;
}

const Library& library_in(const Repo& repo, std::string_view directory) {
  const std::string key(directory);
  return repo.get<LibraryShelf>().by_directory.get(key, [&] { return read_library(repo, key); });
}

std::vector<const Library*> find_libraries(const Repo& repo) {
  std::set<std::string_view> folders = {""};
  for (const char* name : {"CMakeLists.txt", "meson.build", "configure.ac"}) {
    for (const File* file : repo.files_named(name)) {
      if (file->is_linted() && !is_auxiliary_path(file->path())) folders.insert(parent_path(file->path()));
    }
  }
  std::vector<const Library*> found;
  for (const std::string_view folder : folders) {
    if (std::ranges::any_of(found, [&](const Library* outer) { return is_within(folder, outer->directory); }))
      continue;
    const Library& library = library_in(repo, folder);
    if (!library.headers.empty() && (folder.empty() || !library.build.name.empty()))
      found.push_back(&library);
  }
  return found;
}

}  // namespace seamlint::cpp
