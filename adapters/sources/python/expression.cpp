#include "adapters/sources/python/expression.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace seamlint::python {
namespace {

/// `0x10`, `1_6` and `16.0` all give `16`. What overflows or is complex stays as written.
std::string canonical_number(std::string_view written) {
  const std::string sign = written.starts_with('-') ? "-" : "";
  const std::string digits = to_lower(replace_all(without_prefix(written, "-"), "_", ""));
  const char* const end = digits.data() + digits.size();
  const int base = digits.starts_with("0x")   ? 16
                   : digits.starts_with("0o") ? 8
                   : digits.starts_with("0b") ? 2
                                              : 10;

  std::uint64_t integer = 0;
  const auto as_integer = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, integer, base);
  if (as_integer.ptr == end) return sign + (as_integer.ec == std::errc() ? std::to_string(integer) : digits);

  double real = 0;
  const auto as_real = std::from_chars(digits.data(), end, real);
  return sign + (as_real.ptr == end && as_real.ec == std::errc() ? fmt::format("{}", real) : digits);
}

std::string quoted_string(std::string_view value) {
  std::string quoted = "\"";
  for (const char c : value) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (c >= 0 && c < ' ') {
      quoted += fmt::format("\\x{:02x}", c);
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string canonical_list(std::span<const Expression> items, bool is_ordered = true) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Expression& item : items) texts.push_back(item.canonical());
  if (!is_ordered) std::sort(texts.begin(), texts.end());
  return join(texts, ", ");
}

}  // namespace

bool Expression::is_literal() const {
  if (kind == Kind::string || kind == Kind::bytes || kind == Kind::number) return true;
  if (kind == Kind::constant) return text != "...";
  return (is_sequence() || kind == Kind::dict || kind == Kind::pair) &&
         std::ranges::all_of(parts, [](const Expression& part) { return part.is_literal(); });
}

std::string Expression::dotted_name() const {
  if (kind == Kind::name) return text;
  if (kind != Kind::attribute) return {};
  std::string name = parts[0].dotted_name();
  if (!name.empty()) name.append(".").append(text);
  return name;
}

std::optional<std::vector<std::string>> Expression::strings() const {
  if (!is_sequence()) return std::nullopt;
  std::vector<std::string> values;
  for (const Expression& part : parts) {
    if (part.kind != Kind::string) return std::nullopt;
    values.push_back(part.text);
  }
  return values;
}

const Expression* Expression::argument(std::size_t index) const {
  if (kind != Kind::call) return nullptr;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (parts[i].kind == Kind::starred || parts[i].kind == Kind::keyword) return nullptr;
    if (i == index + 1) return &parts[i];
  }
  return nullptr;
}

const Expression* Expression::keyword(std::string_view name) const {
  for (const Expression& part : parts) {
    if (part.is(Kind::keyword, name)) return part.parts.data();
  }
  return nullptr;
}

bool Expression::has_starred() const {
  return std::ranges::any_of(parts, [](const Expression& part) { return part.kind == Kind::starred; });
}

std::string Expression::canonical() const {
  const std::span<const Expression> all = parts;
  switch (kind) {
    case Kind::absent:
    case Kind::name:
    case Kind::constant:
      return text;
    case Kind::attribute:
      return parts[0].canonical() + "." + text;
    case Kind::string:
      return quoted_string(text);
    case Kind::bytes:
      return "b" + quoted_string(text);
    case Kind::number:
      return canonical_number(text);
    case Kind::list:
      return "[" + canonical_list(all) + "]";
    case Kind::tuple:
      return "(" + canonical_list(all) + (parts.size() == 1 ? ",)" : ")");
    case Kind::set:
    case Kind::dict:
      return "{" + canonical_list(all, false) + "}";
    case Kind::pair:
    case Kind::slice:
      return parts[0].canonical() + ": " + parts[1].canonical();
    case Kind::call:
      return parts[0].canonical() + "(" + canonical_list(all.subspan(1)) + ")";
    case Kind::keyword:
      return text + "=" + parts[0].canonical();
    case Kind::starred:
      return text + parts[0].canonical();
    case Kind::subscript:
      return parts[0].canonical() + "[" + canonical_list(all.subspan(1)) + "]";
    case Kind::operation:
      if (parts.size() == 1) return "(" + text + " " + parts[0].canonical() + ")";
      return "(" + parts[0].canonical() + " " + text + " " + parts[1].canonical() + ")";
    default:
      return join(split_words(span.text()), " ");
  }
}

}  // namespace seamlint::python
