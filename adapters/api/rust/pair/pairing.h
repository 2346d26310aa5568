#pragma once

#include <map>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "adapters/api/rust/model/names.h"
#include "adapters/api/rust/pair/changes.h"

// The two steps that fill an `ApiDiff`.
namespace seamlint::rust {

Entry member_entry(const Item& member, Role role, const Entry& parent);
/// Whether the language lets users reach a member, hidden or not.
bool is_accessible(const Entry& member);
/// The first item of this crate that an impl's header names.
const Item* owner_of(const Item& impl);
/// Whether it gives a trait that users of stable Rust can name.
bool is_trait_impl(const Item& impl);
/// Adds `later` to the successors of `earlier`.
void link_successor(const Item& earlier, const Item& later, Arena& arena);

/// Walks the modules of both versions side by side, and matches what they hold by name and namespace.
class PathPairing {
 public:
  explicit PathPairing(ApiDiff& diff) : diff_(diff) {}

  /// Gives the pairs whose members are still to be compared.
  std::vector<Change*> run();

 private:
  struct Side {
    const Item* module;
    PathState state;

    const ModuleScope& scope() const { return module->crate->scopes.at(module); }
  };

  struct Visit {
    Side baseline;
    Side current;
    std::string_view path;
    /// The module pairs on the way here.
    std::vector<const Item*> ancestors;
  };

  void compare_modules(const Visit& visit);
  void compare_name(const Visit& visit, const ModuleScope::Key& key, const Name& name);
  void compare_foreign_globs(const Visit& visit);
  void enter(const Visit& visit, std::string_view segment, const Name& old_name, const Name& new_name);
  void pair(Entry baseline, Entry current);
  Change& remove(Entry baseline);
  void link_targets_of_aliases();
  void link_unnameable_items();

  ApiDiff& diff_;
  std::queue<Visit> queue_;
  std::map<std::tuple<const Item*, const Item*, PathState, PathState>, int> visits_;
  std::set<std::tuple<const Item*, const Item*, Role, bool, bool>> paired_;
  std::vector<Change*> owners_;
};

/// Matches the fields, variants, associated items and impls of paired items, and pairs the types that only
/// their signatures lead to.
class MemberPairing {
 public:
  explicit MemberPairing(ApiDiff& diff);

  void run(std::vector<Change*> pairs);

 private:
  Change* pair(const Entry& baseline, const Entry* current, Change& parent);
  void compare_parts(Change& owner);
  void compare_declared_members(Change& owner);
  void compare_inherent_members(Change& owner);
  void compare_impls(Change& owner);
  void compare_exported_functions();
  void follow_signature(const Change& change);
  void follow_types(const Term& baseline, const Term& current, const Change& through);

  std::span<const Item* const> impls_of(const Item& owner) const;
  std::vector<Entry> inherent_members(const Entry& owner) const;
  const Term* deref_target(const Item& type) const;
  bool is_supplied_otherwise(const Change& owner, const Item& member) const;

  ApiDiff& diff_;
  /// By `owner_of`.
  std::unordered_map<const Item*, std::vector<const Item*>> impls_;
  std::set<std::pair<const Item*, const Item*>> followed_;
  std::vector<Change*> pending_;
};

}  // namespace seamlint::rust
