#include "cli/driver/report.h"

#include <algorithm>

#include "adapters/core/repo/secrets.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

auto order_of(const Finding& finding) {
  const Place& place = finding.place;
  return std::tie(place.path, place.line, finding.lint, place.column, finding.item, finding.message,
                  place.origin);
}

auto order_of(const Remark& notice) {
  return std::tie(notice.place.path, notice.place.line, notice.place.origin, notice.message);
}

}  // namespace

std::string Place::text() const {
  const std::string position = line == 0 ? "" : fmt::format(":{}:{}", line, column);
  return origin.empty() ? path + position : fmt::format("{}{} (in {})", path, position, origin);
}

std::string Remark::text() const {
  const std::string fact = place.path.empty() ? message : fmt::format("{}: {}", place.text(), message);
  return help.empty() ? fact : fmt::format("{}; {}", fact, help);
}

Severity Finding::level() const {
  if (is_covered) return Severity::note;
  return fails && severity == Severity::note ? Severity::error : severity;
}

std::string PackageVerdict::title() const {
  const bool names_version = baseline_version.empty() || contains(baseline, baseline_version);
  return fmt::format("{}{}{} against {}{}", name, current_version.empty() ? "" : " ", current_version,
                     baseline, names_version ? "" : fmt::format(" ({})", baseline_version));
}

bool Report::is_complete() const {
  return std::ranges::all_of(packages, [](auto& one) { return one.is_complete; });
}

ExitStatus Report::status() const {
  if (!broken_lints.empty()) return ExitStatus::not_done;
  const auto fails = [](const auto& one) { return one.fails; };
  if (std::ranges::any_of(findings, fails) || std::ranges::any_of(packages, fails)) return ExitStatus::failed;
  return is_complete() ? ExitStatus::passed : ExitStatus::not_done;
}

Place Report::anchor(const Finding& finding) const {
  if (finding.place.is_current()) return finding.place;
  for (const Remark& other : finding.related) {
    if (other.place.is_current()) return other.place;
  }
  if (finding.package && packages[*finding.package].place.is_current())
    return packages[*finding.package].place;
  return {.path = finding.place.path.empty() ? "." : finding.place.path};
}

std::string Report::checkout_path(const Place& place) const {
  return place.path == "." && !prefix.empty() ? prefix : join_path(prefix, place.path);
}

Place place_of(Span span, const Repo& current) {
  if (!span) return {};
  Place place{.path = std::string(span.path())};
  if (span.source->origin() != current.origin()) place.origin = span.source->origin();
  if (!span.has_lines()) return place;

  const Position start = span.start();
  const Position stop = span.stop();
  place.line = start.line;
  place.column = start.column;
  place.end_line = stop.line;
  place.end_column = stop.column;
  place.excerpt = excerpt_without_secrets(span);
  return place;
}

Remark remark_of(const Diagnostic& problem, const Repo& current) {
  return {place_of(problem.span, current), problem.message, problem.help};
}

Remark remark_of(const Error& error) {
  const auto [line, column] = error.position();
  return {{error.path(), "", line, column, line, column}, error.what(), error.help()};
}

std::vector<Remark> notices_of(const Repo& current) {
  std::vector<Remark> notices;
  for (const Diagnostic& notice : current.workspace().notices())
    notices.push_back(remark_of(notice, current));
  return notices;
}

Finding finding_of(engine::Finding finding, const Repo& current) {
  std::vector<Span> places{finding.span};
  for (const engine::Related& other : finding.related) places.push_back(other.span);
  const auto conceal = [&](const std::string& text) { return without_secrets(text, places, current); };
  std::string message = finding.parts.empty() ? conceal(finding.message) : "";
  for (engine::MessagePart& part : finding.parts) {
    const std::string quote = std::ranges::count(message, '`') % 2 == 1 ? "`" : "";
    if (part.kind != engine::MessagePart::Kind::words) {
      const std::string quoted = conceal(fmt::format("{0}{1}{0}", quote, part.text));
      part.text = quoted.substr(quote.size(), quoted.size() - 2 * quote.size());
    }
    message += part.text;
  }
  std::vector<Remark> related;
  related.reserve(finding.related.size());
  for (engine::Related& other : finding.related) {
    related.push_back({place_of(other.span, current), conceal(other.message)});
  }
  return {
      .lint = std::move(finding.lint),
      .severity = finding.severity,
      .message = std::move(message),
      .parts = std::move(finding.parts),
      .help = conceal(finding.help),
      .place = place_of(finding.span, current),
      .related = std::move(related),
      .item = std::move(finding.item),
      .bump = finding.bump,
      .breaks_abi = finding.breaks_abi,
      .witness = std::move(finding.witness),
      .is_unproven = finding.is_unproven,
  };
}

std::vector<Finding> take_findings(std::vector<Finding>& findings,
                                   const std::function<bool(const Finding&)>& test) {
  std::vector<Finding> kept;
  std::vector<Finding> taken;
  for (Finding& finding : findings) (test(finding) ? taken : kept).push_back(std::move(finding));
  findings = std::move(kept);
  return taken;
}

void sort_report(Report& report) {
  const auto precedes = [](const auto& left, const auto& right) { return order_of(left) < order_of(right); };
  const auto equals = [](const Remark& left, const Remark& right) {
    return order_of(left) == order_of(right);
  };
  std::sort(report.findings.begin(), report.findings.end(), precedes);
  std::sort(report.notices.begin(), report.notices.end(), precedes);
  report.notices.erase(std::unique(report.notices.begin(), report.notices.end(), equals),
                       report.notices.end());
}

}  // namespace seamlint::driver
