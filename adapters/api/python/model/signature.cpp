#include "adapters/api/python/model/signature.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using ParameterKind = Parameter::Kind;

/// Stands for any keyword that only `**kwargs` takes.
constexpr std::string_view spare_keyword = "any_keyword";

/// Each sample call is bound to each signature, which takes cubic time.
constexpr std::size_t max_comparison_steps = 200'000'000;

std::size_t named_positional_count(const Signature& signature) {
  return std::count_if(signature.parameters.begin(), signature.parameters.end(),
                       [](const Parameter& parameter) { return parameter.kind <= ParameterKind::either; });
}

bool is_left_for_keyword(const Parameter& parameter, std::size_t positional) {
  return !parameter.is_variadic() && (!parameter.position || *parameter.position >= positional);
}

bool binds(const Signature& signature, const Call& call) {
  if (call.positional > 0 && signature.at(call.positional - 1) == nullptr) return false;
  std::size_t supplied = 0;
  for (const std::string_view keyword : call.keywords) {
    const Parameter* parameter = signature.find(keyword);
    if (parameter == nullptr || !parameter->takes_keyword()) {
      if (signature.find(ParameterKind::var_keyword) == nullptr) return false;
    } else if (!is_left_for_keyword(*parameter, call.positional)) {
      return false;
    } else if (parameter->is_required) {
      ++supplied;
    }
  }
  const auto is_owed = [&](const Parameter& parameter) {
    return parameter.is_required && is_left_for_keyword(parameter, call.positional);
  };
  return std::cmp_equal(supplied,
                        std::count_if(signature.parameters.begin(), signature.parameters.end(), is_owed));
}

/// The first parameter of `from` whose positional argument means something else to `to`.
const Parameter* first_misdirected(const Signature& from, const Signature& to, std::size_t positional) {
  for (std::size_t index = 0; index < positional; ++index) {
    const Parameter& meant = *from.at(index);
    const Parameter& taker = *to.at(index);
    if (taker.is_variadic() || meant.name == taker.name || meant.kind == ParameterKind::positional_only)
      continue;
    // Named parameters that replace `*args` only spell out what it took.
    if (meant.is_variadic()) return !taker.is_required && to.find(meant.kind) != nullptr ? &meant : nullptr;
    // Where both names are unknown to the other side, this is one parameter under a new name.
    if (to.find(meant.name) != nullptr || from.find(taker.name) != nullptr) return &meant;
  }
  return nullptr;
}

/// The calls with `positional` arguments: the required keywords alone, with each optional one, and with all.
std::vector<Call> sample_calls(const Signature& signature, std::size_t positional) {
  Call least{positional};
  std::vector<std::string_view> optional;
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.kind == ParameterKind::var_keyword) optional.push_back(spare_keyword);
    if (!is_left_for_keyword(parameter, positional)) continue;
    const bool is_nameable = parameter.takes_keyword() && !parameter.is_private();
    if (parameter.is_required && !is_nameable && parameter.position) return {};
    if (parameter.is_required) {
      least.keywords.push_back(parameter.name);
    } else if (is_nameable) {
      optional.push_back(parameter.name);
    }
  }
  std::vector<Call> calls(optional.size() > 1 ? optional.size() + 2 : optional.size() + 1, least);
  for (std::size_t index = 0; index < optional.size(); ++index) {
    calls[index + 1].keywords.push_back(optional[index]);
    if (optional.size() > 1) calls.back().keywords.push_back(optional[index]);
  }
  return calls;
}

/// How many positional arguments to try: the usual number, then more, then fewer.
std::vector<std::size_t> positional_counts(const Signature& signature, std::size_t beyond) {
  const std::size_t usual = least_call(signature).positional;
  std::size_t most = named_positional_count(signature);
  if (signature.find(ParameterKind::var_positional) != nullptr) {
    most = std::max(most, beyond) + 1;
  } else {
    while (most > usual && signature.parameters[most - 1].is_private()) --most;
  }
  std::vector<std::size_t> counts;
  for (std::size_t count = usual; count <= most; ++count) counts.push_back(count);
  for (std::size_t count = usual; count-- > 0;) counts.push_back(count);
  return counts;
}

bool takes_same_calls(const Signature& signature, const Signature& other) {
  const auto shape = [](const Parameter& parameter) {
    return std::tie(parameter.name, parameter.kind, parameter.is_required);
  };
  return (other.pythons & ~signature.pythons) == 0 &&
         std::ranges::equal(signature.parameters, other.parameters, {}, shape, shape);
}

/// Whether on each Python of `from` some signature takes the call. If not, the call may get its
/// `misdirected`.
bool is_taken(const Calls& calls, const Signature& from, Call& call) {
  Pythons offered = 0;
  Pythons taken = 0;
  for (const Signature& signature : calls.signatures) {
    offered |= signature.pythons;
    if (!binds(signature, call)) continue;
    if (const Parameter* parameter = first_misdirected(from, signature, call.positional)) {
      call.misdirected = parameter;
    } else {
      taken |= signature.pythons;
    }
  }
  return (from.pythons & offered & ~taken) == 0;
}

}  // namespace

void Signature::arrange() {
  const auto by_kind = [](const Parameter& left, const Parameter& right) { return left.kind < right.kind; };
  for (auto next = parameters.begin(); next != parameters.end(); ++next) {
    std::rotate(std::upper_bound(parameters.begin(), next, *next, by_kind), next, next + 1);
  }
  for (std::uint32_t index = 0; index < parameters.size(); ++index) {
    if (parameters[index].kind <= ParameterKind::var_positional) parameters[index].position = index;
  }
}

const Parameter* Signature::find(std::string_view name) const {
  const auto found = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
    return parameter.name == name && !parameter.is_variadic();
  });
  return found == parameters.end() ? nullptr : &*found;
}

const Parameter* Signature::find(ParameterKind kind) const {
  const auto found = std::find_if(parameters.begin(), parameters.end(),
                                  [&](const Parameter& parameter) { return parameter.kind == kind; });
  return found == parameters.end() ? nullptr : &*found;
}

const Parameter* Signature::at(std::size_t index) const {
  const bool is_named = index < parameters.size() && parameters[index].kind <= ParameterKind::either;
  return is_named ? &parameters[index] : find(ParameterKind::var_positional);
}

std::string Signature::text() const {
  std::vector<std::string> pieces;
  ParameterKind previous = ParameterKind::either;
  for (const Parameter& parameter : parameters) {
    if (previous == ParameterKind::positional_only && parameter.kind != previous) pieces.emplace_back("/");
    if (previous < ParameterKind::var_positional && parameter.kind == ParameterKind::keyword_only)
      pieces.emplace_back("*");
    if (parameter.is_variadic()) {
      pieces.push_back(fmt::format("{}{}", parameter.position ? "*" : "**", parameter.name));
    } else {
      pieces.push_back(
          fmt::format("{}{}", parameter.name,
                      parameter.is_required ? "" : "=" + parameter.default_value.value_or("...")));
    }
    previous = parameter.kind;
  }
  if (previous == ParameterKind::positional_only) pieces.emplace_back("/");
  return "(" + join(pieces, ", ") + ")";
}

std::string Calls::text() const {
  std::vector<std::string> texts;
  for (const Signature& signature : signatures) {
    std::string text = signature.text();
    add_once(texts, std::move(text));
  }
  return join(texts, " or ");
}

std::optional<Call> Calls::first_rejected(const Calls& other) const {
  std::size_t most_named = 0;
  std::size_t parameter_count = 0;
  for (const Signature& signature : signatures) {
    most_named = std::max(most_named, named_positional_count(signature));
    parameter_count += signature.parameters.size();
  }
  std::size_t steps = 0;
  for (const Signature& from : other.signatures) {
    if (std::ranges::any_of(signatures, [&](const Signature& own) { return takes_same_calls(own, from); }))
      continue;
    const std::vector<std::size_t> counts = positional_counts(from, most_named);
    steps += counts.size() * from.parameters.size() * (from.parameters.size() + parameter_count);
    if (steps > max_comparison_steps) {
      throw Error(Diagnostic{
          from.span, fmt::format("its calls take more than {} steps to compare", max_comparison_steps),
          "list it in the setting `semver.exclude`"});
    }
    for (const std::size_t positional : counts) {
      for (Call& call : sample_calls(from, positional)) {
        if (!is_taken(*this, from, call)) return call;
      }
    }
  }
  return std::nullopt;
}

Call least_call(const Signature& signature) {
  Call call;
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.is_required && parameter.position) call.positional = *parameter.position + 1;
    if (parameter.is_required && !parameter.position) call.keywords.push_back(parameter.name);
  }
  return call;
}

}  // namespace seamlint::python_api
