#include "adapters/api/rust/read/rustdoc/rustdoc.h"

#include <set>
#include <unordered_map>

#include "adapters/api/rust/model/names.h"
#include "adapters/api/rust/model/sealing.h"
#include "adapters/api/rust/read/rustdoc/pieces.h"
#include "adapters/api/rust/read/rustdoc/term_reader.h"
#include "adapters/api/rust/types/normal_form.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

static_assert(piece_padding >= simdjson::SIMDJSON_PADDING);

/// By its name in `index` or in `paths`.
ItemKind kind_named(std::string_view name) {
  using enum ItemKind;
  static constexpr std::pair<std::string_view, ItemKind> kinds[] = {
      {"impl", impl},
      {"function", function},
      {"struct_field", field},
      {"struct", structure},
      {"enum", enumeration},
      {"union", union_type},
      {"variant", variant},
      {"trait", trait},
      {"type_alias", type_alias},
      {"constant", constant},
      {"assoc_const", constant},
      {"assoc_type", associated_type},
      {"static", static_value},
      {"module", module},
      {"use", use},
      {"extern_crate", use},
      {"macro", macro},
      {"proc_macro", function_macro},
      {"proc_derive", derive_macro},
      {"proc_attribute", attribute_macro},
  };
  for (const auto& [text, kind] : kinds) {
    if (text == name) return kind;
  }
  return ItemKind::unknown;
}

/// What the rest relies on. It also rules out cycles, except among modules.
bool can_hold(const Item& owner, const Item& member) {
  using enum ItemKind;
  // Only modules share members.
  if (owner.is(module) != member.parent->is(module)) return false;
  switch (member.kind) {
    case unknown:
      return true;
    case variant:
      return owner.is(enumeration);
    case field:
      return owner.is(structure) || owner.is(union_type) || owner.is(variant);
    case associated_type:
      return owner.is(trait) || owner.is(impl);
    case function:
    case constant:
      return owner.is(module) || owner.is(trait) || owner.is(impl);
    default:
      return owner.is(module);
  }
}

/// A decimal number of any size, plus one.
std::string next_number(std::string number) {
  if (number == "-1") return "0";
  const bool is_negative = number.starts_with('-');
  auto digit = number.rbegin();
  for (; digit != number.rend() && *digit == (is_negative ? '0' : '9'); ++digit)
    *digit = is_negative ? '9' : '0';
  if (digit == number.rend()) return "1" + number;
  *digit += is_negative ? -1 : 1;
  return number.starts_with("-0") ? number.erase(1, 1) : number;
}

class CrateReader {
 public:
  CrateReader(const std::filesystem::path& file, const CrateOrigin& origin, Crate& crate)
      : file_(file), origin_(origin), crate_(crate), terms_(crate) {}

  void read() {
    for_each_piece(file_, [&](const Piece& piece) { read_piece(piece); });
    check_whole();
    for (Item& item : crate_.items) {
      if (item.is(ItemKind::enumeration)) number_variants(item);
    }
    for (const auto& [item, ids] : impl_ids_) item->impls = impls_among(ids);
    for (Details* details : with_target_features_) close_target_features(details->target_features);
  }

 private:
  struct TargetFeature {
    std::vector<std::string_view> implies;
    bool is_always_on = false;
  };

  void read_piece(const Piece& piece) {
    simdjson::dom::element element;
    if (const auto error = parser_.parse(piece.json.data(), piece.json.size(), false).get(element)) {
      throw Error(fmt::format("`{}` is not rustdoc JSON: in `{}`: {}", file_.string(), piece.section,
                              simdjson::error_message(error)));
    }
    const Json json(element);
    if (piece.section == "index") {
      read_item(json);
    } else if (piece.section == "paths") {
      if (const auto id = parse_integer(piece.key)) read_path(*id, json);
    } else if (piece.section == "root") {
      crate_.root = terms_.item(json);
    } else if (piece.section == "format_version") {
      crate_.format_version = static_cast<std::int64_t>(json.number().value_or(0));
    } else if (piece.section == "crate_version") {
      crate_.version = terms_.keep(json.text());
    } else if (piece.section == "includes_private") {
      includes_private_ = json.is_true();
    } else if (piece.section == "target") {
      json["target_features"].each([&](Json entry) {
        target_features_[terms_.keep(entry["name"].text())] = {strings(entry["implies_features"]),
                                                               entry["globally_enabled"].is_true()};
      });
    }
  }

  void check_whole() const {
    if (crate_.format_version > 0 && crate_.format_version < oldest_rustdoc_format) {
      throw Error(fmt::format("`{}` has rustdoc format {}, and the oldest that can be read is {}",
                              file_.string(), crate_.format_version, oldest_rustdoc_format),
                  "generate it with Rust 1.93 or later");
    }
    if (crate_.format_version == 0 || crate_.root == nullptr || !crate_.root->is_local() ||
        !crate_.root->is(ItemKind::module)) {
      throw Error(fmt::format("`{}` is not rustdoc JSON: it has no format version or no root module",
                              file_.string()));
    }
    for (const Item& item : crate_.items) {
      for (const Item* member : item.members) {
        if (member->is_local() && !can_hold(item, *member)) {
          throw Error(fmt::format("`{}` is not rustdoc JSON: `{}` cannot be a member of `{}`", file_.string(),
                                  member->name, item.name));
        }
      }
    }
    if (!includes_private_) {
      throw Error(
          fmt::format("`{}` lacks the private items, which decide what users can write", file_.string()),
          "generate it with `--document-private-items --document-hidden-items`");
    }
  }

  void read_path(std::uint64_t id, Json json) {
    if (json["crate_id"].number() == 0) return;
    Item& item = terms_.item(id);
    std::vector<std::string_view> segments;
    json["path"].each([&](Json segment) { segments.push_back(segment.text()); });
    if (segments.empty() || item.is_local()) return;
    item.kind = kind_named(json["kind"].text());
    item.path = crate_.arena.copy(join(segments, "::"));
    item.name = after_last(item.path, "::");
    item.is_standard = is_one_of(segments.front(), {"std", "core", "alloc"});
  }

  void read_item(Json json) {
    const auto [tag, body] = json["inner"].variant();
    if (tag == "impl" && body["blanket_impl"]) {
      if (Item* trait = terms_.item(body["trait"]["id"])) trait->has_blanket_impl = true;
      return;
    }
    if (json["crate_id"].number() != 0 || !json["id"].number()) return;
    Item& item = *terms_.item(json["id"]);
    item.kind = kind_named(tag);
    item.crate = &crate_;
    item.name = terms_.keep(json["name"].text());
    item.is_public = json["visibility"].text() == "public";
    item.is_deprecated = static_cast<bool>(json["deprecation"]);
    read_span(json["span"], item);
    json["attrs"].each([&](Json attribute) { read_attribute(attribute, item); });
    terms_.generics(body["generics"], item.written, body["bounds"]);
    if (tag == "extern_crate") {
      item.target =
          &crate_.items.emplace_back(Item{.kind = ItemKind::module, .name = item.name, .path = item.name});
    } else {
      read_body(body, item);
    }
  }

  const Source* source_named(std::string_view name) {
    if (!origin_.find_source) return nullptr;
    const auto found = sources_.find(name);
    return found != sources_.end() ? found->second : sources_[terms_.keep(name)] = origin_.find_source(name);
  }

  void read_span(Json json, Item& item) {
    if (!json) return;
    const auto position = [](Json pair) {
      return Position{static_cast<std::uint32_t>(pair.at(0).number().value_or(1)),
                      static_cast<std::uint32_t>(pair.at(1).number().value_or(1))};
    };
    item.file = source_named(json["filename"].text());
    item.begin = position(json["begin"]);
    item.end = position(json["end"]);
  }

  Details& details_of(Item& item) {
    if (item.rare == nullptr) item.rare = &crate_.arena.keep(Details());
    return *item.rare;
  }

  void read_attribute(Json json, Item& item) {
    const auto [tag, body] = json.variant();
    if (tag == "other") {
      item.is_hidden |= body.text() == "#[doc(hidden)]";
    } else if (tag == "non_exhaustive") {
      item.is_non_exhaustive = true;
    } else if (tag == "must_use") {
      item.must_use = true;
    } else if (tag == "automatically_derived") {
      item.is_derived = true;
    } else if (tag == "no_mangle") {
      details_of(item).export_name = item.details().export_name.value_or(item.name);
    } else if (tag == "export_name") {
      details_of(item).export_name = terms_.keep(body.text());
    } else if (tag == "target_feature") {
      Details& details = details_of(item);
      for (const std::string_view name : strings(body["enable"])) details.target_features.push_back(name);
      details.written_target_features = details.target_features;
      with_target_features_.insert(&details);
    } else if (tag == "repr") {
      Details& details = details_of(item);
      details.is_repr_c = body["kind"].text() == "c";
      details.is_repr_transparent = body["kind"].text() == "transparent";
      if (body["int"]) details.repr_int = terms_.keep(body["int"].text());
      details.repr_align = body["align"].number();
      details.repr_packed = body["packed"].number();
    }
  }

  void read_body(Json body, Item& item) {
    using enum ItemKind;
    item.is_unsafe = body["is_unsafe"].is_true();
    switch (item.kind) {
      case module:
        return adopt(body["items"], item);
      case structure:
      case enumeration:
      case union_type:
      case variant:
        return read_data_type(body, item);
      case field:
        item.written.type = keep_type(body);
        return;
      case function:
        return read_function(body, item);
      case impl:
        return read_impl(body, item);
      case trait:
        item.is_dyn_compatible = body["is_dyn_compatible"].is_true();
        note_impls(body["implementations"], item);
        return adopt(body["items"], item);
      case type_alias:
      case associated_type:
      case constant:
      case static_value:
        item.is_mutable = body["is_mutable"].is_true();
        item.has_default = static_cast<bool>(body[item.is(constant) ? "value" : "type"]);
        if (body["type"]) item.written.type = keep_type(body["type"]);
        return;
      case use:
        item.name = terms_.keep(body["name"].text());
        item.target = terms_.item(body["id"]);
        item.is_glob = body["is_glob"].is_true();
        return;
      case function_macro:
        if (body["kind"].text() == "attr") item.kind = attribute_macro;
        if (body["kind"].text() == "derive") item.kind = derive_macro;
        details_of(item).helper_attributes = strings(body["helpers"]);
        return;
      default:
        return;
    }
  }

  void read_data_type(Json body, Item& item) {
    note_impls(body["impls"], item);
    item.discriminant = terms_.keep(body["discriminant"]["value"].text());
    const auto [shape, payload] = body["kind"].variant();
    if (shape == "tuple") {
      item.shape = Shape::tuple;
      adopt(payload, item);
    } else if (payload) {
      adopt(payload["fields"], item);
    } else if (!shape.empty()) {
      item.shape = Shape::unit;
    } else {
      adopt(body[item.is(ItemKind::enumeration) ? "variants" : "fields"], item);
    }
  }

  void read_function(Json body, Item& item) {
    const Json header = body["header"];
    item.is_const = header["is_const"].is_true();
    item.is_unsafe = header["is_unsafe"].is_true();
    item.is_async = header["is_async"].is_true();
    item.is_variadic = body["sig"]["is_c_variadic"].is_true();
    item.has_default = body["has_body"].is_true();
    const auto [abi, can_unwind] = terms_.abi(header["abi"]);
    item.abi = abi;
    item.can_unwind = can_unwind;

    std::vector<std::string_view> names;
    std::vector<Term> inputs;
    body["sig"]["inputs"].each([&](Json input) {
      names.push_back(terms_.keep(input.at(0).text()));
      inputs.push_back(terms_.type(input.at(1)));
    });
    item.input_names = keep_all(crate_.arena, names);
    item.written.inputs = keep_all(crate_.arena, inputs);
    item.written.type = keep_type(body["sig"]["output"]);
  }

  void read_impl(Json body, Item& item) {
    item.is_negative = body["is_negative"].is_true();
    item.is_synthetic = body["is_synthetic"].is_true();
    item.written.self = keep_type(body["for"]);
    if (body["trait"]) item.written.trait = &crate_.arena.keep(terms_.trait(body["trait"]));
    adopt(body["items"], item);
  }

  const Term* keep_type(Json json) { return &crate_.arena.keep(terms_.type(json)); }

  std::vector<std::string_view> strings(Json list) {
    std::vector<std::string_view> all;
    list.each([&](Json entry) { all.push_back(terms_.keep(entry.text())); });
    return all;
  }

  void adopt(Json ids, Item& parent) {
    std::vector<Item*> members;
    ids.each([&](Json id) {
      if (Item* member = terms_.item(id)) members.push_back(member);
    });
    parent.members = keep_all(crate_.arena, members);
    for (Item* member : members) member->parent = &parent;
  }

  /// Most of these ids name copies of blanket impls, which get no item.
  void note_impls(Json ids, Item& item) {
    if (!ids) return;
    std::vector<std::uint64_t>& noted = impl_ids_.emplace_back(&item, std::vector<std::uint64_t>()).second;
    ids.each([&](Json id) { noted.push_back(id.number().value_or(0)); });
  }

  std::span<Item* const> impls_among(std::span<const std::uint64_t> ids) {
    std::vector<Item*> impls;
    for (const std::uint64_t id : ids) {
      Item* impl = terms_.find_item(id);
      if (impl != nullptr && impl->written.self != nullptr) impls.push_back(impl);
    }
    return keep_all(crate_.arena, impls);
  }

  void number_variants(const Item& enumeration) {
    std::string next = "0";
    for (Item* variant : enumeration.members) {
      if (variant->discriminant.empty()) variant->discriminant = terms_.keep(next);
      next = next_number(std::string(variant->discriminant));
    }
  }

  void close_target_features(std::vector<std::string_view>& features) {
    std::set<std::string_view> all;
    while (!features.empty()) {
      const std::string_view name = features.back();
      features.pop_back();
      const TargetFeature& feature = target_features_[name];
      if (feature.is_always_on || !all.insert(name).second) continue;
      add_all(features, feature.implies);
    }
    features.assign(all.begin(), all.end());
  }

  const std::filesystem::path& file_;
  const CrateOrigin& origin_;
  Crate& crate_;
  TermReader terms_;
  simdjson::dom::parser parser_;
  bool includes_private_ = false;
  std::unordered_map<std::string_view, const Source*> sources_;
  std::unordered_map<std::string_view, TargetFeature> target_features_;
  std::vector<std::pair<Item*, std::vector<std::uint64_t>>> impl_ids_;
  std::set<Details*> with_target_features_;
};

}  // namespace

std::unique_ptr<Crate> load_crate(const std::filesystem::path& file, const CrateOrigin& origin) {
  auto crate = std::make_unique<Crate>();
  crate->manifest = origin.manifest;
  CrateReader(file, origin, *crate).read();
  resolve_names(*crate);
  normalize_signatures(crate->items, standard(), crate->arena, origin.captures_all_lifetimes);
  find_sealed_traits(*crate);
  return crate;
}

}  // namespace seamlint::rust
