#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/api/python/model/store.h"
#include "adapters/api/python/read/load/class_draft.h"
#include "adapters/api/python/read/source/getattr.h"
#include "adapters/api/python/read/source/sources.h"

namespace seamlint::python_api {

/// A name that is more imports, aliases or bases away than this is opaque.
inline constexpr int max_resolution_depth = 200;

/// Works out what each name leads to, on demand, following imports and assignments. For one thread.
class Loader {
 public:
  Loader(Sources& its_sources, Store& its_store) : sources(its_sources), store(its_store) {}

  /// Null if the package has no such module. Its members are filled in by `finish`.
  Module* module(std::string_view name);
  /// Completes each module and class that has been asked for, and all that they lead to.
  void finish();

  /// What a name or dotted name in `scope` stands for; null if that cannot be told.
  const Item* resolve(const Expression& expression, const Scope& scope,
                      std::optional<std::uint32_t> offset = {});
  /// The canonical name of what it stands for, if that comes from outside the package; else empty.
  std::string_view outside_name(const Expression& expression, const Scope& scope);
  /// The value of a literal, or of a name for one.
  Fact<std::string> literal_of(const Expression& expression, const Scope& scope);
  Annotation annotation(const Expression& expression, const Scope& scope);

  /// What the scopes of one module or class bind a name to in the end, code and stub together.
  /// The item is null if they do not bind it.
  Member bound_in(std::span<const Scope* const> scopes, std::string_view name);
  /// An item of which nothing is known.
  Variable& opaque(std::string_view name, Span span);

  ClassDraft& add_draft(Class& type);
  ClassDraft& draft_of(const Class& type) { return *draft_by_class_.at(&type); }

  Sources& sources;
  Store& store;
  /// The classes that stand for bases from outside the package, by name.
  std::unordered_map<std::string_view, const Class*> outside_classes;

 private:
  /// An item, and the Pythons on which a name leads to it.
  struct Resolved {
    const Item* item = nullptr;
    Pythons pythons = every_python;
  };

  /// A name that a star import brings in.
  struct Starred {
    std::string_view module;
    Span span;
    Pythons pythons = every_python;
    bool is_public = false;
  };

  struct ModuleDraft {
    Module* module = nullptr;
    const ModuleSource* source = nullptr;
    /// Unknown if `__all__` cannot be evaluated.
    Fact<std::unordered_set<std::string_view>> listed;
    std::unordered_map<std::string_view, Starred> starred;
    std::unordered_map<std::string_view, SuppliedName> supplied;
    bool has_open_getattr = false;
    /// The module in which its `__getattr__` looks up every other name, if that can be read.
    const ModuleSource* forwards_to = nullptr;
    bool is_surveyed = false;
    /// Null for a name that is not bound; a member without an item is being resolved.
    std::unordered_map<std::string_view, Member*> members;
  };

  // In modules.cpp.
  ModuleDraft* draft_named(std::string_view name);
  ModuleDraft& surveyed(ModuleDraft& draft);
  void read_getattr(ModuleDraft& draft);
  void add_stars(ModuleDraft& draft, const ModuleSource& from, const Starred& path,
                 std::unordered_set<const ModuleSource*>& seen, int depth);
  const Member* member(ModuleDraft& draft, std::string_view name);
  Member find_member(ModuleDraft& draft, std::string_view name);
  Member supplied_member(ModuleDraft& draft, std::string_view name);
  Fact<const Item*> lazy_item(const LazyTarget& target);
  Resolved attribute_of(const Module& owner, std::string_view name);
  void complete(ModuleDraft& draft);

  // In loader.cpp.
  const Item* resolve_name(const Expression& name, const Scope& scope, std::uint32_t offset);
  const Item* attribute_of(const Item& object, const Expression& attribute);
  const Item* outside(std::string_view dotted_name, Span span);
  Resolved define(const Definition& definition, const Scope& scope);
  Resolved define_once(const Definition& definition, const Scope& scope);
  Resolved imported(const python::Import& import, const python::ImportedName* name, const Scope& scope);
  Resolved best_of(const Definitions& definitions, const Scope& scope);

  std::deque<ModuleDraft> modules_;
  std::unordered_map<std::string_view, ModuleDraft*> module_by_name_;
  std::deque<ClassDraft> classes_;
  std::unordered_map<const Class*, ClassDraft*> draft_by_class_;
  std::unordered_map<const Definition*, Resolved> defined_;
  std::unordered_map<std::string_view, const Item*> builtins_;
  int depth_ = 0;
};

}  // namespace seamlint::python_api
