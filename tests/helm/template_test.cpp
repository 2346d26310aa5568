#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "adapters/sources/helm/template/evaluator.h"
#include "adapters/sources/helm/values/print.h"
#include "adapters/sources/helm/values/yaml.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

constexpr unsigned seeds = 300;

/// A template, and what it must write.
struct Sample {
  std::string source;
  std::string output;

  Sample& operator+=(const Sample& more) {
    source += more.source;
    output += more.output;
    return *this;
  }
};

/// Makes templates together with their output, so it needs no second parser.
class Author {
 public:
  explicit Author(unsigned seed) : random_(seed) {}

  Sample whole() {
    Sample sample = block(3);
    sample.source += definitions_;
    return sample;
  }

  Value value(Heap& heap, int depth) {
    switch (below(depth == 0 ? 4 : 6)) {
      case 0:
        return Value::of(below(2) == 0);
      case 1:
        return Value::of(static_cast<double>(below(4'000'000)) / 4 - 1000);
      case 2:
      case 3:
        return make_string(heap, awkward_text());
      case 4: {
        std::vector<Value> items(below(4));
        for (Value& item : items) item = value(heap, depth - 1);
        return make_list(heap, items);
      }
      default: {
        Map& map = make_map(heap);
        for (std::size_t count = below(4); count > 0; --count) {
          const std::string_view key = heap.copy(one_of({"a", "b c", "on", "1", "d: e", "#f", "é"}));
          map.set(heap, key, value(heap, depth - 1));
        }
        return Value::of(map);
      }
    }
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string one_of(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  std::string awkward_text() {
    std::string text;
    for (std::size_t count = below(5); count > 0; --count) {
      text += one_of({"a", "yes", "null", "1e3", "0x1F", " ", "\n", ": ", " #", "- ", "'", "\"", "\\", "\t",
                      "é", "<&>", "{", "---", std::string(45, 'w') + ' '});
    }
    return text;
  }

  /// With or without the dashes that take away the blanks around it.
  std::string action(const std::string& inner) {
    const std::string opener = one_of({"{{", "{{ ", " \n\t{{- ", "{{-\n"});
    return opener + inner + one_of({"}}", " }}", " -}}\n  ", "\n-}}"});
  }

  Sample expression(int depth) {
    const std::size_t kind = below(depth == 0 ? 4 : 9);
    if (kind == 0) return {R"("}} \"a\"\x41\u00e9")", "}} \"a\"Aé"};
    if (kind == 1) return {R"(`{{ \b`)", R"({{ \b)"};
    if (kind == 2) return {"$.a.b", "deep"};
    if (kind == 3)
      return {"(print -0x10 1_000 1e3 'a' -0x1.8p-1 9007199254740993)",
              "-16 1000 1000 97 -0.75 9007199254740993"};
    const Sample first = expression(depth - 1);
    const Sample second = expression(depth - 1);
    if (kind == 4)
      return {fmt::format("(print {}\n{})", first.source, second.source), first.output + second.output};
    if (kind == 5)
      return {fmt::format("( {}|print {} )", first.source, second.source), second.output + first.output};
    if (kind == 6) return {fmt::format(R"((or $.none "" {} (fail "run")))", first.source), first.output};
    if (kind == 7) return {fmt::format("(and {} {})", first.source, second.source), second.output};
    return {fmt::format(R"((dict "k" {}).k)", first.source), first.output};
  }

  Sample choice(int depth) {
    const std::string word = one_of({"if", "with"});
    Sample made;
    bool is_taken = false;
    for (std::size_t count = 1 + below(3); count > 0; --count) {
      const bool holds = below(3) == 0;
      const std::string test = holds ? one_of({"true", "1", "$.a", "(list 0)"})
                                     : one_of({"false", "0", "\"\"", "$.none", "(list)", "(dict)"});
      const Sample branch = block(depth);
      made.source +=
          action(fmt::format("{}{} {}", made.source.empty() ? "" : "else ", word, test)) + branch.source;
      if (holds && !std::exchange(is_taken, true)) made.output = branch.output;
    }
    const Sample last = block(depth);
    made += {action("else") + last.source, is_taken ? "" : last.output};
    return made += {action("end")};
  }

  Sample loop(int depth) {
    const std::size_t turns = below(4);
    const std::size_t special = below(4);
    const std::string leave = one_of({"break", "continue"});
    const Sample body = block(depth);
    Sample made{action(fmt::format("range $i, $n := until {}", turns))};
    made.source += fmt::format("{{{{ if eq $i {} }}}}{{{{ {} }}}}{{{{ end }}}}", special, leave);
    made.source += body.source + "{{ $n }}{{ else }}none{{ end }}";
    for (std::size_t turn = 0; turn < turns && (turn != special || leave != "break"); ++turn) {
      if (turn != special) made.output += body.output + std::to_string(turn);
    }
    return made += {"", turns == 0 ? "none" : ""};
  }

  /// `=` reaches out of a block, and `:=` does not.
  Sample variable() {
    const Sample outer = expression(1);
    const Sample inner = expression(1);
    const bool assigns = below(2) == 0;
    return {fmt::format("{{{{ $v := {} }}}}{{{{ if 1 }}}}{{{{ $v {} {} }}}}{{{{ end }}}}{{{{ $v }}}}",
                        outer.source, assigns ? "=" : ":=", inner.source),
            assigns ? inner.output : outer.output};
  }

  Sample call(int depth) {
    const Sample body = block(depth);
    const std::string name = fmt::format("\"d{}\"", definitions_.size());
    definitions_ += action("define " + name) + body.source + "{{ end }}";
    return {action(one_of({"include ", "template "}) + name + " $"), body.output};
  }

  Sample statement(int depth) {
    switch (below(depth == 0 ? 4 : 7)) {
      case 0: {
        const std::string text = one_of({"a: b", "c\n  - d", "}} é", "{ { e } }", "/* f */"});
        return {text, text};
      }
      case 1:
        return {one_of({"{{/* }} {{ */}}", " {{- /* a\nb */ -}} "}), ""};
      case 2: {
        const Sample shown = expression(2);
        return {action(shown.source), shown.output};
      }
      case 3:
        return variable();
      case 4:
        return choice(depth - 1);
      case 5:
        return loop(depth - 1);
      default:
        return call(depth - 1);
    }
  }

  Sample block(int depth) {
    Sample made;
    for (std::size_t count = 1 + below(3); count > 0; --count) made += statement(depth);
    return made;
  }

  std::mt19937 random_;
  std::string definitions_;
};

/// A template file, parsed.
struct Parsed {
  explicit Parsed(std::string text)
      : source("a.yaml", std::move(text)),
        tree(parse_template(
            heap, make_text(heap, source.text(),
                            {.written = source.span(0, source.text().size()), .kind = Run::Kind::literal}))) {
  }

  const Text& run() {
    Definitions definitions;
    definitions.add_all_in(tree);
    Trace trace;
    const Value dot = *parse_value(heap, make_text(heap, "a: {b: deep}"));
    return Evaluator(heap, definitions, Leeway::none).run(tree.root, dot, trace);
  }

  Heap heap;
  TextSource source;
  Template tree;
};

TEST(Templates, WriteWhatTheyWereMadeToWrite) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const Sample sample = Author(seed).whole();
    Parsed parsed(sample.source);
    ASSERT_EQ(parsed.tree.fault ? parsed.tree.fault->message : "", "") << sample.source;
    ASSERT_EQ(parsed.run().chars, sample.output) << sample.source;
  }
}

TEST(Templates, KnowWhereEachByteIsWritten) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Parsed parsed(Author(seed).whole().source);
    const Text& text = parsed.run();
    for (std::size_t at = 0; at < text.chars.size(); ++at) {
      const std::string_view written = text.place(at, at + 1).text();
      const bool is_literal = text.runs_in(at, at + 1)[0].kind == helm::Run::Kind::literal;
      ASSERT_TRUE(is_literal ? written == text.chars.substr(at, 1)
                             : written.starts_with("{{") && written.ends_with("}}"))
          << "byte " << at << " of " << parsed.source.text();
    }
  }
}

TEST(Templates, DoNotParseWithABlockLeftOpenOrClosedTwice) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const std::string source = Author(seed).whole().source;
    const Parsed open("{{ if 1 }}" + source);
    ASSERT_TRUE(open.tree.fault) << source;
    const Parsed closed(source + "{{ end }}");
    ASSERT_EQ(closed.tree.fault ? closed.tree.fault->span.begin : 0, source.size()) << source;
  }
}

TEST(Templates, ThatAreCutShortParseOrNameAPlaceInThem) {
  for (unsigned seed = 0; seed < seeds / 30; ++seed) {
    const std::string source = Author(seed).whole().source.substr(0, 400);
    for (std::size_t size = 1; size < source.size(); ++size) {
      const Parsed cut(source.substr(0, size));
      if (!cut.tree.fault) continue;
      ASSERT_EQ(cut.tree.fault->span.source, &cut.source);
      ASSERT_LT(cut.tree.fault->span.begin, cut.source.text().size()) << cut.source.text();
    }
  }
}

TEST(Values, ComeBackFromYamlAndJson) {
  for (unsigned seed = 0; seed < 10 * seeds; ++seed) {
    Heap heap;
    Map& map = make_map(heap);
    map.set(heap, "key", Author(seed).value(heap, 3));
    TextBuilder out;
    switch (seed % 3) {
      case 0:
        print_json(heap, Value::of(map), {}, out);
        break;
      default:
        // As in Helm, `toYaml` leaves out the last line break.
        map.set(heap, "last", Value::of(true));
        print_yaml(heap, Value::of(map), seed % 3 == 1 ? YamlStyle::folded : YamlStyle::pretty, out);
    }
    const Text& text = out.take(heap);
    ASSERT_EQ(are_equal(heap, Value::of(map), parse_value(heap, text).value_or(Value::nil())), Truth::yes)
        << text.chars;
  }
}

}  // namespace
}  // namespace seamlint::helm
