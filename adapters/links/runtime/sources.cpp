#include "adapters/links/runtime/sources.h"

#include <algorithm>
#include <memory>
#include <ranges>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/entry.h"
#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/imports/imports.h"
#include "adapters/links/imports/resolve.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "adapters/sources/python/resolve.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

/// All that decides which sources are reached.
struct Origin {
  const File* entry = nullptr;
  bool runs_main = true;
  /// Where Python looks for modules, or the directory of a Java project.
  std::vector<std::string> roots;
  /// The container's `DJANGO_SETTINGS_MODULE`, if any.
  std::string settings;
};

/// Those of a Go package that a build for Linux compiles.
std::vector<const File*> go_files_in(const Repo& repo, std::string_view directory) {
  std::vector<const File*> files;
  for (const File* file : repo.files_under(directory)) {
    const std::string_view path = file->path();
    if (!path.ends_with(".go") || parent_path(path) != directory) continue;
    if (is_one_of(after_last(path, "_"), {"test.go", "windows.go", "darwin.go"})) continue;
    const std::string_view tags = before(after(before(file->text(), "\npackage "), "//go:build "), "\n");
    if (tags.empty() || contains(tags, "linux") || tags.starts_with('!')) files.push_back(file);
  }
  return files;
}

class SourceFinder {
 public:
  SourceFinder(const Origin& origin, Sources& sources)
      : origin_(origin), repo_(origin.entry->repo()), sources_(sources) {}

  void find() {
    sources_.language = code::language_of(origin_.entry->path());
    sources_.entry = origin_.entry;
    sources_.runs_main = origin_.runs_main;
    add(nullptr, origin_.entry, true);
    add_companions();
    while (!pending_.empty()) {
      const File* file = pending_.back();
      pending_.pop_back();
      if (sources_.language == "python") {
        follow_python(*file);
      } else if (sources_.language != "java") {
        for (const imports::Import& import : imports::imports_of(*file)) follow(*file, import);
      }
    }
  }

 private:
  void add(const File* importer, const File* file, bool is_at_once) {
    if (file == nullptr || code::language_of(file->path()) != sources_.language) return;
    if (importer != nullptr) add_once(sources_.imports[importer], file);
    const bool is_loaded = is_at_once && (importer == nullptr || sources_.loaded.contains(importer));
    const bool is_new = seen_.insert(file).second;
    if (is_new) sources_.files.push_back(file);
    if ((is_loaded && sources_.loaded.insert(file).second) || is_new) pending_.push_back(file);
  }

  /// What belongs to the entry without an import.
  void add_companions() {
    const std::string_view directory = parent_path(origin_.entry->path());
    if (sources_.language == "go") add_go_package(nullptr, directory);
    if (sources_.language == "rust")
      add(origin_.entry, repo_.find(join_path(without_suffix(directory, "/bin"), "lib.rs")), true);
    if (sources_.language == "java") {
      for (const File* file : repo_.files_under(origin_.roots.front())) add(nullptr, file, false);
    }
    if (sources_.language != "python") return;
    for (std::string_view folder = directory; !has_item(origin_.roots, folder) && !folder.empty();
         folder = parent_path(folder)) {
      add(nullptr, repo_.find(join_path(folder, "__init__.py")), true);
    }
  }

  void add_go_package(const File* importer, std::string_view directory) {
    const auto [known, is_new] = go_packages_.try_emplace(std::string(directory));
    if (is_new) known->second = go_files_in(repo_, directory);
    for (const File* file : is_new ? known->second : std::vector<const File*>()) add(nullptr, file, true);
    if (importer != nullptr && !known->second.empty())
      add_once(sources_.imports[importer], known->second.front());
  }

  void follow(const File& importer, const imports::Import& import) {
    if (sources_.language == "go") return follow_go(importer, import);
    if (import.is_marked_as_type || (sources_.language == "rust" && import.is_guarded)) return;
    add(&importer, import.file(), !import.is_guarded && import.form != imports::Form::dynamic);
  }

  void follow_go(const File& importer, const imports::Import& import) {
    if (import.package == nullptr || import.name.empty()) return;
    const manifest::Manifest* module =
        import.name == import.package->name ? import.package : import.sibling();
    if (module != nullptr)
      add_go_package(&importer, join_path(module->directory, relative_path(import.specifier, import.name)));
  }

  void follow_python(const File& importer) {
    std::string_view root = parent_path(importer.path());
    const auto holds_it = [&](const std::string& candidate) { return is_within(importer.path(), candidate); };
    if (const auto found = std::ranges::find_if(origin_.roots, holds_it); found != origin_.roots.end())
      root = *found;
    const std::string package = python::package_name(root, importer.path());
    for (const python::Import& import : python::module_of(importer).imports) {
      for (const std::string& name : python::imported_names(import, package)) {
        add(&importer, python::find_module(repo_, origin_.roots, name), import.context.runs_at_startup());
      }
    }
    static const Regex settings(R"(setdefault\(\s*["']DJANGO_SETTINGS_MODULE["'],\s*["']([\w.]+))");
    if (!contains(importer.text(), "DJANGO_SETTINGS_MODULE")) return;
    const std::vector<std::string_view> stated = settings.find(importer.text());
    const bool is_given = !origin_.settings.empty() && is_known(origin_.settings);
    if (is_given || !stated.empty()) {
      add(&importer, python::find_module(repo_, origin_.roots, is_given ? origin_.settings : stated[1]),
          is_known(origin_.settings));
    }
  }

  const Origin& origin_;
  const Repo& repo_;
  Sources& sources_;
  std::vector<const File*> pending_;
  std::unordered_set<const File*> seen_;
  std::unordered_map<std::string, std::vector<const File*>> go_packages_;
};

struct SharedSources {
  explicit SharedSources(const Repo& /*repo*/) {}

  OnceMap<std::string, std::unique_ptr<Sources>> by_origin;
};

const Sources* sources_from(const Origin& origin) {
  const std::string key = fmt::format("{}\n{}\n{}\n{}", origin.entry->path(), origin.runs_main,
                                      origin.settings, join(origin.roots, "\n"));
  return origin.entry->repo()
      .get<SharedSources>()
      .by_origin
      .get(key,
           [&] {
             auto sources = std::make_unique<Sources>();
             SourceFinder(origin, *sources).find();
             return sources;
           })
      .get();
}

Origin python_origin(const Run& run) {
  const docker::Command& command = run.command;
  const deploy::Program program(run);
  std::optional<deploy::ModuleSearch> search = program.search;
  std::optional<deploy::ProcessFile> entry = program.entry ? program.entry->file : std::nullopt;
  if (!entry && is_one_of(command.program,
                          {"celery", "daphne", "granian", "flask", "dramatiq", "waitress-serve", "uwsgi"})) {
    search.emplace(*run.moment.trace->process(), command, run.moment, std::vector{command.directory});
    for (const shell::Text& word : command.arguments) {
      if (!entry) entry = search->find_module(before(after_last(word.value, "="), ":"));
    }
  }
  if (!entry || !entry->file.path.ends_with(".py")) return {};
  const File* file = entry->file.source;
  Origin origin{file, command.program == "python" || command.is_module() || run.script == file};
  const std::string_view below = relative_path(entry->file.path, entry->root);
  if (file->path().ends_with(below))
    origin.roots.emplace_back(without_suffix(without_suffix(file->path(), below), "/"));
  for (std::string& root : search->source_roots()) add_once(origin.roots, std::move(root));
  const Fact<const docker::Variable*> settings = command.variables.find("DJANGO_SETTINGS_MODULE");
  if (!settings.is_absent()) origin.settings = settings ? std::string_view((*settings)->value) : unknown_text;
  return origin;
}

Origin java_origin(const java::Project& project) {
  const std::string root = join_path(project.directory, "src/main/java");
  for (const File* file : project.file->repo().files_under(root)) {
    if (file->path().ends_with(".java") && file->holds("static void main(")) return {file, true, {root}};
  }
  return {};
}

/// The source of a script that a tool without a model has compiled, such as `nest build`.
const File* guessed_source(const Run& run) {
  const std::optional<shell::Text> word = deploy::script_word(run.command);
  if (!word || !is_one_of(run.command.program, {"node", "bun"})) return nullptr;
  const std::string path = deploy::places_of_script(run.command, *word).items.front();
  const deploy::Contents contents = run.moment.contents();
  for (const deploy::Write& write : std::views::reverse(contents.writes())) {
    if (write.maker == nullptr || !write.covers(path)) continue;
    const auto manifest =
        docker::ImageFiles::of(*write.maker).find_nearest(write.maker->directory, "package.json");
    const auto* package =
        manifest ? manifest::npm_package_in(manifest->source->repo(), parent_path(manifest->source->path()))
                 : nullptr;
    // In a workspace, the end of the path may fit several packages.
    if (package == nullptr || manifest::workspace_of(*package) != nullptr || !contains(path, "dist/"))
      continue;
    return imports::source_of_output(
        *package, join_path(package->directory, fmt::format("dist/{}", after_last(path, "dist/"))));
  }
  return nullptr;
}

/// The tracked source among the words of a launcher, as in `streamlit run app.py` or `pm2-runtime server.js`.
const File* source_among_arguments(const Run& run) {
  const docker::Command& command = run.command;
  if (&run != run.moment.trace->main()) return nullptr;
  const deploy::Contents contents = run.moment.contents();
  for (const shell::Text& word : command.arguments) {
    const bool is_source = !code::language_of(word.value).empty() && !contains(word.value, "conf");
    if (const File* file =
            is_source ? contents.find(docker::image_path(command.directory, word.value)) : nullptr)
      return file;
  }
  return nullptr;
}

Origin origin_of(const Run& run) {
  if (const java::Project* project = deploy::started_project(run)) return java_origin(*project);
  const File* script = run.script != nullptr ? run.script : guessed_source(run);
  const std::string_view language = script != nullptr ? code::language_of(script->path()) : "python";
  if (language != "python") return language.empty() || language == "java" ? Origin() : Origin{script};
  Origin origin = python_origin(run);
  if (const File* named = origin.entry == nullptr ? source_among_arguments(run) : nullptr) {
    origin = {named, true, {std::string(parent_path(named->path()))}};
  }
  return origin;
}

struct ProgramCode {
  explicit ProgramCode(const Program& program) {
    for (const Run* run : program.starts()) {
      const Origin origin = run->is_followed ? Origin() : origin_of(*run);
      if (origin.entry != nullptr) starts.push_back({run, sources_from(origin)});
    }
  }

  std::vector<Start> starts;
};

}  // namespace

bool Sources::holds(std::string_view text) const {
  return std::ranges::any_of(files, [&](const File* file) { return contains(file->text(), text); });
}

const std::vector<Start>& code_of(const Program& program) { return program.get<ProgramCode>().starts; }

}  // namespace seamlint::runtime
