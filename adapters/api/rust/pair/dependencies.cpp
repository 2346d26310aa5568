#include "adapters/api/rust/pair/dependencies.h"

#include <map>
#include <set>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

struct Requirements {
  Span span;
  std::set<std::string> texts;
};

/// By package, whatever it is renamed to.
std::map<std::string, Requirements> requirements_of(const manifest::CargoManifest& manifest) {
  const Node& shared = (*workspace_root(manifest).root)["workspace"]["dependencies"];
  std::map<std::string, Requirements> found;
  for (const Node& written : (*manifest.root)["dependencies"].entries()) {
    const Node& entry = written["workspace"].is_true() ? shared[written.key] : written;
    const std::string& package = entry["package"] ? entry["package"].text : written.key;
    found.try_emplace(package, Requirements{written.key_span})
        .first->second.texts.insert(entry["version"] ? entry["version"].text : entry.text);
  }
  return found;
}

/// Cargo takes versions for compatible if they agree up to the first number that is not zero.
Fact<std::vector<std::string>> series_of(const Requirements& requirements) {
  std::vector<std::string> all;
  for (const std::string_view text : requirements.texts) {
    const std::size_t start = std::min(text.find_first_not_of("^~= "), text.size());
    const auto version = Version::parse(without_suffix(without_suffix(text.substr(start), ".*"), ".*"));
    if (!version) return unknown;
    const std::size_t count = version->part(0) > 0 ? 1 : version->part(1) > 0 ? 2 : 3;
    if (count > version->release().size()) return unknown;
    all.push_back(version->truncated(count).text());
  }
  return all;
}

bool uses_crate(const rust::Item& item, std::string_view crate) {
  const auto is_its = [&](const rust::Item* other) {
    return other != nullptr && !other->is_local() && before(other->path, "::") == crate;
  };
  const auto names_it = [&](const rust::Term& term) {
    return mentions(term, [&](const rust::Term& part) { return is_its(part.item); });
  };
  if (item.signature == nullptr || !item.is_local()) return is_its(&item);
  const rust::Signature& signature = *item.signature;
  const auto is_bound_by_it = [&](const rust::Predicate& predicate) {
    return predicate.role != rust::Predicate::Role::inherited && names_it(predicate.bound);
  };
  if (item.is(rust::ItemKind::impl))
    return !item.is_synthetic && signature.trait != nullptr && names_it(*signature.trait);
  return (signature.type != nullptr && names_it(*signature.type)) ||
         std::ranges::any_of(signature.inputs, names_it) ||
         std::ranges::any_of(signature.predicates, is_bound_by_it);
}

std::vector<const rust::Change*> users_of(std::string_view crate, const rust::ApiDiff& diff) {
  std::vector<const rust::Change*> users;
  for (std::size_t role = 0; role < rust::role_names().size(); ++role) {
    for (const rust::Change* change :
         diff.changes(rust::Change::State::kept, static_cast<rust::Role>(role))) {
      if (change->baseline->is_public && uses_crate(*change->baseline->item, crate) &&
          uses_crate(*change->current->item, crate))
        users.push_back(change);
    }
  }
  return users;
}

}  // namespace

std::vector<DependencyChange> compare_dependencies(const manifest::CargoManifest& baseline,
                                                   const manifest::CargoManifest& current,
                                                   const rust::ApiDiff& diff) {
  const std::map<std::string, Requirements> earlier = requirements_of(baseline);
  std::vector<DependencyChange> changes;
  for (const auto& [name, now] : requirements_of(current)) {
    const auto before = earlier.find(name);
    if (before == earlier.end() || before->second.texts == now.texts) continue;
    changes.push_back({name, now.span, series_of(before->second), series_of(now),
                       users_of(replace_all(name, "-", "_"), diff)});
  }
  return changes;
}

}  // namespace seamlint::rust_api
