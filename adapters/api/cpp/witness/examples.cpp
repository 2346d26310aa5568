#include "adapters/api/cpp/witness/examples.h"

#include <algorithm>

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/read/traits.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

/// `int *name`, also for types whose declarator goes around the name.
std::string declared(const cpp::Type& type, std::string_view name) {
  if (type.text.find_first_of("([") != std::string::npos && !type.text.ends_with(" *"))
    return fmt::format("__typeof__({}) {}", type.text, name);
  return fmt::format("{}{}{}", type.text, type.text.ends_with('*') || type.text.ends_with('&') ? "" : " ",
                     name);
}

bool can_be_written(const cpp::Type& type) {
  return !type.is_dependent && !contains(type.text, "(unnamed") && !contains(type.text, "__va_list");
}

class ExampleWriter {
 public:
  explicit ExampleWriter(const cpp::Item& item) : item_(item), entity_(*item.entity) {}

  std::string code_for(std::string_view use) const {
    if (use == "name" && entity_.kind == Kind::macro)
      return fmt::format("#ifndef {0}\n#error {0} is gone\n#endif", item_.name);
    if (use == "name" && entity_.template_parameters && item_.parent == nullptr)
      return fmt::format("namespace use {{ using ::{}; }}", item_.path());
    if (!is_concrete()) return "";
    if (entity_.kind == Kind::function) return function_code(use);
    if (entity_.is_type()) return item_.access == cpp::Access::public_access ? type_code(use) : "";
    return entity_.kind == Kind::macro || item_.access != cpp::Access::public_access ? "" : value_code(use);
  }

  bool is_concrete() const {
    for (const cpp::Item* part = &item_; part != nullptr; part = part->parent) {
      if (part->entity->template_parameters || part->entity->is_specialization) return false;
      if (part != &item_ &&
          (part->access != cpp::Access::public_access || part->entity->kind == Kind::variable))
        return false;
    }
    return can_be_written(entity_.type) &&
           std::ranges::all_of(entity_.parameters, [](auto& one) { return can_be_written(one.type); });
  }

  static std::string type_name(const cpp::Item& type) {
    const cpp::Entity& entity = *type.entity;
    return entity.is_cpp || entity.kind == Kind::alias || !entity.has_tag
               ? type.path()
               : entity.keyword + " " + type.path();
  }

  std::optional<Example> with_include(const std::string& code, bool wants_own_header = false) const {
    const cpp::Entity& source = *item_.outermost().source;
    // The header that includes the most compiles alone, but would not show that a name has left its own.
    const cpp::Header* chosen = nullptr;
    for (const cpp::Header& header : source.api->stage().headers()) {
      if (!header.is_public || !header.reach().contains(source.header)) continue;
      if (chosen == nullptr || header.reach().size() > chosen->reach().size()) chosen = &header;
    }
    if (wants_own_header && source.header->is_public) chosen = source.header;
    if (code.empty() || chosen == nullptr) return std::nullopt;
    return Example{fmt::format("#include <{}>\n{}", chosen->name, code)};
  }

 private:
  using Kind = cpp::Entity::Kind;

  std::string type_code(std::string_view use) const {
    const std::string type = type_name(item_);
    if (use == "derive") return fmt::format("struct Use : {} {{}};", type);
    if (use == "create")
      return entity_.pure_virtuals.empty() ? fmt::format("static_assert(!__is_abstract({}), \"\");", type)
                                           : "";
    if (use == "type") return fmt::format("extern {} use;\nextern {};", type, declared(entity_.type, "use"));
    if (use == "name" && (entity_.is_cpp || entity_.kind == Kind::alias))
      return fmt::format("typedef {} use;", type);
    const cpp::Entity* tag = cpp::tag_behind(entity_);
    return tag != nullptr && tag->is_defined ? fmt::format("int use = sizeof({});", type) : "";
  }

  std::string value_code(std::string_view use) const {
    std::string parameter = entity_.is_cpp ? "" : "void";
    std::string value = item_.path();
    if (entity_.kind == Kind::field) {
      value = item_.name;
      const cpp::Item* holder = item_.parent;
      for (; holder->entity->kind == Kind::field; holder = holder->parent) {
        if (!holder->entity->type.parts.empty()) return "";
        value = holder->name + "." + value;
      }
      parameter = type_name(*holder) + (holder->entity->type.parts.empty() ? " *object" : " object");
      value = "object->" + value;
    }
    if (use == "constant") return fmt::format("constexpr auto use = {};", value);
    if (use == "type" && entity_.type.kind == cpp::Type::Kind::array) return "";
    if (use == "type")
      return fmt::format("void use({0}) {{ {1} = {2}; {3} }}", parameter, declared(entity_.type, "copy"),
                         value, entity_.is_const ? "(void)copy;" : value + " = copy;");
    if (use == "assign")
      return entity_.type.kind == cpp::Type::Kind::array
                 ? ""
                 : fmt::format("void use({0}) {{ {1} = {1}; }}", parameter, value);
    return fmt::format("void use({}) {{ (void){}; }}", parameter, value);
  }

  std::string override_code() const {
    std::vector<std::string> types;
    types.reserve(entity_.parameters.size());
    for (const cpp::Parameter& parameter : entity_.parameters) types.push_back(parameter.type.text);
    if (item_.name == cpp::destructor_name)
      return fmt::format("struct Use : {} {{ ~Use() override; }};", item_.scope);
    return fmt::format("struct Use : {} {{ {}({}){}{}{} override; }};", item_.scope,
                       declared(entity_.type, item_.name), join(types, ", "),
                       entity_.is_const ? " const" : "", entity_.ref_qualifier,
                       entity_.is_noexcept == Truth::yes ? " noexcept" : "");
  }

  std::string call_of(const std::vector<std::string>& arguments, std::string_view use) const {
    const std::string list = join(arguments, ", ");
    if (item_.name == cpp::constructor_name)
      return use == "convert" ? "{" + list + "}" : fmt::format("{}({})", item_.scope, list);
    const bool is_free_operator =
        item_.parent == nullptr && item_.name.starts_with("operator") && !cpp::is_identifier(item_.name);
    // A friend is found only through its arguments.
    if (is_free_operator || !entity_.target.empty()) return fmt::format("{}({})", item_.name, list);
    if (item_.parent == nullptr || entity_.is_static) return fmt::format("{}({})", item_.path(), list);
    if (item_.access != cpp::Access::public_access) return fmt::format("{}({})", item_.name, list);
    const std::string object =
        entity_.ref_qualifier == "&&" ? fmt::format("static_cast<{} &&>(object)", item_.scope) : "object";
    return fmt::format("{}.{}({})", object, item_.name, list);
  }

  std::string function_code(std::string_view use) const {
    if (use == "override") return override_code();
    const bool is_constructor = item_.name == cpp::constructor_name;
    const bool is_protected = item_.access != cpp::Access::public_access;
    const bool is_abstract = is_constructor && !entity_.owner->pure_virtuals.empty();
    if (item_.name == cpp::destructor_name || use == "constant" || is_abstract ||
        (is_constructor && is_protected))
      return "";

    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    if (item_.parent != nullptr && !entity_.is_static && !is_constructor && !is_protected) {
      parameters.push_back(fmt::format("{}{} &object", entity_.is_const ? "const " : "", item_.scope));
    }
    for (std::size_t i = 0;
         i < (use == "shortest call" ? entity_.required_argument_count() : entity_.parameters.size()); ++i) {
      const cpp::Type& type = entity_.parameters[i].type;
      const std::string name =
          entity_.parameters[i].name.empty() ? fmt::format("argument{}", i + 1) : entity_.parameters[i].name;
      const bool is_moved =
          type.kind == cpp::Type::Kind::rvalue_reference || type.declaration == "std::unique_ptr";
      parameters.push_back(declared(type, name));
      arguments.push_back(
          is_moved ? fmt::format("static_cast<{} &&>({})", type.without_reference().text, name) : name);
    }
    if (entity_.is_variadic && use == "call") arguments.emplace_back("0");
    const std::string head =
        fmt::format("use({})", parameters.empty() && !entity_.is_cpp ? "void" : join(parameters, ", "));
    const std::string call = call_of(arguments, use);
    std::string code =
        use == "result" ? fmt::format("{} {{ return {}; }}", declared(entity_.type, head), call)
        : use == "convert"
            ? fmt::format("{} {} {{ return {}; }}", is_constructor ? item_.scope : entity_.type.text, head,
                          is_constructor ? call : "object")
            : fmt::format("void {} {{ (void){}; }}", head, call);
    if (!is_protected) return code;
    return fmt::format("struct Use : {} {{ {} }};", item_.scope,
                       entity_.is_const ? replace_all(code, head, head + " const") : code);
  }

  const cpp::Item& item_;
  const cpp::Entity& entity_;
};

}  // namespace

std::optional<Example> example_of(const ItemPair& pair, std::string_view use) {
  const ExampleWriter writer(*pair.item);
  return writer.with_include(writer.code_for(use), pair.status == Status::out_of_reach);
}

std::optional<Example> example_of(const TraitPair& trait) {
  const ExampleWriter writer(*trait.item->item);
  const auto* test = std::find_if(cpp::trait_tests.begin(), cpp::trait_tests.end(),
                                  [&](const auto& one) { return one.first == trait.name; });
  if (!writer.is_concrete() || !trait.item->definition->old_tag->traits.contains(trait.name))
    return std::nullopt;
  return writer.with_include(
      fmt::format("static_assert({}, \"\");", replace_all(test->second, "@", trait.item->item->path())));
}

std::optional<Example> example_of(const AncestorPair& ancestor) {
  const ExampleWriter writer(*ancestor.item->item);
  if (!writer.is_concrete() || ancestor.base->type.is_dependent) return std::nullopt;
  return writer.with_include(fmt::format("{} *use({} *object) {{ return object; }}", ancestor.base->type.name,
                                         ancestor.item->item->path()));
}

}  // namespace seamlint::cpp_api
