#include "engine/graph/bindings.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::engine {
namespace {

Span span_from(const Closure& closure, const void* object) {
  return closure.as<const TypeBinding*>()->span(object);
}

Value file_property(const Closure& closure, const void* object, Arena& /*scratch*/) {
  return Value::string(span_from(closure, object).path());
}

template <Position (Span::*end)() const, std::uint32_t Position::* coordinate>
Value position_property(const Closure& closure, const void* object, Arena& /*scratch*/) {
  const Span span = span_from(closure, object);
  return span.has_lines() ? Value::integer((span.*end)().*coordinate) : Value();
}

}  // namespace

Backing next_backing() {
  static std::atomic<std::uint32_t> count = 0;
  return static_cast<Backing>(count++);
}

Value Arguments::operator[](std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) throw std::logic_error(fmt::format("the edge has no parameter `{}`", name));
  return found->value;
}

void TypeBinding::bind_location() {
  const Closure self(static_cast<const TypeBinding*>(this));
  fields.insert(fields.end(), {
                                  {"file", {file_property, self}},
                                  {"line", {position_property<&Span::start, &Position::line>, self}},
                                  {"column", {position_property<&Span::start, &Position::column>, self}},
                                  {"end_line", {position_property<&Span::stop, &Position::line>, self}},
                                  {"end_column", {position_property<&Span::stop, &Position::column>, self}},
                              });
}

void Bindings::add_field(std::string_view type, const FieldBinding& field) {
  for (const auto& binding : types_) {
    if (binding && has_item(binding->type_names, type)) binding->fields.push_back(field);
  }
}

TypeBinding& Bindings::binding_for(Backing backing) {
  const auto index = static_cast<std::size_t>(backing);
  if (index >= types_.size()) types_.resize(index + 1);
  if (!types_[index]) types_[index] = std::make_unique<TypeBinding>();
  return *types_[index];
}

}  // namespace seamlint::engine
