#include <algorithm>

#include "adapters/core/formats/version.h"
#include "base/text.h"

namespace seamlint {

/// Reads alternatives, each a list of clauses that must all hold, each an operator and a version.
class RangeParser {
 public:
  enum class Dialect { pep440, poetry, poetry_python, npm };

  explicit RangeParser(Dialect dialect) : dialect_(dialect) {}

  std::optional<VersionRange> parse(std::string_view text) const {
    if (text.size() > VersionRange::max_length || (dialect_ == Dialect::pep440 && contains(text, "|")))
      return std::nullopt;
    const std::string alternatives = replace_all(text, "||", "|");
    VersionRange range;
    for (const std::string_view alternative : split(alternatives, '|')) {
      const auto part = parse_clauses(trim(alternative));
      if (!part) return std::nullopt;
      range = range.united_with(*part);
    }
    return range.shown_as(std::string(trim(text)));
  }

 private:
  /// A version that may end in `.*` or `.x`. A lone `*` has no numbers.
  struct Operand {
    Version version;
    bool has_wildcard = false;
  };

  bool is_semver() const { return dialect_ == Dialect::npm; }

  std::optional<VersionRange> parse_clauses(std::string_view text) const {
    if (is_semver() && contains(text, " - ")) {
      const auto lower = parse_clause(">=", trim(before(text, " - ")));
      const auto upper = parse_clause("<=", trim(after(text, " - ")));
      return lower && upper ? std::optional(lower->intersection(*upper)) : std::nullopt;
    }
    VersionRange range = VersionRange::any();
    while (!text.empty()) {
      const std::string_view operation = text.substr(0, text.find_first_not_of("<>=!~^"));
      text = trim(text.substr(operation.size()));
      const std::string_view operand = text.substr(0, text.find_first_of(", \t\n"));
      text = trim(without_prefix(trim(text.substr(operand.size())), ","));
      const auto clause = parse_clause(operation, operand);
      if (!clause) return std::nullopt;
      range = range.intersection(*clause);
    }
    return range;
  }

  std::optional<VersionRange> parse_clause(std::string_view operation, std::string_view text) const {
    if (dialect_ == Dialect::pep440 && is_one_of(operation, {"", "=", "^", "~"})) return std::nullopt;
    if (is_one_of(without_prefix(before(text, "."), "v"), {"*", "x", "X"})) {
      return is_one_of(operation, {"<", ">", "!="}) ? VersionRange() : VersionRange::any();
    }
    const auto operand = parse_operand(text);
    if (!operand) return std::nullopt;
    const Version& version = operand->version;
    if (operation == "^") return VersionRange::between(version, version.bumped(significant_count(version)));
    if (operation == "~" || (operation == "~>" && is_semver())) {
      return VersionRange::between(version,
                                   version.bumped(std::min<std::size_t>(version.release().size(), 2)));
    }
    return is_semver() ? semver_clause(operation, *operand) : python_clause(operation, *operand);
  }

  std::optional<Operand> parse_operand(std::string_view text) const {
    Operand operand;
    while (!contains(text, "-") && (text.ends_with(".*") || text.ends_with(".x") || text.ends_with(".X"))) {
      text.remove_suffix(2);
      operand.has_wildcard = true;
    }
    auto version = Version::parse(text);
    if (!version) return std::nullopt;
    // `1.0.0-0` comes after `1.0.0` in PEP 440, and before it in SemVer.
    if (is_semver() && version->is_post() &&
        !version->read_semver_tag("-" + to_lower(after(before(text, "+"), "-")))) {
      return std::nullopt;
    }
    operand.version = std::move(*version);
    return operand;
  }

  /// How many numbers a caret keeps: up to the first that is not zero.
  static std::size_t significant_count(const Version& version) {
    std::size_t count = 1;
    while (count < version.release().size() && version.part(count - 1) == 0) ++count;
    return count;
  }

  static VersionRange at_most(const Version& version) {
    return VersionRange::from(version, VersionRange::Cut::Side::above).complement();
  }

  /// A version with numbers left out stands for its whole series.
  static std::optional<VersionRange> semver_clause(std::string_view operation, const Operand& operand) {
    const Version& version = operand.version;
    const bool is_series = version.release().size() < 3;
    const Version next = version.bumped(version.release().size());
    if (is_one_of(operation, {"", "="}))
      return is_series ? VersionRange::series(version) : VersionRange::exact(version);
    if (operation == ">=") return VersionRange::at_least(version);
    if (operation == "<") return VersionRange::below(version);
    if (operation == "<=") return is_series ? VersionRange::below(next) : at_most(version);
    if (operation == ">") return is_series ? VersionRange::at_least(next) : at_most(version).complement();
    return std::nullopt;
  }

  /// As pip does, this reads the outdated `>=3.6.*` as `>=3.6`.
  std::optional<VersionRange> python_clause(std::string_view operation, const Operand& operand) const {
    const Version& version = operand.version;
    const std::size_t count = version.release().size();
    if (dialect_ == Dialect::poetry_python && operation.empty() && count < 3)
      return VersionRange::series(version);
    if (is_one_of(operation, {"", "=", "==", "===", "!="})) {
      const VersionRange equal =
          operand.has_wildcard ? VersionRange::whole_series(version) : VersionRange::exact(version);
      return operation == "!=" ? equal.complement() : equal;
    }
    if (operation == ">=") return VersionRange::at_least(version);
    if (operation == "<") return VersionRange::below(version);
    if (operation == "<=") return at_most(version);
    if (operation == ">") return VersionRange::above(version);
    // Only Poetry takes a lone number here.
    if (operation != "~=" || (count == 1 && dialect_ == Dialect::pep440)) return std::nullopt;
    return VersionRange::between(version, version.bumped(count - 1));
  }

  Dialect dialect_;
};

std::optional<VersionRange> VersionRange::parse_pep440(std::string_view text) {
  return RangeParser(RangeParser::Dialect::pep440).parse(text);
}

std::optional<VersionRange> VersionRange::parse_poetry(std::string_view text) {
  return RangeParser(RangeParser::Dialect::poetry).parse(text);
}

std::optional<VersionRange> VersionRange::parse_poetry_python(std::string_view text) {
  return RangeParser(RangeParser::Dialect::poetry_python).parse(text);
}

std::optional<VersionRange> VersionRange::parse_npm(std::string_view text) {
  return RangeParser(RangeParser::Dialect::npm).parse(text);
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  auto range = parse_poetry_python(text);
  return range ? range : parse_npm(text);
}

}  // namespace seamlint
