#include <algorithm>
#include <utility>

#include "base/text.h"
#include "cli/report/causes.h"
#include "cli/report/formats.h"

namespace seamlint::driver {
namespace {

/// GitHub refuses a step summary above 1 MiB.
constexpr std::size_t longest_markdown = 900'000;
constexpr std::size_t most_effects_named = 10;

/// Backticks enough to hold `text`.
std::string fence_for(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (contains(text, fence)) fence += '`';
  return fence;
}

std::string code_span(std::string_view text) {
  const std::string safe = printable(text);
  return fmt::format("{0}{1}{2}{1}{0}", fence_for(safe, 1), contains(safe, "`") ? " " : "", safe);
}

/// Keeps the code spans of a message, and shows all else as it is written.
std::string prose(std::string_view message) {
  const std::string safe = printable(message);
  const std::vector<std::string_view> pieces = split(safe, '`');
  if (pieces.size() % 2 == 0 || contains(safe, "``")) return escape_markup(safe);
  std::string text;
  for (std::size_t i = 0; i < pieces.size(); ++i)
    text += i % 2 == 0 ? escape_markup(pieces[i]) : code_span(pieces[i]);
  return text;
}

std::string code_block(std::string_view text) {
  const std::string fence = fence_for(text, 3);
  std::string block = fmt::format("  {}\n", fence);
  // A line of C++ or Rust may look like a command, and a comment before it changes no code.
  for (const std::string_view line : split_lines(text)) {
    block += fmt::format("  {}{}\n", is_runner_command(line) ? "/**/" : "", printable(line));
  }
  return block + fmt::format("  {}\n", fence);
}

/// The message as a sentence, with its item in bold.
std::string change_sentence(const Finding& finding) {
  std::string text = prose(finding.message);
  const std::string item = code_span(finding.item.empty() ? finding.lint : finding.item);
  const bool has_code = contains(text, "`") && !contains(text, "\\`");
  // The emphasis keeps any other message from starting a nested list or heading.
  if (!has_code || !(is_alpha(text[0]) || text[0] == '`')) return fmt::format("**{}**: {}", item, text);
  text.replace(0, 1, to_upper(text.substr(0, 1)));
  // Code spans are the odd pieces.
  std::vector<std::string_view> pieces = split(text, '`');
  std::string sentence;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string_view bold = pieces[i] == finding.item ? "**" : "";
    sentence += i % 2 == 0 ? std::string(pieces[i]) : fmt::format("{0}`{1}`{0}", bold, pieces[i]);
  }
  return sentence + ".";
}

std::string change_item(const Cause& cause) {
  const Finding& finding = *cause.finding;
  std::string item = fmt::format("- {}\n", change_sentence(finding));
  if (finding.fails && !finding.witness.empty()) item += code_block(finding.witness);
  // A name says all of what came or went, but not how something changed.
  if (finding.is_removal || finding.is_addition) {
    if (!cause.alike.empty())
      item += fmt::format("  - Likewise: {}.\n", prose(list_items(cause.alike, cause.alike.size())));
  } else {
    for (const Finding* other : cause.alike) item += fmt::format("- {}\n", change_sentence(*other));
  }
  if (!cause.effects.empty()) {
    item += fmt::format("  - With it, {}: {}.\n", plural(cause.effects.size(), "re-export"),
                        prose(list_items(cause.effects, most_effects_named)));
  }
  return item;
}

std::string finding_item(const Finding& finding) {
  const auto at = [](const Place& place) { return place.path.empty() ? "" : code_span(place.text()) + ": "; };
  std::string item = fmt::format("- **{}** {}{} ({})\n", name_of(finding.severity), at(finding.place),
                                 prose(finding.message), code_span(finding.lint));
  for (const Remark& other : finding.related)
    item += fmt::format("  - see {}{}\n", at(other.place), prose(other.message));
  if (!finding.help.empty()) item += fmt::format("  - help: {}\n", prose(finding.help));
  return item;
}

/// The headings of release notes, each with its rank.
std::pair<int, std::string_view> section_of(const Finding& finding) {
  if (finding.severity == Severity::error && finding.bump == Bump::major) return {0, "Breaking changes"};
  if (finding.breaks_abi) return {1, "ABI changes"};
  if (contains(finding.lint, "deprecated")) return {3, "Deprecated"};
  if (finding.is_addition) return {4, "Added"};
  return {2, "Other changes"};
}

class MarkdownPage {
 public:
  void add(std::string_view text) { text_ += text; }

  void add_item(std::string_view item) {
    if (text_.size() + item.size() > longest_markdown) ++dropped_;
    if (dropped_ == 0) text_ += item;
  }

  std::string finish() {
    if (dropped_ > 0) text_ += fmt::format("\n{} did not fit.\n", plural(dropped_, "more item"));
    return std::move(text_);
  }

 private:
  std::string text_;
  std::size_t dropped_ = 0;
};

void add_release_notes(MarkdownPage& page, const PackageVerdict& package, std::vector<Cause>& causes) {
  page.add(fmt::format("## {}\n", prose(package.title())));
  page.add(fmt::format("\nVerdict: {}.\n", prose(package.verdict)));
  if (causes.empty() && package.is_complete) page.add("\nNo change to the public API was found.\n");
  std::ranges::sort(causes, {}, [](const Cause& cause) {
    return std::tuple(section_of(*cause.finding).first, std::string_view(cause.finding->item), cause.finding);
  });
  std::string_view heading;
  for (const Cause& cause : causes) {
    const std::string_view section = section_of(*cause.finding).second;
    if (std::exchange(heading, section) != section) page.add(fmt::format("\n### {}\n\n", section));
    page.add_item(change_item(cause));
  }
}

void add_all_release_notes(MarkdownPage& page, const Report& report) {
  std::vector<std::vector<Cause>> by_package(report.packages.size());
  for (Cause& cause : group_by_cause(report)) {
    if (const auto package = cause.finding->package) by_package[*package].push_back(std::move(cause));
  }
  for (std::size_t i = 0; i < by_package.size(); ++i) {
    if (i > 0) page.add("\n");
    add_release_notes(page, report.packages[i], by_package[i]);
  }
}

void add_check_results(MarkdownPage& page, const Report& report) {
  std::vector<std::string> summary = summary_lines(report);
  std::rotate(summary.begin(), summary.end() - 1, summary.end());
  page.add(fmt::format("## seamlint check\n\n{}.\n", prose(join(summary, "; "))));
  if (!report.findings.empty()) page.add("\n");
  for (const std::size_t i : worst_first(report)) page.add_item(finding_item(report.findings[i]));
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (contains("\\`*_[]#|~!$", {&c, 1})) escaped += '\\';
    escaped += c;
    // GitHub finds mentions after it has undone escapes, so only a joiner stops one.
    if (c == '@') escaped += "&zwj;";
  }
  return replace_all(replace_all(escaped, "://", ":&zwj;//"), "www.", "www&zwj;.");
}

std::string markdown_report(const Report& report) {
  MarkdownPage page;
  (report.is_semver ? add_all_release_notes : add_check_results)(page, report);
  if (!report.notices.empty()) page.add("\n### Notices\n\n");
  for (const Remark& notice : report.notices)
    page.add_item(fmt::format("- **notice** {}\n", prose(notice.text())));
  return page.finish();
}

}  // namespace seamlint::driver
