#include "adapters/api/cpp/graph/bindings.h"

#include "adapters/api/cpp/pair/comparison.h"
#include "adapters/api/cpp/witness/examples.h"
#include "adapters/core/repo/entry_points.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using engine::Arguments;
using engine::Neighbors;

void add_comparisons(const Diff& diff, const Arguments& /*arguments*/, Neighbors& out) {
  for (const PackagePair* pair : diff.packages) {
    if (pair->current.language == "cpp" && !out.add(pair->get<Comparison>())) return;
  }
}

void add_changed(const Comparison& comparison, const Arguments& arguments, Neighbors& out) {
  const auto found =
      comparison.changed.find(arguments["kind"].is_null() ? "" : arguments["kind"].as_string());
  if (found != comparison.changed.end()) out.add(found->second);
}

template <class Pair>
engine::TypeBinder<Pair> with_ends(engine::TypeBinder<Pair> type) {
  return type.edge("old", &Pair::old_entity).edge("type", &Pair::type).edge("parameter", &Pair::parameters);
}

void bind_items(engine::Bindings& bindings) {
  with_ends(bindings.type<ItemPair>("CppItemPair"))
      .property("path", [](const ItemPair& pair) { return pair.item->path(); })
      .property("status", &ItemPair::status)
      .property("is_member", [](const ItemPair& pair) { return pair.item->parent != nullptr; })
      .property("header",
                [](const ItemPair& pair) -> const std::string& {
                  return pair.item->outermost().source->header->name;
                })
      .property("old_access", [](const ItemPair& pair) { return pair.item->access; })
      .property("new_access", &ItemPair::new_access)
      .property("has_same_signature", &ItemPair::has_same_signature)
      .edge("new", &ItemPair::new_entity)
      .edge("baseline", &ItemPair::old_entity)
      .edge("current",
            [](const ItemPair& pair) -> Fact<const cpp::Entity*> {
              if (pair.status == Status::supplied || pair.status == Status::undecided) return unknown;
              return pair.status == Status::found ? pair.new_entity : nullptr;
            })
      .edge("call", &ItemPair::calls)
      .edge("definition", &ItemPair::definition)
      .edge("symbol", &ItemPair::symbol)
      .edge("example", [](const ItemPair& pair, const Arguments& arguments) {
        return example_of(pair, arguments["use"].as_string());
      });
  bindings.type<cpp::Item>("CppItem")
      .property("path", [](const cpp::Item& item) { return item.path(); })
      .edge("declaration", &cpp::Item::entity)
      .edge("baseline", [](const cpp::Item& /*item*/) -> const cpp::Entity* { return nullptr; })
      .edge("current", &cpp::Item::entity);
  bindings.type<Example>("CppExample").property("code", &Example::code);
  bindings.type<Call>("CppCall")
      .property("argument_count", &Call::argument_count)
      .edge("target", &Call::target)
      .edge("old_rival", &Call::old_rivals)
      .edge("new_rival", &Call::new_rivals);
  bindings.type<ParameterPair>("CppParameterPair")
      .property("position", &ParameterPair::position)
      .edge("old", &ParameterPair::old_parameter)
      .edge("new", &ParameterPair::new_parameter)
      .edge("type", &ParameterPair::type);
}

void bind_types(engine::Bindings& bindings) {
  bindings.type<TypePair>("CppTypePair")
      .property("old", [](const TypePair& pair) { return pair.old_entity->as_written(pair.old_type.text); })
      .property("new", [](const TypePair& pair) { return pair.new_entity->as_written(pair.new_type->text); })
      .property("is_same",
                [](const TypePair& pair) { return pair.rules.same(pair.old_type, *pair.new_type); })
      .property("new_accepts_old",
                [](const TypePair& pair) { return pair.rules.accepts(*pair.new_type, pair.old_type); })
      .property("old_accepts_new",
                [](const TypePair& pair) { return pair.rules.accepts(pair.old_type, *pair.new_type); })
      .property("is_wider", [](const TypePair& pair) { return pair.is_wider(); })
      .property("pointee_gains_const",
                [](const TypePair& pair) { return adds_const(pair.old_type, *pair.new_type); })
      .property("pointee_loses_const",
                [](const TypePair& pair) { return adds_const(*pair.new_type, pair.old_type); })
      .property(
          "is_passed_alike",
          [](const TypePair& pair) { return pair.rules.is_passed_alike(pair.old_type, *pair.new_type); })
      .property("has_changed_alias", &TypePair::has_changed_alias);
}

void bind_classes(engine::Bindings& bindings) {
  bindings.type<ClassPair>("CppClassPair")
      .property("new_pure_virtuals", &ClassPair::new_pure_virtuals)
      .property("old_ancestor_count", &ClassPair::old_ancestor_count)
      .property("new_ancestor_count", &ClassPair::new_ancestor_count)
      .edge("old", &ClassPair::old_tag)
      .edge("new", &ClassPair::new_tag)
      .edge("trait", &ClassPair::traits)
      .edge("ancestor", &ClassPair::ancestors);
  bindings.type<TraitPair>("CppTraitPair")
      .property("name", &TraitPair::name)
      .property("old", &TraitPair::held)
      .property("new", &TraitPair::holds)
      .edge("example", [](const TraitPair& trait) { return example_of(trait); });
  bindings.type<AncestorPair>("CppAncestor")
      .property("name",
                [](const AncestorPair& ancestor) {
                  return ancestor.item->definition->old_tag->as_written(ancestor.base->type.name);
                })
      .property("is_kept", &AncestorPair::is_kept)
      .edge("example", [](const AncestorPair& ancestor) { return example_of(ancestor); });
}

void bind_headers(engine::Bindings& bindings) {
  bindings.type<HeaderPair>("CppHeaderPair")
      .property("name", [](const HeaderPair& pair) -> const std::string& { return pair.old_header->name; })
      .property("adds_error_directive", &HeaderPair::adds_error_directive)
      .property("drops_include", &HeaderPair::drops_include)
      .property("drops_linkage_mark", &HeaderPair::drops_linkage_mark)
      .property("old_compiles_alone", &HeaderPair::old_compiles_alone)
      .property("new_compiles_alone", &HeaderPair::new_compiles_alone)
      .edge("old", &HeaderPair::old_header)
      .edge("new", &HeaderPair::new_header)
      .edge("linkage", &HeaderPair::linkages);
  bindings.type<LinkagePair>("CppLinkagePair")
      .property("name", &LinkagePair::name)
      .property("was_c", &LinkagePair::was_c)
      .property("is_c", &LinkagePair::is_c);
}

void bind_binary(engine::Bindings& bindings) {
  with_ends(bindings.type<SymbolPair>("CppSymbolPair"))
      .property("path",
                [](const SymbolPair& pair) {
                  return pair.item != nullptr ? pair.item->item->path() : pair.old_entity->path();
                })
      .edge("new",
            [](const SymbolPair& pair) {
              return pair.is_decided ? Fact<const cpp::Entity*>(pair.new_entity) : unknown;
            })
      .edge("item", &SymbolPair::item);
  bindings.type<DeclarationPair>("CppFieldPair")
      .edge("old", &DeclarationPair::old_entity)
      .edge("new", &DeclarationPair::new_entity)
      .edge("type", &DeclarationPair::type);
  bindings.type<BasePair>("CppBasePair")
      .property("name",
                [](const BasePair& pair) { return pair.old_tag->as_written(pair.old_base->type.text); })
      .edge("old", &BasePair::old_base)
      .edge("new", &BasePair::new_base);
  bindings.type<LayoutPair>("CppLayoutPair")
      .property("path", [](const LayoutPair& pair) { return pair.old_tag->path(); })
      .property("old_slots", &LayoutPair::old_slots)
      .property("new_slots", &LayoutPair::new_slots)
      .edge("old", &LayoutPair::old_tag)
      .edge("new", &LayoutPair::new_tag)
      .edge("field", &LayoutPair::fields)
      .edge("base", &LayoutPair::bases);
}

}  // namespace

void add_api_changes(const PackagePair& pair, Neighbors& out) {
  const auto& comparison = pair.get<Comparison>();
  for (const ItemPair& change : comparison.matching().pairs()) {
    const bool goes_with_owner = change.status == Status::scope_missing && change.item->parent != nullptr;
    if (!goes_with_owner && !out.add(change)) return;
  }
  out.add(comparison.additions);
}

void bind_api_diff(engine::Bindings& bindings) {
  bindings.extend<Diff>().edge("cpp_api", &add_comparisons);
  bindings.type<Comparison>("CppApiDiff")
      .edge("baseline", [](const Comparison& comparison) { return &comparison.baseline(); })
      .edge("current", [](const Comparison& comparison) { return &comparison.current(); })
      .edge("item", [](const Comparison& comparison) -> const auto& { return comparison.matching().pairs(); })
      .edge("changed", &add_changed)
      .edge("inherited",
            [](const Comparison& comparison) -> const auto& { return comparison.matching().inherited(); })
      .edge("added", &Comparison::additions)
      .edge("header", &Comparison::headers)
      .edge("symbol", &Comparison::symbols)
      .edge("layout", &Comparison::layouts)
      .edge("conditional_function", &Comparison::conditional);
  bindings.type<ConditionalFunction>("CppConditionalFunction")
      .located(&ConditionalFunction::span)
      .property("name", &ConditionalFunction::name)
      .property("condition", &ConditionalFunction::condition)
      .property("is_still_named", &ConditionalFunction::is_still_named);
  bind_headers(bindings);
  bind_items(bindings);
  bind_types(bindings);
  bind_classes(bindings);
  bind_binary(bindings);
}

}  // namespace seamlint::cpp_api
