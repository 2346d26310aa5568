#include <algorithm>
#include <span>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/shell.h"
#include "base/text.h"

namespace seamlint::shell {
namespace {

/// For a pattern with `*` and `?`.
std::string regex_of_pattern(std::string_view pattern, std::string_view star) {
  std::string regex = "(?s)";
  for (const char c : pattern) {
    if (c == '*' || c == '?') {
      regex += c == '*' ? star : ".";
    } else {
      regex += is_word_char(c) || (c & 0x80) != 0 ? std::string(1, c) : fmt::format("\\x{:02x}", c);
    }
  }
  return regex;
}

/// `${X#a}`, `${X%a}`, `${X/a/b}` and their doubled forms. Nothing if the result is not known.
std::optional<Text> edit_by_pattern(const Text& text, std::string_view modifier, const Text& operand) {
  constexpr std::size_t max_edited_size = 1024;
  if (!text.is_known() || !operand.is_known() || text.value.size() + operand.value.size() > max_edited_size)
    return std::nullopt;
  const bool is_doubled = modifier.size() == 2;
  const std::string_view pattern = modifier[0] == '/' ? before(operand.value, "/") : operand.value;
  std::string source = regex_of_pattern(pattern, modifier == "#" ? ".*?" : ".*");
  if (modifier[0] == '#') source = "^" + source;
  if (modifier[0] == '%') source = fmt::format("(?s)^(.*{}){}$", is_doubled ? "?" : "", source);
  const std::optional<Regex> regex = Regex::parse(source);
  if (!regex || pattern.empty()) return std::nullopt;
  std::vector<std::string_view> match = regex->find(text.value);
  if (match.empty()) return text;
  if (modifier[0] == '#') return text.substr(match[0].size());
  if (modifier[0] == '%') return text.substr(0, match[1].size());
  std::string replaced;
  std::size_t done = 0;
  while (!match.empty() && !match[0].empty() && replaced.size() <= max_edited_size) {
    const auto at = static_cast<std::size_t>(match[0].data() - text.value.data());
    replaced.append(text.value, done, at - done).append(after(operand.value, "/"));
    done = at + match[0].size();
    match = is_doubled ? regex->find(text.value, done) : std::vector<std::string_view>();
  }
  if (replaced.size() > max_edited_size) return std::nullopt;
  return Text::of(replaced.append(text.value, done), text.written);
}

/// A longer value is unknown. Without a limit, each `X=$X$X` would double the memory in use.
constexpr std::size_t max_value_size = 1 << 16;
constexpr std::size_t max_value_pieces = 1 << 10;
/// Of all the values that one command or template draws on.
constexpr std::size_t max_drawn_size = 1 << 20;

/// Expands the words of one command, or one template.
class WordExpander {
 public:
  explicit WordExpander(const Scope& scope) : scope_(scope) {}

  Span locate(std::size_t begin, std::size_t end) const {
    return scope_.locate ? scope_.locate(begin, end) : Span();
  }

  Text expand_parts(const std::vector<Part>& parts) {
    Text text;
    for (const Part& part : parts) text.append(expand_part(part));
    return text;
  }

  void append_fields(std::vector<Text>& fields, const Word& word) {
    const Span written = locate(word.begin, word.end);
    bool is_open = false;
    const auto extend = [&](const Text& text) {
      if (!is_open) fields.push_back({.written = written});
      fields.back().append(text);
      is_open = true;
    };
    for (const Part& part : word.parts) {
      const Text text = expand_part(part);
      if (part.is_quoted || part.kind == Part::Kind::literal) {
        extend(text);
        continue;
      }
      for (const std::string_view field : split_words(text.value)) {
        const std::size_t begin = field.data() - text.value.data();
        if (begin > 0) is_open = false;
        extend(text.substr(begin, field.size()));
      }
      if (!text.value.empty() && is_space(text.value.back())) is_open = false;
    }
  }

 private:
  bool may_draw(const Text& value) {
    if (value.value.size() > max_value_size || value.pieces.size() > max_value_pieces) return false;
    drawn_size_ += value.value.size();
    return drawn_size_ <= max_drawn_size;
  }

  Text expand_part(const Part& part) {
    const Span place = locate(part.begin, part.end);
    if (part.kind == Part::Kind::literal) return Text::of(part.text, place);
    if (part.kind == Part::Kind::unknown || !scope_.lookup) return Text::unknown_at(place);
    const Fact<Text> found = scope_.lookup(part);
    if (found.is_unknown() || (found && !may_draw(*found))) return Text::unknown_at(place);
    if (part.modifier.find_first_of("#%/") == 0) {
      if (!found) return {};
      return edit_by_pattern(*found, part.modifier, expand_parts(part.operand))
          .value_or(Text::unknown_at(place));
    }

    const bool is_set = found && !(part.modifier.starts_with(':') && found->value.empty());
    if (part.modifier.ends_with('+')) {
      if (found && !found->is_known()) return Text::unknown_at(place);
      return is_set ? expand_parts(part.operand) : Text();
    }
    if (is_set) return *found;
    return part.modifier.ends_with('?') ? Text::unknown_at(place) : expand_parts(part.operand);
  }

  const Scope& scope_;
  std::size_t drawn_size_ = 0;
};

/// The place of `[from, to)` in a piece of `size` bytes. Only a piece that is written as it reads has parts.
Span narrow_origin(Span origin, std::size_t size, std::size_t from, std::size_t to) {
  if (!origin.has_lines() || origin.end - origin.begin != size) return origin;
  return origin.source->span(origin.begin + from, origin.begin + to);
}

}  // namespace

Text Text::of(std::string_view value, Span origin) {
  return {std::string(value), {{static_cast<std::uint32_t>(value.size()), origin}}, origin};
}

Text Text::unknown_at(Span origin) { return of({&unknown_mark, 1}, origin); }

std::string Text::render(std::string_view marker) const {
  return replace_all(value, {&unknown_mark, 1}, marker);
}

Span Text::origin(std::size_t offset) const {
  const auto piece = std::ranges::upper_bound(pieces, offset, {}, &Piece::end);
  if (piece == pieces.end() || !piece->origin) return written;
  const std::size_t begin = piece == pieces.begin() ? 0 : (piece - 1)->end;
  return narrow_origin(piece->origin, piece->end - begin, offset - begin, piece->end - begin);
}

Text Text::substr(std::size_t begin, std::size_t count) const {
  begin = std::min(begin, value.size());
  Text text{.value = value.substr(begin, count), .written = written};
  const std::size_t end = begin + text.value.size();
  const auto first = std::ranges::upper_bound(pieces, begin, {}, &Piece::end);
  std::size_t start = first == pieces.begin() ? 0 : (first - 1)->end;
  for (const Piece& piece : std::span(first, pieces.end())) {
    if (start >= end) break;
    const std::size_t from = std::max(begin, start);
    const std::size_t to = std::min<std::size_t>(end, piece.end);
    if (from < to) {
      text.pieces.push_back({static_cast<std::uint32_t>(to - begin),
                             narrow_origin(piece.origin, piece.end - start, from - start, to - start)});
    }
    start = piece.end;
  }
  return text;
}

void Text::append(const Text& other) {
  if (other.value.empty()) return;
  for (const Piece& piece : other.pieces) {
    pieces.push_back({static_cast<std::uint32_t>(value.size() + piece.end), piece.origin});
  }
  value += other.value;
}

Text expand(const Word& word, const Scope& scope) {
  WordExpander expander(scope);
  Text text = expander.expand_parts(word.parts);
  text.written = expander.locate(word.begin, word.end);
  return text;
}

std::vector<Text> expand(const std::vector<Word>& words, const Scope& scope) {
  std::vector<Text> fields;
  WordExpander expander(scope);
  for (const Word& word : words) expander.append_fields(fields, word);
  return fields;
}

}  // namespace seamlint::shell
