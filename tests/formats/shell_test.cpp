#include "adapters/core/formats/shell.h"

#include <gtest/gtest.h>

#include <random>

#include "adapters/core/formats/command_line.h"
#include "base/text.h"

namespace seamlint::shell {
namespace {

Fact<Text> sample_value(const Part& part) {
  if (part.text == "UNSET") return std::nullopt;
  if (part.text == "TWO" || part.text == "matrix.two") return Text::of("p q");
  return unknown;
}

std::vector<Text> words_of(std::string_view script) {
  return expand(parse_script(script).commands.at(0).words, {sample_value});
}

/// `?` marks a conditional command, `!` a tolerated one, and `@N` the end of its subshell.
std::string listing(std::string_view text) {
  const Script script = parse_script(text);
  const Scope scope{sample_value};
  std::vector<std::string> lines;
  for (const Command& command : script.commands) {
    std::vector<std::string> pieces;
    for (const Text& word : expand(command.words, scope)) pieces.push_back(word.render("%"));
    for (const auto& [name, value] : command.assignments)
      pieces.push_back(name + ":=" + expand(value, scope).render("%"));
    for (const auto& [operation, target] : command.redirects)
      pieces.push_back(operation + expand(target, scope).render("%"));
    if (command.scope_end != script.commands.size()) pieces.push_back(fmt::format("@{}", command.scope_end));
    if (!command.function.empty()) pieces.push_back("in " + command.function);
    lines.push_back(fmt::format("{}{}{}", command.is_conditional ? "?" : "", command.is_tolerated ? "!" : "",
                                join(pieces, ",")));
  }
  return join(lines, "; ") + (script.error ? " error" : "");
}

TEST(Shell, ListsSimpleCommands) {
  const std::pair<const char*, const char*> cases[] = {
      {"a 'b c'\"d\"\\ e \\\n  '' # f", "a,b cd e,"},
      {"a x$TWO \"$TWO\" $UNSET ${UNSET:-d} ${X:-d} ${X%.*} {a,b}", "a,xp,q,p q,d,%,%,%"},
      {"${{ matrix.two }} '${{ f('}}') }}'", "p,q,%"},
      {"A=1 a > f b 2>&1; export B=\"$TWO\"; C=$(c d)", "a,b,A:=1,>f,>&1; export,B:=p q; c,d,@3; C:=%"},
      {"a && b || c; ! d; [ -f x ] && e", "!a; !b; ?!c; !d; [,-f,x,]; ?e"},
      {"(cd x; a); cd y && b 2>&1 | c; d", "cd,x,@2; a,@2; cd,y; b,>&1; c,@5; d"},
      {"if a; then b; elif c; then d; else e; fi", "!a; ?b; ?!c; ?d; ?e"},
      {"for x in 1; do a $x; done; f() { b; }", "x:=%; ?a,%; b,in f"},
      {"cat <<E > f && a\nb $(c)\nE\nd", "cat,>f; a; d"},
      {"<<'E' cat > f\nb\nE\nd", "cat,>f; d"},
      {"a\nb\n\\\n  c", "a; b; c"},
      {"a | b | c\nd && e\nf > g", "a,@1; b,@2; c,@3; d; e; f,>g"},
      {"a &&\n  b \\\n  && c\nA=1 B=2\nd", "a; b; c; A:=1,B:=2; d"},
      {"a | b | c # x\nif d; then\n  e > f\nfi", "a,@1; b,@2; c,@3; !d; ?e,>f"},
      {"a | b | c > d\ne && f > g", "a,@1; b,@2; c,>d,@3; e; f,>g"},
      {"pip install -e .[a,b] x==1", "pip,install,-e,.[a,b],x==1"},
  };
  for (const auto& [script, expected] : cases) EXPECT_EQ(listing(script), expected) << script;
  EXPECT_TRUE(parse_script("if a; then").error);
  EXPECT_EQ(parse_script(replace_all(std::string(1000, 'a'), "a", "a && ") + "b").commands.size(), 1001U);
  EXPECT_EQ(expand(parse_template("it's $$A ${UNSET-\"b\"} $1"), {sample_value}).value, "it's $A \"b\" $1");
}

TEST(Shell, ReadsAPlainCommandAsTheGrammarDoes) {
  const auto tokens =
      split_words("a b1 -x --y=z ./d a:b @ + , . - = == 2 in time coproc unset if do fi export let");
  std::mt19937 random(5);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (auto count = 1 + random() % 4; count > 0; --count) {
      text += tokens[random() % tokens.size()];
      if (random() % 4 != 0) text += ' ';
    }
    // A line end sends it to the grammar, which refuses a few commands that a shell takes.
    if (parse_script(text + "\n").error) continue;
    EXPECT_EQ(listing(text), listing(text + "\n")) << text;
  }
}

TEST(Shell, RemembersWhereEachPieceComesFrom) {
  const TextSource script("script", "uv sync --extra=x${{ matrix.extra }}");
  const TextSource matrix("matrix", "docs");
  const Scope scope{[&](const Part&) { return Text::of("docs", matrix.span(0, 4)); },
                    [&](std::size_t begin, std::size_t end) { return script.span(begin, end); }};
  const Text extra = peel_wrappers(expand(parse_script(script.text()).commands[0].words, scope))
                         .command_line()
                         .values({"--extra"})
                         .at(0);
  EXPECT_EQ(extra.origin().text(), "x");
  EXPECT_EQ(extra.origin(2).text(), "ocs");
  EXPECT_EQ(extra.written.text(), "--extra=x${{ matrix.extra }}");
}

TEST(Shell, PeelsWrappers) {
  const std::pair<const char*, const char*> cases[] = {
      {"sudo -u me env A=1 /bin/python3.12 -u -m pip -q install", "sudo,env,python -m,pip,-q,install"},
      {"uv --directory d run --extra e -m pytest -x", "uv run,python -m,pytest,-x"},
      {"uvx ruff@0.1 check", "uvx,ruff,check"},
      {"timeout 5 ${PREFIX}mypy a", "timeout,mypy,a"},
      {"python a.py -m b", "python,a.py,-m,b"},
      {"uv sync", "uv,sync"},
      {"command -v a", "command,-v,a"},
  };
  for (const auto& [script, expected] : cases) {
    const Invocation invocation = peel_wrappers(words_of(script));
    std::string found;
    for (const Wrapper& wrapper : invocation.wrappers) found += wrapper.name + ",";
    found += invocation.program;
    for (const Text& argument : invocation.arguments) found += "," + argument.value;
    EXPECT_EQ(found, expected);
  }
  EXPECT_EQ(peel_wrappers(words_of("bash -euo pipefail -c 'a b'")).inline_script()->value, "a b");
  const CommandLine line = peel_wrappers(words_of("pip install -Ura.txt x -r b.txt -- -y")).command_line();
  EXPECT_EQ(line.values({"-r"}).at(0).value, "a.txt");
  EXPECT_EQ(line.operand(2), "-y");
}

TEST(Shell, KeepsOffsetsInsideAnyText) {
  const auto tokens =
      split("a~é~ ~\n~$~${~${{~}}~}~:-~$(~(~)~`~\"~'~\\~=~&&~|~>~<<E~E~;~if ~for ~export ~#~[ ", '~');
  std::mt19937 random(4);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto count = random() % 10; count > 0; --count) text += tokens[random() % tokens.size()];
    EXPECT_EQ(parse_template(text).end, text.size()) << text;
    for (const Command& command : parse_script(text).commands) {
      for (const Word& word : command.words)
        EXPECT_TRUE(word.begin < word.end && word.end <= text.size()) << text;
    }
  }
}

}  // namespace
}  // namespace seamlint::shell
