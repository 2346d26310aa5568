#include "adapters/api/cpp/packages/flags.h"

#include <algorithm>

#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/workspace.h"
#include "base/disk.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// `numbers` is in the order of their years.
std::string latest_standard(std::span<const Library> libraries, std::string Build::* declared,
                            std::initializer_list<std::string_view> numbers) {
  const auto* latest = numbers.begin();
  for (const Library& library : libraries)
    latest = std::max(latest, std::find(numbers.begin(), numbers.end(), library.build.*declared));
  return latest == numbers.end() ? "" : std::string(*latest);
}

/// A build folder is usually ignored by git, so this looks on disk. No symlink may lead out of the root.
std::optional<std::filesystem::path> find_compile_commands(const Library& library) {
  const std::optional<std::filesystem::path> root = library.repo->tree().folder();
  if (!root) return std::nullopt;
  for (const char* name : {"compile_commands.json", "build/compile_commands.json"}) {
    std::error_code absent;
    std::filesystem::path path = std::filesystem::canonical(*root / library.directory / name, absent);
    if (!absent && is_regular_file(path) && path.string().starts_with((canonical(*root) / "").string()))
      return path;
  }
  return std::nullopt;
}

/// The format names only `"` and `\`, but Meson writes single quotes and clang reads them.
std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    if (quote != 0 ? command[at] == quote : command[at] == '"' || command[at] == '\'') {
      quote = quote != 0 ? '\0' : command[at];
    } else if (is_space(command[at]) && quote == 0) {
      if (!words.back().empty()) words.emplace_back();
    } else {
      if (command[at] == '\\' && quote != '\'' && at + 1 < command.size()) ++at;
      words.back() += command[at];
    }
  }
  return words;
}

bool changes_language(std::string_view flag) {
  return is_one_of(flag, {"-fno-exceptions", "-fno-rtti", "-fshort-enums", "-fshort-wchar", "-fsigned-char",
                          "-funsigned-char", "-fms-extensions", "-fchar8_t", "-fno-char8_t", "-pthread"});
}

/// A list of what is allowed: any other flag might load a plugin, or read or write a file.
void add_command(const Node& entry, const Repo& repo, Flags& flags) {
  std::vector<std::string> words = split_command(entry["command"].text);
  for (const Node& argument : entry["arguments"].items()) words.push_back(argument.text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.starts_with("-X")) ++i;
    if (word.starts_with("-std="))
      (contains(word, "++") ? flags.cpp_standard : flags.c_standard) = after(word, "=");
    if (changes_language(word)) flags.arguments.push_back(word);
    for (const std::string_view option : {"-D", "-U", "-I", "-isystem"}) {
      if (!word.starts_with(option)) continue;
      const std::string value =
          word == option && i + 1 < words.size() ? words[++i] : word.substr(option.size());
      if (option == "-I" || option == "-isystem") {
        flags.add_include_directory(
            repo, (std::filesystem::path(entry["directory"].text) / value).lexically_normal());
      } else if (!value.empty() && !value.ends_with("_EXPORTS")) {
        flags.arguments.push_back(std::string(option) + value);
      }
    }
  }
}

}  // namespace

void Flags::add_include_directory(const Repo& repo, const std::string& directory) {
  const std::filesystem::path root = repo.tree().folder().value_or(repo.workspace().root());
  const std::filesystem::path path = (root / directory).lexically_normal();
  const auto inside = resolve_path("", path.lexically_relative(root).string());
  if (inside && (inside->empty() || repo.has_directory(*inside))) {
    dependencies.push_back(*inside);
  } else {
    // It is searched last, so that a header which one build generated does not replace that of each version.
    arguments.push_back("-isystem" + path.string());
  }
}

void Flags::set_standards(std::span<const Library> libraries) {
  const std::string c = latest_standard(libraries, &Build::c_standard, {"89", "90", "99", "11", "17", "23"});
  const std::string cpp =
      latest_standard(libraries, &Build::cpp_standard, {"98", "11", "14", "17", "20", "23", "26"});
  if (!c.empty()) c_standard = "gnu" + c;
  if (!cpp.empty()) cpp_standard = "gnu++" + cpp;
}

void Flags::add_compile_commands(const Library& library) {
  const auto path = find_compile_commands(library);
  if (!path) return;
  const TextSource source("compile_commands.json", read_file(*path));
  const Document document = parse_json(source);
  if (document.problem) {
    library.repo->notice(
        {.message = fmt::format("`compile_commands.json` could not be read: {}", document.problem->message)});
  }
  const std::filesystem::path root = *library.repo->tree().folder() / library.directory;
  for (const Node& entry : document.root().items()) {
    const std::filesystem::path file = std::filesystem::path(entry["directory"].text) / entry["file"].text;
    if (is_auxiliary_path((root / file).lexically_normal().lexically_relative(root).string())) continue;
    return add_command(entry, *library.repo, *this);
  }
}

}  // namespace seamlint::cpp
