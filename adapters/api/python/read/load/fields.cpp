#include "adapters/api/python/read/load/fields.h"

#include <algorithm>

#include "adapters/api/python/read/load/classes.h"
#include "adapters/api/python/read/load/records.h"
#include "adapters/api/python/read/load/values.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// A field is compared with each other one, and with each statement of the class.
constexpr std::size_t steps_per_field = 4;

/// The libraries' decorators differ in their defaults.
enum class RecordStyle : std::uint8_t { dataclass, classic_attrs, modern_attrs };

std::string_view attrs_name(std::string_view dotted) {
  return is_one_of(before(dotted, "."), {"attr", "attrs"}) ? after(dotted, ".") : "";
}

std::optional<RecordStyle> style_of(std::string_view decorator) {
  if (is_one_of(decorator, {"dataclasses.dataclass", "pydantic.dataclasses.dataclass"}))
    return RecordStyle::dataclass;
  if (is_one_of(attrs_name(decorator), {"s", "attrs", "attributes", "dataclass"}))
    return RecordStyle::classic_attrs;
  if (is_one_of(attrs_name(decorator), {"define", "mutable", "frozen"})) return RecordStyle::modern_attrs;
  return std::nullopt;
}

class RecordReader {
 public:
  RecordReader(ClassDraft& draft, const Decorator& decorator, RecordStyle style, Loader& loader)
      : draft_(draft),
        type_(*draft.type),
        body_(*draft.scopes[0]),
        decorator_(decorator),
        style_(style),
        loader_(loader) {}

  void run() {
    type_.form = is_dataclass() ? Class::Form::dataclass : Class::Form::attrs;
    type_.is_frozen = option("frozen", decorator_.name == "frozen");
    for (auto ancestor = type_.ancestors.rbegin(); ancestor != type_.ancestors.rend(); ++ancestor) {
      if ((*ancestor)->form != type_.form) continue;
      for (const Field& field : loader_.draft_of(**ancestor).fields) add_field(field);
      type_.is_frozen = either(type_.is_frozen, (*ancestor)->is_frozen);
    }
    read_fields();
    if (option("slots", style_ == RecordStyle::modern_attrs) == Truth::yes) type_.has_slots = true;
    add_comparisons();

    const Truth has_init = option("init", true);
    const bool knows_bases =
        std::ranges::all_of(type_.ancestors, [](const Class* ancestor) { return ancestor->is_readable; });
    if (has_init == Truth::no || draft_.on_class.contains("__init__")) return;
    if (knows_bases) {
      add_constructor(draft_, "__init__", loader_);
    } else {
      add_member(draft_.on_class, draft_, loader_.opaque("__init__", type_.span), loader_.store);
    }
    if (!is_certain_) type_.decorators.push_back(decorator_.description());
  }

 private:
  bool is_dataclass() const { return style_ == RecordStyle::dataclass; }

  Truth option(std::string_view name, bool fallback) {
    return flag(decorator_.written, name, truth(fallback));
  }

  /// The value of a keyword of a call. One that cannot be read makes the record a matter of doubt.
  Truth flag(const Expression& call, std::string_view name, Truth fallback) {
    const Expression* value = call.keyword(name);
    const Fact<std::string> literal = value != nullptr     ? loader_.literal_of(*value, body_)
                                      : call.has_starred() ? Fact<std::string>(unknown)
                                                           : "None";
    if (literal && *literal == "None") return fallback;
    if (literal) return truth(*literal != "False");
    is_certain_ = is_certain_ && !is_one_of(name, {"init", "kw_only"});
    return Truth::unknown;
  }

  /// The call of `field()` or `attr.ib()` that a variable is set to; else null.
  const Expression* specifier_of(const Definition& variable) {
    const Expression* value = variable.value;
    if (value == nullptr || value->kind != Expression::Kind::call) return nullptr;
    const std::string_view maker = loader_.outside_name(value->parts[0], body_);
    const bool specifies = is_dataclass() ? is_one_of(maker, {"dataclasses.field", "pydantic.Field"})
                                          : is_one_of(attrs_name(maker), {"field", "ib", "attrib", "attr"});
    return specifies ? value : nullptr;
  }

  bool goes_by_annotations(const Definitions& variables) {
    if (is_dataclass()) return true;
    const bool has_bare_specifier = std::ranges::any_of(variables, [&](const Definition* variable) {
      return specifier_of(*variable) != nullptr && !annotation_of(*variable);
    });
    return option("auto_attribs", style_ == RecordStyle::modern_attrs
                                      ? !has_bare_specifier
                                      : decorator_.name == "dataclass") != Truth::no;
  }

  void read_fields() {
    const Definitions variables = variables_of(body_);
    const bool by_annotation = goes_by_annotations(variables);
    Truth is_keyword_only = option("kw_only", false);
    for (const Definition* variable : variables) {
      const Expression& annotation = annotation_of(*variable);
      if (has_qualifier(annotation, "KW_ONLY")) {
        is_keyword_only = Truth::yes;
      } else if (by_annotation ? annotation && !has_qualifier(annotation, "ClassVar")
                               : specifier_of(*variable) != nullptr) {
        const Field field = read_field(*variable, is_keyword_only);
        add_field(field);
        if (!has_qualifier(annotation, "InitVar")) add_field_member(draft_, field, loader_);
      }
    }
  }

  Field read_field(const Definition& variable, Truth is_keyword_only) {
    Field field{variable.name,
                {.span = variable.span,
                 .name = variable.name,
                 .annotation = loader_.annotation(annotation_of(variable), body_)}};
    Parameter& parameter = field.parameter;
    if (!is_dataclass())
      parameter.name.remove_prefix(std::min(parameter.name.find_first_not_of('_'), parameter.name.size()));
    const Expression* initial = variable.value;
    bool has_factory = false;
    if (const Expression* specifier = specifier_of(variable)) {
      initial = specifier->argument(0) != nullptr ? specifier->argument(0) : specifier->keyword("default");
      has_factory = specifier->keyword("factory") != nullptr ||
                    specifier->keyword("default_factory") != nullptr || has_default_method(variable.name);
      field.is_parameter = flag(*specifier, "init", Truth::yes) != Truth::no;
      is_keyword_only = flag(*specifier, "kw_only", is_keyword_only);
      if (const Expression* alias = specifier->keyword("alias");
          alias != nullptr && alias->kind == Expression::Kind::string)
        parameter.name = alias->text;
    } else if (initial == nullptr && is_dataclass()) {
      // A dataclass takes a default that it inherits as a class attribute.
      has_factory = inherits_value(variable.name);
    }
    parameter.kind = is_keyword_only == Truth::yes ? Parameter::Kind::keyword_only : Parameter::Kind::either;
    parameter.is_required = initial == nullptr && !has_factory;
    if (!parameter.is_required)
      parameter.default_value = initial != nullptr ? loader_.literal_of(*initial, body_) : unknown;
    return field;
  }

  bool inherits_value(std::string_view name) const {
    const auto has_default = [&](const Field& field) {
      return field.name == name && !field.parameter.is_required;
    };
    return std::ranges::any_of(draft_.fields, has_default) ||
           std::ranges::any_of(type_.ancestors, [&](const Class* ancestor) {
             return loader_.draft_of(*ancestor).on_class.contains(name);
           });
  }

  /// Whether a method is decorated with `@name.default`.
  bool has_default_method(std::string_view name) const {
    bool found = false;
    python::for_each_statement(*body_.body, [&](const python::Statement& statement) {
      const auto* method = statement.as<python::FunctionDefinition>();
      if (method == nullptr) return;
      for (const Expression& decorator : method->decorators) {
        found = found ||
                (decorator.is(Expression::Kind::attribute, "default") && decorator.parts[0].text == name);
      }
    });
    return found;
  }

  /// A field that is declared again keeps its place in a dataclass, and goes to the end in attrs.
  void add_field(const Field& field) {
    loader_.sources.spend((draft_.fields.size() + body_.body->size()) * steps_per_field + sizeof(Field),
                          type_.span);
    const auto earlier = std::find_if(draft_.fields.begin(), draft_.fields.end(),
                                      [&](const Field& other) { return other.name == field.name; });
    if (earlier != draft_.fields.end() && is_dataclass()) {
      *earlier = field;
      return;
    }
    if (earlier != draft_.fields.end()) draft_.fields.erase(earlier);
    draft_.fields.push_back(field);
  }

  void add_comparisons() {
    const Expression& call = decorator_.written;
    const bool has_own_eq = style_ == RecordStyle::modern_attrs && draft_.on_class.contains("__eq__");
    const Truth compares = flag(call, "eq", option("cmp", !has_own_eq));
    if (flag(call, "order", style_ == RecordStyle::classic_attrs ? compares : Truth::no) != Truth::no) {
      const bool is_certain = flag(call, "order", Truth::yes) == Truth::yes;
      for (const std::string_view method : {"__lt__", "__le__", "__gt__", "__ge__"}) {
        if (draft_.on_class.contains(method)) continue;
        add_operator(draft_, method, call.span, loader_);
        draft_.on_class[method]->is_public = is_certain;
      }
    }
    if (!draft_.on_class.contains("__hash__")) add_hash(compares);
  }

  void add_hash(Truth compares) {
    const Expression& call = decorator_.written;
    const Truth is_forced = flag(call, "unsafe_hash", option("hash", false));
    const Truth hashes = either(is_forced, both(compares, type_.is_frozen));
    // attrs leaves it as inherited in an exception, and when it is told not to make one.
    const bool is_left =
        !is_dataclass() && (call.keyword("hash") != nullptr || call.keyword("unsafe_hash") != nullptr ||
                            (style_ == RecordStyle::modern_attrs && type_.derives_from("BaseException")));
    if (hashes != Truth::no) {
      add_operator(draft_, "__hash__", call.span, loader_);
      draft_.on_class["__hash__"]->is_public = hashes == Truth::yes;
    } else if (compares == Truth::yes && !is_left) {
      disable_hash(draft_, call.span, loader_);
    }
  }

  ClassDraft& draft_;
  Class& type_;
  const Scope& body_;
  const Decorator& decorator_;
  RecordStyle style_;
  Loader& loader_;
  bool is_certain_ = true;
};

}  // namespace

Definitions variables_of(const Scope& scope) {
  Definitions variables;
  for (const std::string_view name : scope.names) {
    const Definition* chosen = nullptr;
    for (const Definition& definition : scope.history(name)) {
      const bool is_variable =
          definition.kind == Definition::Kind::assignment || definition.kind == Definition::Kind::declaration;
      if (is_variable && !definition.is_typing_only && (chosen == nullptr || !annotation_of(*chosen)))
        chosen = &definition;
    }
    if (chosen != nullptr) variables.push_back(chosen);
  }
  return variables;
}

const Expression& annotation_of(const Definition& variable) {
  return *variable.as<python::Assignment>()->annotation;
}

void add_field_member(ClassDraft& draft, const Field& field, Loader& loader) {
  const auto bound = draft.on_class.find(field.name);
  if (bound != draft.on_class.end() && bound->second->item->kind == Item::Kind::property) return;
  draft.on_class.erase(field.name);
  draft.on_instance.erase(field.name);
  Variable& item = loader.opaque(field.name, field.parameter.span);
  item.role = Variable::Role::field;
  item.annotation = field.parameter.annotation;
  item.is_writable = field.is_frozen ? Truth::no : negate(draft.type->is_frozen);
  const bool is_descriptor = draft.type->form == Class::Form::named_tuple;
  item.is_on_class = field.parameter.is_required && !is_descriptor ? Truth::no : Truth::unknown;
  if (item.annotation && is_plain_data_type(*item.annotation.expression)) item.is_callable = Truth::no;
  add_member(is_descriptor ? draft.on_class : draft.on_instance, draft, item, loader.store);
}

void add_constructor(ClassDraft& draft, std::string_view method, Loader& loader) {
  Function& constructor = loader.store.make<Function>(method, draft.type->span);
  Signature& signature = constructor.calls.signatures.emplace_back(Signature{.span = draft.type->span});
  for (const Field& field : draft.fields) {
    if (field.is_parameter) signature.parameters.push_back(field.parameter);
  }
  signature.arrange();
  add_member(draft.on_class, draft, constructor, loader.store);
}

void add_operator(ClassDraft& draft, std::string_view method, Span cause, Loader& loader) {
  Function& function = loader.store.make<Function>(method, cause);
  function.receiver = Function::Receiver::instance;
  Signature& signature = function.calls.signatures.emplace_back(Signature{.span = cause});
  if (method != "__hash__")
    signature.parameters.push_back({cause, "other", Parameter::Kind::positional_only, true});
  signature.arrange();
  add_member(draft.on_class, draft, function, loader.store);
}

bool apply_record_decorator(ClassDraft& draft, const Decorator& decorator, Loader& loader) {
  const auto style = style_of(decorator.outside_name);
  if (style) RecordReader(draft, decorator, *style, loader).run();
  return style.has_value();
}

}  // namespace seamlint::python_api
