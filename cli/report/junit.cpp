#include <map>

#include "base/text.h"
#include "cli/report/formats.h"

namespace seamlint::driver {
namespace {

std::string xml_escape(std::string_view text) {
  std::string escaped = printable(text);
  using Pair = std::pair<std::string_view, std::string_view>;
  // The last two are valid UTF-8, but no XML.
  for (const auto& [from, to] : {Pair("&", "&amp;"), Pair("<", "&lt;"), Pair(">", "&gt;"),
                                 Pair("\"", "&quot;"), Pair("\uFFFE", "\uFFFD"), Pair("\uFFFF", "\uFFFD")}) {
    escaped = replace_all(escaped, from, to);
  }
  return escaped;
}

class JunitSuite {
 public:
  explicit JunitSuite(const Report& report) : report_(report) {}

  /// `outcome` is `failure`, `error` or `skipped`, or `system-out` for a case that passes.
  void add(std::string_view group, std::string name, const Place& place, std::string_view outcome,
           std::vector<std::string> lines) {
    // GitLab keeps only the first of several cases with one name.
    if (const std::size_t number = ++names_[name]; number > 1) name += fmt::format(" ({})", number);
    ++outcomes_[outcome];
    ++count_;
    cases_ += fmt::format(R"(    <testcase classname="{}" name="{}")", xml_escape(group), xml_escape(name));
    if (!place.path.empty()) cases_ += fmt::format(R"( file="{}")", xml_escape(report_.checkout_path(place)));
    if (place.line != 0) cases_ += fmt::format(R"( line="{}")", place.line);
    if (lines.empty()) {
      cases_ += "/>\n";
      return;
    }
    for (std::string& line : lines) {
      line = xml_escape(line);
      if (is_runner_command(line)) line.replace(line.find(':'), 1, "&#58;");
    }
    const std::string message = outcome == "system-out" ? "" : fmt::format(R"( message="{}")", lines[0]);
    cases_ +=
        fmt::format(">\n      <{0}{1}>{2}</{0}>\n    </testcase>\n", outcome, message, join(lines, "\n"));
  }

  std::string xml(std::string_view name) {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}"
        "  </testsuite>\n</testsuites>\n",
        name, count_, outcomes_["failure"], outcomes_["error"], outcomes_["skipped"], cases_);
  }

 private:
  const Report& report_;
  std::string cases_;
  std::size_t count_ = 0;
  std::map<std::string, std::size_t> names_;
  std::map<std::string_view, std::size_t> outcomes_;
};

}  // namespace

std::string junit_report(const Report& report) {
  JunitSuite suite(report);
  for (const PackageVerdict& package : report.packages) {
    suite.add("semver", package.name, package.place,
              package.fails         ? "failure"
              : package.is_complete ? "system-out"
                                    : "error",
              {fmt::format("{}: {}", package.title(), package.verdict)});
  }
  for (const Finding& finding : report.findings) {
    std::vector<std::string> lines = detail_lines(finding);
    lines[0] = Remark{finding.place, finding.message}.text();
    // A warning that fails nothing must still be seen, and no viewer shows the output of a passed case.
    const bool is_warning = finding.level() == Severity::warning;
    suite.add(finding.lint, fmt::format("{} in {}: {}", finding.lint, finding.place.path, finding.subject()),
              report.anchor(finding),
              finding.fails ? "failure"
              : is_warning  ? "skipped"
                            : "system-out",
              lines);
  }
  for (const Remark& notice : report.notices) {
    suite.add("notice", Remark{{notice.place.path}, notice.message}.text(), notice.place, "skipped",
              {notice.text()});
  }
  for (const std::string& lint : report.lints_run) {
    if (!report.descriptions.contains(lint)) suite.add(lint, lint, {}, "system-out", {});
  }
  return suite.xml(report.is_semver ? "seamlint semver" : "seamlint check");
}

}  // namespace seamlint::driver
