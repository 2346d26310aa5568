#pragma once

#include <map>
#include <random>
#include <set>

#include "base/text.h"
#include "engine/sample_graph.h"

namespace seamlint::engine::sample {

/// Makes seeded data and valid queries that use every part of the language, and join often.
class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  void scramble(Data& data, int doubt_percent) {
    const auto maybe = [&]<class T>(Fact<T>& fact, T value) {
      fact = chance(doubt_percent) ? Fact<T>(unknown) : chance(12) ? Fact<T>() : Fact<T>(std::move(value));
    };
    const auto count = static_cast<int>(data.items.size());
    for (Item& item : data.items) {
      std::vector<std::int64_t> digits(below(3));
      for (std::int64_t& digit : digits) digit = below(4);
      maybe(item.digits, digits);
      maybe(item.number, std::int64_t{below(4)});
      maybe(item.word, std::string(pick({"a", "ab", "a/b", "b"})));
      if (chance(doubt_percent))
        item.word = Doubt("", {}, {std::string(pick({"a", "a/", ""})), std::string(pick({"", "b"}))});
      item.next = {.complete = !chance(doubt_percent)};
      for (int left = below(3); left > 0; --left) item.next.items.push_back(&data.items[below(count)]);
      item.hub = {{&data.items[below(2)]}, !chance(doubt_percent / 2)};
    }
  }

  /// One query twice: with the short forms, blocks and fragments, and spelled out without them.
  struct Forms {
    std::string brief;
    std::string plain;
  };

  Forms query() {
    budget_ = 140;
    std::vector<TagInfo> tags;
    std::string text = fmt::format("{{ Item {{ {} }} }}", selections(tags, 0, true, true));
    for (int tag = 0; tag < names_; ++tag) {
      if (!used_.contains(tag)) text = replace_all(text, fmt::format("@tag(name: \"t{}\")", tag), "");
    }
    Forms forms;
    // The text is in threes: what both have, what the brief one has, and what the plain one has.
    text += fragments_;
    const std::vector<std::string_view> pieces = split(text, '|');
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (i % 3 != 2) forms.brief += pieces[i];
      if (i % 3 != 1) forms.plain += pieces[i];
    }
    return forms;
  }

 private:
  struct TagInfo {
    int id;
    std::string_view property;
  };

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  bool chance(int percent) { return below(100) < percent; }
  std::string_view pick(std::initializer_list<std::string_view> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

  static std::string two_ways(std::string_view brief, std::string_view plain) {
    return fmt::format("|{}|{}| ", brief, plain);
  }

  /// The name of a tag on `property`, or nothing.
  std::string use_tag(const std::vector<TagInfo>& tags, std::string_view property) {
    std::vector<int> fitting;
    for (const TagInfo& tag : tags) {
      if (tag.property == property) fitting.push_back(tag.id);
    }
    if (fitting.empty() || chance(25)) return {};
    return fmt::format("t{}", *used_.insert(fitting[below(static_cast<int>(fitting.size()))]).first);
  }

  std::string use_tag_or_zero(const std::vector<TagInfo>& tags) {
    const std::string tag = use_tag(tags, "number");
    return tag.empty() ? "0" : "%" + tag;
  }

  std::string any_label() { return chance(20) ? fmt::format("any: \"{}\"", pick({"x", "y"})) : ""; }

  std::string filter(const std::vector<TagInfo>& tags, std::string_view property, bool is_nullable) {
    if (is_nullable && chance(8))
      return fmt::format("@filter(op: \"{}\") ", pick({"is_null", "is_not_null"}));
    const std::string_view op =
        property == "word" ? pick({"=", "=", "!=", "has_prefix", "under", "encloses"})
        : property == "digits"
            ? pick({"=", "contains", "not_contains", "subset_of", "superset_of", "intersects",
                    "not_subset_of"})
            : pick({"=", "=", "=", "=", "!=", "<", "<=", ">", ">=", "one_of", "not_one_of"});
    const std::string_view wanted = contains(op, "one_of")     ? "digits"
                                    : contains(op, "contains") ? "number"
                                                               : property;
    const std::string tag = use_tag(tags, wanted);
    const std::string_view literal = wanted == "word"     ? pick({"\"a\"", "\"b\""})
                                     : wanted == "digits" ? pick({"[]", "[1]", "[0, 2]"})
                                                          : pick({"0", "1", "2"});
    const std::string label = any_label();
    if (label.empty() && chance(50)) return where(op, tag, literal);
    return long_filter(op, tag, literal, label);
  }

  static std::string long_filter(std::string_view op, std::string_view tag, std::string_view literal,
                                 std::string_view label) {
    return fmt::format(
        "@filter(op: \"{}\" {} {}) ", op,
        tag.empty() ? fmt::format("literal: {}", literal) : fmt::format("value: [\"%{}\"]", tag), label);
  }

  static std::string where(std::string_view op, std::string_view tag, std::string_view literal) {
    const std::map<std::string_view, std::string_view> words = {{"=", "is"},           {"!=", "is_not"},
                                                                {"<", "less_than"},    {"<=", "at_most"},
                                                                {">", "greater_than"}, {">=", "at_least"}};
    const std::string operand = tag.empty() ? std::string(literal) : fmt::format("\"%{}\"", tag);
    return two_ways(fmt::format("@where({}: {})", words.contains(op) ? words.at(op) : op, operand),
                    long_filter(op, tag, literal, ""));
  }

  /// A `compute` of the same type as `property`, which the next filter on that property may use.
  std::string computed(std::vector<TagInfo>& tags, std::string_view property, bool may_output) {
    const auto input = [&] {
      const std::string tag = chance(60) ? use_tag(tags, property) : "";
      return tag.empty() ? std::string(property) : "%" + tag;
    };
    const std::string_view form =
        property == "word" ? pick({"X + '/b'", "before(X, '/')", "or_else(X, Y)"})
                           : pick({"X + 1", "X - Y", "min(X, 2)", "or_else(X, Y)", "length(digits)"});
    std::string value(form);
    for (const std::string_view blank : {"X", "Y"}) {
      if (contains(value, blank)) value = replace_all(value, blank, input());
    }
    std::string text = fmt::format("compute(value: \"{}\") ", value);
    if (chance(40)) text += filter(tags, property, false);
    text += tag_and_output(tags, property, may_output);
    if (chance(50)) return text;
    used_.insert(tags.back().id);
    return text + fmt::format("{} {}", property, where("=", fmt::format("t{}", tags.back().id), ""));
  }

  std::string block(const std::vector<TagInfo>& tags, int depth) {
    const auto group = [&](std::string_view brief, std::string_view plain) {
      std::vector<TagInfo> inner = tags;
      return fmt::format("{} {{ {} }} ", two_ways(brief, plain), selections(inner, depth + 2, false, false));
    };
    if (chance(35)) return group("not", "self @none");
    const std::string_view alternative = R"(self @some(any: "z"))";
    std::string text = two_ways("any_of", "self") + "{ ";
    for (int left = 2 + below(2); left > 0; --left) {
      const std::string_view property = pick({"number", "word"});
      text += chance(25)
                  ? group("all_of", alternative)
                  : fmt::format("{} {} {} {}", two_ways("", fmt::format("{} {{", alternative)), property,
                                where("=", use_tag(tags, property), property == "word" ? "\"a\"" : "1"),
                                two_ways("", "}"));
    }
    return text + "} ";
  }

  std::string spread_with_argument(const std::vector<TagInfo>& tags) {
    const std::string tag = use_tag(tags, "number");
    const int id = names_++;
    fragments_ += two_ways(
        fmt::format(
            R"(fragment F{} on Item @takes(optional: {{n: 1}}) {{ next @none {{ number @where(is: "%n") }} }})",
            id),
        "");
    return two_ways(
        fmt::format("...F{} {}", id, tag.empty() ? "" : fmt::format(R"(@with(args: {{n: "%{}"}}))", tag)),
        fmt::format("next @none {{ number {} }}", long_filter("=", tag, "1", "")));
  }

  std::string tag_and_output(std::vector<TagInfo>& tags, std::string_view property, bool may_output) {
    tags.push_back({names_++, property});
    return fmt::format("@tag(name: \"t{0}\") {1} ", tags.back().id,
                       may_output && chance(30) ? fmt::format("@output(name: \"o{}\")", tags.back().id) : "");
  }

  std::string edge(std::vector<TagInfo>& tags, int depth, bool may_output) {
    const std::string_view name = budget_ >= 14
                                      ? pick({"all", "all", "all", "hub", "hub", "next", "with", "self"})
                                      : pick({"hub", "next", "next", "self"});
    std::string text(name);
    if (name == "with") {
      const std::string tag = use_tag(tags, "number");
      text += fmt::format("(number: {})", tag.empty() ? "1" : "$" + tag);
    }
    const bool recurses = (name == "next" || name == "hub") && budget_ >= 4 && chance(20);
    if (recurses) text += chance(50) ? " @recurse" : " @recurse(depth: 2)";
    const int budget_outside = budget_;
    budget_ /= name == "all" ? 10 : name == "with" || recurses ? 4 : 1;
    if (chance(50)) {
      if (chance(30)) text += " @optional";
      return fmt::format("{} {{ {} }} ", text, selections(tags, depth + 1, may_output, name != "self"));
    }

    const bool is_quantified = chance(55);
    std::vector<TagInfo> inner = tags;
    const std::string body = selections(inner, depth + 1, may_output && !is_quantified, name != "self");
    budget_ = budget_outside;
    if (is_quantified) {
      const std::string label = any_label();
      text += chance(10)
                  ? R"( @unless(because: "of {index}"))"
                  : fmt::format(" @{}{}", pick({"none", "some"}), label.empty() ? "" : "(" + label + ")");
    } else {
      text += " @fold @transform(op: \"count\") ";
      for (int left = below(3); left > 0; --left) text += filter(tags, "number", false);
      text += tag_and_output(tags, "number", may_output);
    }
    return fmt::format("{} {{ {} }} ", text, body);
  }

  std::string selections(std::vector<TagInfo>& tags, int depth, bool may_output, bool may_coerce) {
    std::string text = depth == 0 ? "index @output " : "";
    for (const std::string_view property : {"number", "word", "digits"}) {
      text += fmt::format("{} {}", property, chance(depth == 0 ? 5 : 28) ? filter(tags, property, true) : "");
      text += tag_and_output(tags, property, may_output);
    }
    if (depth > 0 && chance(15)) text += "index " + filter(tags, "number", false);
    if (chance(25)) text += computed(tags, pick({"number", "word"}), may_output);
    if (chance(4))
      text += two_ways("parity @where(is: NOT_EVEN)", R"(parity @filter(op: "=", literal: "not even"))");
    if (chance(4)) text += two_ways("is_small @true", R"(is_small @filter(op: "=", literal: true))");
    if (depth < 3 && chance(depth == 0 ? 5 : 20)) text += block(tags, depth);
    for (int left = depth == 0 ? 1 + below(2) : depth < 3 ? below(3) : 0; left > 0; --left) {
      text += edge(tags, depth, may_output);
    }
    // This one may read the tags of the edges above, which the plain form must be told to wait for.
    if (chance(10)) {
      text += two_ways("", "self {") + fmt::format("compute(value: \"index - {}\") ", use_tag_or_zero(tags));
      text += where(">=", "", "0") + two_ways("", "}");
    }
    if (chance(4)) text += spread_with_argument(tags);
    if (chance(4)) {
      fragments_ += fmt::format(
          " fragment F{} on Item {{ number @tag next @none {{ number @filter(op: \"=\", value: "
          "[\"%number\"]) }} }}",
          names_);
      text += fmt::format("...F{} ", names_++);
    }
    return may_coerce && chance(10) ? fmt::format("... on {} {{ {} }}", pick({"Odd", "Even"}), text) : text;
  }

  std::mt19937 random_;
  int names_ = 0;
  /// Roughly how many times more rows the query may still make.
  int budget_ = 0;
  std::set<int> used_;
  std::string fragments_;
};

}  // namespace seamlint::engine::sample
