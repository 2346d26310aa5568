#include "adapters/api/python/model/api.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/api/python/read/load/loader.h"
#include "adapters/api/python/types/types.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// Notes on each `TypedDict` a public function that takes it.
class TakerFinder {
 public:
  explicit TakerFinder(Store& store) : store_(store) {}

  void visit_callable(const Item& item) {
    const auto* type = item.as<Class>();
    if (!seen_callables_.insert(&item).second) return;
    if (const Function* function = type != nullptr ? type->constructor : item.as<Function>()) {
      for (const Signature& signature : function->calls.signatures) {
        for (const Parameter& parameter : signature.parameters) visit_type(parameter.annotation, item);
      }
    }
    if (type == nullptr) return;
    for (const Member* member : type->members) {
      if (member->is_public && member->item->kind == Item::Kind::function) visit_callable(*member->item);
    }
  }

 private:
  void visit_type(Annotation first, const Item& taker) {
    for (std::vector<Annotation> pending = {first}; !pending.empty();) {
      const Annotation annotation = pending.back();
      pending.pop_back();
      for (const Item* item : items_named_in(annotation)) {
        if (!seen_types_.insert(item).second) continue;
        if (const auto* alias = item->as<Variable>()) pending.push_back(alias->value);
        const auto* type = item->as<Class>();
        if (type == nullptr || type->form != Class::Form::typed_dict) continue;
        store_.edit(*type).taken_by = &taker;
        for (const Member* key : type->members) pending.push_back(key->item->annotation);
      }
    }
  }

  Store& store_;
  std::unordered_set<const Item*> seen_callables_;
  std::unordered_set<const Item*> seen_types_;
};

bool is_typed_dict(const Member* member) {
  const auto* type = member->item->as<Class>();
  return type != nullptr && type->form == Class::Form::typed_dict;
}

}  // namespace

bool is_public_module(std::string_view name) {
  const auto parts = split(name, '.');
  return std::ranges::none_of(parts, [](std::string_view part) {
    return part.starts_with('_') || part.starts_with("test_") ||
           is_one_of(part, {"tests", "test", "conftest"});
  });
}

bool is_shorter_path(std::string_view left, std::string_view right, const Item& item) {
  const auto rank = [&](std::string_view path) {
    return std::tuple(std::count(path.begin(), path.end(), '.'), after_last(path, ".") != item.name,
                      path.size(), path);
  };
  return rank(left) < rank(right);
}

std::string path_of(const Member& member) {
  return fmt::format("{}.{}", member.owner->path.empty() ? member.owner->name : member.owner->path,
                     member.name);
}

bool is_submodule(const Member& member) {
  return member.item->kind == Item::Kind::module && member.item->name == path_of(member);
}

Api::Api(ApiInput input, const Outlines& outlines) : input_(std::move(input)) {
  for (const std::string& pattern : input_.exclude) {
    for (const std::string_view own = without_suffix(pattern, ".*");
         const std::string& text : {std::string(own), fmt::format("{}.*", own)}) {
      excluded_.emplace_back(text, GlobDialect::name);
    }
  }
  Sources sources(input_.files, input_.pythons, outlines);
  Loader loader(sources, store_);
  for (const auto& [name, source] : sources.modules()) {
    if (!is_public_module(name) || is_excluded(name)) continue;
    Module& module = *loader.module(name);
    module.path = module.name;
    modules_.push_back(&module);
  }
  loader.finish();
  problems_ = sources.problems();
  imports_ = follow_own_imports(sources, [&](std::string_view name) { return find_module(name) != nullptr; });
  std::erase_if(imports_.missing, [&](MissingImport& missing) {
    missing.may_be_built = missing.may_be_built && !input_.is_built;
    return missing.may_be_built && may_generate(missing.path);
  });
  find_exports();
  if (std::ranges::any_of(exports_, is_typed_dict)) {
    TakerFinder finder(store_);
    for (const Member* member : exports_) finder.visit_callable(*member->item);
  }
}

void Api::find_exports() {
  struct Export {
    std::string path;
    const Member* member = nullptr;
  };
  std::unordered_map<const Item*, Export> shortest;
  for (const Module* module : modules_) {
    for (const Member* member : module->members) {
      if (!member->is_public || !member->item->path.empty()) continue;
      std::string path = path_of(*member);
      if (is_excluded(path)) continue;
      Export& best = shortest[member->item];
      if (best.member == nullptr || is_shorter_path(path, best.path, *member->item))
        best = {std::move(path), member};
    }
  }
  for (auto& [item, best] : shortest) {
    store_.edit(*item).path = store_.keep(std::move(best.path));
    exports_.push_back(best.member);
  }
  std::sort(exports_.begin(), exports_.end(),
            [](const Member* left, const Member* right) { return left->item->path < right->item->path; });
  for (const Member* member : exports_) {
    if (const auto* type = member->item->as<Class>()) name_nested_classes(*type);
  }
}

void Api::name_nested_classes(const Class& type) {
  for (const Member* member : type.members) {
    const auto* nested = member->item->as<Class>();
    if (nested == nullptr || !member->is_public || !nested->path.empty() || member->owner != &type) continue;
    store_.edit(*nested).path = store_.keep(path_of(*member));
    name_nested_classes(*nested);
  }
}

const Module* Api::find_module(std::string_view name) const {
  const auto found =
      std::lower_bound(modules_.begin(), modules_.end(), name,
                       [](const Module* module, std::string_view wanted) { return module->name < wanted; });
  return found != modules_.end() && (*found)->name == name ? *found : nullptr;
}

bool Api::is_excluded(std::string_view path) const {
  return std::ranges::any_of(excluded_, [&](const Glob& glob) { return glob.matches(path); });
}

}  // namespace seamlint::python_api
