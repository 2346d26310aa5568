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

std::string accepted_field(std::string_view text) { return replace_all(trim(printable(text)), "|", "\\|"); }

AcceptedEntry entry_of(const Report& report, const Finding& finding) {
  const std::string path = finding.place.path.empty() ? "." : finding.place.path;
  return {finding.package ? accepted_where(report.packages[*finding.package])
                          : accepted_field(path.starts_with('#') ? "./" + path : path),
          finding.lint, accepted_field(finding.subject())};
}

}  // namespace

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

bool AcceptedFile::take(const Report& report, const Finding& finding) {
  if (lines_.empty()) return false;
  const AcceptedEntry entry = entry_of(report, finding);
  // Equal lines are used from the first on, so the used ones also precede the next free one.
  const auto line = std::partition_point(lines_.begin(), lines_.end(), [&](const Line& other) {
    return other.entry < entry || (other.entry == entry && other.is_used);
  });
  if (line == lines_.end() || line->entry != entry) return false;
  return line->is_used = true;
}

std::vector<Remark> AcceptedFile::unused(const Purview& purview) const {
  std::vector<Remark> notices;
  for (const Line& line : lines_) {
    if (line.is_used || !purview(line.entry)) continue;
    notices.push_back(
        {{std::string(accepted_file_path), "", line.number, 1, line.number, 1},
         fmt::format("the accepted `{}` in {} is no longer needed", line.entry.lint, line.entry.where),
         "remove this line"});
  }
  return notices;
}

std::string AcceptedFile::rewritten(const Purview& purview, const Report& report,
                                    const std::vector<const Finding*>& findings) const {
  std::map<AcceptedEntry, std::size_t> counts;
  for (const Finding* finding : findings) ++counts[entry_of(report, *finding)];
  std::map<AcceptedEntry, std::size_t> others;
  std::map<AcceptedEntry, std::string> comments;
  for (const Line& line : lines_) {
    if (!purview(line.entry)) ++others[line.entry];
    comments[line.entry] += line.comments;
  }
  counts.merge(others);

  // Git takes changes to neighbouring lines for a conflict, hence the blank ones.
  std::string text = fmt::format("{}{}\n", opening_, version_line);
  for (const auto& [entry, count] : counts) {
    for (std::size_t i = 0; i < count; ++i) {
      text += fmt::format("\n{}{}\n", i == 0 ? comments[entry] : "",
                          join(std::array{entry.where, entry.lint, entry.subject}, field_separator));
    }
  }
  return closing_.empty() ? text : text + "\n" + closing_;
}

}  // namespace seamlint::driver
