#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/api/python/model/store.h"
#include "adapters/api/python/read/source/imports.h"
#include "adapters/core/formats/glob.h"

namespace seamlint::python_api {

/// What one version of a package consists of.
struct ApiInput {
  std::vector<SourceFile> files;
  Pythons pythons = every_python;
  /// Globs over dotted paths that are not public, with all that lies below them.
  std::vector<std::string> exclude;
  /// Whether a build may make a module that has no file here.
  std::function<bool(std::string_view module)> may_generate;
  /// Whether it is a wheel, to which no build adds a module.
  bool is_built = false;
};

/// Whether users may import a module, as far as its name tells.
bool is_public_module(std::string_view name);

/// Orders the paths to one item: fewest parts first, then the name that it is defined under, then length.
bool is_shorter_path(std::string_view left, std::string_view right, const Item& item);

/// The public API of one version of a package. The outlines must outlive it.
class Api {
 public:
  Api(ApiInput input, const Outlines& outlines);

  /// The public ones, by name.
  const std::vector<const Module*>& modules() const { return modules_; }
  /// Null if there is none, or it is not public.
  const Module* find_module(std::string_view name) const;
  /// For each item that a public module offers, the name on its shortest path. Sorted by path.
  const std::vector<const Member*>& exports() const { return exports_; }

  const OwnImports& imports() const { return imports_; }

  bool is_excluded(std::string_view path) const;
  bool may_generate(std::string_view module) const { return input_.may_generate(module); }
  /// The syntax errors of public modules, and of those that they lead to.
  const std::vector<Diagnostic>& problems() const { return problems_; }

 private:
  void find_exports();
  void name_nested_classes(const Class& type);

  ApiInput input_;
  std::vector<Glob> excluded_;
  Store store_;
  std::vector<const Module*> modules_;
  std::vector<const Member*> exports_;
  std::vector<Diagnostic> problems_;
  OwnImports imports_;
};

/// `shop.cart.total`, by the shortest path of the member's owner.
std::string path_of(const Member& member);

/// Whether a package's name is just one of its submodules.
bool is_submodule(const Member& member);

}  // namespace seamlint::python_api
