#include "adapters/core/formats/document.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/text.h"

namespace seamlint {
namespace {

using DocumentParser = Document (*)(const Source&);

/// Keys and scalars as their spans show them, so that a wrong span shows too.
std::string outline(const Node& node) {
  if (!node.is_list() && !node.is_map()) return node.tag + std::string(node.span.text());
  std::vector<std::string> pieces;
  pieces.reserve(node.children.size());
  for (const Node& child : node.children) {
    pieces.push_back((node.is_map() ? std::string(child.key_span.text()) + "=" : "") + outline(child));
  }
  return node.tag + "(" + join(pieces, " ") + ")";
}

TEST(Document, KeepsOrderAndPlaces) {
  const std::tuple<DocumentParser, const char*, const char*> cases[] = {
      {parse_yaml, "\xEF\xBB\xBF\"é\": 日本 # c\r\nb: [1, 'x''y', {c: ~}]\r\n",
       "(\"é\"=日本 b=(1 'x''y' (c=~)))"},
      {parse_yaml, "a: &x {p: 1, q: 2}\nb:\n  q: 3\n  <<: [*x, {p: 4, r: 5}]\n",
       "(a=(p=1 q=2) b=(q=3 p=1 r=5))"},
      {parse_yaml, "a:\nnull: 1\nb: !reference [x]\nc: !reset\nd: &y z\na: 2",
       "(a=2 null=1 b=!reference(x) c=!reset!reset d=z)"},
      {parse_yaml, "---\n---\na: 1\n...\n---\nb: 2\n---\n- >-\n  x\n  y\n", "(a=1)(b=2)(x\n  y)"},
      {parse_toml, "z = 'é'\n\"é\".b = [1_0, 2.50] # c\n[[t]]\na = {\n x = true,\n}\n",
       "(z='é' \"é\"=(b=(1_0 2.50)) t=((a=(x=true))))"},
      {parse_yaml, "- &a |\n  x\n- !t >- # c\n  y\n- *a\n- z\n", "(x !ty x z)"},
      {parse_json, R"({"é": [1e3, null], "a": "\n"})", R"(("é"=(1e3 null) "a"="\n"))"},
      {parse_ini, "[s]\nA: 1 # x\nb =\n  p\n  ; c\n  q\n", "(s=(A=1 # x b=p\n  ; c\n  q))"},
      {parse_dotenv, "# c\nexport A=1 # x\nB=\"p\nq # r\"\nC\nD=\n", "(A=1 B=\"p\nq # r\" C=C D=)"},
  };
  for (const auto& [parse, text, expected] : cases) {
    const TextSource source("f", text);
    const Document document = parse(source);
    std::string found = document.problem ? document.problem->message : "";
    for (const Node& root : document.roots) found += outline(root);
    EXPECT_EQ(found, expected);
  }
}

TEST(Document, FindsAWordInsideAScalar) {
  const std::pair<DocumentParser, const char*> cases[] = {
      {parse_yaml, "k:\n  v: |  # note\n    é\n\n      # x\n    a word b\n"},
      {parse_yaml, "k:\n  v: &a >2-\n     é\n    a\n\n    word\n"},
      {parse_yaml, "k:\n  v: a\n    b word\n"},
      {parse_yaml, "k:\n  v: 'it''s\n    word'\n"},
      {parse_yaml, "k:\n  v: \"\\u00e9\\x20\\\"\\\n    \\n word\"\n"},
      {parse_toml, "k.v = \"\"\"\n\\u00e9 \\\n  word\"\"\""},
      {parse_json, R"({"k": {"v": "\ud83d\ude00\tword"}})"},
      {parse_ini, "[k]\nv = a\n# c\n\n  word\n"},
  };
  for (const auto& [parse, text] : cases) {
    const TextSource source("f", text);
    const Document document = parse(source);
    const Node& value = document.root()["k"]["v"];
    const std::size_t at = value.text.find("word");
    EXPECT_EQ(value.span_of(at, at + 4).text(), "word") << text;
  }
}

TEST(Document, GivesScalarsTheirKinds) {
  const TextSource source("f", "[3.10, '3', 0x1f, on, True, 1.2.3, !!str 1]");
  const Document document = parse_yaml(source);
  std::vector<Node::Kind> kinds;
  for (const Node& item : document.root().items()) kinds.push_back(item.kind);
  using enum Node::Kind;
  EXPECT_EQ(kinds, (std::vector{real, string, integer, string, boolean, string, string}));
  EXPECT_EQ(document.root()[2].integer(), 31);
  EXPECT_EQ(document.root().span.text(), source.text());
}

TEST(Document, PlacesEmbeddedYamlInTheOuterFile) {
  const TextSource source("f", "patch: |\n  - op: add\n    value: {a: 'b c'}\n");
  const Document inner = parse_embedded_yaml(parse_yaml(source).root()["patch"]);
  EXPECT_EQ(outline(inner.root()), "((op=add value=(a='b c')))");
  EXPECT_EQ(inner.root()[0]["value"]["a"].span_of(2, 3).start(), (Position{3, 19}));
}

TEST(Document, NamesWhatItCannotRead) {
  std::string laughs = "a0: &a0 " + std::string(100'000, 'x') + "\n";
  for (int level = 1; level < 30; ++level)
    laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  const std::tuple<DocumentParser, std::string, const char*> cases[] = {
      {parse_yaml, ",", "node content"},
      {parse_yaml, "  a: 1\nb: 2\n", "does not continue"},
      {parse_yaml, "a: \"x\n", "never closed"},
      {parse_yaml, "a: &x [*x]", "inside the value"},
      {parse_yaml, laughs, "aliases expand"},
      {parse_yaml, std::string(300, '[') + std::string(300, ']'), "nested"},
      {parse_yaml, std::string("a\0:\0", 4), "UTF-16"},
      {parse_toml, "[=", "key"},
      {parse_toml, "a = é", "value"},
      {parse_toml, "a = 1 あ", "comment"},
      {parse_toml, replace_all(std::string(2000, '.'), ".", "a.") + "a = 1", "dots"},
      {parse_toml,
       R"(b = {c = """\"#"""", d = '\', )" + replace_all(std::string(2000, '.'), ".", "'#'.") + "a = 1}",
       "dots"},
      {parse_json, "[1,]", "a value"},
      {parse_json, std::string(300, '['), "nested"},
      {parse_ini, "a = 1", "section"},
      {parse_dotenv, "A='x", "never closed"},
  };
  for (const auto& [parse, text, cause] : cases) {
    const TextSource source("f", text);
    const std::string message = parse(source).problem.value_or(Diagnostic()).message;
    EXPECT_TRUE(contains(message, cause)) << text.substr(0, 40) << ": " << message;
  }
}

bool lies_within(const Node& node, std::size_t size) {
  const Span inner = node.span_of(0, node.text.size());
  return node.span.end <= size && node.key_span.end <= size && inner.end <= size &&
         std::ranges::all_of(node.children, [size](const Node& child) { return lies_within(child, size); });
}

TEST(Document, KeepsSpansInsideAnyText) {
  const auto tokens = split("a~é~: ~=~\n~  ~- ~[~]~{~}~,~\"~'~\\~|~>~&a ~*a~!t ~#~<<~---~? ~1~.", '~');
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto count = random() % 12; count > 0; --count) text += tokens[random() % tokens.size()];
    const TextSource source("f", text);
    for (const DocumentParser parse : {parse_yaml, parse_toml, parse_json, parse_ini, parse_dotenv}) {
      for (const Node& root : parse(source).roots) EXPECT_TRUE(lies_within(root, text.size())) << text;
    }
  }
}

}  // namespace
}  // namespace seamlint
