#include "adapters/links/imports/uses.h"

#include <algorithm>
#include <unordered_map>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/directory.h"
#include "adapters/links/imports/entries.h"
#include "adapters/links/imports/resolve.h"
#include "adapters/sources/imports/tokens.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using manifest::Dependency;
using manifest::Ecosystem;
using manifest::Manifest;

/// Without a generator, what a build script writes is spelled in its own text, or is constants.
bool has_code_generator(const Manifest& package) {
  static const Regex generator(
      "build|gen$|gen[-_]|compile|proto|progenitor|typify|lalrpop|capnp|flat|uniffi|thrift|openapi|graphql|"
      "cynic|slint");
  static const Regex constants("vergen|build[-_]info");
  return std::ranges::any_of(manifest::dependencies_of(package).all, [](const Dependency& dependency) {
    return dependency.kind == Dependency::Kind::build &&
           (dependency.origin == Dependency::Origin::path ||
            (generator.is_found_in(dependency.name) && !constants.is_found_in(dependency.name)));
  });
}

struct Uses {
  explicit Uses(const Manifest& package) {
    for (const Import* import : imports_in(package)) {
      if (package.ecosystem != Ecosystem::python) break;
      for (const Dependency* provider : import->declarations()) of_python[provider].push_back(import);
    }
    const auto& files = source_files(package);
    const auto is_elsewhere = [&](const Entry& entry) {
      return !entry.sources.empty() && entry.sources[0]->path().ends_with(".rs") &&
             !has_item(files, entry.sources[0]);
    };
    const auto reaches_out = [&](const Import* import) {
      const bool is_code =
          import->form == Form::module || (import->form == Form::embed && import->specifier.ends_with(".rs"));
      const File* file = is_code ? import->file() : nullptr;
      return is_code && (file == nullptr || owner_of(*file) != &package || !file->is_linted());
    };
    const auto loads_generated_code = [&](const Import* import) {
      if (package.ecosystem == Ecosystem::go && import->name == package.name) {
        const std::string_view folder = relative_path(import->specifier, package.name);
        return !folder.empty() && !package.repo().has_directory(join_path(package.directory, folder));
      }
      if (package.ecosystem != Ecosystem::npm || !import->specifier.starts_with('.')) return false;
      // One absent file mostly holds a version, and a whole folder a generated client.
      const auto path = resolve_path(parent_path(import->span.path()), import->specifier);
      return path && !package.repo().has_directory(parent_path(*path)) && contains(*path, "/") &&
             !contains(to_lower(file_name(*path)), "version") &&
             is_shipped_code(package, file_of(import->span)) && import->file() == nullptr;
    };
    const auto hides_code = [&](const File* file) {
      return written_imports(*file).has_unseen_code && (!file->is_readable() || has_code_generator(package));
    };
    is_complete = std::ranges::none_of(imports_in(package), loads_generated_code) && !files.empty() &&
                  std::ranges::none_of(entries_of(package), is_elsewhere) &&
                  std::ranges::none_of(imports_in(package), reaches_out) &&
                  std::ranges::none_of(files, hides_code);
  }

  std::unordered_map<const Dependency*, std::vector<const Import*>> of_python;
  bool is_complete;
};

bool is_prose_or_lock(std::string_view path) {
  static const Regex pattern(
      R"((?i)\.(md|rst|txt|adoc|lock|lockb|sum|snap|map|svg|png|jpe?g|gif|woff2?|patch)$|-lock\.|shrinkwrap|)"
      R"((^|/)(go\.mod|licen[cs]e[^/]*|notice|changelog|readme)$|(^|/)\.(changeset|yarn)/)");
  return pattern.is_found_in(path);
}

/// Looks for all unimported dependencies of a package in one pass over its files.
class Mentions {
 public:
  explicit Mentions(const Manifest& package) : package_(package) {
    for (const Dependency& dependency : manifest::dependencies_of(package).all) {
      if (dependency.is_indirect || !imports_of(dependency).items.empty()) continue;
      wanted_.emplace(dependency.key, dependency.name);
      if (package.ecosystem != Ecosystem::npm)
        wanted_.emplace(replace_all(dependency.key, "-", "_"), dependency.name);
      if (package.ecosystem == Ecosystem::npm) want_short_name(dependency.name);
    }
    search_manifest(package);
    search_folder(*package.repo().get<Directories>().find(package.directory));
    const manifest::PackageWorkspace* workspace = manifest::workspace_of(package);
    if (workspace != nullptr && workspace->root != nullptr && workspace->root != &package)
      search_checker_settings(*workspace->root);
  }

  std::unordered_map<std::string, manifest::StatedText> found;

 private:
  /// Tools let their configuration call `eslint-plugin-x` just `x`, and `@scope/eslint-config` just `@scope`.
  void want_short_name(const std::string& name) {
    static const Regex plugin(
        R"(^(@[^/]+/)?(?:[a-z]+-)?(?:plugin|config|preset|resolver|environment|import-resolver)(?:-(.+))?$)");
    const auto parts = plugin.find(name);
    if (!parts.empty()) wanted_.emplace(without_suffix(fmt::format("{}{}", parts[1], parts[2]), "/"), name);
  }

  void search_words(std::string_view text, const std::function<Span(std::string_view)>& place) {
    const auto is_part = [](char c) {
      return is_word_char(c) || c == '@' || c == '/' || c == '.' || c == '-';
    };
    for (auto begin = text.begin(); (begin = std::find_if(begin, text.end(), is_part)) != text.end();) {
      const std::string_view word(begin, std::find_if_not(begin, text.end(), is_part));
      begin += word.size();
      if (word.size() > 300) continue;
      for (auto name = after_last(word, "node_modules/"); !name.empty(); name = parent_path(name)) {
        for (auto [next, end] = wanted_.equal_range(std::string(name.substr(0, name.find('@', 1))));
             next != end; ++next)
          found.try_emplace(next->second, std::string(word), place(word));
      }
    }
  }

  void search_values(const Node& node) {
    search_words(node.key, [&](std::string_view) { return node.key_span; });
    search_words(node.text, [&](std::string_view) { return node.span; });
    for (const Node& child : node.children) search_values(child);
  }

  void search_manifest(const Manifest& package) {
    if (package.ecosystem == Ecosystem::npm) {
      for (const Node& field : manifest::npm_fields(package).entries()) {
        const bool is_idle = is_one_of(
            field.key, {"dependencies", "devDependencies", "peerDependencies", "peerDependenciesMeta",
                        "optionalDependencies", "overrides", "resolutions", "description", "keywords"});
        if (!is_idle) search_values(field);
      }
    }
    if (package.ecosystem == Ecosystem::go) {
      for (const auto& [verb, words, comment] : manifest::go_directives(*package.file)) {
        if (verb == "tool") search_text(*package.file, words[0]);
      }
    }
    search_checker_settings(package);
  }

  void search_checker_settings(const Manifest& package) {
    if (package.ecosystem == Ecosystem::cargo) {
      for (const char* table : {"package", "workspace"})
        search_values((*static_cast<const manifest::CargoManifest&>(package).root)[table]["metadata"]);
    }
    if (package.ecosystem != Ecosystem::npm) return;
    search_values(manifest::npm_fields(package)["knip"]);
    for (const char* name : {"knip.json", "knip.jsonc", ".knip.json", ".knip.jsonc", "knip.ts", "knip.js",
                             "knip.config.ts", "knip.config.js"}) {
      if (const File* file = package.repo().find(join_path(package.directory, name))) search_file(*file);
    }
  }

  void search_text(const File& file, std::string_view part) {
    search_words(part, [&](std::string_view word) { return file.span_of(word); });
  }

  /// With few names left to find, seeking each is far quicker than splitting the text into words.
  bool may_hold_more(std::string_view text) const {
    constexpr std::size_t few = 12;
    return wanted_.size() > few ||
           std::ranges::any_of(wanted_, [&](const auto& wanted) { return contains(text, wanted.first); });
  }

  void search_file(const File& file) {
    std::erase_if(wanted_, [&](const auto& wanted) { return found.contains(wanted.second); });
    if (wanted_.empty()) return;
    const std::string_view suffix = extension(file.path());
    const auto text =
        is_prose_or_lock(file.path()) || &file == package_.file ? std::nullopt : file.text_if_readable();
    if (!text || !may_hold_more(*text)) return;
    const bool is_code = suffix == ".rs" || suffix == ".go" ||
                         (is_script(file.path()) && code_of_script(file).size() == 1 &&
                          code_of_script(file)[0].size() == text->size());
    if (!is_code) return search_text(file, *text);
    const Tokens tokens(*text, suffix == ".rs"   ? Dialect::rust
                               : suffix == ".go" ? Dialect::go
                                                 : Dialect::javascript);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].is_string() || tokens[at].kind == Token::Kind::piece) search_text(file, tokens[at].text);
    }
  }

  void search_folder(const Directory& top) {
    for (std::vector<const Directory*> pending = {&top}; !pending.empty();) {
      const Directory& folder = *pending.back();
      pending.pop_back();
      for (const File* file : folder.files) search_file(*file);
      for (const Directory* inner : folder.directories) {
        const Manifest* other = manifest::package_in(package_.repo(), package_.ecosystem, inner->path);
        // Node looks for a dependency in the packages around the one that imports it.
        if (other == nullptr || (package_.ecosystem == Ecosystem::npm && !manifest::is_member(*other)))
          pending.push_back(inner);
      }
    }
  }

  const Manifest& package_;
  /// From each spelling to the dependency's name.
  std::unordered_multimap<std::string, std::string> wanted_;
};

}  // namespace

Partial<const Import*> imports_of(const Dependency& dependency) {
  const Manifest& package = *dependency.package;
  const Uses& uses = manifest::derived<Uses>(package);
  if (package.ecosystem != Ecosystem::python)
    return {imports_named(package, dependency.name), uses.is_complete};
  const auto found = uses.of_python.find(&dependency);
  return {found != uses.of_python.end() ? found->second : std::vector<const Import*>(), uses.is_complete};
}

const manifest::StatedText* mention_of(const Dependency& dependency) {
  const auto& found = manifest::derived<Mentions>(*dependency.package).found;
  const auto mention = found.find(dependency.name);
  return mention != found.end() ? &mention->second : nullptr;
}

}  // namespace seamlint::imports
