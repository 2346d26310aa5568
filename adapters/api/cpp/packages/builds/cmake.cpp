#include <algorithm>
#include <functional>
#include <utility>

#include "adapters/api/cpp/packages/builds/arithmetic.h"
#include "adapters/api/cpp/packages/builds/branches.h"
#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/builds/cmake_condition.h"
#include "adapters/api/cpp/packages/builds/cmake_scope.h"
#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/api/cpp/read/tokens.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/regex.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

using manifest::CMakeCommand;

/// Stands for the root of the repository in an absolute path.
constexpr std::string_view cmake_root = "/<root>";

/// What may follow a list of paths in `install` and `target_sources`.
bool ends_path_list(std::string_view word) {
  return word.ends_with("PERMISSIONS") ||
         is_one_of(word, {"DESTINATION", "TYPE", "CONFIGURATIONS", "COMPONENT", "RENAME", "OPTIONAL",
                          "EXCLUDE_FROM_ALL", "MESSAGE_NEVER", "FILES_MATCHING", "PATTERN", "REGEX", "FILES",
                          "BASE_DIRS"});
}

Words list_after(const Words& words, std::string_view keyword,
                 bool (*ends)(std::string_view) = ends_path_list) {
  const auto found = std::ranges::find(words, keyword);
  return found == words.end() ? Words() : Words(found + 1, std::find_if(found + 1, words.end(), ends));
}

std::string word_after(const Words& words, std::string_view keyword) {
  const auto found = std::ranges::find(words, keyword);
  return words.end() - found > 1 ? found[1] : "";
}

bool has_keyword(const Words& words, std::string_view keyword) { return has_item(words, keyword); }

/// The runs of words after `PUBLIC` and `INTERFACE`, with one for each `FILE_SET`.
std::vector<Words> public_parts(const Words& words) {
  std::vector<Words> parts;
  bool is_public = false;
  for (const std::string& word : words) {
    const bool is_scope = is_one_of(word, {"PUBLIC", "INTERFACE", "PRIVATE"});
    if (is_scope) is_public = word != "PRIVATE";
    if (is_public && (is_scope || word == "FILE_SET")) parts.emplace_back();
    if (is_public && !is_scope) parts.back().push_back(word);
  }
  return parts;
}

bool may_install_headers(const CMakeCommand& command) {
  return command.name == "install" &&
         (command.value_of("FILES") != nullptr || command.value_of("DIRECTORY") != nullptr) &&
         std::ranges::any_of(command.arguments,
                             [](const auto& one) { return contains(to_lower(one.text), "include"); });
}

/// The `PATTERN`s and `REGEX`es of `install(DIRECTORY)`.
class InstallFilter {
 public:
  explicit InstallFilter(const Words& words) : needs_match_(has_keyword(words, "FILES_MATCHING")) {
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (words[i - 1] == "PATTERN") {
        rules_.push_back(
            {[glob = Glob("**/" + words[i])](std::string_view path) { return glob.matches(path); }});
      } else if (words[i - 1] == "REGEX") {
        rules_.push_back({[regex = Regex::parse(words[i])](std::string_view path) {
          return regex && regex->is_found_in("/" + std::string(path));
        }});
      } else if (words[i] == "EXCLUDE" && !rules_.empty()) {
        rules_.back().excludes = true;
      }
    }
  }

  bool passes(std::string_view path, std::string_view directory) const {
    for (std::string_view part = path; part.size() > directory.size(); part = parent_path(part)) {
      if (std::ranges::any_of(rules_, [&](const Rule& rule) { return rule.excludes && rule.matches(part); }))
        return false;
    }
    return !needs_match_ || std::ranges::any_of(rules_, [&](const Rule& rule) { return rule.matches(path); });
  }

 private:
  struct Rule {
    std::function<bool(std::string_view)> matches;
    bool excludes = false;
  };

  bool needs_match_;
  std::vector<Rule> rules_;
};

/// Follows the commands in order, but into no function or macro. Headers count in every branch, while a
/// variable has the value that a build with default settings gives it.
class CMakeWalker {
 public:
  CMakeWalker(const Repo& repo, std::string_view root, Build& build)
      : repo_(repo), root_(root), build_(build) {}

  void run() {
    set_folders("CMAKE", root_);
    scope_.set("CMAKE_INSTALL_PREFIX", "/usr");
    scope_.set("CMAKE_INSTALL_INCLUDEDIR", "include");
    scope_.set("CMAKE_INSTALL_FULL_INCLUDEDIR", "/usr/include");
    enter(root_);
    for (const auto& [target, path] : public_headers_) add_header(path, public_header_folders_[target]);
    // Many projects build a static library unless they are asked for a shared one.
    if (build_.soversions.empty()) build_.soversions = std::move(optional_soversions_);
  }

 private:
  using Path = std::optional<std::string>;

  static std::string absolute(std::string_view path) {
    return path.empty() ? std::string(cmake_root) : join_path(cmake_root, path);
  }

  Path path_of(std::string_view word) const {
    if (word.starts_with("$<BUILD_INTERFACE:")) word = without_suffix(after(word, ":"), ">");
    if (contains(word, "$<") || word == cmake_unknown) return std::nullopt;
    if (!word.starts_with(cmake_root)) return resolve_path(directory_, word);
    return resolve_path("", "./" + std::string(word.substr(cmake_root.size())));
  }

  void set_folders(const std::string& prefix, std::string_view directory) {
    for (const char* suffix : {"_SOURCE_DIR", "_BINARY_DIR"})
      scope_.set(prefix + suffix, absolute(directory));
  }

  void enter(const std::string& directory) {
    const std::string outer = std::exchange(directory_, directory);
    scope_.enter_directory();
    set_folders("CMAKE_CURRENT", directory);
    read_file(join_path(directory, "CMakeLists.txt"), false);
    scope_.leave_directory();
    directory_ = outer;
  }

  void read_file(const std::string& path, bool is_conditional) {
    const File* file = repo_.find(path);
    if (file == nullptr || is_auxiliary_path(relative_path(path, root_)) || !visited_.insert(file).second)
      return;
    if (depth_ == deepest_build_file) {
      build_.headers.complete = false;
      return;
    }
    ++depth_;
    const Branches outer = branches_;
    int routines = 0;
    for (const CMakeCommand& command : file->get<manifest::CMakeFile>().commands) {
      if (is_one_of(command.name, {"function", "macro"})) ++routines;
      if (is_one_of(command.name, {"endfunction", "endmacro"})) --routines;
      if (routines > 0) {
        if (may_install_headers(command)) build_.headers.complete = false;
        continue;
      }
      scope_.set("CMAKE_CURRENT_LIST_DIR", absolute(parent_path(path)));
      place_ = command.span;
      if (follow_branch(command)) continue;
      if (const Words words = scope_.words_of(command); !words.empty())
        run_command(command, words, is_conditional || command.depth > 0);
    }
    branches_ = outer;
    --depth_;
  }

  /// False for a command that is no part of a block's frame.
  bool follow_branch(const CMakeCommand& command) {
    const std::string& name = command.name;
    if (name == "if") {
      branches_.open(cmake_condition(command, scope_, build_));
    } else if (is_one_of(name, {"foreach", "while"})) {
      branches_.open(Truth::unknown);
    } else if (is_one_of(name, {"elseif", "else"})) {
      branches_.turn(name == "else" ? Truth::yes : cmake_condition(command, scope_, build_));
    } else if (is_one_of(name, {"endif", "endforeach", "endwhile"})) {
      branches_.close();
    } else {
      return false;
    }
    return true;
  }

  void run_command(const CMakeCommand& command, const Words& words, bool is_conditional) {
    const std::string& name = command.name;
    if (name == "project") return project(command, words);
    if (name == "set") return set(words, is_conditional);
    if (name == "option")
      return set({words[0], command.arguments.size() > 2 ? words.back() : "OFF", "CACHE"}, false);
    if (name == "math" && words.size() > 2)
      return set({words[1], calculate(words[2]).value_or(std::string(cmake_unknown))}, is_conditional);
    if (name.starts_with("check_")) return check(command);
    if (name == "list") return scope_.change_list(words, is_conditional);
    if (name == "file" && words[0].starts_with("GLOB") && words.size() > 1) return glob(words);
    if (name == "install") return install(words);
    if (name == "target_sources") return file_sets(words);
    if (name == "set_target_properties") return properties(command, words, words[0]);
    if (name == "set_property") return properties(command, words, word_after(words, "TARGET"));
    if (name == "target_include_directories") return include_directories(words);
    if (name == "target_compile_features") return features(words);
    if (name == "configure_file" && words.size() > 1) return configure_file(words);
    if (name == "generate_export_header") return export_header(words);
    const Path path = path_of(words[0]);
    if (!path || !is_within(*path, root_)) return;
    if (is_one_of(name, {"add_subdirectory", "subdirs"})) enter(*path);
    if (name == "include" && path->ends_with(".cmake")) read_file(*path, is_conditional);
    if (name == "include") read_file(join_path(root_, "cmake/" + words[0] + ".cmake"), is_conditional);
  }

  void project(const CMakeCommand& command, const Words& words) {
    const std::string written = word_after(words, "VERSION");
    const std::optional<Version> version = Version::parse(written);
    for (const std::string& prefix : {std::string("PROJECT"), words[0]}) {
      set_folders(prefix, directory_);
      if (!version) continue;
      scope_.set(prefix + "_VERSION", written);
      std::size_t position = 0;
      for (const char* part : {"_VERSION_MAJOR", "_VERSION_MINOR", "_VERSION_PATCH"})
        scope_.set(prefix + part, std::to_string(version->part(position++)));
    }
    scope_.set("PROJECT_NAME", words[0]);
    if (directory_ != root_) return;
    for (const char* name : {"PROJECT_NAME", "CMAKE_PROJECT_NAME"}) set({name, words[0]}, false);
    if (words[0] != cmake_unknown) build_.name = words[0];
    build_.has_c = has_keyword(words, "C");
    build_.has_cpp = has_keyword(words, "CXX");
    if (version) build_.version = {written, command.span, "`project()`"};
  }

  void set(const Words& words, bool is_conditional) {
    const std::string& name = words[0];
    const auto end = std::find_if(words.begin() + 1, words.end(),
                                  [](auto& word) { return is_one_of(word, {"CACHE", "PARENT_SCOPE"}); });
    const std::string value = join(Words(words.begin() + 1, end), ";");
    const bool is_cached = end != words.end() && *end == "CACHE";
    const bool is_forced = words.back() == "FORCE" || word_after(words, "CACHE") == "INTERNAL";
    // A list that grows under a condition keeps the additions.
    const Truth runs = branches_.runs();
    const std::string* known =
        runs != Truth::no && set_in_vain_.erase(name) > 0 ? nullptr : scope_.find(name);
    const bool may_not_run = is_conditional && runs != Truth::yes;
    if (known != nullptr && ((is_cached && !is_forced) || (may_not_run && !value.starts_with(*known + ";"))))
      return;
    if (known == nullptr && runs == Truth::no) set_in_vain_.insert(name);

    if (is_cached) {
      scope_.set_in_cache(name, value);
    } else if (end != words.end()) {
      scope_.set_in_parent(name, value);
    } else {
      scope_.set(name, value);
    }
    const bool is_default = runs == Truth::yes;
    if (!contains(value, cmake_unknown)) {
      build_.set_variable(name, {value, place_}, runs);
    } else if (is_default) {
      build_.defaults.erase(name);
    }
    if (name == "CMAKE_C_STANDARD" && (is_default || known == nullptr)) build_.c_standard = value;
    if (name == "CMAKE_CXX_STANDARD" && (is_default || known == nullptr)) build_.cpp_standard = value;
  }

  /// `check_include_file(stdint.h HAVE_STDINT_H)` and its kin.
  void check(const CMakeCommand& command) {
    const auto result = std::find_if(command.arguments.begin() + 1, command.arguments.end(), [&](auto& one) {
      const std::string word = scope_.expand(one.text);
      return is_identifier(word) && is_upper_case(word);
    });
    if (result == command.arguments.end()) return;
    const std::string subject = scope_.expand(command.arguments[0].text);
    const auto record = [&](const std::string& name, const std::string& value) {
      set({name, value}, true);
      build_.check_results.insert(name);
    };
    const std::string name = scope_.expand(result->text);
    if (command.name == "check_type_size") {
      const auto size = size_of_type(subject);
      record(name, size.value_or(""));
      return record("HAVE_" + name, size ? "TRUE" : "FALSE");
    }
    // A test program may mention any platform.
    const bool is_found = contains(command.name, "_source_") || platform_has(subject);
    record(name, is_found && !names_other_platform(name) ? "1" : "");
  }

  void glob(const Words& words) {
    Words found;
    for (const std::string& word : Words(words.begin() + 2, words.end())) {
      const Path path = is_upper_case(word) ? std::nullopt : path_of(word);
      if (word == "RELATIVE" || word == cmake_unknown)
        return scope_.set(words[1], std::string(cmake_unknown));
      if (!path) continue;
      const Glob pattern(
          words[0] == "GLOB" ? *path : join_path(parent_path(*path), "**/" + std::string(file_name(*path))));
      for (const File* file : repo_.files_under(parent_path(pattern.literal_prefix()))) {
        if (is_header_path(file->path()) && pattern.matches(file->path()))
          found.push_back(absolute(file->path()));
      }
    }
    scope_.set(words[1], scope_.afford(join(found, ";")));
  }

  /// It is installed in `folder` as `name`, or else under its own file name.
  void add_header(const Path& path, std::string_view folder, std::string_view name = {}) {
    if (!path) {
      build_.headers.complete = false;
    } else if (is_header_path(*path)) {
      build_.headers.items.push_back({*path, join_path(folder, name.empty() ? file_name(*path) : name)});
    }
  }

  void install(const Words& words) {
    if (words[0] == "TARGETS") {
      const Words rest =
          list_after(words, "PUBLIC_HEADER", [](std::string_view word) { return word == "INCLUDES"; });
      const Path folder = header_folder_in(word_after(rest, "DESTINATION"));
      for (const std::string& target : folder ? list_after(words, "TARGETS") : Words())
        public_header_folders_[target] = *folder;
      return;
    }
    const std::string destination = word_after(words, "DESTINATION");
    const Path folder = word_after(words, "TYPE") == "INCLUDE" ? "" : header_folder_in(destination);
    if (!folder && destination != cmake_unknown) return;
    for (const std::string& word : list_after(words, words[0])) {
      if (words[0] == "DIRECTORY") install_directory(word, folder.value_or(""), InstallFilter(words));
      if (words[0] == "FILES" && (folder || is_header_path(word)))
        add_header(path_of(word), folder.value_or(""), word_after(words, "RENAME"));
    }
  }

  void install_directory(std::string_view word, std::string_view folder, const InstallFilter& filter) {
    const Path directory = path_of(word);
    if (!directory) return add_header(directory, folder);
    const std::string_view base =
        is_one_of(after_last(word, "/"), {"", "."}) ? *directory : parent_path(*directory);
    const auto add = [&](const std::string& path) {
      if (is_within(path, *directory) && filter.passes(path, *directory))
        add_header(path, folder, relative_path(path, base));
    };
    for (const File* file : repo_.files_under(*directory)) add(file->path());
    for (const auto& [made, source] : build_.templates) add(made);
  }

  void file_sets(const Words& words) {
    for (const Words& part : public_parts(words)) {
      if (!has_keyword(part, "FILE_SET") || has_keyword(part, "CXX_MODULES")) continue;
      // A later call adds to the set, and keeps its bases.
      std::set<std::string>& bases = file_set_bases_[{words[0], word_after(part, "FILE_SET")}];
      for (const std::string& word : list_after(part, "BASE_DIRS")) {
        add_include_directory(word);
        bases.insert(path_of(word).value_or(directory_));
      }
      if (bases.empty()) bases.insert(directory_);
      for (const std::string& word : list_after(part, "FILES")) {
        const Path path = path_of(word);
        const auto base = std::ranges::find_if(
            bases, [&](const std::string& one) { return path && is_within(*path, one); });
        add_header(path, "", base != bases.end() ? relative_path(*path, *base) : "");
      }
    }
  }

  void properties(const CMakeCommand& command, const Words& words, const std::string& target) {
    for (const std::string& word : list_after(words, "PUBLIC_HEADER", is_upper_case))
      public_headers_.emplace_back(target, path_of(word));
    if (has_keyword(words, "CXX_STANDARD")) build_.cpp_standard = word_after(words, "CXX_STANDARD");
    if (has_keyword(words, "C_STANDARD")) build_.c_standard = word_after(words, "C_STANDARD");
    const manifest::CMakeArgument* written = command.value_of("SOVERSION");
    if (written == nullptr) return;
    const std::string value = scope_.expand(written->text);
    (branches_.runs() == Truth::no ? optional_soversions_ : build_.soversions)
        .push_back({contains(value, cmake_unknown) ? written->text : value, written->span});
  }

  void add_include_directory(std::string_view word) {
    if (Path path = path_of(word)) build_.include_directories.push_back(std::move(*path));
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
    const Path source = path_of(words[0]);
    const Path made = path_of(words[1]);
    const File* file = source ? repo_.find(*source) : nullptr;
    if (file != nullptr && made && is_header_path(*made))
      build_.templates.try_emplace(*made, HeaderTemplate{file});
  }

  void export_header(const Words& words) {
    const std::string name = has_keyword(words, "BASE_NAME") ? word_after(words, "BASE_NAME") : words[0];
    const std::string file = word_after(words, "EXPORT_FILE_NAME");
    const auto add_macro = [&](std::string_view keyword, std::string_view suffix, bool deprecates) {
      const std::string chosen = word_after(words, keyword);
      const std::string macro = word_after(words, "PREFIX_NAME") +
                                (chosen.empty() ? as_macro_name(name) + std::string(suffix) : chosen);
      build_.export_macros[macro] = deprecates;
      if (deprecates)
        build_.export_macros[macro + "_EXPORT"] = build_.export_macros[macro + "_NO_EXPORT"] = true;
    };
    add_macro("EXPORT_MACRO_NAME", "_EXPORT", false);
    add_macro("NO_EXPORT_MACRO_NAME", "_NO_EXPORT", false);
    add_macro("DEPRECATED_MACRO_NAME", "_DEPRECATED", true);
    build_.export_headers.insert(file.empty() ? to_lower(name) + "_export.h" : std::string(file_name(file)));
  }

  const Repo& repo_;
  std::string root_;
  Build& build_;
  CMakeScope scope_;
  std::string directory_;
  Branches branches_;
  /// Of the command that is being run.
  Span place_;
  /// The variables whose value is from a branch that a build with default settings does not take.
  std::set<std::string> set_in_vain_;
  std::vector<manifest::StatedText> optional_soversions_;
  std::set<const File*> visited_;
  int depth_ = 0;
  /// By target and name.
  std::map<std::pair<std::string, std::string>, std::set<std::string>> file_set_bases_;
  /// With their targets, whose `install` may come first or last.
  std::vector<std::pair<std::string, Path>> public_headers_;
  std::map<std::string, std::string> public_header_folders_;
};

}  // namespace

void read_cmake(const Repo& repo, std::string_view directory, Build& build) {
  build.file = repo.find(join_path(directory, "CMakeLists.txt"));
  if (build.file != nullptr) CMakeWalker(repo, directory, build).run();
}

}  // namespace seamlint::cpp
