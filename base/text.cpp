#include "base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <numeric>

#include "base/encoding.h"
#include "base/lists.h"

namespace seamlint {
namespace {

char lower_char(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
char upper_char(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c; }

/// Takes `u` and four hexadecimal digits.
std::optional<char32_t> take_code_unit(std::string_view& text) {
  std::uint32_t unit = 0;
  if (text.size() < 5 || text[0] != 'u') return std::nullopt;
  if (std::from_chars(&text[1], &text[1] + 4, unit, 16).ptr != &text[1] + 4) return std::nullopt;
  text.remove_prefix(5);
  return unit;
}

std::size_t find_part(std::string_view text, std::string_view part, std::size_t from = 0) {
  return part.size() == 1 ? text.find(part[0], from) : text.find(part, from);
}

}  // namespace

std::size_t find_text(std::string_view text, std::string_view part, std::size_t from) {
  // `memmem` first fills a table, which takes longer than searching a line.
  constexpr std::size_t shortest_worth_a_table = 256;
  if (part.size() < 2 || text.size() < from + shortest_worth_a_table || from > text.size())
    return find_part(text, part, from);
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found != nullptr ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

bool contains(std::string_view text, std::string_view part) {
  return find_text(text, part) != std::string_view::npos;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  // The last letters mostly differ, which spares a call of `memcmp`.
  return std::ranges::any_of(choices, [&](std::string_view choice) {
    return choice.size() == text.size() && (text.empty() || choice.back() == text.back()) && choice == text;
  });
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lower_char, lower_char);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

std::string_view without_suffix(std::string_view text, std::string_view suffix) {
  return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

std::string_view before(std::string_view text, std::string_view separator) {
  return text.substr(0, find_part(text, separator));
}

std::string_view after(std::string_view text, std::string_view separator) {
  const auto at = find_part(text, separator);
  return text.substr(at == std::string_view::npos ? text.size() : at + separator.size());
}

std::string_view after_last(std::string_view text, std::string_view separator) {
  const auto at = separator.size() == 1 ? text.rfind(separator[0]) : text.rfind(separator);
  return at == std::string_view::npos ? text : text.substr(at + separator.size());
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
  }
  return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_char);
  return lower;
}

std::string to_upper(std::string_view text) {
  std::string upper(text);
  std::ranges::transform(upper, upper.begin(), upper_char);
  return upper;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  result.reserve(text.size());
  for (auto at = text.find(from); !from.empty() && at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  result.append(text);
  return result;
}

std::string single_quoted(std::string_view text) {
  return fmt::format("'{}'", replace_all(text, "'", "'\\''"));
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!continues_character(text[at]) && count-- == 0) return text.substr(0, at);
  }
  return text;
}

void append_code_point(std::string& text, char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string valid_utf8(std::string_view text) {
  // Most text is ASCII throughout.
  std::string valid(text.begin(), std::ranges::find_if(text, [](char c) { return (c & 0x80) != 0; }));
  text.remove_prefix(valid.size());
  while (!text.empty()) append_code_point(valid, take_code_point(text));
  return valid;
}

std::optional<char32_t> take_escaped(std::string_view& text) {
  if (const auto at = std::string_view(R"("\/bfnrt)").find_first_of(text.substr(0, 1));
      at != std::string_view::npos) {
    text.remove_prefix(1);
    return "\"\\/\b\f\n\r\t"[at];
  }
  const std::optional<char32_t> high = take_code_unit(text);
  if (!high || *high < 0xD800 || *high >= 0xDC00 || !text.starts_with('\\')) return high;
  std::string_view rest = text.substr(1);
  const char32_t low = take_code_unit(rest).value_or(0);
  if (low < 0xDC00 || low > 0xDFFF) return high;
  text = rest;
  return 0x10000 + ((*high - 0xD800) << 10U) + (low - 0xDC00);
}

bool is_runner_command(std::string_view line) {
  // The runner skips Unicode's spaces too.
  const auto is_visible_ascii = [](char c) { return c > ' ' && c <= '~'; };
  return std::string_view(std::ranges::find_if(line, is_visible_ascii), line.end()).starts_with("::");
}

std::string printable(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point == '\t') {
      safe += "    ";
    } else if (steers_terminal(point)) {
      safe += fmt::format("\\u{{{:x}}}", static_cast<std::uint32_t>(point));
    } else {
      if (point == '[' && precedes_runner_command(safe)) safe += '\\';
      append_code_point(safe, point);
    }
  }
  return safe;
}

std::string printable_line(std::string_view text) {
  std::string safe = printable(text);
  if (is_runner_command(safe)) safe.insert(safe.find(':'), "\\");
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) columns += utf8proc_charwidth(static_cast<utf8proc_int32_t>(take_code_point(text)));
  return columns;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> previous(right.size() + 1);
  std::vector<std::size_t> current(right.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t substitution = previous[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1);
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, substitution});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
  }
  return current.back();
}

std::string did_you_mean(std::string_view name, std::span<const std::string_view> choices) {
  const std::string wanted = to_lower(name);
  const std::size_t limit = std::max<std::size_t>(1, (name.size() + 1) / 3);
  std::size_t best_distance = limit + 2;
  std::string_view best;
  for (const std::string_view choice : choices) {
    const std::string offered = to_lower(choice);
    std::size_t distance = edit_distance(wanted, offered);
    // Half a name, or a name with something extra, is a weaker hint than a typo but still one.
    const bool overlaps = std::min(wanted.size(), offered.size()) >= 3 &&
                          (contains(offered, wanted) || contains(wanted, offered));
    if (distance > limit) distance = overlaps ? limit + 1 : limit + 2;
    if (distance < best_distance) {
      best_distance = distance;
      best = choice;
    }
  }
  return best.empty() ? std::string() : fmt::format("did you mean `{}`?", best);
}

std::string plural(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace seamlint
