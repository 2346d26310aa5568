#include "adapters/api/python/pair/pairing.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "adapters/api/python/pair/ancestry.h"
#include "adapters/api/python/pair/late_attributes.h"
#include "adapters/api/python/pair/sameness.h"
#include "adapters/sources/python/names.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// Calls `visit` with the two members of each name, of which one may be null.
template <class Visit>
void for_each_name(const Namespace& baseline, const Namespace& current, Visit visit) {
  auto next = current.members.begin();
  for (const Member* old_member : baseline.members) {
    for (; next != current.members.end() && (*next)->name < old_member->name; ++next) visit(nullptr, *next);
    visit(old_member, next != current.members.end() && (*next)->name == old_member->name ? *next++ : nullptr);
  }
  for (; next != current.members.end(); ++next) visit(nullptr, *next);
}

Side side_of(const Member* member) { return {member, member != nullptr ? member->item : nullptr}; }

const Function* callee_of(const Item* item) {
  const auto* type = as<Class>(item);
  return type != nullptr ? type->constructor : as<Function>(item);
}

/// A stub that only one side has describes code that both have, so the code is compared.
void set_callees(Pair& pair) {
  const Function* old_callee = callee_of(pair.baseline.item);
  const Function* new_callee = callee_of(pair.current.item);
  if (old_callee == nullptr || new_callee == nullptr) return;
  if (old_callee->runtime != nullptr && !new_callee->is_from_stub) old_callee = old_callee->runtime;
  if (new_callee->runtime != nullptr && !old_callee->is_from_stub) new_callee = new_callee->runtime;
  pair.baseline.callee = old_callee;
  pair.current.callee = new_callee;
}

bool is_same_binding(const Member& left, const Member& right) {
  return std::tie(left.is_listed, left.is_deprecated, left.pythons) ==
         std::tie(right.is_listed, right.is_deprecated, right.pythons);
}

/// Whether an override takes `*args` or `**kwargs` and otherwise just what `inherited` does: it passes its
/// arguments on, so it accepts no more than that.
bool passes_on_to(const Function* overriding, const Function* inherited) {
  if (overriding == nullptr || inherited == nullptr) return false;
  const Signature& target = inherited->calls.signatures[0];
  std::size_t variadics = 0;
  for (const Parameter& parameter : overriding->calls.signatures[0].parameters) {
    if (!parameter.is_variadic() && target.find(parameter.name) == nullptr) return false;
    if (parameter.is_variadic()) ++variadics;
  }
  return variadics > (target.parameters.empty() ? 1 : 0);
}

/// The member itself, or the one that it overrides if it only passes its arguments on to that.
const Member* behind_override(const Class& type, const Member& member) {
  for (const Class* ancestor : type.ancestors) {
    const Member* inherited = ancestor->find(member.name);
    if (inherited == nullptr || inherited == &member) continue;
    return passes_on_to(member.item->as<Function>(), inherited->item->as<Function>()) ? inherited : &member;
  }
  return &member;
}

const Function* behind_override(const Class& type, const Function* constructor) {
  const Function* inherited = type.bases.empty() ? nullptr : type.bases[0]->constructor;
  return passes_on_to(constructor, inherited) ? inherited : constructor;
}

bool has_own(const Class& type, std::string_view name) {
  const Member* member = type.find(name);
  return member != nullptr && member->owner == &type;
}

class Pairer {
 public:
  Pairer(const Api& baseline, const Api& current, Pairing& out)
      : baseline_(baseline), current_(current), out_(out) {}

  void run() {
    for (const Module* module : baseline_.modules()) pair_module(module, current_.find_module(module->name));
    for (const Module* module : current_.modules()) {
      if (baseline_.find_module(module->name) == nullptr) pair_module(nullptr, module);
    }
    settle_candidates();
    // NOLINTNEXTLINE(modernize-loop-convert): nested classes join the list as it is walked.
    for (std::size_t index = 0; index < out_.pairs.size(); ++index) {
      Pair& pair = out_.pairs[index];
      if (as<Class>(pair.baseline.item) != nullptr && as<Class>(pair.current.item) != nullptr)
        pair_class(pair);
    }
  }

 private:
  void pair_module(const Module* old_module, const Module* new_module) {
    const Module& module = old_module != nullptr ? *old_module : *new_module;
    Pair pair{std::string(module.name), module.name.size(), {.item = old_module}, {.item = new_module}};
    if (old_module != nullptr && new_module != nullptr) {
      if (old_module->is_readable && new_module->is_readable)
        pair_names(out_.pairs.emplace_back(std::move(pair)));
      return;
    }
    if (module.is_implicit) return;
    for (std::string_view parent = python::parent_name(module.name); !parent.empty();
         parent = python::parent_name(parent)) {
      const Module* own = (old_module != nullptr ? baseline_ : current_).find_module(parent);
      const Module* other = (old_module != nullptr ? current_ : baseline_).find_module(parent);
      if (other == nullptr && own != nullptr && !own->is_implicit) return;
      if (old_module == nullptr || other == nullptr) continue;
      if (pair.current_scope == nullptr) pair.current_scope = other;
      if (other->registers_modules) pair.doubt = fmt::format("`{}` writes to `sys.modules`", parent);
    }
    if (old_module != nullptr && current_.may_generate(module.name))
      pair.doubt = "git ignores its file, so a build may make it";
    out_.pairs.push_back(std::move(pair));
  }

  void pair_names(const Pair& modules) {
    const Module& old_module = *modules.baseline.item->as<Module>();
    const Module& new_module = *modules.current.item->as<Module>();
    for_each_name(old_module, new_module, [&](const Member* old_member, const Member* new_member) {
      if (old_member != nullptr && !old_member->is_public) old_member = nullptr;
      const Member* known = old_member != nullptr ? old_member : new_member;
      if (known == nullptr || !known->is_public) return;
      // A submodule has a pair of its own, so only its place in `__all__` matters here.
      if (is_submodule(*known) &&
          (old_member == nullptr || new_member == nullptr || old_member->is_listed != true))
        return;
      Pair pair{fmt::format("{}.{}", modules.path, known->name), modules.module_length, side_of(old_member),
                side_of(new_member), &new_module};
      if (new_member == nullptr) pair.doubt = new_module.doubt;
      if (!baseline_.is_excluded(pair.path)) candidates_.push_back(std::move(pair));
    });
  }

  /// Keeps, of the paths between the same two items, the shortest.
  void settle_candidates() {
    while (!candidates_.empty()) {
      const std::vector<Pair> round = std::exchange(candidates_, {});
      std::map<Identity, const Pair*> shortest;
      for (const Pair& pair : round) {
        const Pair*& best = shortest[identity_of(pair)];
        const Item& item = pair.baseline.item != nullptr ? *pair.baseline.item : *pair.current.item;
        if (best == nullptr || is_shorter_path(pair.path, best->path, item)) best = &pair;
      }
      for (const Pair& pair : round) add(pair, shortest[identity_of(pair)] == &pair);
    }
  }

  using Identity = std::tuple<const Item*, const Item*, std::string_view>;

  /// Two names for one item come and go one by one.
  static Identity identity_of(const Pair& pair) {
    const bool has_both = pair.baseline.item != nullptr && pair.current.item != nullptr;
    return {pair.baseline.item, pair.current.item,
            has_both ? "" : (pair.baseline.name != nullptr ? pair.baseline.name : pair.current.name)->name};
  }

  void add(Pair pair, bool is_shortest) {
    const Item* old_item = pair.baseline.item;
    const Item* new_item = pair.current.item;
    const bool has_both = old_item != nullptr && new_item != nullptr;
    const bool is_public_module =
        as<Module>(old_item) != nullptr && baseline_.find_module(old_item->name) != nullptr;
    bool is_news =
        is_shortest && !(has_both && (is_public_module || is_same_declaration(*old_item, *new_item)));
    // Modules and nested classes may lead back to each other.
    const bool may_recur = pair.owner == nullptr || (as<Class>(old_item) != nullptr && has_both);
    if (is_news && may_recur) is_news = seen_.insert(identity_of(pair)).second;
    if (!is_news) {
      if (!has_both || is_same_binding(*pair.baseline.name, *pair.current.name)) return;
      pair.baseline.item = pair.current.item = nullptr;
    }
    set_callees(pair);
    const Pair& added = out_.pairs.emplace_back(std::move(pair));
    if (const auto* type = as<Class>(added.baseline.item)) {
      const Pair*& known = classes_[type];
      const bool is_own_path = added.path == type->path && added.current.item != nullptr;
      if (known == nullptr || known->current.item == nullptr || is_own_path) known = &added;
    }
    const auto* old_module = as<Module>(added.baseline.item);
    const auto* new_module = as<Module>(added.current.item);
    if (old_module != nullptr && new_module != nullptr && old_module->is_readable && new_module->is_readable)
      pair_names(added);
  }

  void pair_class(Pair& pair) {
    match_ancestors(pair, classes_);
    settle_constructors(pair);
    const Class& old_type = *pair.baseline.item->as<Class>();
    const Class& new_type = *pair.current.item->as<Class>();
    for_each_name(old_type, new_type, [&](const Member* old_member, const Member* new_member) {
      if (old_member != nullptr && old_member->is_public) {
        pair_member(pair, old_member, new_member);
      } else if (old_member == nullptr || is_disabled(*old_member)) {
        if (new_member != nullptr && is_addition(new_type, *new_member))
          add_member_pair(pair, nullptr, new_member, {});
      }
    });
  }

  /// Drops the constructors if they are the same, or if a public base passes both on.
  static void settle_constructors(Pair& pair) {
    if (pair.baseline.callee == nullptr) return;
    const Class& old_type = *pair.baseline.item->as<Class>();
    const Class& new_type = *pair.current.item->as<Class>();
    const bool had_own = has_own(old_type, "__init__");
    if (had_own != has_own(new_type, "__init__")) {
      const Function*& callee = had_own ? pair.baseline.callee : pair.current.callee;
      callee = behind_override(had_own ? old_type : new_type, callee);
    }
    const bool is_inherited = std::ranges::any_of(pair.bases, [&](const Pair* base) {
      return callee_of(base->baseline.item) == pair.baseline.callee &&
             callee_of(base->current.item) == callee_of(pair.current.item);
    });
    if (is_inherited || is_same_declaration(*pair.baseline.callee, *pair.current.callee))
      pair.baseline.callee = pair.current.callee = nullptr;
  }

  static bool is_addition(const Class& type, const Member& member) {
    return member.is_public && member.span &&
           std::ranges::none_of(type.ancestors, [&](const Class* ancestor) {
             return !ancestor->path.empty() && ancestor->find(member.name) == &member;
           });
  }

  void pair_member(const Pair& owner, const Member* old_member, const Member* new_member) {
    const std::string_view name = old_member->name;
    if (new_member != nullptr && is_same_declaration(*old_member->item, *new_member->item) &&
        is_same_binding(*old_member, *new_member))
      return;
    const bool is_missing = new_member == nullptr || is_disabled(*new_member);
    if (!old_member->span && !is_missing) return;
    if (!is_missing && old_member->owner->name != new_member->owner->name) {
      old_member = behind_override(*owner.baseline.item->as<Class>(), *old_member);
      new_member = behind_override(*owner.current.item->as<Class>(), *new_member);
    }
    const auto passes_it_on = [&](const Pair* base) {
      return base->baseline.item->as<Class>()->find(name) == old_member &&
             base->current.item->as<Class>()->find(name) == new_member;
    };
    const auto took_it_along = [&](const Ancestor& ancestor) {
      return ancestor.in_current != Truth::yes && ancestor.type->find(name) == old_member;
    };
    if (std::ranges::any_of(owner.bases, passes_it_on)) return;
    if (new_member == nullptr && std::ranges::any_of(owner.ancestors, took_it_along)) return;

    const Variable* old_variable = old_member->item->as<Variable>();
    const Variable* new_variable = new_member != nullptr ? new_member->item->as<Variable>() : nullptr;
    const bool left_class = old_variable != nullptr && new_variable != nullptr &&
                            old_variable->is_on_class == Truth::yes && new_variable->is_on_class == Truth::no;
    std::string doubt;
    if (new_member == nullptr || left_class) new_member = look_further(owner, name, new_member, doubt);
    add_member_pair(owner, old_member, new_member, std::move(doubt));
  }

  /// Looks for what the current class's members do not show, for one that is missing or only on instances.
  const Member* look_further(const Pair& owner, std::string_view name, const Member* found,
                             std::string& doubt) {
    const Class& type = *owner.current.item->as<Class>();
    const Class* metaclass = type.metaclass;
    const Member* on_metaclass = metaclass != nullptr && !is_dunder(name) ? metaclass->find(name) : nullptr;
    const LateAttribute late =
        on_metaclass != nullptr ? LateAttribute::on_class : find_late_attribute(type, name);
    std::string reason = type.doubt;
    if (metaclass != nullptr && !metaclass->is_complete())
      reason = fmt::format("its metaclass `{}` cannot be read", metaclass->name);
    if (!type.decorators.empty() && type.decorators != owner.baseline.item->decorators)
      reason = "its decorators changed, and may add members";
    if (late == LateAttribute::possibly && reason.empty() && sets_like(owner, name))
      reason = "it sets attributes by computed names";

    const bool is_on_class = late == LateAttribute::on_class || (found != nullptr && !reason.empty());
    if (!is_on_class && (found != nullptr || late != LateAttribute::on_instances)) {
      if (found == nullptr) doubt = std::move(reason);
      return found;
    }
    Variable& item = out_.store.make<Variable>(name, type.span);
    item.is_on_class = is_on_class || !reason.empty() ? Truth::unknown : Truth::no;
    return &out_.store.keep({.name = name, .span = type.span, .item = &item, .owner = &type});
  }

  /// Computed names make attributes; that they stand in for a method is only likely if they are new.
  static bool sets_like(const Pair& owner, std::string_view name) {
    const Class& old_type = *owner.baseline.item->as<Class>();
    return old_type.find(name)->item->kind == Item::Kind::variable ||
           find_late_attribute(old_type, name) != LateAttribute::possibly;
  }

  void add_member_pair(const Pair& owner, const Member* old_member, const Member* new_member,
                       std::string doubt) {
    const std::string_view name = (old_member != nullptr ? old_member : new_member)->name;
    Pair pair{fmt::format("{}.{}", owner.path, name),
              owner.module_length,
              side_of(old_member),
              side_of(new_member),
              owner.current.item->as<Class>(),
              std::move(doubt),
              &owner};
    const auto* moved = as<Variable>(pair.current.item);
    if (moved != nullptr && as<Class>(moved->target) != nullptr && as<Class>(pair.baseline.item) != nullptr)
      pair.current.item = moved->target;
    if (!baseline_.is_excluded(pair.path)) add(std::move(pair), true);
  }

  const Api& baseline_;
  const Api& current_;
  Pairing& out_;
  /// The module-level pairs that wait for `settle_candidates`.
  std::vector<Pair> candidates_;
  std::set<Identity> seen_;
  ClassPairs classes_;
};

}  // namespace

Pairing::Pairing(const Api& baseline, const Api& current) { Pairer(baseline, current, *this).run(); }

}  // namespace seamlint::python_api
