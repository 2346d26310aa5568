#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/api/cpp/model/exports.h"
#include "adapters/api/cpp/packages/flags.h"
#include "adapters/api/cpp/read/stage.h"

namespace seamlint::cpp {

/// Code that does not parse even with stand-ins.
struct Unparsed {
  const Header* header = nullptr;
  std::string_view text;
  /// Its tokens, with one blank between them.
  std::string tokens;
  Diagnostic error;
};

/// The headers of one version of a library, parsed.
class Api {
 public:
  using Entities = std::span<const Entity* const>;

  /// `excluded` are globs over paths that are not public.
  Api(std::unique_ptr<Stage> stage, Flags flags, const std::vector<std::string>& excluded);
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;

  const Library& library() const { return stage_->library(); }
  const Stage& stage() const { return *stage_; }
  const Flags& flags() const { return flags_; }
  const std::deque<Entity>& entities() const { return entities_; }
  const std::deque<Item>& items() const { return items_; }
  const std::vector<Unparsed>& unparsed() const { return unparsed_; }

  /// What is declared right in `scope`, macros apart.
  Entities declared_as(std::string_view scope, std::string_view name) const;
  Entities declared_in(const std::string& scope) const;
  /// The specializations of a class template.
  Entities specializations_of(const Entity& record) const;
  const Entity* macro(const std::string& name) const;
  /// The class or enum with this key.
  const Entity* tag(const std::string& key) const;
  const Entity* tag_of(const Type& type) const;
  const Entity* symbol_holder(const std::string& symbol) const;
  /// Null if no header goes by that name.
  const Header* header(const std::string& name) const;

  const Exports& exports() const {
    return exports_.get([this] { return Exports(*this); });
  }
  bool is_foreign_name(const std::string& name) const { return foreign_names_.contains(name); }
  /// Whether it, or anything that it includes, declares a public name.
  bool declares_anything(const Header& header) const;
  /// Whether a unit that includes only this header has no more errors than the whole has.
  bool compiles_alone(const Header& header) const;

 private:
  using Index = std::unordered_map<std::string, std::vector<const Entity*>>;

  void add_unit(Unit unit);
  void add_unparsed(const Header& header, Place place, const std::string& message);
  void index(Entity& entity);

  std::unique_ptr<Stage> stage_;
  Flags flags_;
  std::deque<Entity> entities_;
  std::deque<Item> items_;
  std::vector<Unparsed> unparsed_;
  Index by_key_;
  Index by_scope_;
  Index specializations_;
  std::unordered_map<std::string, const Entity*> macros_;
  std::unordered_map<std::string, const Entity*> tags_;
  std::unordered_map<std::string, const Entity*> symbols_;
  std::unordered_map<std::string, const Header*> headers_;
  std::unordered_set<const Header*> declaring_headers_;
  std::unordered_set<std::string> foreign_names_;
  OnceMap<const Header*, bool> compiles_alone_;
  Once<Exports> exports_;
};

}  // namespace seamlint::cpp
