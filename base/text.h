#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seamlint {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_alpha(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word_char(char c) { return is_alpha(c) || is_digit(c) || c == '_'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// As `text.find`, but several times faster on whole files.
std::size_t find_text(std::string_view text, std::string_view part, std::size_t from = 0);
bool contains(std::string_view text, std::string_view part);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);
bool equals_ignoring_case(std::string_view left, std::string_view right);

std::string_view trim(std::string_view text);
std::string_view without_prefix(std::string_view text, std::string_view prefix);
std::string_view without_suffix(std::string_view text, std::string_view suffix);
/// Up to the first `separator`, or all of `text`.
std::string_view before(std::string_view text, std::string_view separator);
/// Past the first `separator`, or nothing.
std::string_view after(std::string_view text, std::string_view separator);
/// Past the last `separator`, or all of `text`.
std::string_view after_last(std::string_view text, std::string_view separator);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
/// A final line break adds no empty line.
std::vector<std::string_view> split_lines(std::string_view text);

template <class Strings>
std::string join(const Strings& pieces, std::string_view separator) {
  std::string joined;
  bool is_first = true;
  for (const auto& piece : pieces) {
    if (!is_first) joined += separator;
    joined += piece;
    is_first = false;
  }
  return joined;
}

/// These two change ASCII letters only.
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// As one word for a shell.
std::string single_quoted(std::string_view text);

/// The whole text as a decimal number.
std::optional<std::int64_t> parse_integer(std::string_view text);

std::size_t count_code_points(std::string_view text);
std::string_view first_code_points(std::string_view text, std::size_t count);
void append_code_point(std::string& text, char32_t code_point);
/// With U+FFFD in place of each byte that is not part of a UTF-8 sequence.
std::string valid_utf8(std::string_view text);
/// Takes what follows a backslash in JSON or GraphQL off `text`. Half of a surrogate pair is given as it is.
std::optional<char32_t> take_escaped(std::string_view& text);
constexpr bool is_surrogate(char32_t point) { return point >= 0xD800 && point <= 0xDFFF; }
inline constexpr char32_t replacement_character = 0xFFFD;

/// Whether a `[` after `text` would open a command, which the runners of GitHub and Azure obey in any log.
constexpr bool precedes_runner_command(std::string_view text) {
  return text.ends_with("##") || text.ends_with("##vso");
}
/// GitHub's runner also obeys a line that starts with two colons.
bool is_runner_command(std::string_view line);
/// Valid UTF-8 for a part of a line, which can steer neither a terminal nor a CI runner.
std::string printable(std::string_view text);
/// The same for text that starts a line.
std::string printable_line(std::string_view text);
/// The columns of a terminal that printable text takes: East Asian characters and emoji take two, accents
/// none.
std::size_t display_width(std::string_view text);

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view left, std::string_view right);
/// "did you mean `x`?" for the choice nearest to `name`; empty if none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string_view> choices);

/// "1 file", "2 files".
std::string plural(std::size_t count, std::string_view noun);

}  // namespace seamlint
