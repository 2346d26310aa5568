#include "engine/lint/template.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "engine/language/lexer.h"

namespace seamlint::engine {
namespace {

bool rules_out_null(const Filter& filter) {
  const bool is_null_test = filter.op.comparison == Comparison::is_null;
  const bool has_null_literal = filter.operand.literal != nullptr && filter.operand.literal->text == "null";
  const bool may_pass_anyway = !filter.any.empty() || has_null_literal;
  return !may_pass_anyway && filter.op.is_negated == is_null_test;
}

/// Whether an output can be null where `place` is present. A null inside a list is just left out.
bool may_be_null(const Output& output, const CheckedQuery& query, ScopeId place) {
  const auto guards_it = [&](const Filter& filter) {
    return filter.subject.name == output.subject.name && rules_out_null(filter);
  };
  const ScopeId home = query.home_of(output.subject);
  bool is_nullable =
      !output.subject.type.is_required() && std::ranges::none_of(query.scopes[home].filters, guards_it);
  for (ScopeId id = home; !query.encloses(id, place); id = query.scopes[id].parent) {
    is_nullable = !query.scopes[id].is_fold && (is_nullable || query.scopes[id].is_optional);
  }
  return is_nullable;
}

void gather_texts(const Value& value, std::unordered_set<std::string>& seen,
                  std::vector<std::string>& texts) {
  if (value.kind() == Value::Kind::list) {
    for (const Value& item : value.as_list()) gather_texts(item, seen, texts);
  } else if (std::string text = value.text(); !text.empty() && seen.insert(text).second) {
    texts.push_back(std::move(text));
  }
}

std::string display(const Value& value) {
  if (value.kind() != Value::Kind::list) return value.text();
  std::unordered_set<std::string> seen;
  std::vector<std::string> texts;
  gather_texts(value, seen, texts);
  return join(texts, ", ");
}

}  // namespace

Template::Template(const syntax::Literal& text, const CheckedQuery& query, ScopeId place, Nulls nulls)
    : nulls_(nulls) {
  std::string_view rest = text.text;
  for (auto brace = rest.find_first_of("{}"); brace != std::string_view::npos;
       brace = rest.find_first_of("{}")) {
    const bool is_doubled = rest.substr(brace + 1).starts_with(rest[brace]);
    if (is_doubled || rest[brace] == '}') {
      pieces_.push_back({std::string(rest.substr(0, brace + 1))});
      rest.remove_prefix(brace + (is_doubled ? 2 : 1));
      continue;
    }
    pieces_.push_back({std::string(rest.substr(0, brace))});
    const auto close = rest.find('}', brace);
    if (close == std::string_view::npos) reject(text.span, "a `{` is never closed", "write `{{` for a brace");

    const std::string_view placeholder = rest.substr(brace, close + 1 - brace);
    const auto written_at = text.span.text().find(placeholder);
    const Span span =
        written_at == std::string_view::npos
            ? text.span
            : text.span.source->span_of(text.span.text().substr(written_at, placeholder.size()));
    add_placeholder(placeholder.substr(1, placeholder.size() - 2), span, query, place);
    rest.remove_prefix(close + 1);
  }
  pieces_.push_back({std::string(rest)});
}

void Template::add_placeholder(std::string_view inside, Span span, const CheckedQuery& query, ScopeId place) {
  const std::string_view name = before(inside, "|");
  const auto output = std::ranges::find(query.outputs, name, &Output::name);
  if (name.empty() || output == query.outputs.end()) {
    std::vector<std::string_view> names;
    for (const Output& other : query.outputs) {
      if (!other.name.empty()) names.emplace_back(other.name);
    }
    const std::string nearest = did_you_mean(name, names);
    reject(span, fmt::format("there is no output `{}`", name),
           nearest.empty() ? "put `@output` on a property, or write `{{` for a brace" : nearest);
  }
  const bool has_fallback = name.size() < inside.size();
  if (!has_fallback && nulls_ == Nulls::need_fallback && may_be_null(*output, query, place)) {
    reject(span, fmt::format("`{}` may be null", name),
           fmt::format("give it a fallback: `{{{}|text}}`", name));
  }
  const auto folds = query.folds_around(query.home_of(output->subject));
  const auto shared = std::ranges::count_if(folds, [&](ScopeId fold) { return query.encloses(fold, place); });
  pieces_.push_back(
      {std::string(after(inside, "|")), output - query.outputs.begin(), static_cast<std::size_t>(shared)});
}

void Template::identify_by(const syntax::Literal& names, const CheckedQuery& query) {
  for (Piece& piece : pieces_) piece.is_context = true;
  for (const syntax::Literal& name : names.items) {
    bool is_shown = false;
    for (Piece& piece : pieces_) {
      if (!piece.output || query.outputs[*piece.output].name != name.text) continue;
      piece.is_context = false;
      is_shown = true;
    }
    if (!is_shown) {
      reject(name.span, fmt::format("the message has no `{{{}}}`", name.text),
             "`identity` lists the placeholders that tell one finding from another");
    }
  }
}

std::vector<MessagePart> Template::parts(std::span<const Value> row,
                                         std::span<const std::size_t> path) const {
  using Kind = MessagePart::Kind;
  std::vector<MessagePart> parts;
  for (const Piece& piece : pieces_) {
    Value value = piece.output ? row[*piece.output] : Value();
    for (const std::size_t index : path.first(piece.shared_folds)) value = value.as_list()[index];
    const std::string shown = display(value);
    parts.push_back({shown.empty() ? piece.text : shown, !piece.output      ? Kind::words
                                                         : piece.is_context ? Kind::context
                                                                            : Kind::identity});
  }
  return parts;
}

std::optional<std::string> Template::render_exactly(std::span<const Value> row,
                                                    std::span<const std::size_t> path) const {
  std::string text;
  for (const Piece& piece : pieces_) {
    Value value = piece.output ? row[*piece.output] : Value();
    for (const std::size_t index : path.first(piece.shared_folds)) value = value.as_list()[index];
    std::unordered_set<std::string> seen;
    std::vector<std::string> texts;
    if (!value.is_unknown()) gather_texts(value, seen, texts);
    if (texts.size() > 1 || (piece.output && texts.empty() && piece.text.empty())) return std::nullopt;
    text += texts.empty() ? piece.text : texts[0];
  }
  return text;
}

std::string Template::render(std::span<const Value> row, std::span<const std::size_t> path) const {
  std::string text;
  for (const MessagePart& part : parts(row, path)) text += part.text;
  return text;
}

}  // namespace seamlint::engine
