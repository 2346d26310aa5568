#include "engine/language/spreads.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"
#include "engine/language/parser.h"

namespace seamlint::engine {
namespace {

using FragmentFile = std::span<const syntax::Fragment>;

const syntax::Fragment* find_fragment(FragmentFile file, std::string_view name) {
  const auto found = std::ranges::find(file, name, [](const syntax::Fragment& one) { return one.name.text; });
  return found == file.end() ? nullptr : &*found;
}

std::vector<FragmentFile> files_of_group(const syntax::Literal& group, const SharedFragments& shared) {
  std::vector<FragmentFile> files;
  std::vector<std::string_view> names;
  for (const FragmentGroup& other : shared.groups) {
    if (other.name == group.text) files.push_back(other.read());
    add_once(names, std::string_view(other.name));
  }
  if (!files.empty()) return files;
  const std::string nearest = did_you_mean(group.text, names);
  reject(group.span, fmt::format("no group `{}` has fragments", group.text),
         nearest.empty() && !names.empty() ? fmt::format("these have: `{}`", join(names, "`, `")) : nearest);
}

[[noreturn]] void reject_missing_fragment(const syntax::Name& name, std::span<const FragmentFile> searched,
                                          const SharedFragments& shared) {
  for (const FragmentGroup& group : shared.groups) {
    if (find_fragment(group.read(), name.text) == nullptr) continue;
    reject(name.span, fmt::format("there is no fragment `{}` here", name.text),
           fmt::format(R"(write `...{} @from(group: "{}")`)", name.text, group.name));
  }
  std::vector<std::string_view> names;
  for (const FragmentFile file : searched) {
    for (const syntax::Fragment& fragment : file) names.push_back(fragment.name.text);
  }
  reject(name.span, fmt::format("there is no fragment `{}`", name.text), did_you_mean(name.text, names));
}

/// Null if the definition lacks it.
const syntax::Directive* directive_of(const syntax::Fragment& fragment, std::string_view name) {
  const syntax::Directive* found = nullptr;
  for (const syntax::Directive& directive : fragment.directives) {
    const bool is_it = directive.name.text == name;
    if (!is_one_of(directive.name.text, {"takes", "gives"}) || (is_it && found != nullptr)) {
      reject(directive.name.span,
             "a fragment's definition takes no directive but one `@takes` and one `@gives`");
    }
    if (is_it) found = &directive;
  }
  return found;
}

std::vector<syntax::Name> names_in(const syntax::Literal* list) {
  std::vector<syntax::Name> names;
  for (const syntax::Literal& name : list != nullptr ? list->items : std::span<const syntax::Literal>()) {
    if (name.kind != syntax::Literal::Kind::string)
      reject(name.span, "a name here is a string", "put it in double quotes");
    names.push_back({name.text, name.span});
  }
  return names;
}

std::vector<syntax::Name> tags_given_by(const syntax::Fragment& fragment) {
  const syntax::Directive* gives = directive_of(fragment, "gives");
  return names_in(gives != nullptr
                      ? &NamedArguments(*gives, {"tags"}).require("tags", syntax::Literal::Kind::list)
                      : nullptr);
}

/// A parameter that is required has a value of the kind `none`.
std::vector<FragmentArgument> parameters_of(const syntax::Fragment& fragment) {
  using Kind = syntax::Literal::Kind;
  std::vector<FragmentArgument> parameters;
  const auto add = [&](const syntax::Name& name, const Operand& value) {
    if (has_item(parameters, name.text, &FragmentArgument::name)) {
      reject(name.span, fmt::format("the parameter `{}` is declared twice", name.text));
    }
    parameters.push_back({name.text, value});
  };
  if (const syntax::Directive* takes = directive_of(fragment, "takes")) {
    const NamedArguments arguments(*takes, {"required", "optional"});
    for (const syntax::Name& name : names_in(arguments.find("required", Kind::list))) add(name, {});
    if (const syntax::Literal* optional = arguments.find("optional", Kind::object)) {
      for (std::size_t i = 0; i < optional->keys.size(); ++i) {
        add(optional->keys[i], read_short_operand(optional->items[i]));
      }
    }
  }
  return parameters;
}

std::vector<FragmentArgument> arguments_for(const syntax::Fragment& fragment, const syntax::Name& use,
                                            const syntax::Literal* given) {
  std::vector<FragmentArgument> arguments = parameters_of(fragment);
  std::vector<std::string_view> unset(arguments.size());
  std::ranges::transform(arguments, unset.begin(), &FragmentArgument::name);
  for (std::size_t i = 0; given != nullptr && i < given->keys.size(); ++i) {
    const syntax::Name& key = given->keys[i];
    const auto argument = std::ranges::find(arguments, key.text, &FragmentArgument::name);
    if (argument == arguments.end()) {
      reject(key.span, fmt::format("`{}` has no parameter `{}`", use.text, key.text),
             did_you_mean(key.text, unset));
    }
    if (std::erase(unset, key.text) == 0) reject(key.span, fmt::format("`{}` is given twice", key.text));
    argument->value = read_short_operand(given->items[i]);
  }
  for (const auto& [name, value] : arguments) {
    if (value.kind != Operand::Kind::none) continue;
    reject(use.span, fmt::format("`{}` needs the argument `{}`", use.text, name),
           fmt::format("add `@with(args: {{{}: ...}})`", name));
  }
  return arguments;
}

}  // namespace

std::vector<syntax::Fragment> parse_fragments(const Source& source) {
  syntax::QueryDocument document = parse_query_document(source);
  if (!document.operations.empty())
    reject(document.operations.front().span, "this file holds only fragments");
  return std::move(document.fragments);
}

Spread read_spread(const syntax::Selection& spread, const Spread* outer, FragmentFile own,
                   const SharedFragments& shared) {
  const syntax::Literal* group = nullptr;
  const syntax::Literal* given = nullptr;
  for (const syntax::Directive& directive : spread.directives) {
    if (directive.name.text == "from" && group == nullptr) {
      group = &NamedArguments(directive, {"group"}).require("group", syntax::Literal::Kind::string);
    } else if (directive.name.text == "with" && given == nullptr) {
      given = &NamedArguments(directive, {"args"}).require("args", syntax::Literal::Kind::object);
    } else {
      reject(directive.name.span, "a fragment takes no directive but one `@from` and one `@with`",
             "put it on the edge, or on `self { ... }`");
    }
  }

  const bool is_in_foreign = outer != nullptr && !outer->foreign_file.empty();
  const std::vector<FragmentFile> files = group != nullptr ? files_of_group(*group, shared)
                                          : is_in_foreign  ? std::vector{outer->foreign_file}
                                                           : std::vector{own, shared.beside};
  for (const FragmentFile file : files) {
    if (const syntax::Fragment* fragment = find_fragment(file, spread.name.text)) {
      return {fragment, group != nullptr || is_in_foreign ? file : FragmentFile(),
              arguments_for(*fragment, spread.name, given), tags_given_by(*fragment)};
    }
  }
  reject_missing_fragment(spread.name, files, shared);
}

}  // namespace seamlint::engine
