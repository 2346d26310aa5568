#include <algorithm>
#include <unordered_set>

#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/jsonc.h"
#include "adapters/links/deploy/image/outputs.h"
#include "adapters/links/imports/imports.h"
#include "adapters/links/imports/tsconfig.h"
#include "adapters/sources/imports/script_config.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Command;
using docker::image_path;
using shell::Text;

constexpr std::size_t max_compiled_files = 2000;

std::string_view without_extension(std::string_view path) { return without_suffix(path, extension(path)); }

std::string_view common_directory(const std::vector<const File*>& files) {
  std::string_view common = files.empty() ? "" : parent_path(files.front()->path());
  for (const File* file : files) {
    while (!is_within(file->path(), common)) common = parent_path(common);
  }
  return common;
}

/// What `tsc` does with one `tsconfig.json` at its place in an image.
class Compilation {
 public:
  Compilation(const File& config, std::string_view place, const Contents& contents)
      : config_(config), place_(parent_path(place)), contents_(contents) {}

  Outputs outputs() const {
    const auto& settings = config_.get<imports::TsConfig>();
    if (option("noEmit").is_true() || option("emitDeclarationOnly").is_true()) return std::vector<Write>();
    if (!option("outDir") || settings.output_directories.empty() || option("outFile") ||
        field("references") || !is_within(settings.output_directories.front(), directory())) {
      return std::nullopt;
    }
    const std::string output = in_image(settings.output_directories.front());
    const std::vector<const File*> sources = inputs(settings.output_directories.front());
    if (sources.empty() || sources.size() > max_compiled_files) return std::nullopt;

    std::vector<std::string_view> roots{settings.root_directory ? *settings.root_directory
                                                                : common_directory(sources)};
    if (!settings.root_directory && (option("composite") || may_be_typescript_6()))
      add_once(roots, directory());
    std::vector<Write> writes;
    for (const char* rest : {"*.d.*", "*.map", "*.json", "*.tsbuildinfo"}) {
      writes.push_back({Write::Kind::file, join_path(output, as_pattern(rest))});
    }
    for (const std::string_view root : roots) {
      for (const File* source : sources) {
        if (!is_within(source->path(), root)) return std::nullopt;
        const std::string_view suffix = extension(source->path());
        const std::string name =
            fmt::format("{}.{}js", without_extension(relative_path(source->path(), root)),
                        suffix.starts_with(".m")   ? "m"
                        : suffix.starts_with(".c") ? "c"
                                                   : "");
        writes.push_back({Write::Kind::file, join_path(output, name), source});
      }
    }
    return writes;
  }

 private:
  std::string_view directory() const { return parent_path(config_.path()); }
  std::string in_image(std::string_view path) const {
    return join_path(place_, relative_path(path, directory()));
  }

  const Node& inherited(std::string_view key, bool is_option) const {
    for (const File* file : imports::extension_chain(config_)) {
      const Node& root = jsonc_of(*file).root();
      if (const Node& value = is_option ? root["compilerOptions"][key] : root[key]) return value;
    }
    return missing_node();
  }
  const Node& option(std::string_view key) const { return inherited(key, true); }
  const Node& field(std::string_view key) const { return inherited(key, false); }

  /// From that version on, `rootDir` is the configuration's directory unless it is stated.
  bool may_be_typescript_6() const {
    const auto* package = manifest::package_above(config_.repo(), manifest::Ecosystem::npm, directory());
    if (package == nullptr) return true;
    const auto declared = manifest::dependencies_in_reach(*package, "typescript");
    return declared.empty() || !declared.front()->range ||
           !declared.front()->range->intersection(VersionRange::at_least(Version({6}))).is_empty();
  }

  std::vector<Glob> patterns(std::string_view key) const {
    std::vector<Glob> globs;
    for (const Node& item : field(key).items()) {
      const bool is_own = item.text.starts_with("${configDir}");
      const auto path = resolve_path(is_own ? directory() : parent_path(item.span.path()),
                                     without_prefix(item.text, "${configDir}/"));
      if (path) globs.emplace_back(path->empty() ? "**" : *path);
    }
    return globs;
  }

  /// The files that it lists, and those that they import.
  std::vector<const File*> inputs(std::string_view output) const {
    std::vector<Glob> included = patterns("include");
    add_all(included, patterns("files"));
    const std::vector<Glob> excluded = patterns("exclude");
    const auto is_compiled = [&](const File* file) {
      const std::string_view suffix = extension(file->path());
      return !contains(file_name(file->path()), ".d.") && !is_within(file->path(), output) &&
             (is_one_of(suffix, {".ts", ".tsx", ".mts", ".cts"}) ||
              (option("allowJs").is_true() && is_one_of(suffix, {".js", ".jsx", ".mjs", ".cjs"})));
    };
    std::vector<const File*> files;
    for (const docker::ImageFile& file : contents_.list(place_)) {
      const auto covers = [&](const Glob& glob) { return glob.covers(file.source->path()); };
      if (is_compiled(file.source) && !contains(file.path, "/.") && std::ranges::none_of(excluded, covers) &&
          (included.empty() || std::ranges::any_of(included, covers))) {
        files.push_back(file.source);
      }
    }
    std::unordered_set<const File*> seen(files.begin(), files.end());
    for (std::size_t index = 0; index < files.size() && files.size() <= max_compiled_files; ++index) {
      for (const imports::Import& import : imports::imports_of(*files[index])) {
        const File* file = import.form != imports::Form::require ? import.file() : nullptr;
        const bool is_input = file != nullptr && (is_compiled(file) || file->path().ends_with(".json"));
        if (is_input && seen.insert(file).second) files.push_back(file);
      }
    }
    return files;
  }

  const File& config_;
  std::string place_;
  const Contents& contents_;
};

Outputs tsc_outputs(const Command& command, const Contents& contents) {
  const std::vector<Text>& words = command.arguments;
  if (has_item(words, "--noEmit", &Text::value)) return std::vector<Write>();
  std::string place = command.directory;
  for (const Text& word : words) {
    if (word.value.starts_with('-') &&
        !is_one_of(word.value, {"-p", "--project", "-b", "--build", "--skipLibCheck"})) {
      return std::nullopt;
    }
    if (!word.value.starts_with('-')) place = image_path(command.directory, word.value);
  }
  if (!place.ends_with(".json")) place = join_path(place, "tsconfig.json");
  const File* config = contents.find(place);
  return config != nullptr ? Compilation(*config, place, contents).outputs() : std::nullopt;
}

/// The entries of a bundler, each with the name that it is given, if any.
struct Bundle {
  std::vector<std::pair<std::string, std::string>> entries;
  std::string folder = "dist";
};

std::optional<Bundle> configured_bundle(const Command& command, const Contents& contents) {
  const File* config = nullptr;
  for (const char* ending : {"ts", "mts", "js", "mjs", "cjs"}) {
    const std::string name = fmt::format("{}.config.{}", before(command.program, "-"), ending);
    if (config == nullptr) config = contents.find(join_path(command.directory, name));
  }
  if (config == nullptr) return Bundle();
  const Node& settings = imports::exported_object(*config);
  const auto is_computed = [&](const char* key) { return config->holds(key) && !settings[key]; };
  if (!settings.is_map() || is_computed("outDir") || is_computed("entry") || config->holds("...") ||
      config->holds("onSuccess") || config->holds("unbundle") || config->holds("entryFileNames")) {
    return std::nullopt;
  }
  Bundle bundle;
  if (settings["outDir"]) bundle.folder = settings["outDir"].text;
  const Node& entry = settings["entry"];
  for (const Node& item : entry.is_map() ? entry.entries() : entry.one_or_many()) {
    bundle.entries.emplace_back(entry.is_map() ? item.key : "", item.text);
  }
  return bundle;
}

Outputs bundler_outputs(const Command& command, const Contents& contents) {
  const bool is_esbuild = command.program == "esbuild";
  const std::vector<std::string_view> valued{"--format", "-d",         "--out-dir",
                                             "--target", "--platform", "--external"};
  const shell::CommandLine line =
      shell::split_arguments(command.arguments, std::span(valued).first(is_esbuild ? 0 : valued.size()));
  std::optional<Bundle> bundle = is_esbuild ? Bundle{.folder = ""} : configured_bundle(command, contents);
  if (!bundle || contains(command.text, "--entry") ||
      line.has({"--config", "-c", "--outbase", "--onSuccess"}))
    return std::nullopt;
  if (const Text* folder = line.value({"-d", "--out-dir", "--outdir"})) bundle->folder = folder->value;
  if (!line.operands.empty()) bundle->entries.clear();
  for (const Text& operand : line.operands) bundle->entries.emplace_back("", operand.value);

  std::vector<const File*> sources;
  for (const auto& [name, path] : bundle->entries)
    sources.push_back(contents.find(image_path(command.directory, path)));
  if (sources.empty() || has_item(sources, nullptr)) return std::nullopt;
  if (const Text* file = line.value({"--outfile"})) {
    return std::vector<Write>{
        {Write::Kind::file, image_path(command.directory, file->value), sources.front()}};
  }
  if (bundle->folder.empty()) return std::nullopt;
  const std::string folder = image_path(command.directory, bundle->folder);
  // Shared chunks have a hash in their names.
  std::vector<Write> writes{{Write::Kind::file, join_path(folder, as_pattern("*-*"))}};
  for (std::size_t index = 0; index < sources.size(); ++index) {
    std::string_view name = bundle->entries[index].first;
    if (name.empty())
      name = without_extension(relative_path(sources[index]->path(), common_directory(sources)));
    writes.push_back(
        {Write::Kind::file, join_path(folder, fmt::format("{}.{}", name, unknown_text)), sources[index]});
  }
  return writes;
}

}  // namespace

Outputs script_outputs(const Command& command, const Contents& contents) {
  return command.program == "tsc" ? tsc_outputs(command, contents) : bundler_outputs(command, contents);
}

}  // namespace seamlint::deploy
