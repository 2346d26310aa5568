#include "adapters/sources/docker/runtime.h"

#include <algorithm>
#include <optional>
#include <string>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/command.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

using Words = std::vector<std::string_view>;
using Range = std::optional<VersionRange>;

/// What `python:latest` holds at the least.
constexpr std::string_view newest_python = "3.14";

/// The numbers at the start of a word of a tag. A pre-release counts as its release.
std::optional<Version> tag_version(std::string_view word) {
  const std::optional<Version> version =
      word.empty() || !is_digit(word[0]) ? std::nullopt : Version::parse(word);
  if (!version) return std::nullopt;
  return version->release().size() > 3 ? version->truncated(2) : version->base();
}

/// The releases that start with these numbers. Three numbers name just one.
VersionRange any_of_series(const Version& version) {
  const VersionRange series = VersionRange::series(version).intersection(VersionRange::at_least(version));
  return (version.release().size() == 3 ? VersionRange::exact(version) : series).shown_as(version.text());
}

/// A tag of two numbers follows the newest patch, and no Python stays at its first.
Range python_range(std::string_view word) {
  const std::optional<Version> version = tag_version(word);
  if (!version || !is_one_of(before(word, "."), {"2", "3"}) || !contains(word, ".") ||
      version->part(1) == 0) {
    return std::nullopt;
  }
  if (version->release().size() == 3) return any_of_series(*version);
  const Version first_patch({version->part(0), version->part(1), 1});
  return VersionRange::series(*version)
      .intersection(VersionRange::at_least(first_patch))
      .shown_as(version->text());
}

Range distribution_python(std::string_view image_name, const Words& words) {
  static const auto table = embedded_table("adapters/sources/docker/distribution-pythons.tsv");
  for (const auto& row : table) {
    const std::string numbered = fmt::format("{}{}", row[0], row[1]);
    const bool is_own_tag = image_name == row[0] && (words[0] == row[1] || before(words[0], ".") == row[1]);
    const auto names_release = [&](std::string_view word) { return word == row[2] || word == numbered; };
    if (is_own_tag || std::ranges::any_of(words, names_release)) return python_range(row[3]);
  }
  return std::nullopt;
}

bool installs_system_python(const Stage& stage) {
  const auto installs = [](const Command* command) {
    const auto is_python = [](const shell::Text& word) {
      return is_one_of(before(word.value, "="), {"python3", "python3-pip"});
    };
    return is_one_of(command->program, {"apt", "apt-get"}) &&
           has_item(command->arguments, "install", &shell::Text::value) &&
           std::ranges::any_of(command->arguments, is_python);
  };
  return std::ranges::any_of(
      stage.chain(), [&](const Stage* link) { return std::ranges::any_of(commands_of(*link), installs); });
}

/// Development containers have versions of their own.
bool is_image_of(const ImageReference& image, std::string_view language) {
  return image.short_name() == language && !contains(image.name, "devcontainers/");
}

Range official_python(const ImageReference& image, const Words& words) {
  if (words[0] == "2") return any_of_series(Version({2}));
  const std::optional<Version> version = tag_version(words[0]);
  if (version && words.size() > 1 && words[1] == "rc") return any_of_series(*version);
  if (contains(words[0], ".")) return python_range(words[0]);
  // A digest or a distribution release freezes the tag at some time in the past, and PyPy lags behind.
  const auto floats = [](std::string_view word) {
    return is_one_of(word, {"", "3", "latest", "slim", "alpine"});
  };
  if (image.short_name() == "pypy" || !image.digest.empty() || !std::ranges::all_of(words, floats)) {
    return std::nullopt;
  }
  return VersionRange::at_least(*Version::parse(newest_python))
      .shown_as(fmt::format("{} or later", newest_python));
}

Range python_of(const Stage& stage, const Words& words) {
  for (const std::string_view word : words) {
    if (word.starts_with("python3.") || word.starts_with("py3.")) {
      return python_range(word.substr(word.find('3')));
    }
  }
  const ImageReference& image = *stage.root;
  const std::string_view name = image.short_name();
  if (name.starts_with("python-3") && parse_integer(after(name, "-3"))) {
    return python_range(fmt::format("3.{}", after(name, "-3")));
  }
  if (name.starts_with("python3-")) return distribution_python(name, {after(name, "-")});
  if (is_image_of(image, "python") || is_image_of(image, "pypy")) return official_python(image, words);
  // Such an image brings a Python of its own, which comes before the distribution's.
  if (contains(name, "python") || contains(name, "conda")) return std::nullopt;
  const Range packaged = distribution_python(name, words);
  return packaged && installs_system_python(stage) ? packaged : std::nullopt;
}

Range node_of(const ImageReference& image, const Words& words) {
  static const auto table = embedded_table("adapters/sources/docker/node-code-names.tsv");
  if (!is_image_of(image, "node")) return std::nullopt;
  const auto named = std::ranges::find_if(table, [&](const auto& row) { return row[0] == words[0]; });
  const std::optional<Version> version = tag_version(named != table.end() ? (*named)[1] : words[0]);
  return version ? Range(any_of_series(*version)) : std::nullopt;
}

/// For Go and Rust, where `1` alone says nothing.
Range minor_series(std::string_view word) {
  const std::optional<Version> version = word.starts_with("1.") ? tag_version(word) : std::nullopt;
  return version ? Range(any_of_series(*version)) : std::nullopt;
}

Range rust_of(const ImageReference& image, const Words& words) {
  const auto marker = std::ranges::find(words, "rust");
  if (marker != words.end() && marker + 1 != words.end()) return minor_series(marker[1]);
  return is_image_of(image, "rust") ? minor_series(words[0]) : std::nullopt;
}

Range java_of(const ImageReference& image) {
  static const Regex own_tag(R"(^(?:1\.)?(\d+))");
  static const Regex in_tag(R"((?:jdk|jre|temurin|corretto|sapmachine|semeru)-?(\d+))");
  static const Regex in_name(R"(^(?:java|openjdk-)(\d+))");
  const std::string_view name = image.short_name();
  const bool is_java =
      is_one_of(name, {"eclipse-temurin", "openjdk", "amazoncorretto", "sapmachine", "jdk"}) ||
      contains(name, "-openjdk");
  std::vector<std::string_view> found = is_java ? own_tag.find(image.tag) : in_name.find(name);
  if (is_one_of(name, {"maven", "gradle"})) found = in_tag.find(image.tag);
  const std::optional<Version> version = found.empty() ? std::nullopt : Version::parse(found[1]);
  return version ? Range(any_of_series(*version)) : std::nullopt;
}

}  // namespace

Fact<Runtime> runtime_of(const Stage& stage, std::string_view language) {
  const ImageReference& image = *stage.root;
  if (!is_known(image.short_name()) || !is_known(image.tag)) return unknown;
  const std::string tag = replace_all(image.tag, "_", "-");
  const Words words = tag.empty() ? Words{""} : split(tag, '-');
  Range versions;
  if (language == "python") versions = python_of(stage, words);
  if (language == "node") versions = node_of(image, words);
  if (language == "go" && is_image_of(image, "golang")) versions = minor_series(words[0]);
  if (language == "rust") versions = rust_of(image, words);
  if (language == "java") versions = java_of(image);
  if (!versions) return unknown;
  return Runtime{&stage, std::string(language), std::move(*versions)};
}

}  // namespace seamlint::docker
