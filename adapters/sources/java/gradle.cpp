#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/java/project.h"
#include "base/path.h"
#include "base/text.h"

// A Gradle build is a program. Only settings in their usual, literal forms are read.
namespace seamlint::java {
namespace {

const File* gradle_file(const Repo& repo, std::string_view directory, std::string_view stem) {
  const std::string path = join_path(directory, fmt::format("{}.gradle", stem));
  const File* groovy = repo.find(path);
  return groovy != nullptr ? groovy : repo.find(path + ".kts");
}

/// The first group of each match that is not in a comment.
std::vector<std::string_view> settings_in(const File* file, const Regex& pattern) {
  std::vector<std::string_view> found;
  for (const std::string_view line : split_lines(file != nullptr ? file->text() : "")) {
    const std::vector<std::string_view> groups = pattern.find(before(line, "//"));
    if (!groups.empty() && !trim(line).starts_with('*')) found.push_back(groups[1]);
  }
  return found;
}

/// The text of the one setting, which must be a plain string.
Fact<std::string> string_setting(const File* file, const Regex& pattern) {
  static const Regex quoted(R"(^\(?\s*["']([^"'$]*)["']\s*\)?\s*\}?$)");
  const std::vector<std::string_view> values = settings_in(file, pattern);
  if (values.empty()) return {};
  const std::vector<std::string_view> groups = quoted.find(trim(values.front()));
  if (values.size() > 1 || groups.empty()) return unknown;
  return std::string(groups[1]);
}

Fact<std::string> gradle_archive(const File& build, const File* settings) {
  static const Regex file_name_setting(R"(\barchiveFileName\s*(?:=|\.set)(.*))");
  static const Regex root_name(R"(\brootProject\.name\s*=(.*))");
  static const Regex version_setting(R"(^\s*(?:project\.)?version(?:\s*=|\s)(.*))");
  static const Regex override(
      R"((archive(?:BaseName|Version|Appendix|Name|Classifier)|archives(?:Base)?Name|baseName|destinationDir|buildDir|apply\W+from|\bwar\b|[gG]it-?[vV]ersion|release['"]|nebula))");
  if (!settings_in(&build, override).empty()) return unknown;
  if (const Fact<std::string> stated = string_setting(&build, file_name_setting); !stated.is_absent()) {
    return stated ? Fact<std::string>("build/libs/" + *stated) : unknown;
  }
  // Without a name of its own a project is named after its folder in the image, and may get a version from
  // above.
  const Fact<std::string> name = string_setting(settings, root_name);
  const Fact<std::string> version = string_setting(&build, version_setting);
  if (!name || !version) return unknown;
  return fmt::format("build/libs/{}-{}.jar", *name, *version);
}

struct GradleProject : Project {
  explicit GradleProject(const File& source)
      : Project{&source, std::string(parent_path(source.path())), "gradle"} {
    static const Regex stated_release(R"(\brelease\s*(?:=|\.set\()(.*))");
    static const Regex target(R"(\btargetCompatibility\s*=?(.*))");
    static const Regex source_level(R"(\bsourceCompatibility\s*=?(.*))");
    static const Regex toolchain(R"((?:JavaLanguageVersion\.of|jvmToolchain)\((.*))");
    static const Regex number(R"(^[\s"'(]*(?:JavaVersion\.VERSION_)?(?:1[._])?(\d+))");
    static const Regex include(R"(^\s*include\b(.*))");
    static const Regex other_archives(R"((shadow|quarkus|[(<:] ?Jar\b|buildSrc|convention))");

    const File* settings = gradle_file(source.repo(), directory, "settings");
    if (file_name(source.path()).starts_with("build")) archive = gradle_archive(source, settings);
    has_other_archives = !settings_in(&source, other_archives).empty();
    has_toolchain = !settings_in(&source, toolchain).empty();
    for (const Regex* setting : {&stated_release, &target, &source_level, &toolchain}) {
      const std::vector<std::string_view> values = settings_in(&source, *setting);
      if (values.empty()) continue;
      const std::vector<std::string_view> groups = number.find(values.front());
      const bool all_agree = std::ranges::count(values, trim(values.front()), trim) == std::ssize(values);
      release = unknown;
      if (!groups.empty() && all_agree)
        release = Release{source.span_of(groups[1]), parse_integer(groups[1]).value_or(0)};
      break;
    }
    for (const std::string_view list : settings_in(settings, include)) {
      for (const std::string_view item : split(list, ',')) {
        std::string name(item);
        std::erase_if(name, [](char c) { return contains("\"'() ", {&c, 1}); });
        if (!name.empty()) modules.push_back(replace_all(without_prefix(name, ":"), ":", "/"));
      }
    }
  }
};

}  // namespace

const Project* gradle_project_in(const Repo& repo, std::string_view directory) {
  const File* file = gradle_file(repo, directory, "build");
  if (file == nullptr) file = gradle_file(repo, directory, "settings");
  return file != nullptr ? &file->get<GradleProject>() : nullptr;
}

}  // namespace seamlint::java
