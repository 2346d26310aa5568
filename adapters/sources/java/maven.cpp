#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/java/project.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::java {
namespace {

constexpr std::size_t max_parents = 16;
constexpr int max_property_lookups = 100;

/// A `pom.xml` with those of its parents that are in the tree.
class Pom {
 public:
  explicit Pom(const File& file) {
    for (const File* next = &file; next != nullptr && chain_.size() < max_parents; next = parent_of(*next)) {
      chain_.push_back(&xml_of(*next).root()["project"]);
    }
    const File* options =
        file.repo().find(join_path(parent_path(chain_.back()->span.path()), ".mvn/maven.config"));
    if (options != nullptr) options_ = options->text();
  }

  const Node& own() const { return *chain_.front(); }
  /// Whether a parent from outside the tree may set more. Spring Boot's sets nothing that matters here.
  bool has_foreign_parent() const {
    const Node& parent = (*chain_.back())["parent"];
    return parent && parent["artifactId"].text != "spring-boot-starter-parent";
  }

  /// The nearest setting, such as `build`, `finalName`.
  const Node& inherited(std::string_view section, std::string_view key) const {
    for (const Node* pom : chain_) {
      if (const Node& value = (*pom)[section][key]) return value;
    }
    return missing_node();
  }

  /// The entries of `plugins`, nearest first, with those of `pluginManagement`.
  std::vector<const Node*> plugins() const {
    std::vector<const Node*> found;
    for (const Node* pom : chain_) {
      for (const Node* list :
           {&(*pom)["build"]["plugins"], &(*pom)["build"]["pluginManagement"]["plugins"]}) {
        for (const Node& plugin : list->entries()) found.push_back(&plugin);
      }
    }
    return found;
  }

  bool has_text(std::string_view section, std::string_view text) const {
    return std::ranges::any_of(chain_,
                               [&](const Node* pom) { return contains((*pom)[section].span.text(), text); });
  }

  /// With `unknown_text` for each property that is not known.
  std::string expand(std::string_view text) const {
    std::string value(text);
    for (int count = 0; contains(value, "${"); ++count) {
      if (count == max_property_lookups || value.size() > 1000) return std::string(unknown_text);
      const std::string_view rest = after(value, "${");
      value = fmt::format("{}{}{}", before(value, "${"), property(before(rest, "}")), after(rest, "}"));
    }
    return value;
  }

 private:
  static const File* parent_of(const File& file) {
    const Node& parent = xml_of(file).root()["project"]["parent"];
    const std::string written = parent["relativePath"] ? parent["relativePath"].text : "..";
    const auto path =
        parent && !written.empty() ? resolve_path(parent_path(file.path()), written) : std::nullopt;
    if (!path) return nullptr;
    const File* found = file.repo().find(path->ends_with(".xml") ? *path : join_path(*path, "pom.xml"));
    const bool is_meant =
        found != nullptr && xml_of(*found).root()["project"]["artifactId"].text == parent["artifactId"].text;
    return is_meant ? found : nullptr;
  }

  std::string_view property(std::string_view name) const {
    const bool is_overridden =
        contains(options_, fmt::format("-D{}=", name)) || has_text("profiles", fmt::format("<{}>", name));
    const std::string_view field = without_prefix(name, "project.");
    const Node* value = &inherited("properties", name);
    if (is_one_of(field, {"artifactId", "version", "name"}) && !*value) value = &own()[field];
    if ((field == "version" && !*value) || field == "parent.version") value = &own()["parent"]["version"];
    return *value && !is_overridden ? std::string_view(value->text) : unknown_text;
  }

  std::vector<const Node*> chain_;
  std::string_view options_;
};

Fact<std::string> maven_archive(const Pom& pom) {
  const std::string packaging = pom.own()["packaging"] ? pom.expand(pom.own()["packaging"].text) : "jar";
  if (packaging == "pom") return {};
  const Node& stated = pom.inherited("build", "finalName");
  const std::string name = pom.expand(stated ? stated.text : "${project.artifactId}-${project.version}");
  const bool is_overridden = pom.inherited("build", "directory") || pom.has_text("profiles", "finalName") ||
                             pom.has_text("build", "<extension>") || (!stated && pom.has_foreign_parent());
  if (is_overridden || !is_known(name) || !is_one_of(packaging, {"jar", "war"})) return unknown;
  return fmt::format("target/{}.{}", name, packaging);
}

bool names_archives(const Node* plugin) {
  const std::string_view text = plugin->span.text();
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"finalName", "warName", "outputFile", "outputDirectory",
                                              "assembly", "shade", "antrun", "quarkus", "rename"},
      [&](std::string_view word) { return contains(text, word); });
}

Fact<Release> maven_release(const Pom& pom) {
  std::vector<const Node*> candidates;
  for (const std::string_view key : {"release", "target"}) {
    for (const Node* plugin : pom.plugins()) {
      if ((*plugin)["artifactId"].text == "maven-compiler-plugin")
        candidates.push_back(&(*plugin)["configuration"][key]);
    }
    candidates.push_back(&pom.inherited("properties", fmt::format("maven.compiler.{}", key)));
  }
  // Only Spring Boot's parent gives this property a meaning.
  if (pom.has_text("parent", "spring-boot-starter-parent")) {
    candidates.push_back(&pom.inherited("properties", "java.version"));
  }
  for (const Node* stated : candidates) {
    if (!*stated) continue;
    const auto number = release_number(pom.expand(stated->text));
    const bool is_overridden = pom.has_text("profiles", fmt::format("<{}>", stated->key));
    if (!number || is_overridden) return unknown;
    return Release{stated->span, *number};
  }
  return {};
}

struct MavenProject : Project {
  explicit MavenProject(const File& source)
      : Project{&source, std::string(parent_path(source.path())), "maven"} {
    const Pom pom(source);
    archive = maven_archive(pom);
    has_other_archives =
        std::ranges::any_of(pom.plugins(), names_archives) || pom.has_text("profiles", "<plugin>");
    release = maven_release(pom);
    has_toolchain = pom.has_text("build", "toolchain");
    for (const Node& module : pom.own()["modules"].entries()) add_once(modules, pom.expand(module.text));
  }
};

}  // namespace

const Project* maven_project_in(const Repo& repo, std::string_view directory) {
  const File* file = repo.find(join_path(directory, "pom.xml"));
  return file != nullptr && xml_of(*file).root()["project"] ? &file->get<MavenProject>() : nullptr;
}

}  // namespace seamlint::java
