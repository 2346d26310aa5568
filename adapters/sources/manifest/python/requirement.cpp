#include "adapters/sources/manifest/python/requirement.h"

#include <algorithm>
#include <array>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

bool is_name_char(char c) { return is_word_char(c) || c == '-' || c == '.'; }

/// A `#` starts a comment only at the start of a word, since URLs hold them too.
std::string_view without_pip_comment(std::string_view line) {
  for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
    if (at == 0 || is_space(line[at - 1])) return line.substr(0, at);
  }
  return line;
}

/// The `;` before the marker. One that has no white space beside it is part of a URL.
std::size_t find_marker(std::string_view text) {
  std::size_t at = text.find(';');
  const auto is_in_word = [&] {
    return !is_space(text[at - 1]) && at + 1 < text.size() && !is_space(text[at + 1]);
  };
  while (text.starts_with('@') && at != std::string_view::npos && is_in_word()) at = text.find(';', at + 1);
  return at;
}

void read_pip_line(RequirementsFile& file, std::string_view line, Span span) {
  for (const std::string_view option : {"--requirement", "-r"}) {
    if (!line.starts_with(option)) continue;
    file.includes.push_back({std::string(trim(without_prefix(line.substr(option.size()), "="))), span});
    return;
  }
  const bool is_editable = line.starts_with("-e") || line.starts_with("--editable");
  if (line.empty() || (line.starts_with('-') && !is_editable)) return;

  if (auto requirement = parse_requirement(before(line, " --"), span)) {
    requirement->origin = Requirement::Origin::file;
    file.requirements.items.push_back(std::move(*requirement));
  } else {
    file.requirements.complete = false;
    const auto words = split_words(before(line, "["));
    if (!words.empty() && !contains(line, ";"))
      file.locations.emplace_back(is_editable ? after_last(words.back(), "=") : words.front());
  }
}

bool is_requirements_path(std::string_view path) {
  const std::string_view name = file_name(path);
  return contains(name, "requirements") || contains(name, "constraints") ||
         file_name(parent_path(path)) == "requirements";
}

}  // namespace

std::string_view name_of(Requirement::Kind kind) {
  constexpr std::array<std::string_view, 4> names = {"runtime", "extra", "group", "build"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Requirement::Origin origin) {
  constexpr std::array<std::string_view, 7> names = {"standard", "uv",   "poetry", "setuptools",
                                                     "file",     "lock", "tool"};
  return names.at(static_cast<std::size_t>(origin));
}

void set_specifier(Requirement& requirement, std::string_view specifier) {
  specifier = trim(specifier);
  requirement.range = VersionRange::parse_pep440(specifier);
  if (!requirement.range) requirement.range = unknown;
  if (specifier.starts_with("==")) requirement.pin = Version::parse(trim(specifier.substr(2)));
}

std::optional<Requirement> parse_requirement(std::string_view text, Span span) {
  text = trim(text);
  const std::string_view name(text.begin(), std::find_if_not(text.begin(), text.end(), is_name_char));
  const bool is_archive = name.ends_with(".whl") || name.ends_with(".zip") || name.ends_with(".tar.gz");
  if (name.empty() || !is_word_char(name.front()) || is_archive) return std::nullopt;
  Requirement requirement{.name = normalize_name(name), .span = span};

  std::string_view rest = trim(text.substr(name.size()));
  if (rest.starts_with('[')) {
    for (const std::string_view extra : split(before(rest.substr(1), "]"), ',')) {
      if (!trim(extra).empty()) requirement.extras.push_back(normalize_name(trim(extra)));
    }
    std::ranges::sort(requirement.extras);
    rest = trim(after(rest, "]"));
  }
  const std::size_t semicolon = find_marker(rest);
  if (semicolon != std::string_view::npos) requirement.marker = trim(rest.substr(semicolon + 1));
  rest = trim(rest.substr(0, semicolon));
  if (rest.starts_with('@')) {
    requirement.url = trim(rest.substr(1));
    requirement.range = unknown;
    return requirement;
  }
  if (rest.starts_with('(')) rest = trim(without_suffix(rest.substr(1), ")"));
  if (!rest.empty() && !contains("<>=!~", rest.substr(0, 1))) return std::nullopt;
  set_specifier(requirement, rest);
  return requirement;
}

RequirementsFile::RequirementsFile(const File& source) : file(&source) {
  requirements.complete = source.is_readable();
  std::string joined;
  Span start;
  for (const std::string_view physical : split_lines(source.text())) {
    const std::string_view line = trim(without_pip_comment(physical));
    if (joined.empty() && !line.empty()) start = source.span_of(line);
    joined += without_suffix(line, "\\");
    if (line.ends_with('\\')) continue;
    read_pip_line(*this, joined, start);
    joined.clear();
  }
  read_pip_line(*this, joined, start);
}

std::vector<const RequirementsFile*> requirements_files(const Repo& repo) {
  std::vector<const RequirementsFile*> files;
  for (const std::string_view ending : {".in", ".txt"}) {
    for (const File* file : repo.files_with_extension(ending)) {
      if (is_requirements_path(file->path()) && file->is_linted())
        files.push_back(&file->get<RequirementsFile>());
    }
  }
  return files;
}

}  // namespace seamlint::manifest
