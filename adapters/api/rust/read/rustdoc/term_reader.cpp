#include "adapters/api/rust/read/rustdoc/term_reader.h"

#include "base/error.h"
#include "base/text.h"

namespace seamlint::rust {

Item& TermReader::item(std::uint64_t id) {
  Item*& slot = pages_[id / page_size][id % page_size];
  if (slot == nullptr) slot = &crate_.items.emplace_back();
  return *slot;
}

Item* TermReader::item(Json id) {
  const auto number = id.number();
  return number ? &item(*number) : nullptr;
}

Item* TermReader::find_item(std::uint64_t id) const {
  const auto page = pages_.find(id / page_size);
  return page != pages_.end() ? page->second[id % page_size] : nullptr;
}

Term TermReader::type(Json json) {
  using enum Term::Kind;
  if (!json) return unit_type;
  Arena& arena = crate_.arena;
  const auto [tag, body] = json.variant();
  if (tag == "resolved_path") return path(named, body);
  if (tag == "generic") return {.kind = parameter, .name = keep(body.text())};
  if (tag == "primitive") return {.kind = primitive, .name = keep(body.text())};
  if (tag == "borrowed_ref") {
    return with_parts({reference, body["is_mutable"].is_true()},
                      {this->lifetime(body["lifetime"]), type(body["type"])}, arena);
  }
  if (tag == "raw_pointer")
    return with_parts({pointer, body["is_mutable"].is_true()}, {type(body["type"])}, arena);
  if (tag == "slice") return with_parts({slice}, {type(body)}, arena);
  if (tag == "array")
    return with_parts({array}, {type(body["type"]), this->constant(body["len"].text())}, arena);
  if (tag == "tuple") {
    std::vector<Term> parts;
    body.each([&](Json part) { parts.push_back(type(part)); });
    return with_parts({tuple}, parts, arena);
  }
  if (tag == "impl_trait") return with_parts({opaque}, bounds(body), arena);
  if (tag == "dyn_trait") return this->object(body);
  if (tag == "function_pointer") return function_pointer(body);
  if (tag == "qualified_path") return this->projection(body);
  return {};
}

Term TermReader::trait(Json path) { return this->path(Term::Kind::trait, path); }

Term TermReader::path(Term::Kind kind, Json json) {
  const Item* target = item(json["id"]);
  if (target == nullptr) return {};
  std::vector<Term> parts;
  add_arguments(json["args"], parts);
  return with_parts({.kind = kind, .item = target}, parts, crate_.arena);
}

void TermReader::add_arguments(Json json, std::vector<Term>& parts) {
  if (!json) return;
  const auto [tag, body] = json.variant();
  if (tag == "angle_bracketed") {
    body["args"].each([&](Json argument) {
      const auto [kind, value] = argument.variant();
      parts.push_back(kind == "type"       ? type(value)
                      : kind == "lifetime" ? lifetime(value)
                      : kind == "const"    ? constant(value["expr"].text())
                                           : Term());
    });
    body["constraints"].each([&](Json entry) { parts.push_back(constraint(entry)); });
  } else if (tag == "parenthesized") {
    // `Fn(A, B) -> R` is `Fn<(A, B), Output = R>`.
    std::vector<Term> inputs;
    body["inputs"].each([&](Json input) { inputs.push_back(type(input)); });
    parts.push_back(with_parts({Term::Kind::tuple}, inputs, crate_.arena));
    parts.push_back(
        with_parts({.kind = Term::Kind::binding, .name = "Output"}, {type(body["output"])}, crate_.arena));
  } else {
    parts.emplace_back();
  }
}

Term TermReader::constraint(Json json) {
  const std::string_view name = keep(json["name"].text());
  const auto [tag, body] = json["binding"].variant();
  if (tag == "constraint")
    return with_parts({.kind = Term::Kind::constraint, .name = name}, bounds(body), crate_.arena);
  return with_parts({.kind = Term::Kind::binding, .name = name}, {body["type"] ? type(body["type"]) : Term()},
                    crate_.arena);
}

Term TermReader::lifetime(Json name) {
  return name ? Term{.kind = Term::Kind::lifetime, .name = keep(name.text())} : elided_lifetime;
}

Term TermReader::constant(std::string_view text) {
  const std::string_view digits = without_prefix(text, "-");
  const bool is_decimal =
      !digits.empty() && std::ranges::all_of(digits, is_digit) && (digits == "0" || digits[0] != '0');
  const bool is_literal =
      is_decimal || text == "true" || text == "false" || (text.size() == 3 && text[0] == '\'');
  return {.kind = Term::Kind::constant, .flag = is_literal, .name = keep(text)};
}

Term TermReader::object(Json json) {
  // Without a lifetime, a default applies that differs from that of `'_`.
  std::vector<Term> parts{json["lifetime"] ? lifetime(json["lifetime"]) : Term()};
  json["traits"].each([&](Json entry) { parts.push_back(trait(entry["trait"])); });
  return with_parts({Term::Kind::object}, parts, crate_.arena);
}

Term TermReader::function_pointer(Json json) {
  std::vector<Term> parts;
  json["sig"]["inputs"].each([&](Json input) { parts.push_back(type(input.at(1))); });
  if (json["sig"]["is_c_variadic"].is_true()) parts.push_back({.kind = Term::Kind::primitive, .name = "..."});
  parts.push_back(type(json["sig"]["output"]));
  const auto [name, can_unwind] = abi(json["header"]["abi"]);
  return with_parts({.kind = Term::Kind::function,
                     .flag = json["header"]["is_unsafe"].is_true(),
                     .name = can_unwind ? keep(fmt::format("{}-unwind", name)) : name},
                    parts, crate_.arena);
}

Term TermReader::projection(Json json) {
  std::vector<Term> parts{type(json["self_type"]), trait(json["trait"])};
  add_arguments(json["args"], parts);
  return with_parts({.kind = Term::Kind::projection, .name = keep(json["name"].text())}, parts, crate_.arena);
}

std::pair<std::string_view, bool> TermReader::abi(Json json) {
  const auto [tag, body] = json.variant();
  if (tag == "Other") {
    const std::string name = replace_all(body.text(), "\"", "");
    return {keep(without_suffix(name, "-unwind")), name.ends_with("-unwind")};
  }
  return {keep(tag == "Rust" || tag == "C" ? std::string(tag) : to_lower(tag)), body["unwind"].is_true()};
}

std::vector<Term> TermReader::bounds(Json list) {
  std::vector<Term> all;
  list.each([&](Json entry) {
    const auto [tag, body] = entry.variant();
    if (tag == "trait_bound") {
      all.push_back(trait(body["trait"]));
      all.back().flag = body["modifier"].text() == "maybe";
    } else if (tag == "outlives") {
      all.push_back(lifetime(body));
    } else if (tag == "use") {
      std::vector<Term> captured;
      body.each([&](Json argument) {
        if (argument["lifetime"]) captured.push_back(lifetime(argument["lifetime"]));
      });
      all.push_back(with_parts({Term::Kind::captures}, captured, crate_.arena));
    } else {
      all.emplace_back();
    }
  });
  return all;
}

Generic TermReader::generic(Json json, std::vector<Predicate>& predicates) {
  Generic generic{.name = keep(json["name"].text())};
  const auto [tag, body] = json["kind"].variant();
  if (tag == "lifetime") {
    generic.kind = Generic::Kind::lifetime;
    body["outlives"].each(
        [&](Json other) { predicates.push_back({lifetime(json["name"]), lifetime(other)}); });
  } else if (tag == "const") {
    generic.kind = Generic::Kind::constant;
    generic.type = &crate_.arena.keep(type(body["type"]));
    if (body["default"]) generic.fallback = &crate_.arena.keep(constant(body["default"].text()));
  } else {
    for (const Term& bound : bounds(body["bounds"])) {
      predicates.push_back({{.kind = Term::Kind::parameter, .name = generic.name}, bound});
    }
    if (body["default"]) generic.fallback = &crate_.arena.keep(type(body["default"]));
  }
  return generic;
}

void TermReader::add_predicate(Json json, std::vector<Predicate>& predicates) {
  const auto [tag, body] = json.variant();
  if (tag == "bound_predicate") {
    const Term subject = type(body["type"]);
    for (const Term& bound : bounds(body["bounds"])) predicates.push_back({subject, bound});
  } else if (tag == "lifetime_predicate") {
    const Term subject = lifetime(body["lifetime"]);
    body["outlives"].each([&](Json other) { predicates.push_back({subject, lifetime(other)}); });
  } else {
    predicates.emplace_back();
  }
}

void TermReader::generics(Json json, Signature& signature, Json promises) {
  std::vector<Generic> all;
  std::vector<Predicate> predicates;
  json["params"].each([&](Json entry) {
    // An `impl Trait` argument is also there as the argument's type.
    if (!entry["kind"]["type"]["is_synthetic"].is_true()) all.push_back(generic(entry, predicates));
  });
  json["where_predicates"].each([&](Json entry) { add_predicate(entry, predicates); });
  for (const Term& bound : bounds(promises)) {
    predicates.push_back({{.kind = Term::Kind::parameter, .name = "Self"}, bound, Predicate::Role::promised});
  }
  signature.generics = keep_all(crate_.arena, all);
  signature.predicates = keep_all(crate_.arena, predicates);
}

}  // namespace seamlint::rust
