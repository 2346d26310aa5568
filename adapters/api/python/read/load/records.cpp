#include "adapters/api/python/read/load/records.h"

#include <algorithm>
#include <bit>

#include "adapters/api/python/read/load/classes.h"
#include "adapters/api/python/read/load/fields.h"
#include "adapters/api/python/read/load/models.h"
#include "adapters/api/python/read/load/values.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// A field, key or enum member, from a class's body or from the call that makes the class.
struct Entry {
  std::string_view name;
  Span span;
  /// The type of a field or key; the value of an enum member. Null if none is written.
  const Expression* detail = nullptr;
  const Expression* default_value = nullptr;
  bool has_default = false;
};

std::optional<std::vector<Entry>> entries_in(const Expression& list, const Scope& scope, Loader& loader) {
  std::vector<Entry> entries;
  if (list.kind == Expression::Kind::string) {
    for (const std::string_view piece : split(list.text, ',')) {
      for (const std::string_view name : split_words(piece)) entries.push_back({name, list.span});
    }
    return entries;
  }
  const auto is_pair = [](const Expression& part) {
    return (part.is_sequence() || part.kind == Expression::Kind::pair) && part.parts.size() == 2 &&
           part.parts[0].kind == Expression::Kind::string;
  };
  if ((list.is_sequence() || list.kind == Expression::Kind::dict) &&
      std::ranges::all_of(list.parts, is_pair)) {
    for (const Expression& part : list.parts)
      entries.push_back({part.parts[0].text, part.span, &part.parts[1]});
    return entries;
  }
  const auto names = loader.sources.strings_of(list, scope);
  if (!names) return std::nullopt;
  for (const std::string_view name : *names) entries.push_back({name, list.span});
  return entries;
}

std::optional<std::vector<Entry>> entries_of_call(const Expression& call, const Scope& scope,
                                                  Loader& loader) {
  const Expression* list = call.argument(1);
  for (const std::string_view keyword : {"field_names", "fields", "names"}) {
    if (list == nullptr) list = call.keyword(keyword);
  }
  auto entries = list != nullptr ? entries_in(*list, scope, loader) : std::nullopt;
  const Expression* defaults = call.keyword("defaults");
  if (!entries || defaults == nullptr) return entries;
  const bool is_plain =
      defaults->is_sequence() && !defaults->has_starred() && defaults->parts.size() <= entries->size();
  const std::size_t count = is_plain ? defaults->parts.size() : entries->size();
  for (std::size_t index = 0; index < count; ++index) {
    Entry& entry = (*entries)[entries->size() - count + index];
    entry.has_default = true;
    if (is_plain) entry.default_value = &defaults->parts[index];
  }
  return entries;
}

std::vector<Entry> entries_of_body(const ClassDraft& draft) {
  std::vector<Entry> entries;
  for (const Definition* variable : variables_of(*draft.scopes[0])) {
    const Expression& annotation = annotation_of(*variable);
    if (draft.type->form != Class::Form::enumeration) {
      if (annotation)
        entries.push_back(
            {variable->name, variable->span, &annotation, variable->value, variable->value != nullptr});
    } else if (const auto bound = draft.on_class.find(variable->name); bound != draft.on_class.end()) {
      const bool is_reserved = variable->name.starts_with('_') &&
                               (variable->name.ends_with('_') || variable->name.starts_with("__"));
      if (!is_reserved && bound->second->item->kind == Item::Kind::variable)
        entries.push_back({variable->name, variable->span, variable->value});
    }
  }
  return entries;
}

const Scope& scope_of_entries(const ClassDraft& draft) {
  return draft.call != nullptr ? *draft.outer : *draft.scopes[0];
}

Annotation type_of_entry(const Entry& entry, const ClassDraft& draft, Loader& loader) {
  return entry.detail != nullptr ? loader.annotation(*entry.detail, scope_of_entries(draft)) : Annotation();
}

void add_tuple_fields(ClassDraft& draft, const std::vector<Entry>& entries, Loader& loader) {
  draft.type->is_frozen = Truth::yes;
  for (const Entry& entry : entries) {
    Field field{entry.name, {.span = entry.span, .name = entry.name, .is_required = !entry.has_default}};
    field.parameter.annotation = type_of_entry(entry, draft, loader);
    if (entry.has_default)
      field.parameter.default_value = entry.default_value != nullptr
                                          ? loader.literal_of(*entry.default_value, scope_of_entries(draft))
                                          : unknown;
    draft.type->tuple_fields.push_back(entry.name);
    draft.fields.push_back(field);
    add_field_member(draft, field, loader);
  }
  add_constructor(draft, "__new__", loader);
}

void add_keys(ClassDraft& draft, const std::vector<Entry>& entries, Loader& loader) {
  const auto& arguments = draft.call != nullptr ? draft.call->parts : draft.definition->arguments;
  const bool is_total = std::ranges::none_of(arguments, [](const Expression& argument) {
    return argument.is(Expression::Kind::keyword, "total") && argument.parts[0].text != "True";
  });
  draft.on_class.clear();
  for (const Entry& entry : entries) {
    Variable& key = loader.opaque(entry.name, entry.span);
    key.role = Variable::Role::key;
    key.annotation = type_of_entry(entry, draft, loader);
    key.is_required = is_total;
    if (entry.detail != nullptr)
      key.is_required =
          is_total ? !has_qualifier(*entry.detail, "NotRequired") : has_qualifier(*entry.detail, "Required");
    add_member(draft.on_instance, draft, key, loader.store).is_public = true;
  }
}

/// What `auto()` gives after the highest number so far.
Fact<std::string> automatic_value(const Class& type, std::string_view name,
                                  std::optional<std::int64_t> highest) {
  if (type.derives_from("enum.StrEnum")) return fmt::format("\"{}\"", to_lower(name));
  if (!highest || *highest < 0 || *highest > INT32_MAX) return unknown;
  return std::to_string(type.derives_from("enum.Flag")
                            ? std::bit_ceil(static_cast<std::uint64_t>(*highest) + 1)
                            : *highest + 1);
}

bool may_define(const ClassDraft& draft, std::string_view method) {
  const auto& ancestors = draft.type->ancestors;
  return draft.on_class.contains(method) || std::ranges::any_of(ancestors, [&](const Class* ancestor) {
           return !ancestor->is_readable || ancestor->find(method) != nullptr;
         });
}

void add_enum_members(ClassDraft& draft, const std::vector<Entry>& entries, Loader& loader) {
  const Scope& scope = scope_of_entries(draft);
  const bool has_own_rule = may_define(draft, "_generate_next_value_");
  // Such an enum may take its value from just a part of a tuple.
  const bool unpacks =
      may_define(draft, "__new__") ||
      (draft.type->metaclass != nullptr && draft.type->metaclass->origin != Class::Origin::standard);
  std::optional<std::int64_t> highest = 0;
  for (const Entry& entry : entries) {
    const Expression* value = entry.detail;
    Variable& item = loader.opaque(entry.name, entry.span);
    item.role = Variable::Role::enum_member;
    item.is_automatic = value != nullptr
                            ? value->kind == Expression::Kind::call && value->parts[0].text == "auto"
                            : draft.call != nullptr;
    const auto same = value != nullptr && value->kind == Expression::Kind::name
                          ? draft.on_class.find(value->text)
                          : draft.on_class.end();
    const Variable* aliased = same != draft.on_class.end() ? same->second->item->as<Variable>() : nullptr;
    if (aliased != nullptr && aliased->role == item.role) {
      item.literal = aliased->literal;
      item.is_automatic = aliased->is_automatic;
    } else if (!item.is_automatic) {
      if (value != nullptr && !(unpacks && value->kind == Expression::Kind::tuple))
        item.literal = loader.literal_of(*value, scope);
    } else if (!has_own_rule) {
      item.literal = automatic_value(*draft.type, entry.name, highest);
    }
    const auto number = item.literal ? parse_integer(*item.literal) : std::nullopt;
    highest = number && highest ? std::max(number, highest) : std::nullopt;
    add_member(draft.on_class, draft, item, loader.store);
  }
}

void add_total_ordering(ClassDraft& draft, Span cause, Loader& loader) {
  for (const std::string_view method : {"__lt__", "__le__", "__gt__", "__ge__"}) {
    if (!draft.on_class.contains(method)) add_operator(draft, method, cause, loader);
  }
}

void apply_decorators(ClassDraft& draft, Loader& loader) {
  const auto& decorators = draft.definition->decorators;
  for (auto written = decorators.rbegin(); written != decorators.rend(); ++written) {
    const Decorator decorator(*written, *draft.outer, loader);
    const bool is_inert =
        is_one_of(decorator.outside_name, {"typing.runtime_checkable", "typing.type_check_only",
                                           "typing.dataclass_transform", "enum.unique", "enum.verify"});
    if (decorator.outside_name == "functools.total_ordering") {
      add_total_ordering(draft, written->span, loader);
    } else if (!decorator.mark(*draft.type) && !is_inert &&
               !apply_record_decorator(draft, decorator, loader)) {
      draft.type->decorators.push_back(decorator.description());
    }
  }
}

}  // namespace

void read_generated_members(ClassDraft& draft, Loader& loader) {
  using enum Class::Form;
  const Class::Form form = draft.type->form;
  if (form == named_tuple || form == typed_dict || form == enumeration) {
    const auto entries =
        draft.call != nullptr ? entries_of_call(*draft.call, *draft.outer, loader) : entries_of_body(draft);
    if (!entries) {
      draft.type->doubt = "its fields cannot be read";
    } else {
      (form == named_tuple  ? add_tuple_fields
       : form == typed_dict ? add_keys
                            : add_enum_members)(draft, *entries, loader);
    }
  }
  if (draft.definition == nullptr) return;
  read_model(draft, loader);
  apply_decorators(draft, loader);
}

void disable_hash(ClassDraft& draft, Span cause, Loader& loader) {
  Variable& none = loader.opaque("__hash__", cause);
  none.literal = "None";
  add_member(draft.on_class, draft, none, loader.store);
}

}  // namespace seamlint::python_api
