#include "adapters/links/deploy/image/script_imports.h"

#include <unordered_set>

#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/imports/imports.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// Where Node looks for a relative specifier.
std::vector<std::string> places_of_import(std::string_view importer, const imports::Import& import) {
  const std::string path = docker::image_path(parent_path(importer), import.specifier);
  const std::string_view suffix = extension(import.file()->path());
  return {path,
          fmt::format("{}{}", path, suffix),
          fmt::format("{}/index{}", path, suffix),
          fmt::format("{}{}", without_suffix(path, extension(path)), suffix),
          path + ".js",
          path + "/package.json"};
}

bool is_loaded_at_once(const imports::Import& import) {
  return import.specifier.starts_with('.') && !import.is_guarded && import.form != imports::Form::dynamic &&
         import.file() != nullptr && !contains(file_name(import.file()->path()), ".d.");
}

void add_script_imports(const Process& process, const Run& run, std::vector<StartupImport>& found) {
  const Contents contents = run.moment.contents();
  const docker::Command& command = run.command;
  std::vector<docker::ImageFile> files;
  for (const std::string& path : places_of_script(command, script_word(command).value_or(command.word))) {
    // A file that is compiled or bundled is not the tracked one.
    if (files.empty() && contents.find(path) == run.script) files.push_back({path, run.script});
  }
  std::unordered_set<const File*> seen{run.script};
  for (std::size_t index = 0; index < files.size(); ++index) {
    const docker::ImageFile importer = files[index];
    for (const imports::Import& import : imports::imports_of(*importer.source)) {
      if (!is_loaded_at_once(import)) continue;
      StartupImport reached{&process, import.span, import.specifier, true, import.file(), Truth::no};
      for (const std::string& path : places_of_import(importer.path, import)) {
        const File* file = contents.find(path);
        if (file != nullptr && seen.insert(file).second) files.push_back({path, file});
        const bool is_folder = file == nullptr && contents.files().holds(path);
        if (!is_folder) reached.is_in_image = either(reached.is_in_image, contents.has(path));
        if (file != nullptr) break;
      }
      if (reached.is_in_image == Truth::yes || !import.is_type_only()) found.push_back(std::move(reached));
    }
  }
}

}  // namespace

std::vector<StartupImport> script_imports_of(const Process& process) {
  std::vector<StartupImport> found;
  for (const Run& run : Trace::of(process).runs) {
    const bool is_script = run.script != nullptr && imports::is_script(run.script->path());
    if (is_script && run.phase == Run::Phase::start && run.command.is_certain())
      add_script_imports(process, run, found);
  }
  return found;
}

}  // namespace seamlint::deploy
