#include "adapters/api/cpp/pair/undecided.h"

#include <algorithm>

#include "adapters/api/cpp/pair/whereabouts.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

constexpr const char* define_help =
    "if it needs a macro or a header from the build, pass `-D NAME` or `-I DIR`";

/// Counts the affected declarations by their cause.
class Causes {
 public:
  /// A header that is missing explains all errors in those that include it.
  void add(const cpp::Header& header, const Diagnostic& error) {
    const cpp::Header* missing = nullptr;
    for (const cpp::Header* reached : header.reach()) {
      const bool is_empty_stand_in = reached->file == nullptr && reached->text.empty();
      if (is_empty_stand_in && (missing == nullptr || reached->name < missing->name)) missing = reached;
    }
    Diagnostic cause = {error.span, error.message, define_help};
    if (missing != nullptr) {
      cause.message = fmt::format("`{}` was not found, and then: {}", missing->name, error.message);
      cause.help = fmt::format("pass `-I DIR` with the folder that holds `{}`", missing->name);
    }
    const std::string key = missing != nullptr               ? missing->name
                            : header.problem.message.empty() ? header.name
                                                             : header.problem.message;
    ++causes_.try_emplace(key, Cause{cause}).first->second.count;
  }

  std::vector<Diagnostic> diagnostics() const {
    std::vector<Diagnostic> all;
    all.reserve(causes_.size());
    for (const auto& [key, cause] : causes_) {
      all.push_back({cause.first.span,
                     fmt::format("{} could not be compared: {}", plural(cause.count, "declaration"),
                                 cause.first.message),
                     cause.first.help});
    }
    return all;
  }

 private:
  struct Cause {
    Diagnostic first;
    std::size_t count = 0;
  };

  std::map<std::string, Cause> causes_;
};

/// The unparsed code of `api` that `other` does not have token for token.
std::vector<const cpp::Unparsed*> changed_code(const cpp::Api& api, const cpp::Api& other) {
  std::multiset<std::string_view> known;
  for (const cpp::Unparsed& part : other.unparsed()) known.insert(part.tokens);
  std::vector<const cpp::Unparsed*> changed;
  for (const cpp::Unparsed& part : api.unparsed()) {
    if (part.header->is_third_party) continue;
    const auto same = known.find(part.tokens);
    if (same != known.end()) {
      known.erase(same);
      continue;
    }
    // The other version may have the same tokens and yet compile.
    const cpp::Header* twin = counterpart_of(*part.header, other);
    if (twin == nullptr || !contains(join(twin->lexed.tokens, " "), part.tokens)) changed.push_back(&part);
  }
  return changed;
}

/// Whether no header that old code can include leads to it.
bool is_out_of_old_reach(const cpp::Header& header, const Comparison& comparison) {
  return std::ranges::none_of(comparison.current().stage().headers(), [&](const cpp::Header& other) {
    return other.reach().contains(&header) && counterpart_of(other, comparison.baseline()) != nullptr;
  });
}

void add_item(Causes& causes, const ItemPair& pair, const cpp::Api& current,
              const std::vector<const cpp::Unparsed*>& counted) {
  const cpp::Header& old_header = *pair.item->source->header;
  const cpp::Header* header = counterpart_of(old_header, current);
  if (header != nullptr && header->state == cpp::Header::State::skipped)
    return causes.add(*header, header->problem);
  const auto names_item = [&](const cpp::Unparsed* part) {
    return cpp::has_token(part->tokens, pair.item->name);
  };
  if (std::ranges::any_of(counted, names_item)) return;
  const auto& errors = current.unparsed();
  const auto first = std::find_if(errors.begin(), errors.end(),
                                  [&](const cpp::Unparsed& part) { return part.header == header; });
  const Diagnostic undeclared{
      pair.old_entity->span,
      fmt::format("`{}` is no longer declared in a header that could be read", pair.item->path())};
  causes.add(header != nullptr ? *header : old_header, first != errors.end() ? first->error : undeclared);
}

std::vector<Diagnostic> unreadable_headers(const Comparison& comparison) {
  std::vector<Diagnostic> found;
  for (const cpp::Api* api : {&comparison.baseline(), &comparison.current()}) {
    for (const cpp::Header& header : api->stage().headers()) {
      if (header.state == cpp::Header::State::parsed && !header.is_third_party && is_unreadable(header))
        found.push_back({header.file->whole(), "what this header declares could not be compared"});
    }
  }
  return found;
}

Diagnostic empty_api(const cpp::Api& api) {
  for (const cpp::Header& header : api.stage().headers()) {
    if (header.state == cpp::Header::State::skipped)
      return {header.problem.span, "no public declaration could be read: " + header.problem.message,
              define_help};
  }
  if (!api.unparsed().empty())
    return {api.unparsed()[0].error.span,
            "no public declaration could be read: " + api.unparsed()[0].error.message, define_help};
  return {{},
          "the baseline's headers declare nothing public",
          "name the public headers with `--header`, or pass the `-D NAME` that they need"};
}

}  // namespace

std::vector<Diagnostic> undecided_parts(const Comparison& comparison) {
  const cpp::Api& baseline = comparison.baseline();
  const cpp::Api& current = comparison.current();
  // What else cannot be told follows from these.
  std::vector<Diagnostic> unreadable = unreadable_headers(comparison);
  if (!unreadable.empty()) return unreadable;
  if (baseline.items().empty()) return {empty_api(baseline)};

  Causes causes;
  std::vector<const cpp::Unparsed*> changed = changed_code(current, baseline);
  const std::vector<const cpp::Unparsed*> former = changed_code(baseline, current);
  std::erase_if(changed,
                [&](const cpp::Unparsed* part) { return is_out_of_old_reach(*part->header, comparison); });
  for (const cpp::Unparsed* part : changed) causes.add(*part->header, part->error);
  for (const cpp::Unparsed* part : former) {
    const auto is_twin = [&](const cpp::Unparsed* other) {
      return other->header->name == part->header->name;
    };
    if (std::ranges::none_of(changed, is_twin)) causes.add(*part->header, part->error);
  }
  for (const ItemPair& pair : comparison.matching().pairs()) {
    if (pair.status == Status::undecided) add_item(causes, pair, current, changed);
  }
  return causes.diagnostics();
}

}  // namespace seamlint::cpp_api
