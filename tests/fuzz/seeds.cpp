#include "seeds.h"

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/cache_pack.h"
#include "adapters/core/repo/codec.h"

namespace seamlint::fuzz {

Seeds query_seeds() {
  return {R"("""
Summary.
"""
query A($word: String = "a\u00e9", $n: [Int!] = [1, -2]) @lint(severity: NOTE, message: "{text|none} {{") {
  Repo {
    file(glob: "**/*.{a,b}") @report { ...Lines path @tag }
    other: file(name: "b") @optional @related(label: "{text}") {
      path @filter(op: "=", value: ["%path"]) @filter(op: "regex", value: ["$word"])
      size @filter(op: "one_of", value: ["$n"])
    }
  }
}
fragment Lines on File { text_line { text @output @filter(op: "has_prefix", literal: "x") } }
)",
          R"({ Repo { file @fold @transform(op: "count") @output(name: "files") { path @output }
  docker_build @none { stage @some(any: "a") { __typename } }
  git_commit(limit: 2) { parent @recurse(depth: 3) { ... on GitCommit { _id @output } } } } })"};
}

Seeds schema_seeds() {
  return {R"(schema { query: Root }
"A scalar." scalar Version
type Root { "Things." Thing(name: String = "a", sizes: [Int!]! = [1]): [Thing!]! }
"""A thing.""" interface Thing { name: String! next: Thing }
interface Part implements Thing { size: Float }
type Box implements Part & Thing { version: Version next: Box }
extend type Box { parts(limit: Int): [Part!] }
)"};
}

Seeds dockerfile_seeds() {
  return {R"(# syntax=docker/dockerfile:1
ARG V=3.12 W
FROM --platform=$BUILDPLATFORM python:${V:-3}-slim@sha256:ab AS build
ENV A="a b" PATH=/v/bin:$PATH \
  # comment
  B='$A' C=${A#a} D=${A:+x}
WORKDIR /app
COPY --chown=1:1 ["a b", "./"]
ADD . ../x*
RUN --mount=type=bind,from=0,target=/m <<-EOF
	python -m venv /v && pip install .
	EOF
FROM build
COPY --from=build /app /srv/
ONBUILD ARG X
EXPOSE 80/tcp 90-92
USER 10:10
SHELL ["sh", "-c"]
ENTRYPOINT ["python", "-m", "a\u0062"]
CMD exec "$@"
)",
          "# escape=`\nFROM scratch\nENV A b `\n c\nCOPY <<A <<'B' /d/\na\nA\nb\nB\n"};
}

Seeds makefile_seeds() {
  return {
      "A := a \\\n b # c\nB ?= $(A:a=b) ${A} $$x\nB += $(shell ls)\nexport C = 1\n-include x.mk Makefile\n"
      "define D\nls\nendef\nifeq ($(A),b)\nE != ls\nelse\nendif\n.PHONY: all test\n.DEFAULT_GOAL := all\n"
      "all test:: a.o | $(B) ; ls\n\t@-$(MAKE) -C $@ $(D)\ntest: A = 2\n%.o: %.c\n\tcc $< \\\n\t-o $*\n"};
}

Seeds range_seeds() {
  return {"1!2.0rc1.post2.dev3+a.1\n>=1.0a1, <2, !=1.5.*, ~=1.2",
          "v1.2.3-next.4+b\n^1.2 || ~0.3.x || 1 - 2.3", "3.12\n==3.*"};
}

Seeds glob_seeds() { return {"a/b/é.py\n**/{a,b{c,}}/[!a-c]*.p?", "a/b\n!a/*\n/a/**/\\b+\n#c\n./a/../b/"}; }

Seeds case_seeds() {
  return {
      "about = \"\"\"a\nb\"\"\"\nlint = \"a/b\"\nfindings = [\n  \"a:1\",\n] # c\n-- @v1/a --\nx\n-- a/b "
      "--\ny\n",
      "bump = 'major'\r\n-- old/a.py --\r\n-- new/a.py --\r\n"};
}

Seeds cache_entry_seeds() { return {encode(parse_yaml(TextSource("entry", "[a] ")))}; }

Seeds cache_pack_seeds() { return {CachePack::encode({{ContentId{1}, "one"}, {ContentId{2}, "two"}})}; }

Seeds git_index_seeds() {
  using namespace std::string_literals;
  const std::string record = std::string(24, '\1') + "\0\0\x81\xA4"s + std::string(32, '\2') + "\0\1"s;
  const std::string bitmap = "\0\0\0\1\0\0\0\2\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0"s;
  const std::string id(20, '\3');
  return {"DIRC\0\0\0\2\0\0\0\1"s + record + "a\0link\0\0\0\x4C"s + id + bitmap + bitmap + id,
          "DIRC\0\0\0\4\0\0\0\2"s + record + "\0a\0"s + record + "\1b\0TREE\0\0\0\0"s + id};
}

Seeds document_seeds() {
  return {
      R"(a: &x {b: [1, 'c''', "\u00e9\n"]}
d:
  <<: *x
  e: !t |-
    f
  ? g
  : >
    h
---
- ~
)",
      "a.b = \"\"\"\né\\\n \"\"\"\n[c]\nd = [1.0, {e = 'f'}, 2020-01-01]\n[[g.\"h\"]]\n",
      R"({"a": [1e3, true, null, "\ud83d\ude00"]})",
      "[a]\nb = c\n  d\n; e\nf: g\n",
      "export A=\"b\\n\" # c\nD='e\nf'\nG\n",
      "<?xml version='1.0'?><!DOCTYPE a><a b='&lt;' c=\"\"><!-- d --><e/><f> g<![CDATA[h]]><?i j?></f></a>",
      ("a \"b\" c { # d\n e = [1, -2.5e3, \"\\n${f(\"g\")}$${\", {h = null, (i): true}]\n /* j */ k = <<-L\n "
       " "
       "m\n"
       "  L\n n = [for o in p : o]\n}\n")};
}

Seeds script_seeds() {
  return {
      "A=1 b \"$C${D:-e}\" 'f' $(g `h`) ${{ i.j }} >k 2>&1 || ! l | m\nfor n in o; do (cd p); done\n"
      "q() { if [ -f r ]; then export S=$'t\\n'; fi; }\ncat <<E\n$u\nE\ncase $v in w) x;; esac\n"};
}

Seeds template_seeds() {
  return {R"seed({{- define "a" -}} {{/* b */}}
c: {{ .c | default "d\n\x41" | quote }}
{{- end }}
kind: {{ printf "%s-%3d %v" .Release.Name 1 (list 1.5 'e' `f` nil) | trunc 9 }}
{{ include "a" .Values }}
{{- range $i, $g := .Values.g }}{{ if eq $i 1 }}{{ continue }}{{ else if not $g }}{{ break }}{{ end }}
h{{ $i }}: {{ toJson $g }}{{ end }}
)seed",
          R"seed({{ $a := merge (dict "b" 1) (deepCopy .Values) }}{{ $_ := set $a "c" (until 3) -}}
d: {{- toYaml $a | nindent 2 }}
{{- with lookup "" "" "" "" }}{{ $a = .e }}
f:
- {{ tpl $.Values.t $ }}
{{- else with (.Values.x).y }}{{ block "g" . }}{{ end }}{{ end }}
h: {{ regexReplaceAll "(a)|$" "ba" "${1}" | b64enc }} {{ semverCompare "^1.2-0 || 2 - 3" "v1.3" }}
i: {{ (fromYaml "j: [k]").j | join "," | splitList "" | uniq }} {{ (.Files.Glob "*").AsConfig }}
)seed"};
}

Seeds import_seeds() {
  return {
      R"seed(import a, { type b } from './c'; export * from "d"; /* e */ const f = /['"]/g / 2;
try { require(`g${h({})}`); await import('i'); } catch {} declare module 'j' {} <k l="m">n's</k>
export default { resolve: { alias: { '@': './src' } }, external: ['o'] };
)seed",
      "package a // b\nimport (\n c \"d/e\"\n _ `f`\n)\nfunc g() {}\n",
      "#[cfg(a)] #[path = \"b.rs\"] mod c;\nuse d::{e, f::*};\nfn g<'a>() { include_str!(r#\"h\"#); 'i' }\n",
      "---\nimport a from 'b'\n---\n<script lang=\"ts\">import c from 'd'</script>\n"};
}

Seeds prose_seeds() {
  return {
      "---\na: b\n---\n# C {#d}\n[e](f.md#g \"h\") ![i][j] `k/l` <a href='m' id=n>\n\n[j]: <o "
      "p>\n```sh\nq\n```\n",
      ".. _a:\n\nB\n=\n`c <d.rst>`_ :doc:`e` ``f``\n\n.. image:: g.png\n.. code-block:: sh\n\n   "
      "h\n\ni::\n\n  j\n",
      "# Changes\n## [Unreleased]\n## [1.2.0] - 2020-01-02\n\nv1.1 (May 2019)\n---------------\n"};
}

Seeds task_seeds() {
  return {
      "set shell := ['sh', '-c']\na := \"b\"\nalias c := d\nmod e\n[working-directory: 'f']\n"
      "d g='h' *i: (j 'k')\n  @l {{a}} \\\n    {{ g }}\nj m:\n  #!/bin/sh\n  n\n",
      "[tox]\nenvlist = py{310,311}-{a,b}, c\n[testenv]\ncommands =\n  !a,b: d {posargs:e} {[testenv:c]f}\n"
      "[testenv:c]\nf = {env:G:h}\nchangedir = {toxinidir}/i\n"};
}

Seeds package_seeds() {
  return {
      R"({"lockfileVersion": 3, "packages": {"": {"dependencies": {"a": "^1"}}, "node_modules/a": {"bin": {}}}})",
      ("lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a:\n        specifier: ^1\n"
       "        version: 1.0.0(b@2)\npackages:\n  a@1.0.0:\n    hasBin: true\n"),
      ("__metadata:\n  version: 8\n\"a@npm:^1, a@workspace:.\":\n  version: 1.0.0\n  dependencies:\n    b: "
       "^2\n"),
      "[[package]]\nname = \"a\"\nversion = \"1.0.0\"\ndependencies = [\n \"b 2.0.0\",\n]\n",
      "module a/v2\ngo 1.22\nrequire (\n b v1.0.0 // c\n)\nreplace b => ./d\n",
      ("version = '1.0'\njava { toolchain { languageVersion = JavaLanguageVersion.of(17) } }\ninclude "
       "':a:b'\n"),
      "<project><version>${b}</version><properties><b>1</b></properties></project>"};
}

Seeds build_seeds() {
  return {
      R"seed(project(a VERSION 1.2 LANGUAGES C)
option(B "c" ON)
macro(d e)
  list(APPEND F ${e} [[g]])
endmacro()
if(NOT B AND (H STREQUAL "i" OR WIN32))
  math(EXPR J "(1 + 2) * 3")
else()
  foreach(k l m)
    d(${k}.h)
  endforeach()
endif()
install(FILES ${F} DESTINATION include/a)
)seed",
      "project('a', 'c', version: '1.2')\nb = meson.project_version().split('.')[0].to_int() + 1\n"
      "if get_option('c') and not d\n  e = {'f': '@0@'.format(b)}\nendif\ninstall_headers(['g.h'], subdir: "
      "'a')\n",
      "m4_define([a], [1])\nAC_INIT([b], [a.m4_eval(a + 1)]) dnl c\nAC_SUBST(D, "
      "[2:0:1])\nAC_CONFIG_HEADERS(e.h)\n",
      "A = 1\nif B\ninclude_HEADERS = c.h $(D:.c=.h)\nendif\ninstall:\n\tinstall c.h $(PREFIX)/include\n"};
}

Seeds python_seeds() {
  return {R"seed(from . import a as b
@c
class D(E, f=1):
    """g"""
    def h(self, /, *i: "j", k=(lambda: [l for l in m])) -> None:
        self.n = f'{o!r:{p}}' \
            r"\""
        if q := os.environ["R"]: yield
try: import s
except* T: pass
)seed"};
}

}  // namespace seamlint::fuzz
