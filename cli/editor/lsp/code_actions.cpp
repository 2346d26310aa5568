#include "cli/editor/lsp/code_actions.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json_writer.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/fix/data_edits.h"
#include "cli/driver/fix/fix_writer.h"
#include "cli/editor/lsp/connection.h"
#include "cli/editor/lsp/diagnostics.h"

namespace seamlint::editor {
namespace {

/// `text` as a comment of the file. Empty for a format that has none.
std::string as_comment(std::string_view path, std::string_view text) {
  const std::string_view suffix = extension(path);
  if (is_one_of(suffix, {".json", ".lock"}) || is_one_of(file_name(path), {".nvmrc", "py.typed"})) return {};
  if (is_one_of(suffix, {".md", ".xml", ".html"})) return fmt::format("<!-- {} -->", text);
  const bool is_like_c =
      is_one_of(suffix, {".c",   ".h",   ".cc",  ".cpp", ".hpp", ".go",  ".mod", ".work",  ".rs",   ".js",
                         ".jsx", ".mjs", ".cjs", ".ts",  ".tsx", ".mts", ".cts", ".jsonc", ".java", ".kt"});
  return fmt::format("{} {}",
                     is_like_c          ? "//"
                     : suffix == ".sql" ? "--"
                     : suffix == ".rst" ? ".."
                                        : "#",
                     text);
}

/// Nothing where a line of comment would change what the file says.
std::optional<driver::TextEdit> ignore_comment(const File& file, const driver::Place& place,
                                               const std::string& lint) {
  const std::string comment = as_comment(file.path(), fmt::format("seamlint: ignore[{}]", lint));
  const std::string_view text = file.text();
  if (comment.empty()) return std::nullopt;
  // The first line may have to stay first.
  if (place.line == 0)
    return driver::text_edit_of(
        file, {text.size(), text.size(),
               fmt::format("{}{}\n", text.empty() || text.ends_with('\n') ? "" : "\n", comment)});

  const std::size_t begin = file.offset({place.line, 1});
  const std::size_t at = file.offset({place.line, place.column});
  std::size_t no_trials = 0;
  const std::optional<driver::DataPlace> data = driver::DataPlace::at(file.span(at, at + 1), no_trials);
  if (file.line(place.line - 1).ends_with('\\') || (data && data->continues_text())) return std::nullopt;
  return driver::text_edit_of(
      file, {begin, begin, fmt::format("{}{}\n", driver::indentation_at(text, begin), comment)});
}

class ActionList {
 public:
  ActionList(Folder& folder, const Node& kinds) : folder_(folder), kinds_(texts_of(kinds)) {
    json_.begin_array();
  }

  bool wants(std::string_view kind) const {
    return kinds_.empty() || std::ranges::any_of(kinds_, [&](const std::string& wanted) {
             return kind == wanted || kind.starts_with(wanted + ".");
           });
  }

  void add(std::string_view kind, const driver::Fix& fix, const std::string& diagnostic = {}) {
    if (!wants(kind) || fix.edits.empty()) return;
    json_.begin_object().string("title", fix.title).string("kind", kind).boolean("isPreferred", fix.is_safe);
    if (!diagnostic.empty()) json_.key("diagnostics").begin_array().raw(diagnostic).end_array();
    json_.key("edit").raw(workspace_edit_json(folder_, fix.edits)).end_object();
  }

  std::string finish() { return json_.end_array().text(); }

 private:
  Folder& folder_;
  std::vector<std::string> kinds_;
  JsonWriter json_;
};

driver::Fix all_safe_fixes(const driver::Report& report, const std::string& path) {
  driver::Fix all{"apply the safe fixes of seamlint in this file"};
  for (const driver::Finding& finding : report.findings) {
    for (const driver::Fix& fix : finding.fixes) {
      if (fix.is_safe && has_item(fix.edits, path, &driver::TextEdit::path) && !fix.overlaps(all))
        add_all(all.edits, fix.edits);
    }
  }
  return all;
}

}  // namespace

std::string code_actions(Folder& folder, const std::string& path, const Node& params) {
  const std::uint32_t first = count_in(params["range"]["start"], "line") + 1;
  const std::uint32_t last = count_in(params["range"]["end"], "line") + 1;
  const auto is_in_range = [&](const driver::Remark& end) {
    return end.place.path == path && end.place.line <= last && first <= std::max(end.place.end_line, 1U);
  };
  ActionList actions(folder, params["context"]["only"]);
  for (const driver::Finding& finding : folder.report().findings) {
    if (!finding.touches([&](const driver::Place& place) { return place.path == path; })) continue;
    const std::vector<driver::Remark> ends = ends_of(finding);
    const auto end = std::ranges::find_if(ends, is_in_range);
    if (end == ends.end()) continue;
    const std::string diagnostic = diagnostic_json(folder, finding, ends, end - ends.begin());
    for (const driver::Fix& fix : finding.fixes) actions.add("quickfix", fix, diagnostic);
    const auto* file = dynamic_cast<const File*>(folder.source_of(path));
    if (const auto comment = file != nullptr ? ignore_comment(*file, end->place, finding.lint) : std::nullopt)
      actions.add("quickfix", {fmt::format("ignore `{}` here", finding.lint), false, {*comment}}, diagnostic);
  }
  actions.add("source.fixAll.seamlint", all_safe_fixes(folder.report(), path));
  return actions.finish();
}

std::string workspace_edit_json(Folder& folder, std::span<const driver::TextEdit> edits) {
  std::map<std::string, std::vector<std::string>> by_file;
  for (const driver::TextEdit& edit : edits) {
    by_file[edit.path].push_back(fmt::format(R"({{"range":{},"newText":{}}})",
                                             folder.range_of(edit.path, edit.start, edit.stop),
                                             json_quote(edit.text)));
  }
  JsonWriter json;
  json.begin_object().key("changes").begin_object();
  for (const auto& [path, some] : by_file)
    json.key(folder.uri_of(path)).raw(fmt::format("[{}]", join(some, ",")));
  return json.end_object().end_object().text();
}

}  // namespace seamlint::editor
