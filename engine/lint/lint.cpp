#include "engine/lint/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "engine/exec/executor.h"
#include "engine/exec/explain.h"
#include "engine/language/checker.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"
#include "engine/language/parser.h"
#include "engine/lint/finding_form.h"
#include "engine/lint/why.h"
#include "engine/plan/planner.h"

namespace seamlint::engine {
namespace {

using Plans = std::vector<std::unique_ptr<const Plan>>;

/// Each row is kept as a finding or a related place, and rows can grow as the square of the input.
constexpr std::size_t max_rows = 1'000'000;

/// Keeps the first of the findings that have one place and item, with the related places of them all.
class FindingSet {
 public:
  void add(Finding finding) {
    const Span span = finding.span;
    const auto at_place =
        by_place_.try_emplace({span.source, span.begin, span.end, finding.item}, findings_.size());
    // The same words twice on one line would read as a repeat, whatever their columns.
    const auto on_line = by_line_.try_emplace({span.source, span.start().line, finding.message, finding.item},
                                              at_place.first->second);
    const std::size_t index = at_place.second ? on_line.first->second : at_place.first->second;
    at_place.first->second = index;

    std::vector<Related> related = std::move(finding.related);
    finding.related.clear();
    std::vector<Fix> fixes = std::exchange(finding.fixes, {});
    if (index == findings_.size()) findings_.push_back(std::move(finding));
    for (Fix& fix : fixes) {
      if (findings_[index].fixes.size() < max_fixes) add_once(findings_[index].fixes, std::move(fix));
    }
    for (Related& other : related) {
      if (related_.emplace(index, other.span.source, other.span.begin, other.message).second) {
        findings_[index].related.push_back(std::move(other));
      }
    }
  }

  bool has_one_like(const Finding& finding) const {
    return by_place_.contains({finding.span.source, finding.span.begin, finding.span.end, finding.item});
  }

  std::vector<Finding> take() { return std::move(findings_); }

 private:
  std::vector<Finding> findings_;
  std::map<std::tuple<const Source*, std::uint32_t, std::uint32_t, std::string>, std::size_t> by_place_;
  std::map<std::tuple<const Source*, std::uint32_t, std::string, std::string>, std::size_t> by_line_;
  std::set<std::tuple<std::size_t, const Source*, std::uint32_t, std::string>> related_;
};

/// Makes a note of the first doubtful row at each place.
class UnprovenRows final : public Observer {
 public:
  UnprovenRows(Executor& executor, const Plan& plan, const FindingForm& form, Unproven wanted,
               FindingSet& notes)
      : inspector_(executor), plan_(plan), form_(form), wanted_(wanted), notes_(notes) {}

  void arrived(const Step& /*step*/, bool is_doubtful) override {
    if (!is_doubtful) return;
    Arena outlines;
    Finding note = form_.fill(inspector_.outlined_row(outlines));
    if (!note.span || notes_.has_one_like(note)) return;
    note.severity = Severity::note;
    note.is_unproven = true;
    if (wanted_ == Unproven::explained) {
      const Reason cause = inspector_.why_doubtful(plan_.block);
      note.related.insert(note.related.begin(),
                          {cause.place ? cause.place : note.span, "unproven: " + cause.text});
    }
    notes_.add(std::move(note));
  }

 private:
  Inspector inspector_;
  const Plan& plan_;
  const FindingForm& form_;
  Unproven wanted_;
  FindingSet& notes_;
};

}  // namespace

struct Lint::Compiled {
  const Graph& graph;
  std::string id;
  const Source& source;
  syntax::QueryDocument document;
  std::vector<CheckedQuery> queries;
  std::vector<FindingForm> forms;
  std::vector<LintOption> options;
  std::vector<std::string> supersedes;
  Plans default_plans;

  Plans make_plans(const Variables& values) const {
    reject_unused(values, queries);
    Plans plans;
    for (const CheckedQuery& query : queries) plans.push_back(make_plan(graph, query, values));
    return plans;
  }

  void add_options(const syntax::Operation& operation) {
    for (const syntax::Parameter& variable : operation.variables) {
      if (has_item(options, variable.name.text, &LintOption::name)) continue;
      options.push_back({std::string(variable.name.text), variable.type.text(),
                         std::string(variable.default_value ? variable.default_value->span.text() : ""),
                         variable.description});
    }
  }
};

Lint::Lint(const Graph& graph, std::string id, const Source& source, const SharedFragments& fragments) {
  auto compiled =
      std::make_unique<Compiled>(Compiled{graph, std::move(id), source, parse_query_document(source)});
  const auto& operations = compiled->document.operations;
  if (operations.empty()) reject(source.whole(), "this lint has no query");
  compiled->queries = check_document(graph, compiled->document, fragments);
  const syntax::Directive* defaults = find_directive(operations.front(), "lint_defaults");
  for (std::size_t i = 0; i < operations.size(); ++i) {
    const FindingForm& form =
        compiled->forms.emplace_back(graph.schema(), operations[i], defaults, compiled->queries[i]);
    add_all(compiled->supersedes, form.supersedes());
    compiled->add_options(operations[i]);
  }
  // An option with no default can only be checked once the settings give it a value.
  const auto has_default = [](const LintOption& option) { return !option.default_value.empty(); };
  if (std::ranges::all_of(compiled->options, has_default)) compiled->default_plans = compiled->make_plans({});
  compiled_ = std::move(compiled);
}

Lint::Lint(Lint&&) noexcept = default;
Lint& Lint::operator=(Lint&&) noexcept = default;
Lint::~Lint() = default;

const std::string& Lint::id() const { return compiled_->id; }
const Source& Lint::source() const { return compiled_->source; }
const std::string& Lint::description() const { return compiled_->document.operations.front().description; }
std::span<const LintOption> Lint::options() const { return compiled_->options; }
std::span<const std::string> Lint::supersedes() const { return compiled_->supersedes; }

bool Lint::is_fallback() const { return std::ranges::any_of(compiled_->forms, &FindingForm::is_fallback); }

Severity Lint::severity() const {
  return std::ranges::max_element(compiled_->forms, {}, &FindingForm::severity)->severity();
}

std::optional<Bump> Lint::bump() const {
  return std::ranges::max_element(compiled_->forms, {}, &FindingForm::bump)->bump();
}

bool Lint::starts_at(std::string_view entry_point) const {
  return std::ranges::any_of(compiled_->queries, [&](const CheckedQuery& query) {
    return query.scopes[1].edge.text == entry_point;
  });
}

std::vector<const syntax::Fragment*> Lint::shared_fragments() const {
  std::vector<const syntax::Fragment*> shared;
  for (const CheckedQuery& query : compiled_->queries) {
    for (const syntax::Fragment* fragment : query.used_fragments) {
      if (fragment->span.source != &source()) add_once(shared, fragment);
    }
  }
  return shared;
}

void Lint::check_options(const Variables& options) const { compiled_->make_plans(options); }

std::vector<Finding> Lint::run(Session& session, const Variables& options, Unproven unproven) const {
  const bool is_default = options.empty() && !compiled_->default_plans.empty();
  const Plans own_plans = is_default ? Plans() : compiled_->make_plans(options);
  FindingSet findings;
  FindingSet notes;
  std::size_t rows = 0;
  for (std::size_t i = 0; i < compiled_->forms.size(); ++i) {
    const RowSink add_finding = [&](std::span<const Value> row) {
      Finding finding = compiled_->forms[i].fill(row);
      rows += std::max<std::size_t>(finding.related.size(), 1);
      if (rows > max_rows) {
        throw Error(
            fmt::format("`{}` reports over {} places, among them `{}`", id(), max_rows, finding.span.path()),
            "exclude the files that it reports, or turn it off");
      }
      finding.lint = id();
      finding.fixes = compiled_->forms[i].fixes(row, finding.span);
      findings.add(std::move(finding));
      return true;
    };
    const Plan& plan = *(is_default ? compiled_->default_plans : own_plans)[i];
    Executor executor(plan, session, add_finding);
    UnprovenRows doubtful(executor, plan, compiled_->forms[i], unproven, notes);
    executor.run(unproven == Unproven::dropped ? nullptr : &doubtful);
  }
  std::vector<Finding> all = findings.take();
  for (Finding& note : notes.take()) {
    note.lint = id();
    if (!findings.has_one_like(note)) all.push_back(std::move(note));
  }
  return all;
}

std::vector<Outcome> Lint::why(Session& session, const Variables& options,
                               const PlaceFilter& is_of_interest) const {
  std::vector<Outcome> all;
  const Plans plans = compiled_->make_plans(options);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    add_all(all, trace_outcomes(*plans[i], compiled_->forms[i], session, is_of_interest));
  }
  return all;
}

std::string Lint::explain(Session& session, const Variables& options) const {
  std::string text;
  for (const auto& plan : compiled_->make_plans(options)) {
    if (!text.empty()) text += '\n';
    text += explain_plan(*plan, session, [](std::span<const Value> /*row*/) { return true; });
  }
  return text;
}

}  // namespace seamlint::engine
