#include <algorithm>

#include "base/path.h"
#include "engine/compute/paths.h"
#include "engine/exec/executor.h"
#include "engine/plan/joins.h"

namespace seamlint::engine {
namespace {

/// A scan shorter than this costs less than keeping track of it.
constexpr std::uint64_t long_scan = 12;

std::size_t mix_hash(std::size_t seed, const Value& value) { return seed * 0x100000001B3ULL + value.hash(); }

std::size_t hash_of_alternative(std::size_t seed, std::size_t position, const Value& value) {
  return mix_hash(mix_hash(seed, Value::natural(position)), value);
}

/// A path, and if wanted each folder around it.
std::span<const Value> path_keys(const Value& side, bool has_folders, Arena& arena) {
  if (side.is_null()) return {};
  std::vector<std::string_view> paths = {bare_path(side.as_string())};
  while (has_folders && !paths.back().empty()) paths.push_back(parent_path(paths.back()));
  return to_value(paths, arena).as_list();
}

enum class KeySide { subject, operand };

/// The values under which one side of a list filter is filed or sought.
std::span<const Value> key_items(Comparison comparison, KeySide side, const Value& value, Arena& arena) {
  const bool is_subject = side == KeySide::subject;
  if (comparison == Comparison::under) return path_keys(value, is_subject, arena);
  if (comparison == Comparison::encloses) return path_keys(value, !is_subject, arena);
  const bool is_single = comparison == (is_subject ? Comparison::one_of : Comparison::contains);
  return is_single ? std::span(&value, 1) : value.as_list();
}

}  // namespace

/// An edge is scanned until it turns out to be scanned again and again from the same vertex. So a query that
/// needs few rows fills no index, and neither does one whose adapter looks keys up itself.
bool Executor::expand_or_probe(const Step& step, bool is_doubtful) {
  const Observer* observer = frame_.observer;
  if (observer != nullptr && total_visits_ < observer->visits_without_index) return expand(step, is_doubtful);
  ScopeState& scope = states_[step.expansion->scope];
  const Vertex parent = slots_[step.expansion->parent];
  const auto found = scope.joins.empty() ? scope.joins.end() : scope.joins.find(parent);
  if (found == scope.joins.end()) {
    const std::uint64_t visits_before = visits_in(step, *step.join);
    const bool is_wanted = expand(step, is_doubtful);
    if (visits_in(step, *step.join) - visits_before >= long_scan) scope.joins.try_emplace(parent);
    return is_wanted;
  }

  JoinState& state = found->second;
  const Join* better = state.join == nullptr ? step.join : state.join->longer;
  if (better != nullptr && (state.join == nullptr || state.work > 2 * state.index->size())) {
    state = {.join = better, .index = &index_for(*better, parent)};
  }
  const Arena::Mark mark = scratch_.mark();
  const bool can_probe = find_matches(*state.join, *state.index, scope.matches);
  scratch_.rewind(mark);
  return can_probe ? probe(step, state, is_doubtful) : expand(step, is_doubtful);
}

std::uint64_t Executor::visits_in(const Step& step, const Join& join) const {
  std::uint64_t visits = 0;
  for (const Step& covered : std::span(&step, join.length)) visits += counts_[covered.id].visited;
  return visits;
}

const JoinIndex& Executor::index_for(const Join& join, Vertex parent) {
  const auto& by_parent = session_.indexes().by_signature.get(
      signature_of(plan_, join), [] { return OnceMap<Vertex, JoinIndex, VertexHash>(); });
  return by_parent.get(parent, [&] {
    JoinIndex index(join.scopes.size());
    const Arena::Mark mark = scratch_.mark();
    const Frame outer = std::exchange(frame_, {.join = &join, .index = &index});
    run_from(join.build.data(), false);
    frame_ = outer;
    scratch_.rewind(mark);
    // A subset is met through any one of its items.
    if (join.list_key != nullptr && join.list_key->op.comparison == Comparison::subset_of) {
      index.keep_rarest_postings();
    }
    index.seal();
    return index;
  });
}

bool Executor::record_row(bool is_doubtful) {
  const Join& join = *frame_.join;
  JoinIndex& index = *frame_.index;
  const JoinIndex::Row row = index.add_row(slots_, join.scopes, is_doubtful);

  bool has_absent_key = false;
  bool has_unknown_key = false;
  const auto read_key = [&](const Test& key) {
    const Value value = read(key.subject);
    has_absent_key = has_absent_key || !slots_[key.subject.home];
    has_unknown_key = has_unknown_key || value.is_unknown();
    return value;
  };
  std::size_t hash = 0;
  for (const Test* key : join.equal_keys) hash = mix_hash(hash, read_key(*key));
  const Value list = join.list_key != nullptr ? read_key(*join.list_key) : Value();
  const Comparison comparison = join.list_key != nullptr ? join.list_key->op.comparison : Comparison::equal;

  // Its known parts can make `under` or `encloses` true.
  const bool is_partly_known = !list.known_parts().empty();
  if (has_unknown_key && !is_partly_known) {
    index.add_gap({row});
  } else if (is_partly_known || has_absent_key ||
             (comparison == Comparison::subset_of && list.as_list().empty())) {
    index.post_everywhere(row);
  } else if (!join.alternative_keys.empty()) {
    post_alternatives(row, hash);
  } else if (join.list_key == nullptr) {
    index.post(hash, row);
  } else {
    for (const Value& item : key_items(comparison, KeySide::subject, list, scratch_))
      index.post(mix_hash(hash, item), row);
  }
  return true;
}

/// An unknown alternative leaves the others to decide, so such a row is a candidate for every key.
void Executor::post_alternatives(JoinIndex::Row row, std::size_t hash) {
  const auto& keys = frame_.join->alternative_keys;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Value value = read(keys[i]->subject);
    if (value.is_unknown() || !slots_[keys[i]->subject.home]) return frame_.index->post_everywhere(row);
    frame_.index->post(hash_of_alternative(hash, i, value), row);
  }
}

/// False if the tags do not narrow the rows down.
bool Executor::find_matches(const Join& join, const JoinIndex& index, Matches& matches) {
  const auto narrows = [&](const Test* key) {
    return !is_absent(key->operand) && !value_of(key->operand).is_unknown();
  };
  if (!std::ranges::all_of(join.equal_keys, narrows)) return false;
  std::size_t hash = 0;
  for (const Test* key : join.equal_keys) hash = mix_hash(hash, value_of(key->operand));

  matches.clear();
  matches.add(index.wildcards(), 0);
  if (!join.alternative_keys.empty()) {
    if (!std::ranges::all_of(join.alternative_keys, narrows)) return false;
    for (std::size_t i = 0; i < join.alternative_keys.size(); ++i) {
      const std::size_t key = hash_of_alternative(hash, i, value_of(join.alternative_keys[i]->operand));
      matches.add(index.bucket(key), key);
    }
    return true;
  }
  if (join.list_key == nullptr) {
    matches.add(index.bucket(hash), hash);
    return true;
  }
  if (!narrows(join.list_key)) return false;
  const Comparison comparison = join.list_key->op.comparison;
  const Value operand = value_of(join.list_key->operand);
  std::span<const Value> items = key_items(comparison, KeySide::operand, operand, scratch_);
  if (comparison == Comparison::superset_of) {
    if (items.empty()) return false;
    const auto rows_with = [&](const Value& item) { return index.bucket(mix_hash(hash, item)).size(); };
    items = {std::ranges::min_element(items, {}, rows_with), 1};
  }
  for (const Value& item : items) matches.add(index.bucket(mix_hash(hash, item)), mix_hash(hash, item));
  return true;
}

bool Executor::probe(const Step& step, JoinState& state, bool is_doubtful) {
  const Join& join = *state.join;
  const JoinIndex& index = *state.index;
  ++counts_[step.id].probes;
  const auto run_row = [&](JoinIndex::Row row) {
    const Arena::Mark mark = scratch_.mark();
    bool is_row_doubtful = is_doubtful || index.is_doubtful(row);
    const bool is_dropped = (is_row_doubtful && !follows_doubt()) ||
                            !replay(join, index, row, join.replay.size(), is_row_doubtful);
    const bool is_wanted = is_dropped || run_from(&step + join.length, is_row_doubtful);
    if (step.expansion->frees_values) scratch_.rewind(mark);
    return is_wanted;
  };

  Matches& matches = states_[step.expansion->scope].matches;
  const std::uint64_t visits_before = total_visits_;
  bool is_wanted = true;
  while (const auto row = is_wanted ? matches.next() : std::nullopt) {
    ++total_visits_;
    is_wanted = run_row(*row);
  }
  if (total_visits_ == visits_before && index.gaps().empty()) note_empty(step, join.equal_keys);
  if (const std::uint64_t work = total_visits_ - visits_before; work >= long_scan) state.work += work;

  for (const JoinIndex::Gap& gap : index.gaps()) {
    if (!is_wanted || !follows_doubt()) break;
    if (!gap.step) {
      is_wanted = run_row(gap.row);
      continue;
    }
    const Step& edge = join.build[*gap.step];
    bool is_gap_doubtful = true;
    if (replay(join, index, gap.row, edge.replay_count, is_gap_doubtful)) note_incomplete(edge);
  }
  return is_wanted;
}

/// Puts a row of the index in place and runs the first `steps` that the index left out.
bool Executor::replay(const Join& join, const JoinIndex& index, JoinIndex::Row row, std::size_t steps,
                      bool& is_doubtful) {
  const std::span<const Vertex> vertices = index.vertices(row);
  for (std::size_t i = 0; i < vertices.size(); ++i) slots_[join.scopes[i]] = vertices[i];
  return std::ranges::all_of(std::span(join.replay).first(steps),
                             [&](const Step& step) { return apply(step, is_doubtful); });
}

}  // namespace seamlint::engine
