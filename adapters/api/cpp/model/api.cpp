#include "adapters/api/cpp/model/api.h"

#include <algorithm>

#include "adapters/api/cpp/model/publicity.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/api/cpp/read/units.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

template <class Map>
typename Map::mapped_type value_or_null(const Map& map, const std::string& key) {
  const auto found = map.find(key);
  return found != map.end() ? found->second : nullptr;
}

template <class Map>
Api::Entities entities_at(const Map& map, const std::string& key) {
  const auto found = map.find(key);
  return found != map.end() ? Api::Entities(found->second) : Api::Entities();
}

const Directive* directive_at(const Header& header, std::string_view at) {
  const std::vector<Directive>& all = header.lexed.directives;
  const auto found = std::partition_point(
      all.begin(), all.end(), [at](const Directive& one) { return one.text.end() <= at.begin(); });
  return found != all.end() && starts_within(at, found->text) ? &*found : nullptr;
}

void read_macro_text(Entity& macro) {
  const Directive* directive = directive_at(*macro.header, macro.header->text_at(macro.place));
  if (directive == nullptr || directive->arguments.size() < 2) return;
  const Tokens& tokens = directive->arguments;
  auto next = tokens.begin() + 1;
  macro.is_function_like = *next == "(" && next->data() == tokens[0].data() + tokens[0].size();
  if (macro.is_function_like) {
    for (; next != tokens.end() && next[-1] != ")"; ++next) {
      if (*next == "...") macro.is_variadic = true;
      if (is_identifier(*next) && (next + 1 == tokens.end() || next[1] != "..."))
        macro.parameters.push_back({.name = std::string(*next)});
    }
  }
  if (next != tokens.end()) macro.value = std::string(next->begin(), tokens.back().end());
}

/// The names that some header undefines and that are not defined at the end of the unit.
std::set<std::string_view> undefined_macros(const Stage& stage, const Unit& unit) {
  std::set<std::string_view> names;
  for (const Header& header : stage.headers()) {
    for (const Directive& directive : header.lexed.directives) {
      if (directive.name == "undef") names.insert(directive.argument(0));
    }
  }
  for (const std::string& name : unit.tested_macros) names.erase(name);
  return names;
}

void mark_moving_values(std::deque<Entity>& entities) {
  std::unordered_set<std::string_view> closed_enums;
  for (auto entity = entities.rbegin(); entity != entities.rend(); ++entity) {
    if (entity->kind != Entity::Kind::enumerator) continue;
    if (entity->name.starts_with('_') && !is_sentinel_name(entity->name)) continue;
    // Several may close an enum, as in `..., SHOP_COUNT, SHOP_LAST = SHOP_COUNT - 1`.
    const bool closes = is_sentinel_name(entity->name) && !closed_enums.contains(entity->id);
    if (!closes) closed_enums.insert(entity->id);
    const std::string upper = to_upper(entity->name);
    entity->has_moving_value =
        closes || (contains(upper, "VERSION") &&
                   is_one_of(after_last(upper, "_"), {"VERSION", "MAJOR", "MINOR", "PATCH", "NUMBER"}));
  }
}

}  // namespace

Api::Api(std::unique_ptr<Stage> stage, Flags flags, const std::vector<std::string>& excluded)
    : stage_(std::move(stage)), flags_(std::move(flags)) {
  for (Unit& unit : read_units(*stage_, flags_)) add_unit(std::move(unit));
  for (const Header& header : stage_->headers()) headers_.try_emplace(header.name, &header);
  for (Entity& entity : entities_) index(entity);
  for (Entity& entity : entities_) {
    if (entity.is_member) entity.owner = tag(entity.scope);
  }
  mark_moving_values(entities_);
  items_ = list_items(*this, excluded);
  mark_publicity(*this, entities_, items_);
  for (const Item& item : items_) {
    if (item.parent == nullptr)
      declaring_headers_.insert(item.source->headers.begin(), item.source->headers.end());
  }
}

bool Api::declares_anything(const Header& header) const {
  const auto declares = [this](const Header* one) { return declaring_headers_.contains(one); };
  return declares(&header) || std::ranges::any_of(header.reach(), declares);
}

void Api::add_unparsed(const Header& header, Place place, const std::string& message) {
  const std::string_view at = header.text_at(place);
  const auto holds = [&](const Unparsed& known) {
    return known.header == &header && starts_within(at, known.text);
  };
  if (header.file == nullptr || std::any_of(unparsed_.rbegin(), unparsed_.rend(), holds)) return;
  const Directive* directive = directive_at(header, at);
  const Tokens tokens = directive != nullptr
                            ? Tokens{directive->text}
                            : statement_around(header.lexed.tokens, token_at(header.lexed.tokens, at));
  if (tokens.empty()) return;
  unparsed_.push_back({&header,
                       {tokens.front().begin(), tokens.back().end()},
                       join(tokens, " "),
                       {header.span_of(at), message}});
}

void Api::add_unit(Unit unit) {
  std::vector<const Header*> headers;
  headers.reserve(unit.files.size());
  for (const std::string& file : unit.files) headers.push_back(stage_->find(file));
  for (const ParseError& error : unit.errors)
    add_unparsed(*headers[error.place.file], error.place, error.message);
  foreign_names_.insert(unit.foreign_names.begin(), unit.foreign_names.end());
  const std::set<std::string_view> undefined = undefined_macros(*stage_, unit);
  const std::size_t unit_number = entities_.size();

  for (Declaration& declaration : unit.declarations) {
    if (declaration.kind == Entity::Kind::macro && undefined.contains(declaration.name)) continue;
    Entity& entity = entities_.emplace_back(Entity{std::move(declaration), this});
    entity.unit = unit_number;
    entity.header = headers[entity.place.file];
    for (const std::uint32_t file : entity.files) entity.headers.push_back(headers[file]);
    entity.key = qualify(entity.scope, entity.name);
    const std::string_view rest = entity.header->text_at({.begin = entity.place.begin, .end = UINT32_MAX});
    entity.span =
        entity.header->span_of({rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_word_char)});
    if (entity.is_invalid)
      add_unparsed(*entity.header, entity.place, "a declaration that it needs is invalid");
    if (entity.kind == Entity::Kind::macro) {
      read_macro_text(entity);
    } else {
      entity.is_invalid = entity.is_invalid || std::ranges::any_of(unparsed_, [&](const Unparsed& part) {
                            return part.header == entity.header && starts_within(rest, part.text);
                          });
    }
  }
}

void Api::index(Entity& entity) {
  if (entity.kind == Entity::Kind::macro) {
    const Entity* earlier = std::exchange(macros_[entity.name], &entity);
    if (earlier != nullptr) add_all(entity.headers, earlier->headers);
    return;
  }
  by_key_[entity.key].push_back(&entity);
  by_scope_[entity.scope].push_back(&entity);
  if (!entity.full_scope.empty()) by_key_[qualify(entity.full_scope, entity.name)].push_back(&entity);
  if (!entity.symbol.empty()) symbols_.try_emplace(entity.symbol, &entity);
  if (entity.kind == Entity::Kind::enumerator && !entity.target.empty() && entity.target != entity.scope) {
    by_key_[qualify(entity.target, entity.name)].push_back(&entity);
  }
  if (entity.kind != Entity::Kind::record && entity.kind != Entity::Kind::enumeration) return;

  const Entity*& known = tags_[entity.key];
  if (known == nullptr || !known->is_defined) known = &entity;
  if (entity.is_specialization)
    specializations_[qualify(entity.scope, before(entity.name, "<"))].push_back(&entity);
  const bool is_enum = entity.kind == Entity::Kind::enumeration;
  entity.type = {.kind = is_enum ? Type::Kind::enumeration : Type::Kind::record,
                 .text = entity.is_cpp || !entity.has_tag ? entity.key : entity.keyword + " " + entity.key,
                 .name = entity.key,
                 .declaration = entity.key,
                 .is_dependent = entity.template_parameters.has_value(),
                 .is_stand_in = entity.is_stand_in(),
                 .size = is_enum ? static_cast<std::uint64_t>(entity.size.value_or(0)) : 0};
}

Api::Entities Api::declared_as(std::string_view scope, std::string_view name) const {
  return entities_at(by_key_, qualify(scope, name));
}

Api::Entities Api::declared_in(const std::string& scope) const { return entities_at(by_scope_, scope); }

Api::Entities Api::specializations_of(const Entity& record) const {
  return entities_at(specializations_, record.key);
}

const Entity* Api::macro(const std::string& name) const { return value_or_null(macros_, name); }

const Entity* Api::tag(const std::string& key) const { return value_or_null(tags_, key); }

const Entity* Api::tag_of(const Type& type) const {
  if (type.declaration.empty()) return nullptr;
  const Entity* exact = tag(type.name);
  return exact != nullptr ? exact : tag(type.declaration);
}

const Entity* Api::symbol_holder(const std::string& symbol) const { return value_or_null(symbols_, symbol); }

const Header* Api::header(const std::string& name) const { return value_or_null(headers_, name); }

bool Api::compiles_alone(const Header& header) const {
  return compiles_alone_.get(&header, [&] {
    const Unit unit = parse_alone(*stage_, flags_, header, language_of(header, flags_), false);
    return std::ranges::all_of(unit.errors, [&](const ParseError& error) {
      return std::ranges::any_of(unparsed_, [&](const Unparsed& part) {
        return part.header->staged == unit.files[error.place.file];
      });
    });
  });
}

}  // namespace seamlint::cpp
