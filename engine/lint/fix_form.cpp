#include "engine/lint/fix_form.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/lists.h"
#include "base/text.h"
#include "engine/exec/place.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"
#include "engine/plan/pattern.h"

namespace seamlint::engine {
namespace {

Edit::Kind read_edit_kind(const syntax::Literal& word) {
  constexpr auto names = std::to_array<std::string_view>({"REPLACE", "REWRITE", "MOVE", "REMOVE", "ADD"});
  const auto found = std::ranges::find(names, word.text);
  if (found == names.end()) reject(word.span, fmt::format("expected one of `{}`", join(names, "`, `")));
  return static_cast<Edit::Kind>(found - names.begin());
}

}  // namespace

FixForm::FixForm(const CheckedQuery& query, std::size_t output) : output_(output) {
  using Kind = syntax::Literal::Kind;
  const Output& place = query.outputs[output];
  const NamedArguments arguments(*place.fix,
                                 {"title", "edit", "old", "matching", "new", "beside", "safe", "at_finding"});
  const auto is_set = [&](std::string_view name) {
    const syntax::Literal* flag = arguments.find(name, Kind::boolean);
    return flag != nullptr && flag->text == "true";
  };
  const auto read_text = [&](std::string_view name) {
    return Template(arguments.require(name, Kind::string), query, place.subject.scope,
                    Template::Nulls::allowed);
  };
  const auto refuse = [&](std::string_view name, std::string_view reason) {
    if (const syntax::Literal* given = arguments.find(name))
      reject(given->span, fmt::format("`{}` has no use {}", name, reason));
  };

  if (const auto* word = arguments.find("edit", Kind::enumerator)) kind_ = read_edit_kind(*word);
  is_safe_ = is_set("safe");
  is_at_finding_ = is_set("at_finding");
  title_ = read_text("title");
  if (kind_ == Edit::Kind::remove) {
    refuse("new", "where an entry is removed");
  } else {
    new_ = read_text("new");
  }
  if (kind_ == Edit::Kind::remove || kind_ == Edit::Kind::add) {
    for (const std::string_view name : {"old", "matching"})
      refuse(name, "where an entry is added or removed");
  }
  if (kind_ == Edit::Kind::move || arguments.find("old") != nullptr) {
    old_ = read_text("old");
    refuse("matching", "beside `old`");
  }
  if (kind_ != Edit::Kind::add) refuse("beside", "but with `edit: ADD`");
  if (arguments.find("beside") != nullptr) old_ = read_text("beside");
  if (const auto* pattern = arguments.find("matching", Kind::string)) {
    pattern_ = pattern->text;
    if (const Pattern compiled(pattern_); !compiled.problem().empty())
      reject(pattern->span, fmt::format("this is no regular expression: {}", compiled.problem()));
  }
}

void FixForm::add_to(std::vector<Fix>& fixes, std::span<const Value> row, Span finding) const {
  std::vector<std::size_t> path;
  add_each(row[output_], path, fixes, row, finding);
}

void FixForm::add_each(const Value& place, std::vector<std::size_t>& path, std::vector<Fix>& fixes,
                       std::span<const Value> row, Span finding) const {
  if (place.kind() == Value::Kind::list) {
    for (path.push_back(0); path.back() < place.as_list().size(); ++path.back())
      add_each(place.as_list()[path.back()], path, fixes, row, finding);
    path.pop_back();
    return;
  }
  if (place.is_null()) return;
  const std::optional<std::string> title = title_.render_exactly(row, path);
  const std::optional<std::string> old_text = old_.render_exactly(row, path);
  const std::optional<std::string> new_text = new_.render_exactly(row, path);
  if (!title || !old_text || !new_text) return;

  auto fix = std::ranges::find(fixes, *title, &Fix::title);
  if (fix == fixes.end() && fixes.size() == max_fixes) return;
  if (fix == fixes.end()) fix = fixes.insert(fix, {*title, is_safe_});
  fix->is_safe = fix->is_safe && is_safe_;
  // An entry is added once, after the last of the places.
  std::erase_if(fix->edits,
                [&](const Edit& edit) { return edit.kind == Edit::Kind::add && edit.new_text == *new_text; });
  add_once(fix->edits, Edit{kind_, is_at_finding_ ? finding : place.as_scalar<Place>().span, *old_text,
                            pattern_, *new_text});
}

}  // namespace seamlint::engine
