#include "cli/driver/suppress/accepted.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/text.h"

namespace seamlint::driver {
namespace {

constexpr std::string_view version_line = "version 1";
constexpr std::string_view field_separator = " | ";

std::string as_stored(std::string_view text) { return replace_all(printable(text), "|", "\\|"); }

std::string accepted_field(std::string_view text) { return std::string(trim(as_stored(text))); }

AcceptedEntry entry_of(const Report& report, const Finding& finding) {
  const std::string path = finding.place.path.empty() ? "." : finding.place.path;
  return {finding.package ? accepted_where(report.packages[*finding.package])
                          : accepted_field(path.starts_with('#') ? "./" + path : path),
          finding.lint, accepted_field(finding.subject())};
}

}  // namespace

std::string AcceptedEntry::path() const {
  return where == "." ? "" : replace_all(without_prefix(where, "./"), "\\|", "|");
}

std::string accepted_prefix(const PackageVerdict& package) {
  return accepted_field(package.name) + " since ";
}

std::string accepted_where(const PackageVerdict& package) {
  return accepted_prefix(package) +
         accepted_field(package.baseline_version.empty() ? package.baseline : package.baseline_version);
}

AcceptedFile::AcceptedFile(const Source* source) {
  std::string comments;
  for (std::uint32_t number = 1; source != nullptr && number <= source->line_count(); ++number) {
    const std::string_view line = trim(source->line(number));
    if (line.starts_with('#')) comments.append(line) += '\n';
    if (line == version_line) opening_ = std::exchange(comments, {});
    if (line.empty() || line.starts_with('#') || line == version_line) continue;
    const std::string_view rest = after(line, field_separator);
    if (contains(rest, field_separator)) {
      lines_.push_back(
          {{std::string(before(line, field_separator)), std::string(before(rest, field_separator)),
            std::string(after(rest, field_separator))},
           number,
           std::exchange(comments, {})});
    } else if (line.starts_with("version ")) {
      throw Error(Diagnostic{source->span_of(line), "this file is in a format that is not known",
                             "upgrade seamlint"});
    } else {
      throw Error(Diagnostic{source->span_of(line), "an accepted finding is `PATH | LINT | SUBJECT`",
                             "mend or remove this line"});
    }
  }
  closing_ = std::move(comments);
  std::sort(lines_.begin(), lines_.end(), [](const Line& left, const Line& right) {
    return std::tie(left.entry, left.number) < std::tie(right.entry, right.number);
  });
}

const AcceptedFile::Line* AcceptedFile::take_equal(const AcceptedEntry& entry) {
  auto line = std::ranges::lower_bound(lines_, entry, {}, &Line::entry);
  while (line != lines_.end() && line->entry == entry && line->is_used) ++line;
  if (line == lines_.end() || line->entry != entry) return nullptr;
  line->is_used = true;
  return &*line;
}

const AcceptedFile::Line* AcceptedFile::take_alike(const AcceptedEntry& entry, const Finding& finding,
                                                   Likeness least) {
  const auto group_of = [](const Line& line) { return std::tie(line.entry.where, line.entry.lint); };
  for (Line& line : std::ranges::equal_range(lines_, std::tie(entry.where, entry.lint), {}, group_of)) {
    if (line.is_used || likeness_of(finding, line.entry.subject, as_stored) < least) continue;
    line.is_used = true;
    return &line;
  }
  return nullptr;
}

std::vector<const AcceptedFile::Line*> AcceptedFile::take(const Report& report,
                                                          std::span<const Finding* const> findings) {
  std::vector<const Line*> taken(findings.size());
  if (lines_.empty()) return taken;
  std::vector<AcceptedEntry> entries;
  for (std::size_t i = 0; i < findings.size(); ++i)
    taken[i] = take_equal(entries.emplace_back(entry_of(report, *findings[i])));
  for (const Likeness least : {Likeness::identity, Likeness::values, Likeness::facts}) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      // A break in an API is known by its item.
      if (taken[i] == nullptr && !findings[i]->package)
        taken[i] = take_alike(entries[i], *findings[i], least);
    }
  }
  return taken;
}

std::vector<const AcceptedFile::Line*> AcceptedFile::unused() const {
  std::vector<const Line*> lines;
  for (const Line& line : lines_) {
    if (!line.is_used) lines.push_back(&line);
  }
  return lines;
}

std::string AcceptedFile::rewritten(const Purview& purview, const Report& report,
                                    std::span<const Finding* const> findings) {
  std::multimap<AcceptedEntry, std::string_view> entries;
  const std::vector<const Line*> taken = take(report, findings);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    entries.emplace(entry_of(report, *findings[i]),
                    taken[i] != nullptr ? taken[i]->comments : std::string_view());
  }
  for (const Line* line : unused()) {
    if (!purview(line->entry)) entries.emplace(line->entry, line->comments);
  }

  // Git takes changes to neighbouring lines for a conflict, hence the blank ones.
  std::string text = fmt::format("{}{}\n", opening_, version_line);
  for (const auto& [entry, comments] : entries) {
    text += fmt::format("\n{}{}\n", comments,
                        join(std::array{entry.where, entry.lint, entry.subject}, field_separator));
  }
  return closing_.empty() ? text : text + "\n" + closing_;
}

}  // namespace seamlint::driver
