#include "adapters/api/python/pair/late_attributes.h"

#include <algorithm>
#include <map>

#include "adapters/api/python/read/source/outlines.h"
#include "adapters/core/repo/cached.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

bool may_set_attribute(std::string_view /*function*/, std::string_view line) {
  return may_assign_attribute(line) || contains(line, "setattr") || contains(line, "__dict__") ||
         contains(line, " as self.");
}

/// The attributes that a file sets on its classes and their instances.
class AttributeWrites {
 public:
  static constexpr std::string_view cache_name = "python-attribute-writes";

  static AttributeWrites parse(const Source& source) {
    AttributeWrites writes;
    writes.read(python::parse_syntax(source, may_set_attribute).body, {});
    return writes;
  }

  auto fields() { return std::tie(writes_); }

  LateAttribute find(std::string_view type, std::string_view name) const {
    const auto lookup = [&](std::string_view attribute) {
      const auto found = writes_.find({std::string(type), std::string(attribute)});
      return found == writes_.end() ? LateAttribute::nowhere : found->second;
    };
    return std::max(lookup(name), lookup(""));
  }

 private:
  /// The class that the code is in, and the first parameter of its method.
  struct Within {
    std::string_view type;
    std::string_view self;
  };

  void read(const python::Block& block, Within within) {
    python::for_each_statement(block, [&](const python::Statement& statement) {
      if (const auto* type = statement.as<python::ClassDefinition>()) {
        read(type->body, {type->name.text(), {}});
      } else if (const auto* function = statement.as<python::FunctionDefinition>()) {
        const bool is_method = within.self.empty() && !within.type.empty() && !function->parameters.empty();
        read(function->body, is_method ? Within{within.type, function->parameters[0].name} : within);
      } else if (const auto* assignment = statement.as<python::Assignment>()) {
        if (assignment->value) read_targets(assignment->targets, within);
      } else if (const auto* compound = statement.as<python::Compound>()) {
        for (const python::Arm& arm : compound->arms) read_targets(arm.targets, within);
      } else if (const auto* simple = statement.as<python::Simple>()) {
        for (const Expression& value : simple->values) read_call(value, within);
      }
    });
  }

  void read_targets(const std::vector<Expression>& targets, Within within) {
    for (const Expression& target : targets) {
      python::for_each_target(target, [&](const Expression& leaf) {
        if (leaf.kind == Expression::Kind::attribute)
          add(leaf.parts[0], is_one_of(leaf.text, {"__dict__", "__class__"}) ? "" : leaf.text, within);
        if (leaf.kind == Expression::Kind::subscript &&
            leaf.parts[0].is(Expression::Kind::attribute, "__dict__")) {
          add(leaf.parts[0].parts[0], name_in(&leaf.parts[1]), within);
        }
      });
    }
  }

  void read_call(const Expression& call, Within within) {
    if (call.kind != Expression::Kind::call) return;
    const Expression& callee = call.parts[0];
    if (is_one_of(callee.text, {"setattr", "__setattr__"}) && call.argument(2) != nullptr)
      add(call.parts[1], name_in(call.argument(1)), within);
    if (callee.is(Expression::Kind::attribute, "update") &&
        callee.parts[0].is(Expression::Kind::attribute, "__dict__")) {
      add(callee.parts[0].parts[0], "", within);
    }
  }

  static std::string_view name_in(const Expression* key) {
    return key->kind == Expression::Kind::string ? std::string_view(key->text) : "";
  }

  /// An empty name stands for any.
  void add(const Expression& object, std::string_view name, Within within) {
    const std::string_view written = object.span.text();
    const bool is_own_class = is_one_of(written, {"cls", "type(self)", "self.__class__"});
    // `__new__` and other factories set attributes on an object of their own naming.
    const bool is_instance =
        !is_own_class &&
        (written == within.self || (within.self == "cls" && object.kind == Expression::Kind::name));
    const auto note = [&](std::string_view type, LateAttribute where) {
      LateAttribute& known = writes_[{std::string(type), std::string(name)}];
      known = std::max(known, name.empty() ? LateAttribute::possibly : where);
    };
    if (is_instance || is_own_class)
      note(within.type, is_instance ? LateAttribute::on_instances : LateAttribute::on_class);
    if (object.kind == Expression::Kind::name) note(written, LateAttribute::on_class);
  }

  /// By the name of the class and of the attribute.
  std::map<std::pair<std::string, std::string>, LateAttribute> writes_;
};

LateAttribute find_in_own_file(const Class& type, std::string_view name) {
  if (type.origin != Class::Origin::package) return LateAttribute::nowhere;
  const std::string_view text = type.span.source->text();
  const bool may_set = contains(text, fmt::format(".{}", name)) || contains(text, "setattr") ||
                       contains(text, "__dict__") || contains(text, "__class__ =");
  return may_set ? cached<AttributeWrites>(file_of(type.span)).find(type.name, name) : LateAttribute::nowhere;
}

}  // namespace

LateAttribute find_late_attribute(const Class& type, std::string_view name) {
  LateAttribute found = find_in_own_file(type, name);
  for (const Class* ancestor : type.ancestors) found = std::max(found, find_in_own_file(*ancestor, name));
  return found;
}

}  // namespace seamlint::python_api
