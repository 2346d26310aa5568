#include "adapters/links/commands/absence.h"

#include <algorithm>
#include <map>
#include <utility>

#include "adapters/links/commands/signs.h"
#include "adapters/links/commands/writers.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

/// The legs of a matrix mostly write alike.
constexpr std::size_t max_moments = 64;

struct MomentsByPlace {
  explicit MomentsByPlace(const Repo& repo) {
    for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
      for (const ci::Step& step : leg->steps) {
        if (step.uses) add(step.uses->written, {&step});
        for (const Command& command : step.commands) {
          if (command.kind == Command::Kind::shell) add(command.span(), {&step, &command});
        }
      }
    }
  }

  void add(Span place, Moment moment) {
    std::vector<Moment>& moments = all[{place.source, place.begin}];
    if (moments.size() < max_moments) moments.push_back(moment);
  }

  std::map<std::pair<const Source*, std::uint32_t>, std::vector<Moment>> all;
};

}  // namespace

std::string_view Sign::description() const {
  static const auto rows = embedded_table("adapters/links/commands/signs.tsv");
  return std::ranges::find_if(rows, [&](const auto& row) { return row[0] == kind; })->at(1);
}

Fact<bool> Sign::makes_it() const {
  if (is_certain) return true;
  return Doubt(std::string(description()), span);
}

Partial<Sign> Absence::writers() const {
  if (moments.empty()) return {writers_anywhere(*repo, path).writers};
  Partial<Sign> found;
  for (const Moment& moment : moments) {
    const Writers before = writers_before(moment, path);
    add_all(found.items, before.writers);
    found.complete &= before.is_complete;
  }
  return found;
}

std::vector<Sign> Absence::signs() const {
  std::vector<Sign> found = signs_in_tree(*repo, path);
  for (const Moment& moment : moments) add_all(found, writers_before(moment, path).signs);
  const Writers& anywhere = writers_anywhere(*repo, path);
  add_all(found, anywhere.signs);
  if (moments.empty()) return found;
  // Code that is not followed may start a recipe or a script. What another job writes stays there.
  for (const Sign& writer : anywhere.writers) {
    if (writer.kind != "artifact" && !is_ci_file(file_of(writer.span)))
      found.push_back({"other_command", writer.span});
  }
  return found;
}

bool Absence::may_be_made() const {
  const Partial<Sign> found = writers();
  return !found.items.empty() || !found.complete || (!signs().empty() && !removal());
}

Doubt why_unknown(const Repo& repo, std::string_view path) {
  if (repo.is_in_submodule(path)) return {fmt::format("`{}` lies in a submodule", path), {}};
  if (repo.git_ignores(path)) return {fmt::format("git ignores `{}`, so something may make it", path), {}};
  return unknown;
}

Fact<Absence> absence_of(const Repo& repo, std::string_view path, std::vector<Moment> moments) {
  const Truth exists = path.empty() ? Truth::yes : repo.exists(path);
  if (exists == Truth::no) return Absence{&repo, std::string(path), std::move(moments)};
  if (exists == Truth::yes) return std::nullopt;
  return why_unknown(repo, path);
}

bool may_be_made(const Fact<Absence>& absence) {
  return absence ? absence->may_be_made() : absence.is_unknown();
}

std::vector<Moment> moments_at(Span place) {
  const auto& all = seamlint::repo_of(place).get<MomentsByPlace>().all;
  const auto found = all.find({place.source, place.begin});
  return found != all.end() ? found->second : std::vector<Moment>();
}

}  // namespace seamlint::commands
