#include "adapters/sources/helm/render/schema.h"

#include <algorithm>
#include <cmath>

#include "adapters/sources/helm/functions/function.h"
#include "adapters/sources/helm/values/near_miss.h"
#include "adapters/sources/helm/values/yaml.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

std::string_view json_type_of(const Value& value) {
  if (value.is_nothing()) return "null";
  if (value.is_number()) return value.number() == std::floor(value.number()) ? "integer" : "number";
  return value.is_map() ? "object" : value.is_list() ? "array" : value.is_string() ? "string" : "boolean";
}

/// By `envsubst` or the like, with a value of any type.
bool is_filled_in_later(std::string_view text) { return text.starts_with('$') || contains(text, "${"); }

/// A value, and the way to it.
struct Subject {
  Value value;
  const Subject* parent = nullptr;
  std::string_view key;
};

std::string path_to(const Subject& subject) {
  if (subject.parent == nullptr) return path_of(*subject.value.map, "");
  const std::string outer = path_to(*subject.parent);
  return subject.key.empty()
             ? outer + "[]"
             : fmt::format("{}{}{}", outer, subject.parent->parent != nullptr ? "." : "", subject.key);
}

class Validator {
 public:
  Validator(Heap& heap, const Node& root) : heap_(heap), root_(root) {}

  Truth check(const Node& schema, const Subject& subject) {
    const Heap::Level level(heap_);
    if (subject.value.is_unknown() || is_filled_in_later(subject.value.chars())) return Truth::unknown;
    if (schema.is_false()) return refuse(schema, subject, "is not allowed");
    heap_.spend(schema.children.size());
    // Up to draft 7, nothing beside a reference counts.
    if (const Node& reference = schema["$ref"]) {
      const Node& target = resolve(reference.text);
      return target ? both(check(target, subject), schema.children.size() > 1 ? Truth::unknown : Truth::yes)
                    : Truth::unknown;
    }
    Truth all = Truth::yes;
    for (const Node& rule : schema.entries()) all = both(all, check_rule(schema, rule, subject));
    return all;
  }

  std::vector<Violation> violations;

 private:
  Truth refuse(const Node& rule, const Subject& subject, std::string message) {
    if (trials_ > 0) return Truth::no;
    const Value& value = subject.value;
    const bool is_unset =
        !value.is_number() && value.kind != Value::Kind::boolean && value.truth() == Truth::no;
    const Span span = value.origin == nullptr                                ? Span()
                      : value.origin->is_scalar() || !value.origin->key_span ? value.origin->span
                                                                             : value.origin->key_span;
    heap_.charge(sizeof(Violation) + message.size());
    violations.push_back({span, rule.key_span ? rule.key_span : rule.span,
                          std::string(without_suffix(path_to(subject), ".")), std::move(message), is_unset});
    return Truth::no;
  }

  /// Checks without recording what fails.
  Truth attempt(const Node& schema, const Subject& subject) {
    ++trials_;
    const Truth holds = check(schema, subject);
    --trials_;
    return holds;
  }

  const Node& resolve(std::string_view reference) {
    if (reference != "#" && !reference.starts_with("#/")) return missing_node();
    const Node* node = &root_;
    for (std::string_view rest = after(reference, "/"); !rest.empty(); rest = after(rest, "/")) {
      heap_.scan(node->children.size());
      node = &(*node)[replace_all(replace_all(before(rest, "/"), "~1", "/"), "~0", "~")];
    }
    return *node;
  }

  Truth matches(const std::string& pattern, std::string_view text) {
    heap_.scan(text.size() * pattern.size());
    try {
      return truth(patterns_.get(heap_, pattern).is_found_in(text));
    } catch (const CallFailure&) {
      return Truth::unknown;
    }
  }

  Truth check_rule(const Node& schema, const Node& rule, const Subject& subject) {
    const Value& value = subject.value;
    const std::string_view word = rule.key;
    if (is_one_of(word, {"description", "default", "title", "then", "else", "examples", "$schema",
                         "definitions", "$defs"}))
      return Truth::yes;
    if (word == "type") return check_type(rule, subject);
    if (word == "enum" || word == "const") return check_choices(rule, subject);
    if (is_one_of(word, {"allOf", "anyOf", "oneOf", "not", "if"}))
      return check_combination(schema, rule, subject);
    if (word == "required") return value.is_map() ? check_required(rule, subject) : Truth::yes;
    if (is_one_of(word, {"properties", "patternProperties", "additionalProperties"}))
      return value.is_map() ? check_entries(schema, rule, subject) : Truth::yes;
    if (word == "items" && !rule.is_list() && !schema["prefixItems"]) {
      Truth all = Truth::yes;
      for (const Value& item : value.items()) all = both(all, check(rule, {item, &subject}));
      return all;
    }
    if (word == "pattern") {
      const Truth fits = !value.is_string() ? Truth::yes
                         : value.is_vague() ? Truth::unknown
                                            : matches(rule.text, value.chars());
      return fits == Truth::no ? refuse(rule, subject, fmt::format("must match `{}`", rule.text)) : fits;
    }
    return check_bound(rule, subject);
  }

  Truth check_type(const Node& rule, const Subject& subject) {
    const std::string_view type = json_type_of(subject.value);
    for (const Node& allowed : rule.one_or_many()) {
      if (allowed.text == type || (allowed.text == "number" && type == "integer")) return Truth::yes;
    }
    return refuse(rule, subject,
                  fmt::format("must be of type {}, not {}", join(texts_of(rule), " or "), type));
  }

  Truth check_choices(const Node& rule, const Subject& subject) {
    const Value& value = subject.value;
    if (value.is_vague() || value.is_list() || value.is_map()) return Truth::unknown;
    for (const Node& choice : rule.key == "enum" ? rule.items() : std::span(&rule, 1)) {
      const Value allowed = value_of(heap_, choice, false);
      if (allowed.is_number() && value.is_number() ? allowed.number() == value.number()
                                                   : are_equal(heap_, allowed, value) == Truth::yes)
        return Truth::yes;
    }
    return refuse(rule, subject, fmt::format("must be `{}`", join(texts_of(rule), "` or `")));
  }

  Truth check_combination(const Node& schema, const Node& rule, const Subject& subject) {
    if (rule.key == "if") {
      const Truth holds = attempt(rule, subject);
      return holds == Truth::unknown ? holds : check(schema[holds == Truth::yes ? "then" : "else"], subject);
    }
    std::array<std::size_t, 3> counts{};
    for (const Node& part : rule.one_or_many())
      ++counts[static_cast<std::size_t>(rule.key == "allOf" ? check(part, subject) : attempt(part, subject))];
    const auto [failed, open, passed] = counts;
    if (rule.key == "allOf") return failed > 0 ? Truth::no : open > 0 ? Truth::unknown : Truth::yes;
    if (rule.key == "anyOf" && passed > 0) return Truth::yes;
    if (open > 0) return Truth::unknown;
    if (passed == (rule.key == "not" ? 0 : 1)) return Truth::yes;
    refuse(rule, subject, fmt::format("fits {} of the schemas under `{}`", passed, rule.key));
    // An alternative may fail only for a key that is still to be set.
    if (trials_ == 0 && subject.value.is_map()) violations.back().is_unset = true;
    return Truth::no;
  }

  Truth check_required(const Node& rule, const Subject& subject) {
    const Map& map = *subject.value.map;
    Truth all = Truth::yes;
    for (const Node& key : rule.items()) {
      if (map.get(key.text).may_be_absent) all = both(all, Truth::unknown);
      if (map.is_open || map.find(key.text) != nullptr) continue;
      all = refuse(rule, {subject.value, &subject, key.text}, "is required, but not set");
      if (trials_ > 0) break;
      heap_.spend(map.entries().size());
      const auto near = std::ranges::find_if(map.entries(), [&](const Map::Entry& entry) {
        return entry.value.origin != nullptr && is_near_miss(entry.key, key.text);
      });
      violations.back().is_unset = near == map.entries().end();
      if (violations.back().is_unset) continue;
      violations.back().span = near->value.origin->key_span;
      violations.back().message += fmt::format(", while `{}` is", near->key);
    }
    return all;
  }

  Truth check_entries(const Node& schema, const Node& rule, const Subject& subject) {
    const Map& map = *subject.value.map;
    Truth all = map.is_open ? Truth::unknown : Truth::yes;
    if (rule.key == "properties") {
      for (const Node& property : rule.entries()) {
        heap_.spend();
        if (const Value* value = map.find(property.key))
          all = both(all, check(property, {*value, &subject, property.key}));
      }
      return all;
    }
    for (const auto& [key, value] : map.entries()) {
      heap_.scan(32 + schema["properties"].children.size());
      Truth is_named = truth(static_cast<bool>(schema["properties"][key]));
      for (const Node& pattern : schema["patternProperties"].entries()) {
        const Truth fits = matches(pattern.key, key);
        is_named = either(is_named, fits);
        if (fits == Truth::yes && rule.key == "patternProperties")
          all = both(all, check(pattern, {value, &subject, key}));
      }
      if (is_named != Truth::no || rule.key != "additionalProperties") continue;
      const Truth is_allowed = check(rule, {value, &subject, key});
      if (is_allowed == Truth::no && rule.is_false() && trials_ == 0) violations.back().is_unset = false;
      all = both(all, is_allowed);
    }
    return all;
  }

  /// Any other keyword is unknown.
  Truth check_bound(const Node& rule, const Subject& subject) {
    const Value& value = subject.value;
    const std::string word = to_lower(rule.key);
    const Value bound = value_of(heap_, rule.is_scalar() ? rule : missing_node(), false);
    const bool is_lower = contains(word, "min");
    if (!bound.is_number() || value.is_vague() || (!is_lower && !contains(word, "max")))
      return Truth::unknown;
    std::optional<double> measure;
    if (word.ends_with("imum") && value.is_number()) measure = value.number();
    if (word.ends_with("length") && value.is_string()) measure = count_code_points(value.chars());
    if (word.ends_with("items") && value.is_list()) measure = value.items().size();
    if (word.ends_with("properties") && value.is_map() && !has_unknown_part(heap_, value))
      measure = value.map->entries().size();
    if (!measure) return value.is_map() || value.is_list() ? Truth::unknown : Truth::yes;
    const double room = is_lower ? *measure - bound.number() : bound.number() - *measure;
    if (word.starts_with("exclusive") ? room > 0 : room >= 0) return Truth::yes;
    return refuse(rule, subject, fmt::format("breaks `{}: {}`", rule.key, rule.text));
  }

  Heap& heap_;
  const Node& root_;
  RegexCache patterns_;
  std::size_t trials_ = 0;
};

}  // namespace

std::vector<Violation> find_violations(Heap& heap, const Node& schema, Map& values) {
  Validator validator(heap, schema);
  validator.check(schema, {Value::of(values)});
  return std::move(validator.violations);
}

}  // namespace seamlint::helm
