#include "engine/lint/why.h"

#include <algorithm>
#include <unordered_map>

#include "base/lists.h"

namespace seamlint::engine {
namespace {

/// A join stops many rows at one step for one thing, and a few of them show how.
constexpr std::size_t max_outcomes_of_thing = 3;

class Tracer final : public Observer {
 public:
  Tracer(const Plan& plan, const FindingForm& form, Session& session, const PlaceFilter& is_of_interest)
      : plan_(plan),
        form_(form),
        graph_(session.graph()),
        is_of_interest_(is_of_interest),
        executor_(plan, session, ignore_row_) {
    visits_without_index = max_visits_without_index;
  }

  std::vector<Outcome> run() && {
    executor_.run(this);
    std::vector<Outcome> all;
    for (const Vertex vertex : order_) add_all(all, things_[vertex].outcomes);
    if (order_.empty() && nowhere_.step != nullptr) add_all(all, nowhere_.outcomes);
    return all;
  }

  void arrived(const Step& step, bool is_doubtful) override {
    record(step, is_doubtful ? 0 : 1, [&] {
      if (is_doubtful)
        return Outcome{.kind = Outcome::Kind::unproven, .reason = inspector_.why_doubtful(plan_.block)};
      return Outcome{.kind = Outcome::Kind::reported,
                     .reason = {form_.fill(executor_.current_row()).message}};
    });
  }

  void stopped(const Step& step) override {
    record(step, 0, [&] { return Outcome{.reason = inspector_.why_stopped(step)}; });
  }

  void met_gap(const Step& step) override {
    record(step, 1, [&] {
      return Outcome{.kind = Outcome::Kind::unproven, .reason = inspector_.why_incomplete(step)};
    });
  }

 private:
  /// The furthest that the rows through a vertex got.
  struct Progress {
    const Step* step = nullptr;
    int rank = 0;
    std::vector<Outcome> outcomes;
    std::size_t attempts = 0;

    /// False if other rows got further.
    bool advance(const Step& to, int new_rank) {
      const auto order = step == nullptr ? std::strong_ordering::greater
                                         : std::pair(&to, new_rank) <=> std::pair(step, rank);
      if (std::is_gt(order)) *this = {&to, new_rank};
      return std::is_gteq(order);
    }

    void add(Span thing, const std::function<Outcome()>& describe) {
      if (attempts++ >= max_outcomes_of_thing) return;
      Outcome outcome = describe();
      outcome.thing = thing;
      add_once(outcomes, std::move(outcome));
    }
  };

  /// How well a scope stands for a row: where the finding would point, else the last one on the way there.
  bool leads_to_report(ScopeId scope) const {
    return std::ranges::any_of(plan_.query->outputs, [&](const Output& output) {
      return output.subject.name == "report" && output.subject.kind == Subject::Kind::place &&
             plan_.query->encloses(scope, output.subject.scope);
    });
  }

  /// Of two ends at one step, that of the higher `rank` counts as further.
  void record(const Step& step, int rank, const std::function<Outcome()>& describe) {
    Vertex thing;
    bool is_furthest = false;
    bool has_place = false;
    for (const Step& earlier : std::span(plan_.block.data(), &step)) {
      if (earlier.kind != Step::Kind::expand) continue;
      const Vertex vertex = inspector_.vertex_of(earlier.expansion->scope);
      const Span span = graph_.span_of(vertex);
      has_place = has_place || span;
      if (!span || !is_of_interest_(span)) continue;
      const auto [known, is_new] = things_.try_emplace(vertex);
      if (is_new) order_.push_back(vertex);
      const bool has_advanced = known->second.advance(step, rank);
      if (thing && !leads_to_report(earlier.expansion->scope)) continue;
      thing = vertex;
      is_furthest = has_advanced;
    }
    if (is_furthest) things_[thing].add(graph_.span_of(thing), describe);
    if (!has_place && nowhere_.advance(step, rank)) nowhere_.add({}, describe);
  }

  const Plan& plan_;
  const FindingForm& form_;
  const Graph& graph_;
  const PlaceFilter& is_of_interest_;
  const RowSink ignore_row_ = [](std::span<const Value> /*row*/) { return true; };
  Executor executor_;
  Inspector inspector_{executor_};
  std::unordered_map<Vertex, Progress, VertexHash> things_;
  std::vector<Vertex> order_;
  Progress nowhere_;
};

}  // namespace

std::vector<Outcome> trace_outcomes(const Plan& plan, const FindingForm& form, Session& session,
                                    const PlaceFilter& is_of_interest) {
  return Tracer(plan, form, session, is_of_interest).run();
}

}  // namespace seamlint::engine
