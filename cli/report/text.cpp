#include "base/text.h"

#include <algorithm>
#include <map>

#include "cli/report/causes.h"
#include "cli/report/formats.h"

namespace seamlint::driver {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view blue = "1;34";
constexpr std::string_view cyan = "1;36";

constexpr std::size_t most_related_shown = 6;
constexpr std::size_t most_additions_shown = 20;
constexpr std::size_t most_warnings_of_a_lint = 10;
constexpr std::size_t most_items_named = 5;

std::string_view color_of(Severity severity) {
  return severity == Severity::error ? red : severity == Severity::warning ? yellow : cyan;
}

class TextWriter {
 public:
  explicit TextWriter(TextStyle style) : style_(style) {}

  std::string take() { return std::move(out_); }

  void cause(const Cause& cause) {
    const Finding& finding = *cause.finding;
    const std::string_view color = color_of(finding.level());
    const std::string_view word = finding.is_covered ? "covered" : name_of(finding.severity);
    out_ += paint(color, fmt::format("{}[{}]", word, finding.lint));
    out_ += paint(bold, ": " + printable(finding.message)) + "\n";

    std::uint32_t last_line = finding.place.line;
    for (const Remark& other : finding.related) last_line = std::max(last_line, other.place.line);
    gutter_ = std::to_string(last_line + 3).size();

    snippet({finding.place}, "-->", '^', color);
    const std::size_t shown = std::min(finding.related.size(), most_related_shown);
    for (std::size_t i = 0; i < shown; ++i) snippet(finding.related[i], "==>", '-', blue);
    if (shown < finding.related.size()) footnote("and", plural(finding.related.size() - shown, "more place"));
    folded("likewise", cause.alike, "more item");
    folded("with it", cause.effects, "re-export");
    footnote("witness", finding.witness);
    if (finding.breaks_abi)
      footnote("abi", "programs built against the old version can fail with the new one");
    footnote("help", finding.help);
    if (!finding.fixes.empty() && finding.fixes[0].is_safe) footnote("with --fix", finding.fixes[0].title);
    out_ += "\n";
  }

  void findings(const std::vector<Finding>& all) {
    std::map<std::string_view, std::size_t> warnings;
    for (const Finding& finding : all) {
      const bool is_capped = !style_.is_verbose && finding.severity == Severity::warning;
      if (!finding.is_addition && (!is_capped || ++warnings[finding.lint] <= most_warnings_of_a_lint))
        cause({&finding});
    }
    for (const auto& [lint, count] : warnings) {
      if (count <= most_warnings_of_a_lint) continue;
      out_ +=
          fmt::format("{}: {} more, which `--select {}` lists\n\n",
                      paint(yellow, fmt::format("warning[{}]", lint)), count - most_warnings_of_a_lint, lint);
    }
  }

  void additions(const std::vector<const Finding*>& all) {
    const std::size_t shown = style_.is_verbose ? all.size() : std::min(all.size(), most_additions_shown);
    for (const Finding* addition : std::span(all).first(shown)) {
      out_ += paint(color_of(addition->level()),
                    fmt::format("{}[{}]", name_of(addition->severity), addition->lint));
      out_ += fmt::format(": {}\n", printable(Remark{addition->place, addition->message}.text()));
    }
    if (shown < all.size()) out_ += fmt::format("and {} more, which `--verbose` lists\n", all.size() - shown);
    if (shown > 0) out_ += "\n";
  }

  void ending(const Report& report) {
    for (const Remark& notice : report.notices) {
      out_ += fmt::format("{}: {}\n", paint(yellow, "notice"), printable(notice.text()));
    }
    if (!report.notices.empty()) out_ += "\n";

    const std::vector<std::string> lines = summary_lines(report);
    const std::size_t first_verdict =
        lines.size() - 1 - (report.packages.size() > 1 ? report.packages.size() : 0);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string line = printable_line(lines[i]);
      out_ += (i < first_verdict ? line : paint(verdict_color(report, i - first_verdict), line)) + "\n";
    }
  }

 private:
  static std::string_view verdict_color(const Report& report, std::size_t index) {
    if (index >= report.packages.size()) return report.status() == ExitStatus::passed ? green : red;
    return report.packages[index].fails ? red : report.packages[index].is_complete ? green : yellow;
  }

  std::string paint(std::string_view color, std::string_view text) const {
    return style_.has_color ? fmt::format("\x1b[{}m{}\x1b[0m", color, text) : std::string(text);
  }

  void row(std::string_view number, std::string_view text) {
    out_ += paint(blue, fmt::format("{:>{}} |", number, gutter_));
    out_ += text.empty() ? "\n" : fmt::format(" {}\n", text);
  }

  void footnote(std::string_view label, std::string_view text) {
    std::string lead = paint(bold, fmt::format("{}:", label));
    for (const std::string_view line : split_lines(text)) {
      out_ += fmt::format("{:{}} {} {} {}\n", "", gutter_, paint(blue, "="), lead, printable(line));
      lead = std::string(label.size() + 1, ' ');
    }
  }

  void folded(std::string_view label, const std::vector<const Finding*>& findings, std::string_view noun) {
    if (findings.empty()) return;
    footnote(label,
             fmt::format("{}: {}{}", plural(findings.size(), noun), list_items(findings, most_items_named),
                         findings.size() > most_items_named ? ", which `--verbose` lists" : ""));
  }

  void snippet(const Remark& remark, std::string_view arrow, char mark, std::string_view color) {
    const Place& place = remark.place;
    const std::string label = printable(remark.message);
    if (place.path.empty()) return footnote("note", remark.message);
    out_ += fmt::format("{:{}}{} {}", "", gutter_, paint(blue, arrow), printable(place.text()));
    if (place.excerpt.lines.empty()) {
      out_ += label.empty() ? "\n" : fmt::format(": {}\n", paint(color, label));
      return;
    }
    out_ += "\n";
    row("", "");
    const auto& [lines, indent, width] = place.excerpt;
    row(std::to_string(place.line), lines[0]);
    const std::string marks(width, mark);
    row("", std::string(indent, ' ') + paint(color, label.empty() ? marks : marks + " " + label));
    for (std::size_t i = 1; i < lines.size(); ++i) row(std::to_string(place.line + i), lines[i]);
  }

  TextStyle style_;
  std::string out_;
  std::size_t gutter_ = 1;
};

}  // namespace

std::string text_report(const Report& report, TextStyle style) {
  TextWriter writer(style);
  std::vector<const Finding*> additions;
  for (const Finding& finding : report.findings) {
    if (finding.is_addition) additions.push_back(&finding);
  }
  // Additions come first, so that breaks end up nearest to the verdict.
  writer.additions(additions);
  if (report.is_semver && !style.is_verbose) {
    for (const Cause& cause : group_by_cause(report)) {
      if (!cause.finding->is_addition) writer.cause(cause);
    }
  } else {
    writer.findings(report.findings);
  }
  writer.ending(report);
  return writer.take();
}

std::string text_ending(const Report& report) {
  TextWriter writer({});
  writer.ending(report);
  return writer.take();
}

}  // namespace seamlint::driver
