#include "adapters/links/support/uses.h"

#include <algorithm>
#include <string>

#include "adapters/core/repo/documents.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::support {
namespace {

/// Anyone on Docker Hub can call an image `node`, and a development container has versions of its own.
bool is_named_for_its_platform(const docker::ImageReference& image) {
  if (contains(image.name, "devcontainers/")) return false;
  return !contains(image.name, "/") || !image.registry().empty() ||
         is_one_of(before(image.name, "/"),
                   {"amd64", "arm32v7", "arm64v8", "bitnami", "cimg", "circleci", "i386"});
}

/// These say their version in one word, as in `alpine3.18`, or in two, as in `debian-10`.
const Release* release_at(std::span<const std::string_view> words) {
  const std::size_t digit = std::min(words[0].find_first_of("0123456789"), words[0].size());
  const Platform* platform = platform_named(words[0].substr(0, digit));
  if (platform == nullptr) return nullptr;
  if (digit < words[0].size()) return find_release(*platform, words[0].substr(digit));
  return words.size() > 1 ? find_release(*platform, words[1]) : nullptr;
}

/// Images are built on Debian and on Ubuntu's long-term releases. The other code names are common words.
const Release* system_called(std::string_view word) {
  for (const Release& release : releases()) {
    const bool is_long_term = release.version.part(0) % 2 == 0 && release.version.part(1) == 4;
    const bool is_base =
        release.platform->id == "debian" || (release.platform->id == "ubuntu" && is_long_term);
    if (is_base && release.code_name == word) return &release;
  }
  return nullptr;
}

/// The version in `v18`, `lts/iron`, `ruby-3.1.2` or `temurin-17.0.2`.
const Release* pinned_release(const Platform& platform, std::string_view word) {
  if (platform_named(before(word, "-")) == &platform) word = after(word, "-");
  return find_release(platform, to_lower(without_prefix(without_prefix(word, "lts/"), "v")));
}

std::vector<std::string_view> words_of_line(std::string_view line) { return split_words(before(line, "#")); }

class PinReader {
 public:
  explicit PinReader(std::vector<Pin>& pins) : pins_(pins) {}

  void read_own_file(const File& file, const Platform& platform) {
    std::vector<std::string_view> words;
    for (const std::string_view line : split_lines(file.text())) add_all(words, words_of_line(line));
    if (!words.empty()) add(platform, words[0], file.span_of(words[0]), words.size());
  }

  void read_tool_versions(const File& file) {
    for (const std::string_view line : split_lines(file.text())) {
      const std::vector<std::string_view> words = words_of_line(line);
      if (const Platform* platform = words.size() > 1 ? platform_named(words[0]) : nullptr)
        add(*platform, words[1], file.span_of(words[1]), words.size() - 1);
    }
  }

  /// The file of Heroku's buildpacks.
  void read_runtime_file(const File& file) {
    const std::string_view word = trim(file.text());
    if (const Platform* platform = platform_named(before(word, "-")))
      add(*platform, word, file.span_of(word), 1);
  }

  void read_mise(const File& file) {
    for (const Node& tool : toml_of(file).root()["tools"].entries()) {
      const std::span<const Node> versions = (tool.is_map() ? tool["version"] : tool).one_or_many();
      if (const Platform* platform = versions.empty() ? nullptr : platform_named(tool.key))
        add(*platform, versions[0].text, versions[0].span, versions.size());
    }
  }

 private:
  void add(const Platform& platform, std::string_view word, Span span, std::size_t count) {
    if (const Release* release = pinned_release(platform, word)) pins_.push_back({release, span, count > 1});
  }

  std::vector<Pin>& pins_;
};

}  // namespace

std::vector<const Release*> releases_in(const docker::ImageReference& image) {
  std::vector<const Release*> found;
  const auto add = [&](const Release* release) {
    if (release != nullptr && !has_item(found, release->platform, &Release::platform))
      found.push_back(release);
  };
  const std::string tag = replace_all(image.tag, "_", "-");
  const Platform* own = platform_named(image.short_name());
  if (own != nullptr && is_named_for_its_platform(image)) add(find_release(*own, before(tag, "-")));
  for (const std::string_view part : {std::string_view(tag), image.short_name()}) {
    const std::vector<std::string_view> words = split(part, '-');
    for (std::size_t i = 0; i < words.size(); ++i) {
      add(release_at(std::span(words).subspan(i)));
      add(system_called(words[i]));
    }
  }
  return found;
}

Pins::Pins(const Repo& repo) {
  PinReader reader(all);
  const auto each_named = [&](std::string_view name, const auto& read) {
    for (const File* file : repo.files_named(name)) {
      if (file->is_linted()) read(*file);
    }
  };
  for (const Platform& platform : platforms()) {
    for (const std::string_view name : platform.pin_files)
      each_named(name, [&](const File& file) { reader.read_own_file(file, platform); });
  }
  each_named(".tool-versions", [&](const File& file) { reader.read_tool_versions(file); });
  each_named("runtime.txt", [&](const File& file) { reader.read_runtime_file(file); });
  for (const std::string_view name : {"mise.toml", ".mise.toml"})
    each_named(name, [&](const File& file) { reader.read_mise(file); });
}

}  // namespace seamlint::support
