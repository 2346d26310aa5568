#include "cli/editor/lsp/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/editor/lsp/connection.h"
#include "cli/editor/lsp/lint_files.h"

namespace seamlint::editor {
namespace {

using driver::Severity;

/// A finding may have a related place in each service, and each end lists the others.
constexpr std::size_t most_ends = 20;

/// Diagnostics as JSON, by path.
using ByFile = std::map<std::string, std::vector<std::string>>;

JsonWriter begin_diagnostic(const std::string& range, Severity severity, const std::string& message,
                            const std::string& help) {
  JsonWriter json;
  json.begin_object().key("range").raw(range).number("severity", 3 - static_cast<int>(severity));
  json.string("source", "seamlint").string("message", help.empty() ? message : message + "\nhelp: " + help);
  return json;
}

/// An error has only a start, so it marks the word there.
std::string error_json(const Error& error, const Source* source, Encoding encoding) {
  const Position start = error.position();
  Position stop = start;
  if (source != nullptr && start.line > 0) {
    const std::string_view rest = before(source->text().substr(source->offset(start)), "\n");
    const auto length =
        static_cast<std::uint32_t>(std::ranges::find_if_not(rest, is_word_char) - rest.begin());
    stop.column += std::max(length, rest.empty() ? 0U : 1U);
  }
  return begin_diagnostic(range_json(source, start, stop, encoding), Severity::error, error.what(),
                          error.help())
      .end_object()
      .text();
}

void add_findings(Folder& folder, ByFile& files, std::set<std::string>& placeless) {
  for (const driver::Finding& finding : folder.report().findings) {
    const std::vector<driver::Remark> ends = ends_of(finding);
    if (ends.empty()) placeless.insert(fmt::format("{}: {}", finding.lint, finding.message));
    for (std::size_t end = 0; end < ends.size(); ++end)
      files[ends[end].place.path].push_back(diagnostic_json(folder, finding, ends, end));
  }
}

void add_notices(Folder& folder, ByFile& files, std::set<std::string>& placeless) {
  const driver::Report& report = folder.report();
  std::set<std::string> told;
  for (const driver::Finding& finding : report.findings) {
    if (finding.lint == syntax_lint) told.insert(finding.place.path);
  }
  for (const Error& error : report.broken_lints) {
    told.insert(error.path());
    if (error.path().empty()) {
      placeless.insert(driver::Remark{{}, error.what(), error.help()}.text());
    } else {
      files[error.path()].push_back(error_json(error, folder.source_of(error.path()), folder.encoding()));
    }
  }
  for (const driver::Remark& notice : report.notices) {
    if (told.contains(notice.place.path)) continue;
    if (!notice.place.is_current()) {
      placeless.insert(notice.text());
      continue;
    }
    files[notice.place.path].push_back(
        begin_diagnostic(folder.range_of(notice.place), Severity::warning, notice.message, notice.help)
            .end_object()
            .text());
  }
}

/// What is typed counts, and not what is saved.
void add_open_lints(Folder& folder, ByFile& files) {
  for (const auto& [path, file] : folder.open_files()) {
    if (!is_lint_file(folder.project(), path)) continue;
    const TextSource source(path, file.text);
    std::vector<std::string>& diagnostics = files[path];
    diagnostics.clear();
    if (const std::optional<Error> error = mistake_in_lint(folder.project(), source))
      diagnostics.push_back(error_json(*error, &source, folder.encoding()));
  }
}

void send_diagnostics(const std::string& uri, std::string_view diagnostics, const OpenFile* open) {
  JsonWriter json;
  json.begin_object().string("uri", uri).key("diagnostics").raw(diagnostics);
  if (open != nullptr) json.number("version", open->version);
  notify("textDocument/publishDiagnostics", json.end_object().text());
}

}  // namespace

std::vector<driver::Remark> ends_of(const driver::Finding& finding) {
  std::vector<driver::Remark> ends;
  if (finding.place.is_current()) ends.push_back({finding.place});
  for (const driver::Remark& other : finding.related) {
    const auto is_on_its_line = [&](const driver::Remark& end) {
      return end.place.path == other.place.path && end.place.line == other.place.line;
    };
    if (other.place.is_current() && ends.size() < most_ends && std::ranges::none_of(ends, is_on_its_line))
      ends.push_back(other);
  }
  return ends;
}

std::string diagnostic_json(Folder& folder, const driver::Finding& finding,
                            const std::vector<driver::Remark>& ends, std::size_t end) {
  const driver::Remark& here = ends[end];
  const std::string message = here.message.empty() ? finding.message : here.message + ": " + finding.message;
  JsonWriter json = begin_diagnostic(folder.range_of(here.place), finding.severity, message, finding.help);
  json.string("code", finding.lint).key("relatedInformation").begin_array();
  for (const driver::Remark& other : ends) {
    if (&other == &here) continue;
    json.begin_object().key("location").begin_object().string("uri", folder.uri_of(other.place.path));
    json.key("range").raw(folder.range_of(other.place)).end_object();
    json.string("message", other.message.empty() ? finding.message : other.message).end_object();
  }
  return json.end_array().end_object().text();
}

void publish_diagnostics(Folder& folder) {
  ByFile files;
  std::set<std::string> placeless;
  add_findings(folder, files, placeless);
  add_notices(folder, files, placeless);
  add_open_lints(folder, files);
  const std::set<std::string> touched = folder.take_touched();

  std::map<std::string, std::string> current;
  for (const auto& [path, diagnostics] : files) current[path] = fmt::format("[{}]", join(diagnostics, ","));
  std::map<std::string, std::string> earlier = std::exchange(folder.published(), current);
  for (const auto& [path, diagnostics] : earlier) current.try_emplace(path, "[]");
  for (const std::string& path : touched) current.try_emplace(path, "[]");
  for (const bool is_touched : {false, true}) {
    for (const auto& [path, diagnostics] : current) {
      if (touched.contains(path) != is_touched || (!is_touched && earlier[path] == diagnostics)) continue;
      const auto open = folder.open_files().find(path);
      send_diagnostics(folder.uri_of(path), diagnostics,
                       open != folder.open_files().end() ? &open->second : nullptr);
    }
  }

  // Without a project nothing is checked, which the user must see.
  const bool has_failed = folder.project() == nullptr;
  for (const std::string& message : placeless) {
    if (folder.told().contains(message)) continue;
    notify(
        has_failed ? "window/showMessage" : "window/logMessage",
        fmt::format(R"({{"type":{},"message":{}}})", has_failed ? 1 : 2, json_quote("seamlint: " + message)));
  }
  folder.told() = std::move(placeless);
}

void clear_diagnostics(Folder& folder) {
  for (const auto& [path, diagnostics] : std::exchange(folder.published(), {}))
    send_diagnostics(folder.uri_of(path), "[]", nullptr);
}

}  // namespace seamlint::editor
