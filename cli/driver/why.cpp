#include "cli/driver/why.h"

#include <algorithm>
#include <array>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/selection.h"
#include "cli/driver/semver/pairing.h"

namespace seamlint::driver {
namespace {

using engine::Outcome;

constexpr auto outcome_words = std::to_array<std::string_view>({"found", "unproven", "silent"});

const LintFile& require_lint(const LintLibrary& library, const std::string& id) {
  if (const LintFile* lint = library.find(id)) return *lint;
  throw Error(fmt::format("there is no lint `{}`", id), library.suggest(id));
}

std::vector<Diff> diffs_for(const LintFile& lint, const Project& project, const Repo& current,
                            const std::string& baseline) {
  if (!lint.is_for_semver()) {
    if (!baseline.empty()) return {Diff{&project.open_baseline(baseline), &current}};
    if (lint.compiled().starts_at("Repo")) return {};
    throw Error(fmt::format("`{}` compares two revisions", lint.id), "pass `--baseline REV`");
  }
  const Pairing& pairing = project.keep(pair_packages(project, current, {.baseline = baseline}));
  if (pairing.comparisons.empty()) {
    throw Error("there is no package with a release to compare with", "pass `--baseline REV`");
  }
  std::vector<Diff> diffs;
  diffs.reserve(pairing.comparisons.size());
  for (const Comparison& comparison : pairing.comparisons) {
    diffs.push_back({comparison.pair->baseline.repo, &current, {comparison.pair.get()}});
  }
  return diffs;
}

std::string short_place(const Place& place) {
  const std::string line = place.line > 0 ? fmt::format("{}:{}", place.path, place.line) : place.path;
  return place.origin.empty() ? line : fmt::format("{} (in {})", line, place.origin);
}

std::string describe_outcome(const Outcome& outcome, const Repo& current) {
  const engine::Reason& reason = outcome.reason;
  // As a finding, it is kept as free of secrets as one.
  const Finding shown =
      finding_of({.message = reason.text, .span = outcome.thing, .related = {{reason.place}}}, current);
  const std::string_view word = outcome_words.at(static_cast<std::size_t>(outcome.kind));
  std::string text =
      printable_line(fmt::format("{}: {}: {}", short_place(shown.place), word, shown.message)) + '\n';
  const Place& about = reason.place ? shown.related.front().place : shown.place;
  if (!about.excerpt.lines.empty()) {
    text += fmt::format("  at {}: {}\n", printable(short_place(about)), trim(about.excerpt.lines.front()));
  } else if (about.path != shown.place.path) {
    text += fmt::format("  at {}\n", printable(short_place(about)));
  }
  if (!reason.written_at) return text;
  return text +
         fmt::format("  by {}:{}\n", printable(reason.written_at.path()), reason.written_at.start().line);
}

std::string describe_nothing(std::span<const Outcome> outcomes, std::string_view id, std::string_view scope) {
  std::string text = fmt::format("`{}` had nothing to look at{}\n", id,
                                 scope.empty() ? "" : fmt::format(" in `{}`", printable(scope)));
  for (const Outcome& outcome : outcomes) text += fmt::format("  {}\n", printable(outcome.reason.text));
  return text;
}

std::string count_outcomes(std::span<const Outcome> outcomes) {
  std::vector<std::string> counts;
  for (std::size_t kind = 0; kind < outcome_words.size(); ++kind) {
    const auto count = std::ranges::count(outcomes, static_cast<Outcome::Kind>(kind), &Outcome::kind);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, outcome_words.at(kind)));
  }
  return join(counts, ", ") + '\n';
}

/// What keeps a finding from a report although the query gives it.
std::string describe_settings(const LintFile& lint, const Project& project,
                              std::span<const Outcome> outcomes) {
  const std::optional<ActiveLint> active = activate(lint, {}, project.settings());
  if (!active || !active->is_on_at(project.scope())) return "the settings turn this lint off here\n";
  if (!project.is_linted_by(lint.id, project.scope())) return "the settings exclude this path\n";
  if (!has_item(outcomes, Outcome::Kind::reported, &Outcome::kind)) return {};
  return "a report leaves out what is excluded, accepted, ignored by a comment or superseded by another "
         "lint\n";
}

/// A file that cannot be read is a common reason for silence.
std::string describe_notices(const Project& project, const Repo& current) {
  std::string text;
  for (const Remark& notice : notices_of(current)) {
    if (!notice.place.path.empty() && !is_within(notice.place.path, project.scope())) continue;
    text += fmt::format("notice: {}\n", printable(notice.text()));
  }
  return text;
}

/// Sorts by place. Where one operation has a finding, the silence of the others tells nothing.
void drop_repeats(std::vector<Outcome>& outcomes) {
  const auto words_of = [](const Outcome& outcome) {
    const auto& [kind, thing, reason] = outcome;
    return std::tuple(thing.path(), thing.start(), thing.end, kind, std::string_view(reason.text));
  };
  std::ranges::sort(outcomes, {}, [&](const Outcome& outcome) {
    return std::pair(words_of(outcome), outcome.reason.written_at.begin);
  });
  const auto adds_nothing = [&](const Outcome& kept, const Outcome& next) {
    const bool is_found = kept.thing == next.thing && kept.kind == Outcome::Kind::reported;
    return words_of(kept) == words_of(next) || (is_found && next.kind != kept.kind);
  };
  outcomes.erase(std::unique(outcomes.begin(), outcomes.end(), adds_nothing), outcomes.end());
}

}  // namespace

std::string why(const Project& project, const WhyRequest& request) {
  const LintFile& lint = require_lint(project.library(), request.lint);
  const Repo& current = request.tree.open(project.workspace());
  const std::vector<Diff> diffs = diffs_for(lint, project, current, request.baseline);
  EntryPoints roots{.repos = {&current}};
  for (const Diff& diff : diffs) roots.diffs.push_back(&diff);

  engine::Session session(product_graph(), roots);
  const ActiveLint active =
      activate(lint, {.select = {lint.id}}, project.settings()).value_or(ActiveLint{&lint});
  std::vector<Outcome> outcomes =
      lint.compiled().why(session, active.options_at(project.scope()),
                          [&](Span span) { return is_within(span.path(), project.scope()); });
  drop_repeats(outcomes);
  const std::string remarks = describe_settings(lint, project, outcomes) + describe_notices(project, current);
  const auto is_nowhere = [](const Outcome& outcome) { return !outcome.thing; };
  if (std::ranges::all_of(outcomes, is_nowhere))
    return describe_nothing(outcomes, lint.id, project.scope()) + remarks;

  std::erase_if(outcomes, is_nowhere);
  std::string text;
  for (const Outcome& outcome : outcomes) text += describe_outcome(outcome, current);
  return text + '\n' + count_outcomes(outcomes) + remarks;
}

}  // namespace seamlint::driver
