#include "engine/lint/finding_form.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "engine/exec/place.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"

namespace seamlint::engine {
namespace {

template <class Level>
Level read_level(const syntax::Literal& word) {
  const std::optional<Level> level = level_named<Level>(to_lower(word.text));
  if (level && word.text == to_upper(word.text)) return *level;
  const std::array names{name_of(Level{2}), name_of(Level{1}), name_of(Level{0})};
  reject(word.span, fmt::format("expected one of `{}`", to_upper(join(names, "`, `"))));
}

/// An operation's `@lint`, with the file's defaults for what it leaves out. Null drops a default.
syntax::Directive with_defaults(const syntax::Operation& operation, const syntax::Directive* defaults) {
  const syntax::Directive* own = find_directive(operation, "lint");
  if (own == nullptr && defaults == nullptr) {
    reject(operation.span, "this operation has no `@lint`",
           R"(write `query @lint(severity: ERROR, message: "...") {`)");
  }
  if (own == nullptr || defaults == nullptr) return own != nullptr ? *own : *defaults;
  syntax::Directive lint = *own;
  for (const syntax::Argument& argument : defaults->arguments) {
    const auto replaces_it = [&](const syntax::Argument& other) {
      return other.name.text == argument.name.text;
    };
    if (std::ranges::none_of(own->arguments, replaces_it)) lint.arguments.push_back(argument);
  }
  std::erase_if(lint.arguments,
                [](const syntax::Argument& one) { return one.value.kind == syntax::Literal::Kind::null; });
  return lint;
}

void require_located(const Schema& schema, const Scope& scope, const Output& place) {
  const auto implements = [&](std::string_view name) {
    const Type* interface = schema.find(name);
    return interface != nullptr && std::ranges::any_of(scope.target->object_types, [&](TypeId id) {
             return schema.types()[id].is_a(*interface);
           });
  };
  if (implements("Located") || implements("Placed")) return;
  reject(place.span, fmt::format("a `{}` has no place in a file", scope.target->name),
         fmt::format("put `@{}` on an edge to a type that implements `Located`", place.subject.name));
}

/// Adds each place in `value`, which is a list for each fold around it.
void add_related(const Value& value, const Template& label, std::span<const Value> row,
                 std::vector<std::size_t>& path, std::vector<Related>& related) {
  if (value.kind() == Value::Kind::list) {
    for (path.push_back(0); path.back() < value.as_list().size(); ++path.back()) {
      add_related(value.as_list()[path.back()], label, row, path, related);
    }
    path.pop_back();
  } else if (!value.is_null() && value.as_scalar<Place>().span) {
    related.push_back({value.as_scalar<Place>().span, label.render(row, path)});
  }
}

}  // namespace

std::string_view name_of(Severity severity) {
  return std::array{"note", "warning", "error"}.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(Bump bump) {
  return std::array{"patch", "minor", "major"}.at(static_cast<std::size_t>(bump));
}

FindingForm::FindingForm(const Schema& schema, const syntax::Operation& operation,
                         const syntax::Directive* defaults, const CheckedQuery& query) {
  using Kind = syntax::Literal::Kind;
  const syntax::Directive lint = with_defaults(operation, defaults);
  const NamedArguments arguments(lint, {"severity", "message", "help", "item", "identity", "bump", "witness",
                                        "abi", "abi_if", "supersedes", "is_fallback"});
  severity_ = read_level<Severity>(arguments.require("severity", Kind::enumerator));
  if (const auto* bump = arguments.find("bump", Kind::enumerator)) bump_ = read_level<Bump>(*bump);
  if (const auto* abi = arguments.find("abi", Kind::boolean)) breaks_abi_ = abi->text == "true";
  if (const auto* flag = arguments.find("is_fallback", Kind::boolean)) is_fallback_ = flag->text == "true";
  if (const auto* ids = arguments.find("supersedes", Kind::list)) {
    for (const syntax::Literal& id : ids->items) {
      if (id.kind != Kind::string) reject(id.span, "a lint's id is a string");
      supersedes_.push_back(id.text);
    }
  }

  read_places(schema, operation, query);
  const auto read_template = [&](std::string_view name) {
    const syntax::Literal* text = arguments.find(name, Kind::string);
    return text != nullptr ? Template(*text, query) : Template();
  };
  message_ = Template(arguments.require("message", Kind::string), query);
  if (const auto* names = arguments.find("identity", Kind::list)) message_.identify_by(*names, query);
  help_ = read_template("help");
  item_ = read_template("item");
  witness_ = read_template("witness");
  abi_if_ = read_template("abi_if");
}

void FindingForm::read_places(const Schema& schema, const syntax::Operation& operation,
                              const CheckedQuery& query) {
  for (std::size_t index = 0; index < query.outputs.size(); ++index) {
    const Output& output = query.outputs[index];
    if (output.subject.kind != Subject::Kind::place) continue;
    const Scope& scope = query.scopes[output.subject.scope];
    if (output.fix == nullptr || !fixes_.emplace_back(query, index).is_at_finding())
      require_located(schema, scope, output);
    if (output.fix != nullptr) continue;
    if (output.label != nullptr) {
      related_.push_back({index, Template(*output.label, query, output.subject.scope)});
    } else if (scope.fold != 0) {
      reject(output.span, "`@report` cannot be inside a fold",
             "a finding has one place; use `@related` for more");
    } else {
      reports_.push_back(index);
    }
  }
  if (reports_.empty()) {
    reject(operation.span, "this operation has no `@report`",
           "put it on the edge to where the finding should point");
  }
}

Finding FindingForm::fill(std::span<const Value> row) const {
  Finding finding{.severity = severity_,
                  .message = message_.render(row),
                  .parts = message_.parts(row),
                  .help = help_.render(row),
                  .item = item_.render(row),
                  .bump = bump_,
                  .breaks_abi = breaks_abi_ || !abi_if_.render(row).empty(),
                  .witness = witness_.render(row)};
  for (const std::size_t output : reports_) {
    if (!finding.span && !row[output].is_null()) finding.span = row[output].as_scalar<Place>().span;
  }
  std::vector<std::size_t> path;
  for (const auto& [output, label] : related_) add_related(row[output], label, row, path, finding.related);
  return finding;
}

std::vector<Fix> FindingForm::fixes(std::span<const Value> row, Span place) const {
  std::vector<Fix> all;
  for (const FixForm& form : fixes_) form.add_to(all, row, place);
  return all;
}

}  // namespace seamlint::engine
