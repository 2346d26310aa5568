#include "adapters/sources/helm/functions/function.h"

#include <algorithm>

#include "adapters/sources/helm/values/print.h"
#include "base/embedded.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

using FunctionTable = std::unordered_map<std::string_view, Function>;

/// Each `mustX` differs from `x` only in how it words a failure.
constexpr std::string_view strict_twins =
    "mustAppend mustPush mustPrepend mustFirst mustRest mustLast mustInitial mustReverse mustUniq "
    "mustWithout "
    "mustHas mustSlice mustCompact mustChunk mustMerge mustMergeOverwrite mustDeepCopy mustToJson "
    "mustToPrettyJson mustToRawJson mustFromJson mustToYaml mustRegexMatch mustRegexFind mustRegexFindAll "
    "mustRegexReplaceAll mustRegexReplaceAllLiteral mustRegexSplit";

FunctionTable all_functions() {
  FunctionTable table;
  for (const auto group : {text_functions(), pattern_functions(), list_functions(), map_functions(),
                           number_functions(), logic_functions(), encoding_functions()}) {
    for (const Function& function : group) table.emplace(function.name, function);
  }
  for (const auto& row : embedded_table("adapters/sources/helm/functions/helm-unknown-functions.tsv")) {
    for (const std::string_view name : split_words(row[1]))
      table.emplace(name, Function{name, "a*", [](const Call&) { return Value::unknown(); }});
  }
  for (const std::string_view name : split_words(strict_twins))
    table.emplace(name, table.at(to_lower(name.substr(4, 1)).append(name.substr(5))));
  return table;
}

/// Empty if the value fits.
std::string_view expected_instead(char parameter, const Value& value) {
  switch (parameter) {
    case 's':
      return value.is_string() ? "" : "a string";
    case 'i':
      return value.kind == Value::Kind::integer && !value.is_wide ? "" : "an `int`";
    case 'b':
      return value.kind == Value::Kind::boolean ? "" : "a Boolean";
    case 'm':
      return value.is_map() ? "" : "a map";
    default:
      return "";
  }
}

}  // namespace

const Regex& RegexCache::get(Heap& heap, std::string_view pattern) {
  constexpr std::size_t max_kept = 16;
  if (const auto found = compiled_.find(std::string(pattern)); found != compiled_.end()) return found->second;
  // A counted repetition is compiled into as many copies.
  heap.spend(pattern.size() * (contains(pattern, "{") ? 500 : 20) + 200);
  const std::optional<Regex> regex = Regex::parse(pattern);
  if (!regex) throw CallFailure{fmt::format("`{}` is no regular expression", pattern)};
  if (compiled_.size() == max_kept) compiled_.clear();
  return compiled_.emplace(pattern, *regex).first->second;
}

const Text& Call::text(std::size_t index) const { return text_of(heap, arguments[index]); }

std::span<const Value> Call::items(std::size_t index) const {
  const Value& list = arguments[index];
  if (!list.is_list()) throw CallFailure{fmt::format("it needs a list, and gets {}", described(list))};
  heap.spend(list.items().size());
  return list.items();
}

Value Call::made(std::string_view chars) const {
  return make_string(heap, chars, last().is_string() ? last().text->summary() : Run{.value = last().origin});
}

const Function* find_function(std::string_view name) {
  static const FunctionTable table = all_functions();
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

void check_arguments(Heap& heap, const Function& function, std::span<Value> arguments) {
  const std::string_view parameters = without_suffix(function.parameters, "*");
  const bool is_variadic = parameters.size() < function.parameters.size();
  const std::size_t needed = parameters.size() - (is_variadic ? 1 : 0);
  if (is_variadic ? arguments.size() < needed : arguments.size() != needed) {
    throw CallFailure{fmt::format("it needs {}{}, and gets {}", is_variadic ? "at least " : "",
                                  plural(needed, "argument"), arguments.size())};
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    Value& argument = arguments[index];
    const char parameter = parameters[std::min(index, parameters.size() - 1)];
    if (argument.is_string()) heap.scan(argument.chars().size() + argument.text->runs.size() * sizeof(Run));
    if (parameter == 'm' && argument.kind == Value::Kind::missing) argument = Value::of(make_map(heap));
    if (argument.is_unknown()) {
      if (parameter == 's' && function.doubt == Function::Doubt::is_text)
        argument = Value::of(text_of(heap, argument));
    } else if (const std::string_view expected = expected_instead(parameter, argument); !expected.empty()) {
      throw CallFailure{fmt::format("it needs {}, and gets {}", expected, described(argument))};
    }
  }
}

Value apply(const Function& function, const Call& call) {
  for (const Value& argument : call.arguments) {
    if (function.doubt == Function::Doubt::spreads && argument.is_vague()) return Value::unknown();
    if (function.doubt == Function::Doubt::is_text && argument.is_unknown()) return Value::unknown();
  }
  return function.run(call);
}

}  // namespace seamlint::helm
