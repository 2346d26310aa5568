#include "adapters/api/python/read/source/imports.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// Whether all that it offers, and all modules below it, can be seen.
bool is_plain_module(const ModuleSource& module) {
  if (module.code == nullptr || module.compiled != nullptr || module.is_broken) return false;
  const Scope& scope = *module.scopes[0];
  return !scope.is_dynamic && !scope.writes_sys_modules && scope.history("__path__").empty() &&
         !contains(module.code->text(), "meta_path");
}

bool may_bind(const ModuleSource& module, std::string_view name) {
  return name.starts_with("__") || std::ranges::any_of(module.scopes, [&](const Scope* scope) {
           return !scope->stars.empty() || !scope->history("__getattr__").empty() ||
                  !scope->in_force(name).empty();
         });
}

class ImportFollower {
 public:
  ImportFollower(Sources& sources, const std::function<bool(std::string_view)>& is_public)
      : sources_(sources), is_public_(is_public) {}

  OwnImports run() {
    for (const auto& [name, source] : sources_.modules()) {
      found_.present.insert(name);
      if (!is_public_(name)) continue;
      importer_ = name;
      for (pending_ = {sources_.open(name)}; !pending_.empty();) {
        const ModuleSource* module = pending_.back();
        pending_.pop_back();
        if (module->code != nullptr && !module->is_broken) follow(*module);
      }
    }
    return std::move(found_);
  }

 private:
  void follow(const ModuleSource& module) {
    for (const python::Statement& statement : *module.scopes[0]->body) {
      const auto* import = statement.as<python::Import>();
      if (import == nullptr || import->context.is_lazy) continue;
      const ModuleSource* target = reach(module.target_of(*import), import->span);
      if (target == nullptr) continue;
      for (const python::ImportedName& imported : import->names) {
        if (imported.name != "*") look_up(*target, imported, *import, module);
      }
    }
  }

  /// Imports each package on the way. Null for a module that is not there, or is another distribution's.
  const ModuleSource* reach(const std::string& path, Span span) {
    const ModuleSource* parent = nullptr;
    bool is_plain = true;
    for (const std::string_view part : split(path, '.')) {
      const std::string name(path.data(), part.data() + part.size());
      const ModuleSource* module = sources_.open(name);
      if (module == nullptr) {
        if (parent != nullptr && parent->is_package && is_plain)
          found_.missing.push_back({span, name, importer_, true});
        return nullptr;
      }
      if (!is_public_(name) && entered_.insert(module).second) pending_.push_back(module);
      is_plain = is_plain && (module->file() == nullptr || is_plain_module(*module));
      parent = module;
    }
    return parent;
  }

  void look_up(const ModuleSource& target, const python::ImportedName& imported, const python::Import& import,
               const ModuleSource& module) {
    const std::string path = fmt::format("{}.{}", target.name, imported.name);
    if (sources_.modules().contains(path)) {
      reach(path, import.span);
      return;
    }
    // In `from . import name`, a package cannot find the name by that very statement.
    const bool is_own = &target == &module && module.scopes[0]->history(imported.name).size() == 1 &&
                        module.scopes[0]->history(imported.name)[0].imported == &imported &&
                        module.scopes[0]->stars.empty();
    if (!is_plain_module(target) || (!is_own && may_bind(target, imported.name))) {
      found_.present.insert(path);
    } else {
      found_.missing.push_back({imported.span, path, importer_, target.is_package});
    }
  }

  Sources& sources_;
  const std::function<bool(std::string_view)>& is_public_;
  std::string importer_;
  std::vector<const ModuleSource*> pending_;
  std::unordered_set<const ModuleSource*> entered_;
  OwnImports found_;
};

}  // namespace

OwnImports follow_own_imports(Sources& sources, const std::function<bool(std::string_view)>& is_public) {
  return ImportFollower(sources, is_public).run();
}

}  // namespace seamlint::python_api
