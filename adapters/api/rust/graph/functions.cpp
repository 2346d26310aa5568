#include "adapters/api/rust/graph/parts.h"
#include "adapters/api/rust/pair/changes.h"
#include "adapters/api/rust/types/compare.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

struct Parameter {
  const Entry* function;
  std::size_t position;

  std::string_view name() const { return function->item->input_names[position]; }

  /// rustdoc gives no place for a parameter, so this looks for its name.
  Span span() const {
    const Span whole = function->span();
    const std::string_view text = whole.has_lines() ? whole.text() : "";
    for (std::size_t at = text.find(name(), text.find('(')); at != std::string_view::npos;
         at = text.find(name(), at + 1)) {
      if (!is_word_char(text[at - 1]) && text.substr(at + name().size()).starts_with(':')) {
        return whole.source->span_of(text.substr(at, name().size()));
      }
    }
    return whole;
  }
};

std::string_view receiver_of(const Entry& entry) {
  if (!entry.item->has_receiver()) return "none";
  const Signature& signature = *entry.item->signature;
  const Term& type = signature.inputs.front();
  const Term& held = type.is(Term::Kind::reference) ? type[1] : type;
  const Term& written = entry.item->written.inputs.front();
  const bool is_self =
      (written.is(Term::Kind::reference) ? written[1] : written).name == "Self" ||
      (held.item != nullptr && signature.self != nullptr && held.item == signature.self->item);
  if (!is_self) return "other";
  return !written.is(Term::Kind::reference) ? "value" : written.flag ? "mut_ref" : "ref";
}

}  // namespace

void bind_functions(engine::Bindings& bindings) {
  bindings.extend<Entry>()
      .property("is_const", [](const Entry& entry) { return entry.item->is_const; })
      .property("is_async", [](const Entry& entry) { return entry.item->is_async; })
      .property("is_variadic", [](const Entry& entry) { return entry.item->is_variadic; })
      .property("abi", [](const Entry& entry) { return entry.item->abi; })
      .property("can_unwind", [](const Entry& entry) { return entry.item->can_unwind; })
      .property("export_name", [](const Entry& entry) { return entry.item->details().export_name; })
      .property("target_features",
                [](const Entry& entry) { return std::span(entry.item->details().target_features); })
      .property("written_target_features",
                [](const Entry& entry) { return std::span(entry.item->details().written_target_features); })
      .property("receiver", &receiver_of)
      .property("parameter_count", [](const Entry& entry) { return entry.item->input_names.size(); })
      .property("returns_unit", [](const Entry& entry) { return entry.item->declared_result().is_unit(); })
      .property("declared_result",
                [](const Entry& entry) { return Type{entry.item, &entry.item->declared_result()}; })
      .property("result", [](const Entry& entry) { return Type{entry.item, entry.item->signature->type}; })
      .edge("parameter", [](const Entry& entry, const engine::Arguments& arguments, engine::Neighbors& out) {
        const engine::Value wanted = arguments["position"];
        for (std::size_t i = 0; i < entry.item->input_names.size(); ++i) {
          if (wanted.is_null() || wanted.as_integer() == static_cast<std::int64_t>(i))
            out.add(Parameter{&entry, i});
        }
      });
  bindings.type<Parameter>("RustParameter")
      .located(&Parameter::span)
      .property("name", &Parameter::name)
      .property("position", &Parameter::position)
      .property("is_receiver", [](const Parameter& parameter) { return parameter.name() == "self"; })
      .property("type", [](const Parameter& parameter) {
        const Item* item = parameter.function->item;
        return Type{item, &item->signature->inputs[parameter.position]};
      });
}

}  // namespace seamlint::rust
