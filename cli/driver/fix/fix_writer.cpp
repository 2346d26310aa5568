#include "cli/driver/fix/fix_writer.h"

#include <algorithm>

#include "adapters/core/repo/saved_file.h"
#include "base/encoding.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/fix/data_edits.h"
#include "cli/driver/fix/moved_path.h"
#include "engine/plan/pattern.h"

namespace seamlint::driver {
namespace {

using EditKind = engine::Edit::Kind;

struct LineBreak {
  explicit LineBreak(const File& file) {
    std::string bytes = saved_bytes(file).value_or("");
    if (is_utf16(bytes)) bytes = utf16_to_utf8(bytes);
    if (before(bytes, "\n").ends_with('\r') || (!contains(bytes, "\n") && contains(bytes, "\r")))
      text = contains(bytes, "\n") ? "\r\n" : "\r";
  }

  std::string_view text = "\n";
};

/// The first occurrence that is no piece of a longer word or number.
std::optional<std::string_view> find_whole(std::string_view text, std::string_view part) {
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    const std::size_t end = at + part.size();
    const bool starts_well = at == 0 || !is_word_char(text[at - 1]) || !is_word_char(part.front());
    const bool ends_well = end == text.size() || !is_word_char(text[end]) || !is_word_char(part.back());
    if (starts_well && ends_well) return text.substr(at, part.size());
  }
  return std::nullopt;
}

std::optional<std::string_view> chosen_part(const engine::Edit& edit) {
  const std::string_view text = edit.span.text();
  if (!edit.pattern.empty()) return engine::Pattern(edit.pattern).capture(text);
  if (!edit.old_text.empty()) return find_whole(text, edit.old_text);
  const bool is_quoted =
      text.size() >= 2 && text.front() == text.back() && contains("\"'", text.substr(0, 1));
  return is_quoted && edit.kind == EditKind::replace ? text.substr(1, text.size() - 2) : text;
}

/// Whether a path could split or end a word of a shell, a Dockerfile or a link.
bool needs_quotes(std::string_view path) {
  return path.starts_with('-') || std::ranges::any_of(path, [](char c) {
           return !is_word_char(c) && (c & 0x80) == 0 && !contains("./-+@", std::string_view(&c, 1));
         });
}

/// Further lines get the indentation of the first.
Splice indented(Splice splice, std::string_view text) {
  if (splice.text.starts_with('\n')) {
    while (splice.begin > 0 && text[splice.begin - 1] == ' ') --splice.begin;
  }
  splice.text = replace_all(splice.text, "\n", "\n" + std::string(indentation_at(text, splice.begin)));
  return splice;
}

/// Outside a data file, an entry is the lines that hold the place, with those that continue them.
std::size_t end_of_lines(Span place) {
  const std::string_view text = place.source->text();
  std::size_t end = line_end(text, place.end - (place.text().ends_with('\n') ? 1 : 0));
  while (end < text.size() && text.substr(0, end).ends_with('\\')) end = line_end(text, end + 1);
  return end;
}

}  // namespace

std::vector<Fix> FixWriter::write(std::span<const engine::Fix> wanted) {
  std::vector<Fix> fixes;
  for (const engine::Fix& one : wanted) {
    std::optional<Fix> fix = write(one);
    if (fix && !has_item(fixes, fix->edits, &Fix::edits)) fixes.push_back(std::move(*fix));
  }
  // Two safe fixes for one place show that the evidence does not settle it.
  std::vector<Fix> safe;
  std::vector<Fix> unsafe;
  for (Fix fix : fixes) {
    const auto contests = [&](const Fix& rival) { return rival.is_safe && rival.overlaps(fix); };
    fix.is_safe = fix.is_safe && std::ranges::count_if(fixes, contests) == 1;
    (fix.is_safe ? safe : unsafe).push_back(std::move(fix));
  }
  add_all(safe, unsafe);
  return safe;
}

std::optional<Fix> FixWriter::write(const engine::Fix& wanted) {
  Fix fix{wanted.title, wanted.is_safe};
  for (const engine::Edit& edit : wanted.edits) {
    const auto* file = dynamic_cast<const File*>(edit.span.source);
    if (file == nullptr || &file->repo() != &current_ || !file->is_linted() || !edit.span.has_lines())
      return std::nullopt;
    const std::optional<Splice> splice = splice_for(edit, fix.is_safe);
    if (!splice) return std::nullopt;
    if (file->span(splice->begin, splice->end).text() != splice->text)
      fix.edits.push_back(text_edit_of(*file, *splice));
  }
  sort_unique(fix.edits);
  const bool collides = std::ranges::adjacent_find(fix.edits, &TextEdit::overlaps) != fix.edits.end();
  return fix.edits.empty() || collides ? std::nullopt : std::optional(std::move(fix));
}

std::optional<Splice> FixWriter::splice_for(const engine::Edit& edit, bool& is_safe) {
  const Span place = edit.span;
  const std::string_view text = place.source->text();
  const std::optional<DataPlace> data = DataPlace::at(place, budget_);
  if (edit.kind == EditKind::remove) {
    return data ? data->remove()
                : Splice{line_start(text, place.begin), std::min(end_of_lines(place) + 1, text.size())};
  }
  if (edit.kind == EditKind::add) {
    if (!edit.old_text.empty()) return data ? data->add_beside(edit.old_text, edit.new_text) : std::nullopt;
    if (data) return data->add(edit.new_text);
    const std::size_t end = end_of_lines(place);
    return Splice{end, end, "\n" + std::string(indentation_at(text, place.begin)) + edit.new_text};
  }
  if (edit.kind == EditKind::move) {
    const std::optional<Respelling> moved = respell_path(place, edit.old_text, edit.new_text);
    if (!moved || (needs_quotes(moved->splice.text) && !(data && data->is_plain_value())))
      return std::nullopt;
    is_safe = is_safe && moved->is_certain;
    return data ? data->replace(moved->splice) : moved->splice;
  }

  const std::optional<std::string_view> part = chosen_part(edit);
  if (!part) return std::nullopt;
  const Span old = place.source->span_of(*part);
  const Splice splice{old.begin, old.end, edit.new_text};
  if (edit.kind == EditKind::replace) return data ? data->replace(splice) : splice;
  return data ? data->rewrite(indented(splice, text)) : indented(splice, text);
}

TextEdit text_edit_of(const File& file, Splice splice) {
  const Span span = file.span(splice.begin, splice.end);
  if (contains(splice.text, "\n")) splice.text = replace_all(splice.text, "\n", file.get<LineBreak>().text);
  return {file.path(), span.begin, span.end, span.start(), span.stop(), std::move(splice.text)};
}

}  // namespace seamlint::driver
