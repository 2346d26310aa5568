#include "adapters/sources/prose/outline.h"

#include <algorithm>

#include "adapters/core/repo/cached.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

struct ParsedProse {
  explicit ParsedProse(const File& file) {
    const bool is_markdown = extension(file.path()) != ".rst";
    outline = load_facts(file, is_markdown ? "markdown" : "restructured-text",
                         [&] { return is_markdown ? parse_markdown(file) : parse_restructured_text(file); });
  }

  std::shared_ptr<const Outline> outline;
};

}  // namespace

void Outline::add_link(Span span, std::string_view target, bool is_html) {
  if (!target.empty()) links.push_back({span, std::string(target), is_html});
}

void Outline::add_anchor(std::string_view name) {
  std::string& anchor = anchors.emplace_back(to_lower(name));
  std::erase_if(anchor, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
}

void Outline::add_code_span(Span span) {
  if (contains(span.text(), "/") && std::ranges::none_of(span.text(), is_space)) code_spans.push_back(span);
}

void Outline::add_block(CodeBlock block) {
  block.language = to_lower(block.language);
  if (is_one_of(block.language,
                {"", "sh", "bash", "zsh", "shell", "console", "shell-session", "sh-session", "terminal"}))
    blocks.push_back(std::move(block));
}

bool is_prose(std::string_view path) { return is_one_of(extension(path), {".md", ".markdown", ".rst"}); }

const Outline& outline_of(const File& file) { return *file.get<ParsedProse>().outline; }

}  // namespace seamlint::prose
