#include <md4c.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/prose/outline.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

std::string without_markup(std::string_view html) {
  static const Regex piece(R"(<[^>]*>|&#?\w+;|([^<&]+))");
  std::string text;
  for (auto found = piece.find(html); !found.empty(); found = piece.find(html, found[0].end() - html.begin()))
    text += found[1];
  return text;
}

class MarkdownReader {
 public:
  explicit MarkdownReader(const Source& source) : source_(source), text_(source.text()) {}

  Outline run() {
    const std::size_t front_end =
        text_.starts_with("---\n") ? text_.find("\n---", 3) : std::string_view::npos;
    out_.has_front_matter = front_end != std::string_view::npos || text_.starts_with("+++\n");
    if (front_end != std::string_view::npos) text_.remove_prefix(front_end + 4);
    last_ = text_.substr(0, 0);

    const MD_PARSER parser{.flags = MD_FLAG_TABLES | MD_FLAG_PERMISSIVEURLAUTOLINKS,
                           .enter_block = [](MD_BLOCKTYPE type, void* detail,
                                             void* self) { return of(self).enter_block(type, detail); },
                           .leave_block = [](MD_BLOCKTYPE /*type*/, void* /*detail*/,
                                             void* self) { return of(self).leave_block(); },
                           .enter_span = [](MD_SPANTYPE type, void* detail,
                                            void* self) { return of(self).enter_span(type, detail); },
                           .leave_span = [](MD_SPANTYPE type, void* /*detail*/,
                                            void* self) { return of(self).leave_span(type); },
                           .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size,
                                      void* self) { return of(self).read_text(type, {text, size}); }};
    md_parse(text_.data(), text_.size(), &parser, this);
    if (contains(text_, "<")) add_html_anchors();

    // A definition is met once for each of its uses.
    const auto place = [](const WrittenLink& link) { return std::tie(link.span.begin, link.target); };
    std::ranges::sort(out_.links, {}, place);
    out_.links.erase(std::ranges::unique(out_.links, {}, place).begin(), out_.links.end());
    return std::move(out_);
  }

 private:
  static MarkdownReader& of(void* self) { return *static_cast<MarkdownReader*>(self); }

  /// The parser also hands out text of its own, such as a line break or a target with escapes.
  bool is_in_source(std::string_view part) const {
    return std::less_equal<>()(text_.data(), part.data()) &&
           std::less<>()(part.data(), text_.data() + text_.size());
  }

  int enter_block(MD_BLOCKTYPE type, void* detail) {
    if (type == MD_BLOCK_H) heading_.emplace();
    if (type != MD_BLOCK_CODE) return 0;
    const MD_ATTRIBUTE& language = static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->lang;
    block_.emplace().language = std::string_view(language.text, language.size);
    return 0;
  }

  int leave_block() {
    if (block_) out_.add_block(std::move(*block_));
    block_.reset();
    if (heading_) out_.add_anchor(*heading_);
    heading_.reset();
    finish_html();
    return 0;
  }

  int enter_span(MD_SPANTYPE type, void* detail) {
    if (type == MD_SPAN_A) add_target(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
    if (type == MD_SPAN_IMG) add_target(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
    if (type == MD_SPAN_IMG) ++open_images_;
    return 0;
  }

  int leave_span(MD_SPANTYPE type) {
    if (type == MD_SPAN_IMG) --open_images_;
    return 0;
  }

  void add_target(const MD_ATTRIBUTE& attribute) {
    constexpr std::size_t max_label_length = 200;
    const std::string_view target(attribute.text, attribute.size);
    if (target.empty() || is_in_comment_) return;
    if (!is_in_source(target)) return out_.add_link(source_.span_of(last_), target);
    // To the parser, a footnote of one word is the definition of a link.
    const std::size_t offset = target.data() - text_.data();
    const std::size_t length = std::min(offset, max_label_length);
    const std::string_view lead = after_last(text_.substr(offset - length, length), "\n");
    if (!trim(lead).starts_with("[^") || !trim(lead).ends_with("]:"))
      out_.add_link(source_.span_of(target), target);
  }

  int read_text(MD_TEXTTYPE type, std::string_view part) {
    if (!is_in_source(part)) return 0;
    last_ = part;
    if (type == MD_TEXT_HTML) {
      html_ =
          html_.empty() || part.data() < html_.data() ? part : std::string_view(html_.begin(), part.end());
      return 0;
    }
    finish_html();
    if (is_in_comment_) return 0;
    if (heading_ && open_images_ == 0 && type != MD_TEXT_ENTITY) *heading_ += part;
    if (block_) block_->lines.push_back(source_.span_of(part));
    if (!block_ && type == MD_TEXT_CODE) out_.add_code_span(source_.span_of(part));
    return 0;
  }

  /// From the whole text, since the parser takes an HTML heading apart. One too many does no harm.
  void add_html_anchors() {
    static const Regex anchor(R"re((?is)\s(?:id|name)\s*=\s*(?:["']([^"']*)|([^\s>]+)))re");
    static const Regex heading(R"re((?is)<h[1-6](?:\s[^>]*)?>(.*?)</h[1-6])re");
    for (const Regex* pattern : {&anchor, &heading}) {
      for (auto found = pattern->find(text_); !found.empty();
           found = pattern->find(text_, found[0].end() - text_.begin()))
        out_.add_anchor(without_markup(join(std::span(found).subspan(1), "")));
    }
  }

  void finish_html() {
    static const Regex mark(
        R"re((?is)<!--|-->|<(?:img|a|source)\s(?:[^<>]*?\s)?(?:src|href)\s*=\s*["']([^"'<>]*)["'])re");
    for (std::size_t from = 0; from < html_.size();) {
      const auto found = mark.find(html_, from);
      if (found.empty()) break;
      from = found[0].end() - html_.begin();
      if (found[0] == "<!--" || found[0] == "-->") is_in_comment_ = found[0] == "<!--";
      if (!is_in_comment_ && !found[1].empty())
        out_.add_link(source_.span_of(found[1]), trim(found[1]), true);
    }
    html_ = {};
  }

  const Source& source_;
  std::string_view text_;
  Outline out_;
  std::optional<CodeBlock> block_;
  std::optional<std::string> heading_;
  /// The text that stands for an image is no part of a heading's anchor.
  int open_images_ = 0;
  /// The latest text, which stands for the place of a target that is not in the source as it is.
  std::string_view last_;
  /// The HTML since the last other text. A tag may span lines, which come one by one.
  std::string_view html_;
  bool is_in_comment_ = false;
};

}  // namespace

Outline parse_markdown(const Source& source) { return MarkdownReader(source).run(); }

}  // namespace seamlint::prose
