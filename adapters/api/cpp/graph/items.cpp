#include "adapters/api/cpp/graph/items.h"

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/model/macros.h"
#include "adapters/api/cpp/packages/version.h"
#include "adapters/api/cpp/read/load.h"
#include "adapters/sources/manifest/bindings.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::cpp {
namespace {

using engine::Arguments;
using engine::Neighbors;

/// The libraries of a tree, each parsed on its own.
struct RepoApis {
  explicit RepoApis(const Repo& repo) {
    for (const Library* library : find_libraries(repo)) {
      all.push_back(std::move(load_apis({*library}, {})[0]));
      repo.checked("C or C++ library", library->directory);
      std::set<const Header*> named;
      for (const Unparsed& part : all.back()->unparsed()) {
        if (named.insert(part.header).second)
          repo.notice({part.error.span, "could not be read: " + part.error.message});
      }
    }
  }

  std::vector<std::unique_ptr<const Api>> all;
};

std::vector<std::string> spelled(const std::vector<VirtualFunction>& functions) {
  std::vector<std::string> texts;
  texts.reserve(functions.size());
  for (const VirtualFunction& function : functions) texts.push_back(function.name + function.signature);
  return texts;
}

std::vector<std::string_view> template_parameter_kinds(const Entity& entity) {
  std::vector<std::string_view> kinds;
  if (!entity.template_parameters) return kinds;
  for (const TemplateParameter& parameter : *entity.template_parameters) kinds.emplace_back(parameter.kind);
  return kinds;
}

std::vector<std::string_view> field_types(const Entity& record) {
  std::vector<std::string_view> types;
  for (const Entity* field : record.own_fields()) types.emplace_back(field->type.text);
  return types;
}

/// Unknown where a kind of declaration has the measure, but it could not be worked out.
Fact<std::int64_t> measure(const std::optional<std::int64_t>& value, bool is_expected) {
  return !value && is_expected ? unknown : Fact<std::int64_t>(value);
}

bool has_layout(const Entity& entity) {
  return entity.kind == Entity::Kind::record || entity.kind == Entity::Kind::field;
}

void add_declarations(const Api& api, const Arguments& /*arguments*/, Neighbors& out) {
  if (!api.unparsed().empty()) out.mark_incomplete();
  for (const Entity& entity : api.entities()) {
    const bool is_own = !entity.is_stand_in() && !entity.header->is_third_party && !entity.name.empty();
    if (is_own && !entity.is_invalid && !out.add(entity)) return;
  }
}

void add_headers(const Api& api, const Arguments& /*arguments*/, Neighbors& out) {
  for (const Header& header : api.stage().headers()) {
    if (header.file != nullptr && !out.add(header)) return;
  }
}

void bind_library(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("cpp_library",
                               [](const Repo& repo) -> const auto& { return repo.get<RepoApis>().all; });
  bindings.type<Api>("CppLibrary")
      .property("name", [](const Api& api) { return unless_empty(api.library().build.name); })
      .property("directory", [](const Api& api) -> const std::string& { return api.library().directory; })
      .property("version",
                [](const Api& api) {
                  return api.library().version ? Version::parse(api.library().version->text) : std::nullopt;
                })
      .property("soversion",
                [](const Api& api) -> Fact<std::string> {
                  const Partial<std::string> all = soversions_of(api.library());
                  if (!all.items.empty()) return all.items[0];
                  return all.complete ? Fact<std::string>() : unknown;
                })
      .edge("header", &add_headers)
      .edge("declaration", &add_declarations);
  bindings.type<Header>("CppHeader")
      .located([](const Header& header) { return header.file != nullptr ? header.file->whole() : Span(); })
      .property("name", &Header::name)
      .property("is_public", &Header::is_public)
      .property("is_generated", [](const Header& header) { return header.origin != Header::Origin::file; })
      .property("state", &Header::state)
      .edge("include", [](const Header& header, const Arguments&, Neighbors& out) {
        for (const Header* included : header.includes) {
          if (included->file != nullptr && !out.add(included)) return;
        }
      });
}

void bind_parts(engine::Bindings& bindings) {
  bindings.type<Type>("CppType")
      .property("text", &Type::text)
      .property("kind", &Type::kind)
      .property("is_const", &Type::is_const)
      .property("is_dependent", &Type::is_dependent)
      .property("declared_as", [](const Type& type) { return unless_empty(type.declaration); })
      .property("alias", [](const Type& type) { return unless_empty(type.alias); })
      .edge("part", &Type::parts);
  bindings.type<Parameter>("CppParameter")
      .property("name", [](const Parameter& parameter) { return unless_empty(parameter.name); })
      .property("default_value", &Parameter::default_value)
      .edge("type", &Parameter::type);
  bindings.type<Base>("CppBase")
      .property("access", &Base::access)
      .property("is_virtual", &Base::is_virtual)
      .property("offset", [](const Base& base) { return measure(base.offset, true); })
      .edge("type", &Base::type);
}

void bind_specifiers(engine::TypeBinder<Entity> type) {
  type.property("is_deprecated", &Entity::is_deprecated)
      .property("is_defined", &Entity::is_defined)
      .property("is_static", &Entity::is_static)
      .property("is_const", &Entity::is_const)
      .property("is_constexpr",
                [](const Entity& entity) {
                  return entity.is_defaulted ? Truth::unknown : truth(entity.is_constexpr);
                })
      .property("is_explicit", &Entity::is_explicit)
      .property("is_virtual", &Entity::is_virtual)
      .property("is_pure", &Entity::is_pure)
      .property("is_final", &Entity::is_final)
      .property("is_overridable", [](const Entity& entity) { return entity.is_overridable(); })
      .property("is_deleted", &Entity::is_deleted)
      .property("is_noexcept", &Entity::is_noexcept)
      .property("is_variadic", &Entity::is_variadic)
      .property("is_function_like",
                [](const Entity& entity) {
                  return entity.is_function_like || entity.kind == Entity::Kind::function;
                })
      .property("ref_qualifier", [](const Entity& entity) { return unless_empty(entity.ref_qualifier); })
      .property("special_member", [](const Entity& entity) { return unless_empty(entity.special_member()); });
}

void bind_layout(engine::TypeBinder<Entity> type) {
  type.property("symbol", [](const Entity& entity) { return unless_empty(entity.symbol); })
      .property("is_exported", [](const Entity& entity) { return entity.api->exports().has(entity); })
      .property("size", [](const Entity& entity) { return measure(entity.size, true); })
      .property("alignment",
                [](const Entity& entity) { return measure(entity.alignment, has_layout(entity)); })
      .property("offset", [](const Entity& entity) { return measure(entity.offset, has_layout(entity)); })
      .property("bit_width",
                [](const Entity& entity) {
                  return measure(entity.bit_width, has_layout(entity) && !entity.offset);
                })
      .property("field_types", [](const Entity& entity) { return field_types(entity); })
      .property("virtual_table", [](const Entity& entity) { return spelled(entity.virtual_table); })
      .property("pure_virtuals", [](const Entity& entity) { return spelled(entity.pure_virtuals); })
      .property("is_trivial_for_calls",
                [](const Entity& entity) { return has_trait(entity, trait::trivial_for_calls); })
      .edge("base", &Entity::bases);
}

void bind_declaration(engine::Bindings& bindings) {
  auto type = bindings.type<Entity>("CppDeclaration");
  type.located(&Entity::span)
      .property("name",
                [](const Entity& entity) { return entity.path().substr(qualify(entity.scope, "").size()); })
      .property("path", [](const Entity& entity) { return entity.path(); })
      .property("kind", &Entity::kind)
      .property("kind_text", &Entity::kind)
      .property("language",
                [](const Entity& entity) { return std::string_view(entity.is_cpp ? "c++" : "c"); })
      .property("access", &Entity::access)
      .property("is_public", &Entity::is_public)
      .property("is_exposed", &Entity::is_exposed)
      .property("value",
                [](const Entity& entity) {
                  return entity.kind == Entity::Kind::enumerator && entity.value.empty()
                             ? unknown
                             : Fact<std::string>(unless_empty(entity.value));
                })
      .property("has_moving_value", &Entity::has_moving_value)
      .property("is_annotation", &is_annotation)
      .property("has_library_prefix", &has_library_prefix)
      .property("parameter_count", [](const Entity& entity) { return entity.parameters.size(); })
      .property("required_argument_count",
                [](const Entity& entity) { return entity.required_argument_count(); })
      .property("is_template", [](const Entity& entity) { return entity.template_parameters.has_value(); })
      .property("template_parameter_kinds",
                [](const Entity& entity) { return template_parameter_kinds(entity); })
      .property("least_template_arguments",
                [](const Entity& entity) { return entity.least_template_arguments(); })
      .property("most_template_arguments",
                [](const Entity& entity) { return entity.most_template_arguments(); })
      .edge("header", &Entity::header)
      .edge("owner", &Entity::owner)
      .edge("member",
            [](const Entity& entity) {
              return entity.is_type() ? entity.api->declared_in(entity.key) : Api::Entities();
            })
      .edge("type", [](const Entity& entity) { return entity.type.text.empty() ? nullptr : &entity.type; })
      .edge("parameter", &Entity::parameters);
  bind_specifiers(type);
  bind_layout(type);
}

}  // namespace

void bind_api_items(engine::Bindings& bindings) {
  bind_library(bindings);
  bind_parts(bindings);
  bind_declaration(bindings);
}

}  // namespace seamlint::cpp
