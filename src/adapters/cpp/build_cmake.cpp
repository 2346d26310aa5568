#include <algorithm>

#include "adapters/cpp/build.h"
#include "adapters/cpp/naming.h"
#include "adapters/formats/glob.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

using manifest::CMakeCommand;
using Words = std::vector<std::string>;

/// Stands for the root of the repository in an absolute path.
constexpr std::string_view cmake_root = "/<root>/";
/// Stands for an argument that depends on what only CMake knows.
constexpr std::string_view cmake_unknown = "<unknown>";

bool is_cmake_keyword(std::string_view word) {
  return word.size() > 2 &&
         std::all_of(word.begin(), word.end(), [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; });
}

/// The words between each `keyword` and the next keyword.
Words section(const Words& words, std::string_view keyword) {
  Words found;
  bool is_inside = false;
  for (const std::string& word : words) {
    if (is_inside && !is_cmake_keyword(word)) found.push_back(word);
    if (is_cmake_keyword(word)) is_inside = word == keyword;
  }
  return found;
}

bool has_keyword(const Words& words, std::string_view keyword) {
  return std::find(words.begin(), words.end(), keyword) != words.end();
}

/// Follows the commands in order, through every branch, but into no function or macro.
class CMakeWalker {
 public:
  CMakeWalker(const Repo& repo, std::string_view root, Build& build)
      : repo_(repo), root_(root), build_(build) {
    for (const char* name : {"CMAKE_SOURCE_DIR", "CMAKE_BINARY_DIR"}) variables_[name] = absolute(root);
    variables_["CMAKE_INSTALL_INCLUDEDIR"] = "include";
  }

  void enter(const std::string& directory, bool is_conditional) {
    const std::string outer = std::exchange(directory_, directory);
    read_file(join_path(directory, "CMakeLists.txt"), is_conditional);
    directory_ = outer;
  }

 private:
  static std::string absolute(std::string_view path) { return std::string(cmake_root) + std::string(path); }

  std::optional<std::string> path_of(std::string_view word) const {
    if (word.starts_with("$<BUILD_INTERFACE:")) word = without_suffix(after(word, ":"), ">");
    if (contains(word, "$<") || word == cmake_unknown) return std::nullopt;
    if (!word.starts_with(cmake_root)) return resolve_path(directory_, word);
    return resolve_path("", "./" + std::string(word.substr(cmake_root.size())));
  }

  void read_file(const std::string& path, bool is_conditional) {
    const File* file = repo_.find(path);
    if (file == nullptr || is_auxiliary_path(relative_path(path, root_)) || !visited_.insert(file).second)
      return;
    if (depth_ == deepest_file) {
      build_.headers.complete = false;
      return;
    }
    ++depth_;
    int routines = 0;
    for (const CMakeCommand& command : file->get<manifest::CMakeFile>().commands) {
      if (is_one_of(command.name, {"function", "macro"})) ++routines;
      if (is_one_of(command.name, {"endfunction", "endmacro"})) --routines;
      if (routines > 0) continue;
      variables_["CMAKE_CURRENT_SOURCE_DIR"] = variables_["CMAKE_CURRENT_BINARY_DIR"] = absolute(directory_);
      variables_["CMAKE_CURRENT_LIST_DIR"] = absolute(parent_path(path));
      if (const Words words = expand(command); !words.empty())
        run(command, words, is_conditional || command.depth > 0);
    }
    --depth_;
  }

  Words expand(const CMakeCommand& command) const {
    Words words;
    for (const manifest::CMakeArgument& argument : command.arguments) {
      const std::string text =
          manifest::expand_cmake(argument.text, variables_).value_or(std::string(cmake_unknown));
      for (const std::string_view word : split(text, ';')) {
        if (!word.empty()) words.emplace_back(contains(word, cmake_unknown) ? cmake_unknown : word);
      }
    }
    return words;
  }

  void run(const CMakeCommand& command, const Words& words, bool is_conditional) {
    const std::string& name = command.name;
    if (name == "project") return project(command, words);
    if (name == "set") return set(words, is_conditional);
    if (name == "option") return assign(words[0], words.size() > 2 ? words.back() : "OFF", false);
    if (name == "list" && words[0] == "APPEND" && words.size() > 1) return append(words);
    if (name == "file" && words[0].starts_with("GLOB") && words.size() > 1) return glob(words);
    if (name == "install") return install(words);
    if (name == "target_sources") return file_set(words);
    if (name == "set_target_properties" || name == "set_property") return properties(command, words);
    if (name == "target_include_directories") return include_directories(words);
    if (name == "target_compile_features") return features(words);
    if (name == "configure_file" && words.size() > 1) return configure_file(words);
    if (name == "generate_export_header") return export_header(words);
    const auto path = path_of(words[0]);
    if (!path || !is_within(*path, root_)) return;
    if (name == "add_subdirectory") enter(*path, is_conditional);
    if (name == "include" && path->ends_with(".cmake")) read_file(*path, is_conditional);
    if (name == "include") read_file(join_path(root_, "cmake/" + words[0] + ".cmake"), is_conditional);
  }

  void project(const CMakeCommand& command, const Words& words) {
    for (const std::string& prefix : {std::string("PROJECT"), words[0]}) {
      variables_[prefix + "_SOURCE_DIR"] = variables_[prefix + "_BINARY_DIR"] = absolute(directory_);
    }
    assign("PROJECT_NAME", words[0], false);
    if (directory_ != root_) return;
    assign("CMAKE_PROJECT_NAME", words[0], false);
    if (words[0] != cmake_unknown) build_.name = words[0];
    build_.has_c = has_keyword(words, "C");
    build_.has_cpp = has_keyword(words, "CXX");
    const Words version = section(words, "VERSION");
    if (!version.empty() && Version::parse(version[0]))
      build_.version = {version[0], command.span, "`project()`"};
  }

  void assign(const std::string& name, const std::string& value, bool is_conditional) {
    if (is_conditional && variables_.contains(name)) return;
    variables_[name] = value;
    if (!is_conditional && !contains(value, cmake_unknown)) build_.defaults[name] = value;
    if (name == "CMAKE_C_STANDARD") build_.c_standard = value;
    if (name == "CMAKE_CXX_STANDARD") build_.cpp_standard = value;
  }

  void set(const Words& words, bool is_conditional) {
    const auto end = std::find_if(words.begin() + 1, words.end(),
                                  [](auto& word) { return is_one_of(word, {"CACHE", "PARENT_SCOPE"}); });
    const std::string value = join(Words(words.begin() + 1, end), ";");
    // A list that grows under a condition keeps the additions.
    const auto known = variables_.find(words[0]);
    const bool grows = known != variables_.end() && value.starts_with(known->second + ";");
    assign(words[0], value, is_conditional && !grows);
  }

  void append(const Words& words) {
    std::string& list = variables_[words[1]];
    list += ";" + join(Words(words.begin() + 2, words.end()), ";");
    if (list.size() > longest_list) list = cmake_unknown;
  }

  void glob(const Words& words) {
    Words found;
    for (const std::string& word : Words(words.begin() + 2, words.end())) {
      const auto path = is_cmake_keyword(word) ? std::nullopt : path_of(word);
      if (!path) continue;
      const Glob pattern(
          words[0] == "GLOB" ? *path : join_path(parent_path(*path), "**/" + std::string(file_name(*path))));
      for (const File* file : repo_.files_under(parent_path(pattern.literal_prefix()))) {
        if (is_header_path(file->path()) && pattern.matches(file->path()))
          found.push_back(absolute(file->path()));
      }
    }
    variables_[words[1]] = has_keyword(words, "RELATIVE") ? std::string(cmake_unknown) : join(found, ";");
  }

  /// `base` is the folder that its installed name starts from, if it keeps its folders.
  void add_header(const std::string& word, std::string_view folder,
                  const std::optional<std::string>& base = {}) {
    const auto path = path_of(word);
    if (!path) {
      build_.headers.complete = false;
    } else if (is_header_path(*path)) {
      const bool keeps_folders = base && is_within(*path, *base);
      build_.headers.items.push_back(
          {*path, join_path(folder, keeps_folders ? relative_path(*path, *base) : file_name(*path))});
    }
  }

  void install(const Words& words) {
    const Words destination = section(words, "DESTINATION");
    const std::string target = destination.empty() ? "" : destination[0];
    const bool is_for_headers = has_keyword(words, "INCLUDE") || contains(target, "include");
    const std::string folder = resolve_path("", "./" + std::string(after(target, "include"))).value_or("");
    if (words[0] == "FILES") {
      for (const std::string& word : section(words, "FILES")) {
        if (is_for_headers || (target == cmake_unknown && is_header_path(word))) add_header(word, folder);
      }
    } else if (words[0] == "DIRECTORY" && (is_for_headers || target == cmake_unknown)) {
      for (const std::string& word : section(words, "DIRECTORY")) install_directory(word, folder, words);
    }
  }

  void install_directory(const std::string& word, std::string_view folder, const Words& words) {
    const auto path = path_of(word);
    if (!path) return add_header(word, folder);
    std::vector<Glob> excluded;
    for (std::size_t i = 2; i < words.size(); ++i) {
      if (words[i] == "EXCLUDE" && words[i - 2] == "PATTERN") excluded.emplace_back("**/" + words[i - 1]);
    }
    const std::string base(word.ends_with('/') ? *path : parent_path(*path));
    for (const File* file : repo_.files_under(*path)) {
      const auto covers = [&](const Glob& pattern) {
        return pattern.covers(relative_path(file->path(), *path));
      };
      if (std::none_of(excluded.begin(), excluded.end(), covers))
        add_header(absolute(file->path()), folder, base);
    }
    for (const auto& [made, source] : build_.templates) {
      if (is_within(made, *path)) add_header(absolute(made), folder, base);
    }
  }

  void file_set(const Words& words) {
    for (const Words& part : public_parts(words)) {
      if (!has_keyword(part, "FILE_SET") || !has_keyword(part, "HEADERS")) continue;
      const Words bases = section(part, "BASE_DIRS");
      for (const std::string& base : bases) add_include_directory(base);
      for (const std::string& word : section(part, "FILES"))
        add_header(word, "", bases.empty() ? directory_ : path_of(bases[0]));
    }
  }

  /// The runs of words after `PUBLIC` and `INTERFACE`.
  static std::vector<Words> public_parts(const Words& words) {
    std::vector<Words> parts;
    bool is_public = false;
    for (const std::string& word : words) {
      if (is_one_of(word, {"PUBLIC", "INTERFACE", "PRIVATE"})) {
        is_public = word != "PRIVATE";
        if (is_public) parts.emplace_back();
      } else if (is_public) {
        parts.back().push_back(word);
      }
    }
    return parts;
  }

  void properties(const CMakeCommand& command, const Words& words) {
    for (const std::string& word : section(words, "PUBLIC_HEADER")) add_header(word, "");
    for (const std::string& standard : section(words, "CXX_STANDARD")) build_.cpp_standard = standard;
    for (const std::string& standard : section(words, "C_STANDARD")) build_.c_standard = standard;
    const manifest::CMakeArgument* written = command.value_of("SOVERSION");
    if (written == nullptr || build_.soversion) return;
    const std::string value =
        manifest::expand_cmake(written->text, variables_).value_or(std::string(cmake_unknown));
    build_.soversion = {contains(value, cmake_unknown) ? written->text : value, written->span};
  }

  void add_include_directory(std::string_view word) {
    if (auto path = path_of(word)) build_.include_directories.push_back(std::move(*path));
  }

  void include_directories(const Words& words) {
    for (const Words& part : public_parts(words)) {
      for (const std::string& word : part) add_include_directory(word);
    }
  }

  void features(const Words& words) {
    for (const std::string& word : words) {
      if (word.starts_with("cxx_std_") && build_.cpp_standard.empty())
        build_.cpp_standard = after_last(word, "_");
      if (word.starts_with("c_std_") && build_.c_standard.empty()) build_.c_standard = after_last(word, "_");
    }
  }

  void configure_file(const Words& words) {
    const auto source = path_of(words[0]);
    const auto made = path_of(words[1]);
    const File* file = source ? repo_.find(*source) : nullptr;
    if (file != nullptr && made && is_header_path(*made)) build_.templates.try_emplace(*made, file);
  }

  void export_header(const Words& words) {
    const auto base = std::find(words.begin(), words.end() - 1, "BASE_NAME");
    const std::string& name = base != words.end() - 1 ? base[1] : words[0];
    const Words file = section(words, "EXPORT_FILE_NAME");
    build_.export_prefixes.insert(name);
    build_.export_headers.insert(file.empty() ? to_lower(name) + "_export.h"
                                              : std::string(file_name(file[0])));
  }

  static constexpr int deepest_file = 100;
  /// A list can double each time that it is appended to.
  static constexpr std::size_t longest_list = 1 << 20;

  const Repo& repo_;
  std::string root_;
  Build& build_;
  std::string directory_;
  manifest::CMakeVariables variables_;
  std::set<const File*> visited_;
  int depth_ = 0;
};

}  // namespace

void read_cmake(const Repo& repo, std::string_view directory, Build& build) {
  build.file = repo.find(join_path(directory, "CMakeLists.txt"));
  if (build.file != nullptr) CMakeWalker(repo, directory, build).enter(std::string(directory), false);
}

}  // namespace seamlint::cpp
