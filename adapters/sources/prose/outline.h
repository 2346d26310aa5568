#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adapters/core/repo/repo.h"

// What a Markdown or reStructuredText file refers to. Nothing is resolved here.
namespace seamlint::prose {

struct WrittenLink {
  Span span;
  /// With the format's escapes applied, and with its query and anchor.
  std::string target;
  /// Written as HTML, which a site generator leaves as it is.
  bool is_html = false;

  auto fields() { return std::tie(span, target, is_html); }
};

struct CodeBlock {
  /// In lower case; empty if none is stated.
  std::string language;
  /// Without their line breaks.
  std::vector<Span> lines;

  auto fields() { return std::tie(language, lines); }
};

struct Outline {
  /// Links, images and the definitions that they use. None lies in code or a comment.
  std::vector<WrittenLink> links;
  /// The headings and stated ids of Markdown, each as `add_anchor` reduces it.
  std::vector<std::string> anchors;
  /// Only those that are one word with a `/`.
  std::vector<Span> code_spans;
  /// Only those in a shell's language, or in none.
  std::vector<CodeBlock> blocks;
  bool has_front_matter = false;

  void add_link(Span span, std::string_view target, bool is_html = false);
  /// Keeps the ASCII letters, in lower case, and the digits: forges and generators differ only in the rest.
  void add_anchor(std::string_view name);
  void add_code_span(Span span);
  void add_block(CodeBlock block);

  auto fields() { return std::tie(links, anchors, code_spans, blocks, has_front_matter); }
};

/// By its suffix.
bool is_prose(std::string_view path);
/// Cached by content.
const Outline& outline_of(const File& file);

Outline parse_markdown(const Source& source);
Outline parse_restructured_text(const Source& source);

}  // namespace seamlint::prose
