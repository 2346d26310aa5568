#include "adapters/api/python/read/load/models.h"

#include <algorithm>
#include <array>

#include "adapters/api/python/read/load/classes.h"
#include "adapters/api/python/read/load/fields.h"
#include "adapters/api/python/read/load/values.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// Stands among a model's settings for what may set any of them.
constexpr std::string_view any_setting = "*";
/// Stands among them for a validator that sees the arguments before the fields do.
constexpr std::string_view rewrites_arguments = "(validator)";

bool is_call_named(const Expression* value, std::initializer_list<std::string_view> names) {
  return value != nullptr && value->kind == Expression::Kind::call && is_one_of(value->parts[0].text, names);
}

bool has_keyword(const Expression& call, std::string_view name, std::string_view constant) {
  const Expression* value = call.keyword(name);
  return value != nullptr && value->is(Expression::Kind::constant, constant);
}

bool admits_none(const Expression& annotation) {
  const std::string text = annotation.canonical();
  return contains(before(text, "["), "Optional") || text.ends_with("None") || text == "Any";
}

/// The `@dataclass_transform(...)` on a base or on the metaclass; else null.
const Expression* transform_of(const Class& type, Loader& loader) {
  std::vector<const Class*> holders = type.ancestors;
  if (type.metaclass != nullptr) {
    holders.push_back(type.metaclass);
    add_all(holders, type.metaclass->ancestors);
  }
  for (const Class* holder : holders) {
    const python::ClassDefinition* definition = loader.draft_of(*holder).definition;
    if (definition == nullptr) continue;
    for (const Expression& decorator : definition->decorators) {
      if (is_call_named(&decorator, {"dataclass_transform"})) return &decorator;
    }
  }
  return nullptr;
}

class ModelReader {
 public:
  ModelReader(ClassDraft& draft, const Expression* transform, Loader& loader)
      : draft_(draft), type_(*draft.type), body_(*draft.scopes[0]), transform_(transform), loader_(loader) {}

  void run() {
    for (auto ancestor = type_.ancestors.rbegin(); ancestor != type_.ancestors.rend(); ++ancestor) {
      const ClassDraft& base = loader_.draft_of(**ancestor);
      for (const Field& field : base.fields) put_field(field);
      for (const auto& [name, value] : base.model_settings) draft_.model_settings[name] = value;
      // pydantic also takes the annotations of a plain mixin for fields.
      if (!is_struct() && base.type->form == Class::Form::plain && !base.scopes.empty())
        read_fields(*base.scopes[0]);
    }
    if (is_struct()) draft_.model_settings.erase("kw_only");
    take_defaults_of_transform();
    read_settings();
    read_hooks();
    type_.is_frozen = either(setting_is("frozen", "True"), setting_is("allow_mutation", "False"));
    read_fields(body_);
    for (const Field& field : draft_.fields) {
      if (body_.definitions.contains(field.name) || type_.is_frozen != Truth::no)
        add_field_member(draft_, field, loader_);
    }
    if (type_.is_frozen == Truth::yes && !draft_.on_class.contains("__hash__"))
      add_operator(draft_, "__hash__", type_.span, loader_);
    if (setting_is("extra", "\"allow\"") == Truth::yes)
      type_.doubt = "it keeps the arguments that are no fields";
    if (!has_written_constructor() && setting_is("init", "False") != Truth::yes) add_model_constructor();
  }

 private:
  /// Whether it goes by the rules of dataclasses, and not by pydantic's.
  bool is_struct() const { return transform_ != nullptr || type_.derives_from("msgspec.Struct"); }

  void take_defaults_of_transform() {
    for (const char* name : {"kw_only", "frozen"}) {
      const Expression* value =
          transform_ != nullptr ? transform_->keyword(fmt::format("{}_default", name)) : nullptr;
      if (value != nullptr) draft_.model_settings[name] = loader_.literal_of(*value, body_);
    }
  }

  bool is_specifier(const Expression* value) const {
    if (transform_ == nullptr) return is_call_named(value, {"Field", "field"});
    const Expression* makers = transform_->keyword("field_specifiers");
    return makers != nullptr && std::ranges::any_of(makers->parts, [&](const Expression& maker) {
             return is_call_named(value, {maker.text});
           });
  }

  Truth setting_is(std::string_view name, std::string_view literal) const {
    const auto& settings = draft_.model_settings;
    const auto found = settings.find(name);
    if (found == settings.end()) return settings.contains(any_setting) ? Truth::unknown : Truth::no;
    return found->second ? truth(*found->second == literal) : Truth::unknown;
  }

  /// The keywords of a class or a call, or the entries of a dictionary.
  void take_settings(std::span<const Expression> parts) {
    for (const Expression& part : parts) {
      const bool is_entry = part.kind == Expression::Kind::pair;
      if (part.kind == Expression::Kind::starred) draft_.model_settings[any_setting] = unknown;
      if (is_entry || part.kind == Expression::Kind::keyword)
        draft_.model_settings[is_entry ? part.parts[0].text : part.text] =
            loader_.literal_of(part.parts.back(), body_);
    }
  }

  /// From the keywords of the class, `model_config` and `class Config`.
  void read_settings() {
    for (const Definition* definition : body_.in_force("model_config")) {
      const Expression* value = definition->value;
      const Variable* shared = value != nullptr ? as<Variable>(loader_.resolve(*value, body_)) : nullptr;
      if (shared != nullptr) value = shared->value.expression;
      if (is_call_named(value, {"ConfigDict", "SettingsConfigDict", "dict"}) ||
          (value != nullptr && value->kind == Expression::Kind::dict)) {
        take_settings(value->parts);
      } else {
        draft_.model_settings[any_setting] = unknown;
      }
    }
    for (const Definition* definition : body_.in_force("Config")) {
      const auto* config = definition->as<python::ClassDefinition>();
      if (config == nullptr || !config->arguments.empty()) draft_.model_settings[any_setting] = unknown;
      if (config == nullptr) continue;
      for (const python::Statement& statement : config->body) {
        if (const auto* assignment = statement.as<python::Assignment>())
          draft_.model_settings[assignment->targets[0].text] = loader_.literal_of(assignment->value, body_);
      }
    }
    take_settings(draft_.definition->arguments);
    for (const char* name : {"model_config", "Config"}) hide(name);
  }

  /// Only the library calls validators and serializers.
  void read_hooks() {
    python::for_each_statement(*body_.body, [&](const python::Statement& statement) {
      const auto* method = statement.as<python::FunctionDefinition>();
      if (method == nullptr) return;
      for (const Expression& written : method->decorators) {
        const Decorator decorator(written, body_, loader_);
        if (!decorator.name.ends_with("validator") && !decorator.name.ends_with("_serializer")) continue;
        hide(method->name.text());
        const Expression* mode = written.keyword(decorator.name == "root_validator" ? "pre" : "mode");
        if (is_one_of(decorator.name, {"model_validator", "root_validator"}) && mode != nullptr &&
            !is_one_of(mode->text, {"after", "False"}))
          draft_.model_settings[rewrites_arguments] = unknown;
      }
    });
  }

  void hide(std::string_view name) {
    if (const auto found = draft_.on_class.find(name); found != draft_.on_class.end())
      found->second->is_public = false;
  }

  void read_fields(const Scope& scope) {
    for (const Definition* variable : variables_of(scope)) {
      const Expression& annotation = annotation_of(*variable);
      const bool is_hidden =
          !is_struct() && (variable->name.starts_with('_') || variable->name == "model_config");
      if (annotation && !is_hidden && !has_qualifier(annotation, "ClassVar"))
        put_field(read_field(*variable, scope));
    }
  }

  /// The calls of `Field()` that describe it: in `Annotated`, in an alias for that, and as its value.
  std::vector<const Expression*> specifiers_of(const Definition& variable, const Scope& scope) {
    std::vector<const Expression*> specifiers;
    const Expression* annotation = &annotation_of(variable);
    const auto* alias = as<Variable>(loader_.resolve(*annotation, scope));
    if (alias != nullptr && alias->value) annotation = alias->value.expression;
    if (annotation->kind == Expression::Kind::subscript && annotation->parts[0].text == "Annotated") {
      for (const Expression& part : annotation->parts) {
        if (is_call_named(&part, {"Field"})) specifiers.push_back(&part);
      }
    }
    if (is_specifier(variable.value)) specifiers.push_back(variable.value);
    return specifiers;
  }

  Field read_field(const Definition& variable, const Scope& scope) {
    const bool is_positional = is_struct() && setting_is("kw_only", "True") == Truth::no;
    Field field{variable.name,
                {.span = variable.span,
                 .name = variable.name,
                 .kind = is_positional ? Parameter::Kind::either : Parameter::Kind::keyword_only,
                 .annotation = loader_.annotation(annotation_of(variable), scope)}};
    const Expression* initial = is_specifier(variable.value) ? nullptr : variable.value;
    bool has_factory = false;
    for (const Expression* specifier : specifiers_of(variable, scope)) {
      if (initial == nullptr) initial = specifier->argument(0);
      if (initial == nullptr) initial = specifier->keyword("default");
      has_factory = has_factory || specifier->keyword("default_factory") != nullptr ||
                    specifier->keyword("factory") != nullptr || specifier->has_starred();
      field.is_parameter = !is_struct() || !has_keyword(*specifier, "init", "False");
      field.is_frozen = field.is_frozen || has_keyword(*specifier, "frozen", "True");
      if (has_keyword(*specifier, "kw_only", "True")) field.parameter.kind = Parameter::Kind::keyword_only;
      for (const char* keyword : {"alias", "validation_alias"}) {
        if (const Expression* alias = specifier->keyword(keyword))
          field.alias = alias->kind == Expression::Kind::string
                            ? Fact<std::string_view>(std::string_view(alias->text))
                            : unknown;
      }
    }
    const bool is_marked_required = initial != nullptr && initial->is(Expression::Kind::constant, "...");
    const bool is_none_by_default =
        type_.derives_from("pydantic.v1.BaseModel") && admits_none(annotation_of(variable));
    field.parameter.is_required =
        is_marked_required || (initial == nullptr && !has_factory && !is_none_by_default);
    if (!field.parameter.is_required)
      field.parameter.default_value = initial != nullptr ? loader_.literal_of(*initial, scope) : unknown;
    return field;
  }

  /// A field that is declared again keeps its place.
  void put_field(const Field& field) {
    loader_.sources.spend(sizeof(Field), type_.span);
    const auto [place, is_new] = places_.try_emplace(field.name, draft_.fields.size());
    if (is_new) draft_.fields.emplace_back();
    draft_.fields[place->second] = field;
  }

  /// A model inherits one that a base has written, or that a base which cannot be read may have.
  bool has_written_constructor() {
    return !body_.in_force("__init__").empty() ||
           std::ranges::any_of(type_.ancestors, [&](const Class* ancestor) {
             const std::vector<const Scope*>& scopes = loader_.draft_of(*ancestor).scopes;
             return !scopes.empty() && !scopes[0]->in_force("__init__").empty();
           });
  }

  /// Where a model takes the names of fields as well as their aliases, each way is one signature.
  void add_model_constructor() {
    const auto& settings = draft_.model_settings;
    const bool takes_names = std::ranges::any_of(
        std::array{"populate_by_name", "validate_by_name", "allow_population_by_field_name"},
        [&](const char* name) { return setting_is(name, "True") == Truth::yes; });
    const bool knows_aliases =
        !settings.contains("alias_generator") &&
        std::ranges::none_of(draft_.fields, [](const Field& field) { return field.alias.is_unknown(); });
    // SQLModel checks nothing when it makes a row of a table.
    if ((!takes_names && !knows_aliases) || settings.contains(any_setting) ||
        settings.contains(rewrites_arguments) || settings.contains("table") ||
        !std::ranges::all_of(type_.ancestors, &Class::is_readable)) {
      add_member(draft_.on_class, draft_, loader_.opaque("__init__", type_.span), loader_.store);
      return;
    }
    Function& constructor = loader_.store.make<Function>("__init__", type_.span);
    const bool has_aliases =
        std::ranges::any_of(draft_.fields, [](const Field& field) { return field.alias.has_value(); });
    if (takes_names || !has_aliases) constructor.calls.signatures.push_back(signature(false));
    if (has_aliases) constructor.calls.signatures.push_back(signature(true));
    add_member(draft_.on_class, draft_, constructor, loader_.store);
  }

  Signature signature(bool by_alias) const {
    Signature made{.span = type_.span};
    for (const Field& field : draft_.fields) {
      if (!field.is_parameter) continue;
      // An alias such as `content-type` is no keyword that a call could spell.
      if (by_alias && field.alias && !std::ranges::all_of(*field.alias, is_word_char)) continue;
      made.parameters.push_back(field.parameter);
      if (by_alias && field.alias) made.parameters.back().name = *field.alias;
    }
    if (setting_is("extra", "\"allow\"") != Truth::no)
      made.parameters.push_back(
          {.span = type_.span, .name = "extra_data", .kind = Parameter::Kind::var_keyword});
    made.arrange();
    return made;
  }

  ClassDraft& draft_;
  Class& type_;
  const Scope& body_;
  const Expression* transform_;
  Loader& loader_;
  std::unordered_map<std::string_view, std::size_t> places_;
};

}  // namespace

bool is_model_base(const Class& type) {
  return type.derives_from("pydantic.BaseModel") || type.derives_from("pydantic.v1.BaseModel") ||
         type.derives_from("msgspec.Struct");
}

void read_model(ClassDraft& draft, Loader& loader) {
  Class& type = *draft.type;
  const bool is_plain = type.form == Class::Form::plain && draft.definition->decorators.empty();
  const Expression* transform = is_plain ? transform_of(type, loader) : nullptr;
  if (transform != nullptr) type.form = Class::Form::model;
  if (type.form == Class::Form::model) ModelReader(draft, transform, loader).run();
}

}  // namespace seamlint::python_api
