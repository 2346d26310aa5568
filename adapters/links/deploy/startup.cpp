#include "adapters/links/deploy/startup.h"

#include <algorithm>

#include "adapters/links/deploy/deployment.h"
#include "adapters/sources/python/resolve.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// Where module `name` would lie in the repository, less `.py`, seen from a file of `package`. Names are
/// compared rather than paths, since `COPY` may rename a package's directory.
std::string stem_beside(const File& importer, std::string_view package, std::string_view name) {
  const auto own = package.empty() ? std::vector<std::string_view>() : split(package, '.');
  const std::vector<std::string_view> wanted = split(name, '.');
  const auto [own_rest, wanted_rest] = std::ranges::mismatch(own, wanted);
  std::string_view directory = parent_path(importer.path());
  for (auto level = own_rest; level != own.end(); ++level) directory = parent_path(directory);
  return join_path(directory, join(std::span(wanted_rest, wanted.end()), "/"));
}

/// Whether `from package import name` gets something other than a submodule from the package's own code.
bool defines_otherwise(const python::Module& package, std::string_view name) {
  const python::Binding* binding = package.find(name);
  return binding != nullptr ? binding->kind != python::Binding::Kind::import
                            : package.binds(name) != Truth::no;
}

}  // namespace

Startup::Startup(const Process& process) : process_(process), program_(process.get<Program>()) {
  const Fact<Entry>& entry = program_.entry;
  modules.complete = imports.complete = entry ? entry->file.has_value() : entry.is_absent();
  if (!entry || !entry->file || !entry->file->file.path.ends_with(".py")) return;
  const std::string package = python::package_name(entry->file->root, entry->file->file.path);
  for (const std::string& parent : python::imported_names({.module = package}, "")) {
    if (const auto file = package.empty() ? std::nullopt : program_.search->find_module(parent)) {
      enqueue(*file);
    }
  }
  enqueue(*entry->file);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const ProcessFile importer = queue_[next];
    const python::Module& module = python::module_of(*importer.file.source);
    modules.items.push_back(&module);
    if (module.problem) modules.complete = imports.complete = false;
    for (const python::Import& import : module.imports) {
      // `with suppress(ImportError):` is a `try` by another name.
      const bool may_be_suppressed =
          import.context.in_block && contains(importer.file.source->text(), "suppress(");
      if (import.context.runs_at_startup() && !may_be_suppressed) follow(import, importer);
    }
  }
}

void Startup::enqueue(const ProcessFile& file) {
  if (seen_.insert(file.file.source).second) queue_.push_back(file);
}

const Startup::Found& Startup::find(const std::string& name) {
  const auto [entry, is_new] = found_.try_emplace(name);
  if (is_new) {
    entry->second.file = program_.search->find_module(name);
    entry->second.is_package = program_.search->has_package(name);
  }
  return entry->second;
}

void Startup::follow(const python::Import& import, const ProcessFile& importer) {
  const std::string package = python::package_name(importer.root, importer.file.path);
  const std::string stated = python::absolute_name(package, import.level, import.module).value_or("");
  for (const std::string& name : python::imported_names(import, package)) {
    const bool follows_import = name.size() > stated.size();
    if (follows_import && !stated.empty() && find(stated).file) {
      const Found& parent = find(stated);
      const python::Module& code = python::module_of(*parent.file->file.source);
      if (!parent.is_package || defines_otherwise(code, after_last(name, "."))) continue;
    }
    StartupImport reached{
        .process = &process_, .span = import.span, .name = name, .is_relative = import.level > 0};
    const Found& found = find(name);
    if (found.file) {
      enqueue(*found.file);
      reached.source = found.file->file.source;
      reached.is_in_image = Truth::yes;
    } else {
      const Repo& repo = importer.file.source->repo();
      const std::string stem = stem_beside(*importer.file.source, package, name);
      // Without its `__init__.py` a package can still be imported.
      reached.source = found.is_package ? nullptr : repo.find(join_path(stem, "__init__.py"));
      if (reached.source == nullptr) reached.source = repo.find(stem + ".py");
      const bool is_foreign = reached.source == nullptr && !found.is_package && !repo.has_directory(stem);
      if (is_foreign && !follows_import) return;
      if (reached.source == nullptr) continue;
      reached.is_in_image = program_.search->has_untracked(program_.search->paths_of(name));
    }
    imports.items.push_back(std::move(reached));
  }
}

StartupIndex::StartupIndex(const Repo& repo) {
  const std::deque<Process>& all = repo.get<Deployment>().processes();
  parallel_for(all.size(), [&](std::size_t index) { all[index].get<Startup>(); });
  for (const Process& process : all) {
    for (const python::Module* module : process.get<Startup>().modules) {
      std::vector<const Process*>& starters = processes[module];
      if (starters.empty()) modules.push_back(module);
      starters.push_back(&process);
    }
  }
}

}  // namespace seamlint::deploy
