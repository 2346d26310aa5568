#include "adapters/sources/python/resolve.h"

#include "adapters/sources/python/names.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

/// No file has a longer path, so a longer name is no module of the tree.
constexpr std::size_t max_module_name_length = 4096;

}  // namespace

std::vector<std::string> module_paths(std::string_view root, std::string_view name) {
  const std::string stem = join_path(root, replace_all(name, ".", "/"));
  return {join_path(stem, "__init__.py"), stem + ".py"};
}

const File* find_module(const Repo& repo, std::span<const std::string> roots, std::string_view name) {
  for (const std::string& root : roots) {
    for (const std::string& path : module_paths(root, name)) {
      if (const File* file = repo.find(path)) return file;
    }
  }
  return nullptr;
}

bool is_source_or_stub(std::string_view path) { return is_one_of(extension(path), {".py", ".pyi"}); }

std::string module_name(std::string_view root, std::string_view path) {
  const std::string_view stem = is_source_or_stub(path) ? before(file_name(path), ".") : "";
  return child_name(package_name(root, path), stem == "__init__" ? "" : stem);
}

std::string package_name(std::string_view root, std::string_view path) {
  return replace_all(parent_path(relative_path(path, root)), "/", ".");
}

std::optional<std::string> absolute_name(std::string_view package, std::uint32_t level,
                                         std::string_view module) {
  if (level == 0) return std::string(module);
  for (; level > 1 && !package.empty(); --level) package = parent_name(package);
  if (package.empty()) return std::nullopt;
  return child_name(package, module);
}

std::vector<std::string> imported_names(const Import& import, std::string_view package) {
  std::vector<std::string> names;
  const auto module = absolute_name(package, import.level, import.module);
  if (!module || module->size() > max_module_name_length) return names;
  for (std::size_t dot = module->find('.'); dot != std::string::npos; dot = module->find('.', dot + 1)) {
    names.push_back(module->substr(0, dot));
  }
  names.push_back(*module);
  for (const ImportedName& name : import.names) {
    if (name.name != "*") names.push_back(child_name(*module, name.name));
  }
  return names;
}

}  // namespace seamlint::python
