#include "adapters/api/python/pair/ancestry.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/api/python/model/standard.h"
#include "adapters/sources/python/names.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

template <class Test>
bool has_ancestor(const Class& type, Test test) {
  return std::ranges::any_of(type.ancestors, test);
}

bool counts_as_ancestor(const Class& type) {
  if (type.origin == Class::Origin::package)
    return !type.path.empty() && type.form != Class::Form::protocol && type.form != Class::Form::typed_dict;
  return type.origin != Class::Origin::computed && !type.name.starts_with("typing.") &&
         !after_last(type.name, ".").starts_with('_') &&
         !is_one_of(type.name, {"object", "abc.ABC", "enum.ReprEnum"});
}

bool has_members(const Class& type, const std::vector<const Member*>& wanted) {
  return std::ranges::all_of(wanted, [&](const Member* member) {
    const Member* found = type.find(member->name);
    return !member->is_public || (found != nullptr && !is_disabled(*found));
  });
}

/// Whether `isinstance` holds between `type` and a class from outside the package.
Truth is_instance_of_outside(const Class& type, const Class& outside) {
  const auto is_it = [&](const Class* ancestor) {
    return ancestor->origin != Class::Origin::package && is_standard_subclass(ancestor->name, outside.name);
  };
  if (has_ancestor(type, is_it) || (outside.is_structural && has_members(type, outside.required_members)))
    return Truth::yes;
  return has_ancestor(type, [](const Class* ancestor) { return !ancestor->is_readable; }) ? Truth::unknown
                                                                                          : Truth::no;
}

const Class* find_namesake(const Class& type, const Class& wanted) {
  const auto found = std::find_if(type.ancestors.begin(), type.ancestors.end(), [&](const Class* ancestor) {
    return without_prefix(after_last(ancestor->name, "."), "_") == without_prefix(wanted.name, "_");
  });
  return found == type.ancestors.end() ? nullptr : *found;
}

/// Whether the current class derives from what the path of a baseline ancestor now leads to.
Truth keeps_ancestor(const Class& current, const Class& ancestor, const Item* counterpart) {
  if (counterpart == &current ||
      has_ancestor(current, [&](const Class* other) { return other == counterpart; }))
    return Truth::yes;
  // Where the ancestor is itself gone, that is the finding, unless members went with it.
  if (as<Class>(counterpart) == nullptr &&
      (find_namesake(current, ancestor) != nullptr || has_members(current, ancestor.members)))
    return Truth::yes;
  const bool is_unclear = counterpart != nullptr && counterpart->is_class == Truth::unknown;
  return is_unclear ||
                 has_ancestor(current,
                              [](const Class* other) { return other->origin == Class::Origin::computed; })
             ? Truth::unknown
             : Truth::no;
}

Ancestor describe_ancestor(const Class& type) {
  const std::string_view path = type.origin == Class::Origin::package ? type.path : type.name;
  return {&type, python::parent_name(path), path};
}

/// Whether `type` has an ancestor like the member's owner that defines it too.
bool has_rival(const Class& type, const Member& member) {
  return has_ancestor(type, [&](const Class* ancestor) {
    const Member* own = ancestor->name == member.owner->name ? ancestor->find(member.name) : nullptr;
    return own != nullptr && own->owner == ancestor;
  });
}

std::vector<Contest> contests_between(const Class& baseline, const Class& current) {
  std::vector<Contest> contests;
  if (baseline.bases.size() < 2 && current.bases.size() < 2) return contests;
  for (const Member* before : baseline.members) {
    const Member* now = before->is_public && before->span ? current.find(before->name) : nullptr;
    if (now != nullptr && now->span && now->owner->name != before->owner->name &&
        has_rival(current, *before) && has_rival(baseline, *now))
      contests.push_back({before, now});
  }
  return contests;
}

}  // namespace

void match_ancestors(Pair& pair, const ClassPairs& classes) {
  const Class& baseline = *pair.baseline.item->as<Class>();
  const Class& current = *pair.current.item->as<Class>();
  pair.contests = contests_between(baseline, current);
  std::unordered_set<const Item*> matched;
  for (const Class* type : baseline.ancestors) {
    const auto found = classes.find(type);
    const Item* counterpart = found != classes.end() ? found->second->current.item : nullptr;
    if (as<Class>(counterpart) != nullptr &&
        has_ancestor(current, [&](const Class* other) { return other == counterpart; })) {
      pair.bases.push_back(found->second);
    }
    if (!counts_as_ancestor(*type)) continue;
    Ancestor& ancestor = pair.ancestors.emplace_back(describe_ancestor(*type));
    const bool is_own = type->origin == Class::Origin::package;
    ancestor.in_current =
        is_own ? keeps_ancestor(current, *type, counterpart) : is_instance_of_outside(current, *type);
    if (is_own) matched.insert(counterpart != nullptr ? counterpart : find_namesake(current, *type));
  }
  for (const Class* type : current.ancestors) {
    if (!counts_as_ancestor(*type) || matched.contains(type)) continue;
    const Truth was_there =
        type->origin == Class::Origin::package ? Truth::no : is_instance_of_outside(baseline, *type);
    if (was_there != Truth::yes)
      pair.ancestors.emplace_back(describe_ancestor(*type)).in_baseline = was_there;
  }
}

}  // namespace seamlint::python_api
