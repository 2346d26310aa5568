#include <algorithm>
#include <vector>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/prose/outline.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

/// Goes by lines and indentation: links, images and literal blocks need no more of the format.
class RestructuredTextReader {
 public:
  explicit RestructuredTextReader(const Source& source)
      : source_(source), lines_(split_lines(source.text())) {}

  Outline run() {
    for (; next_ < lines_.size(); ++next_) {
      const std::string_view line = trim(lines_[next_]);
      if (line == ".." || line.starts_with(".. ")) {
        read_markup(trim(line.substr(2)));
      } else if (line.starts_with(":target:")) {
        add_link(trim(after(line, ":target:")));
      } else {
        read_inline(line);
        if (line.ends_with("::")) out_.add_block({"", take_indented()});
      }
    }
    return std::move(out_);
  }

 private:
  static std::size_t indent_of(std::string_view line) { return line.find_first_not_of(" \t"); }

  /// The lines below the current one that are indented further, less a directive's options.
  std::vector<Span> take_indented() {
    std::vector<Span> taken;
    for (const std::size_t indent = indent_of(lines_[next_]);
         next_ + 1 < lines_.size() && indent_of(lines_[next_ + 1]) > indent; ++next_) {
      const std::string_view line = trim(lines_[next_ + 1]);
      if (!line.empty() && !line.starts_with(':')) taken.push_back(source_.span_of(line));
    }
    return taken;
  }

  void read_markup(std::string_view markup) {
    const std::string_view directive = after_last(trim(before(markup, "::")), " ");
    const std::string_view argument = trim(after(markup, "::"));
    if (markup.starts_with('_')) {
      add_link(trim(after(markup, ": ")));
    } else if (!contains(markup, "::") ||
               is_one_of(directive, {"raw", "parsed-literal", "ipython", "doctest"})) {
      take_indented();
    } else if (is_one_of(directive, {"code", "code-block", "sourcecode"})) {
      out_.add_block({std::string(argument), take_indented()});
    } else if (is_one_of(directive, {"image", "figure"})) {
      add_link(argument);
    }
  }

  void read_inline(std::string_view line) {
    static const Regex mark("``([^`]+)``|<([^<>`]+)>`_");
    for (std::size_t from = 0; line.find('`', from) != std::string_view::npos;) {
      const auto found = mark.find(line, from);
      if (found.empty()) return;
      from = found[0].end() - line.begin();
      if (!found[1].empty()) out_.add_code_span(source_.span_of(found[1]));
      add_link(found[2]);
    }
  }

  void add_link(std::string_view target) {
    const bool may_go_on = next_ + 1 < lines_.size() && lines_[next_].ends_with(target) &&
                           trim(lines_[next_]).starts_with(".. _") && !trim(lines_[next_ + 1]).empty() &&
                           indent_of(lines_[next_ + 1]) > indent_of(lines_[next_]);
    // A last `_` makes it the name of another link.
    if (!target.empty() && !target.ends_with('_') && !may_go_on)
      out_.add_link(source_.span_of(target), target);
  }

  const Source& source_;
  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  Outline out_;
};

}  // namespace

Outline parse_restructured_text(const Source& source) { return RestructuredTextReader(source).run(); }

}  // namespace seamlint::prose
