#include "adapters/api/cpp/read/units.h"

#include <algorithm>

#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/api/cpp/read/repair.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

using Headers = std::vector<Header*>;

/// Each round mends all that the last one showed, so a few are enough.
constexpr int most_repair_rounds = 12;

Unit parse_headers(const Stage& stage, const Flags& flags, std::span<const Header* const> headers,
                   Language language, bool wants_declarations) {
  UnitRequest request{.root = stage.root(),
                      .text = fmt::format("#include \"{}/{}\"\n", stage.root(), stand_ins_path),
                      .arguments = stage.with_include_flags(flags.arguments),
                      .is_cpp = language == Language::cpp,
                      .wants_declarations = wants_declarations};
  request.arguments.push_back("-std=" + (request.is_cpp ? flags.cpp_standard : flags.c_standard));

  for (const Header* header : headers)
    request.text += fmt::format("#include \"{}/{}\"\n", stage.root(), header->staged);
  // libclang does not record an `#undef`, but it does record a test that finds a macro defined.
  for (const Header& header : stage.headers()) {
    for (const Directive& directive : header.lexed.directives) {
      if (directive.name == "undef" && is_identifier(directive.argument(0))) {
        request.text += fmt::format("#ifdef {}\n#endif\n", directive.argument(0));
      }
    }
  }
  return stage.compiler().parse(request);
}

/// The fewest headers that mention all others, the widest first.
Headers umbrellas_of(const Headers& headers) {
  std::map<const Header*, std::set<Header*>> covers;
  for (Header* header : headers)
    covers[header] = closure_of(header, [](const Header& one) { return one.mentions; });
  Headers ranked = headers;
  std::sort(ranked.begin(), ranked.end(), [&](const Header* left, const Header* right) {
    return std::tuple(covers[right].size(), right->mentions.size(), std::string_view(left->name)) <
           std::tuple(covers[left].size(), left->mentions.size(), std::string_view(right->name));
  });
  std::set<Header*> covered;
  std::erase_if(ranked, [&](Header* header) {
    if (covered.contains(header)) return true;
    covered.insert(covers[header].begin(), covers[header].end());
    return false;
  });
  return ranked;
}

template <class Test>
Headers public_headers(Stage& stage, Test test) {
  Headers found;
  for (Header& header : stage.headers()) {
    if (header.is_public && test(header)) found.push_back(&header);
  }
  return found;
}

/// Whether the `#error` at `place` stands right under a test such as `#ifndef _WIN32`.
bool demands_other_platform(const Header& header, Place place) {
  const std::vector<Directive>& all = header.lexed.directives;
  const auto error = std::ranges::find_if(
      all, [&](const Directive& one) { return starts_within(header.text_at(place), one.text); });
  if (error == all.begin() || error == all.end()) return false;
  const Directive* test = &error[-1];
  if (test->name == "else" && test != all.data()) return names_other_platform(header.name);
  return test->name.starts_with("if") && names_other_platform(test->text);
}

/// Whether some code of `header` is only for when `macro` is not defined.
bool has_code_without(const Header& header, std::string_view macro) {
  // For each open condition, whether it names the macro.
  std::vector<bool> open;
  for (const Directive& one : header.lexed.directives) {
    if (one.name.starts_with("if")) {
      open.push_back(has_item(one.arguments, macro));
      const std::string test = replace_all(join(one.arguments, ""), "(", "");
      if (open.back() && (one.name == "ifndef" || contains(test, fmt::format("!defined{}", macro))))
        return true;
    } else if (!open.empty()) {
      if (one.name.starts_with("el") && open.back()) return true;
      if (one.name == "endif") open.pop_back();
    }
  }
  return false;
}

/// The one header that `wrapper` includes, if it first defines a switch that takes some of that header away.
Header* switched_by(const Header& wrapper) {
  if (wrapper.mentions.size() != 1) return nullptr;
  for (const Directive& own : wrapper.lexed.directives) {
    if (own.included_name()) break;
    const bool is_switch =
        own.name == "define" && own.arguments.size() == 1 && !wrapper.is_guard(own.argument(0));
    if (is_switch && has_code_without(*wrapper.mentions[0], own.argument(0))) return wrapper.mentions[0];
  }
  return nullptr;
}

class UnitPlanner {
 public:
  UnitPlanner(Stage& stage, const Flags& flags) : stage_(stage), flags_(flags) {}

  std::vector<Unit> run() {
    for (const Language language : {Language::c, Language::cpp}) {
      const auto is_pending = [&](const Header& header) {
        return header.state == Header::State::unread && language_of(header, flags_) == language;
      };
      for (const Header* header : public_headers(stage_, is_pending)) {
        // Those who include it directly get it without the switch.
        const Header* inner = switched_by(*header);
        if (inner == nullptr || !inner->is_public || !is_pending(*inner)) continue;
        Unit unit = parse_alone(stage_, flags_, *inner, language, true);
        if (unit.errors.empty()) accept(std::move(unit));
      }
      const Headers umbrellas = umbrellas_of(public_headers(stage_, is_pending));
      read_together(umbrellas, language);
      read_each(public_headers(stage_, is_pending), umbrellas, language);
    }
    return std::move(units_);
  }

 private:
  Header* header_at(const Unit& unit, std::uint32_t file) const {
    return file == Place::outside ? nullptr : stage_.find(unit.files[file]);
  }

  /// Any other `#error` wants a macro from the build or the user, and the compiler reads on past it.
  bool refuses_platform(const Unit& unit, const ParseError& error) const {
    const Header* header = error.is_error_directive ? header_at(unit, error.place.file) : nullptr;
    return header != nullptr && demands_other_platform(*header, error.place);
  }

  void read_together(Headers headers, Language language) {
    for (int round = 1; !headers.empty(); ++round) {
      Unit unit = parse_headers(stage_, flags_, headers, language, true);
      if (round < most_repair_rounds &&
          (drop_misfits(unit, headers) || supply_includes(unit) || supply_names(unit)))
        continue;
      return accept(std::move(unit));
    }
  }

  /// Takes out the headers that refuse this platform, or that clash with an earlier one.
  bool drop_misfits(const Unit& unit, Headers& headers) const {
    std::set<std::uint32_t> refusing;
    std::set<std::uint32_t> clashing;
    for (const ParseError& error : unit.errors) {
      if (refuses_platform(unit, error)) refusing.insert(error.place.file);
      if (contains(error.message, "redefinition") || contains(error.message, "conflicting types"))
        clashing.insert(error.place.file);
    }
    for (const Inclusion& inclusion : unit.inclusions) {
      if (!inclusion.is_found && is_other_platform_header(inclusion.name))
        refusing.insert(inclusion.place.file);
    }
    if (refusing.empty() && clashing.empty()) return false;

    std::vector<std::vector<const std::string*>> edges(unit.files.size());
    for (const Inclusion& inclusion : unit.inclusions) {
      if (inclusion.target != Place::outside)
        edges[inclusion.place.file].push_back(&unit.files[inclusion.target]);
    }
    const auto index_of = [&](const std::string& file) {
      return static_cast<std::uint32_t>(&file - unit.files.data());
    };
    std::set<const std::string*> seen;
    return 0 < std::erase_if(headers, [&](const Header* header) {
             const auto own = std::find(unit.files.begin(), unit.files.end(), header->staged);
             if (own == unit.files.end()) return false;
             const bool is_first = seen.empty();
             bool is_misfit = false;
             for (const std::string* file :
                  closure_of(&*own, [&](const std::string& one) { return edges[index_of(one)]; })) {
               const bool clashes =
                   seen.insert(file).second && !is_first && clashing.contains(index_of(*file));
               is_misfit = is_misfit || clashes || refusing.contains(index_of(*file));
             }
             return is_misfit;
           });
  }

  bool supply_includes(const Unit& unit) {
    bool is_changed = false;
    for (const Inclusion& inclusion : unit.inclusions) {
      if (inclusion.is_found) continue;
      if (is_one_of(inclusion.name, {"stddef.h", "stdarg.h", "stdio.h", "stdlib.h"})) {
        throw Error(fmt::format("libclang finds no `{}`", inclusion.name),
                    "install the headers of clang and of the C library (`libclang-common-19-dev` and "
                    "`libc6-dev` on Debian)");
      }
      is_changed = stage_.supply(header_at(unit, inclusion.place.file), inclusion.name) || is_changed;
    }
    return is_changed;
  }

  bool supply_names(const Unit& unit) {
    if (!stand_ins_.learn(unit, stage_)) return false;
    stage_.set_stand_ins(stand_ins_.text());
    return true;
  }

  /// An umbrella may have errors as in the shared unit. Any other header was left out by a condition, so
  /// an error shows that it is for another platform.
  void read_each(const Headers& headers, const Headers& umbrellas, Language language) {
    std::vector<Unit> units(headers.size());
    // A unit of C takes less time than another process needs to start.
    const std::size_t lanes = language == Language::c ? 1 : headers.size();
    parallel_for(lanes, [&](std::size_t lane) {
      for (std::size_t i = lane; i < headers.size(); i += lanes)
        units[i] = parse_alone(stage_, flags_, *headers[i], language, true);
    });
    for (std::size_t i = 0; i < headers.size(); ++i) {
      const bool is_umbrella = has_item(umbrellas, headers[i]);
      const std::vector<ParseError>& errors = units[i].errors;
      const auto fatal = std::find_if(errors.begin(), errors.end(), [&](const ParseError& error) {
        if (error.is_error_directive) return refuses_platform(units[i], error);
        return !is_umbrella || error.message.ends_with("file not found");
      });
      if (fatal == errors.end()) {
        accept(std::move(units[i]));
      } else if (headers[i]->state == Header::State::unread) {
        const Header* at = header_at(units[i], fatal->place.file);
        headers[i]->state = Header::State::skipped;
        headers[i]->problem = {at != nullptr ? at->span_of(at->text_at(fatal->place)) : Span(),
                               fatal->message};
      }
    }
  }

  /// What a file that only leads to a header stands for.
  const Header* target_of(const Unit& unit, const Inclusion& inclusion) const {
    if (const Header* header = header_at(unit, inclusion.target)) return header;
    const auto onward = std::find_if(unit.inclusions.begin(), unit.inclusions.end(),
                                     [&](auto& one) { return one.place.file == inclusion.target; });
    return onward != unit.inclusions.end() ? header_at(unit, onward->target) : nullptr;
  }

  /// Keeps what the unit says of headers that no earlier unit has read.
  void accept(Unit unit) {
    const auto fresh = [&](Place place) {
      Header* header = header_at(unit, place.file);
      return header != nullptr && header->state != Header::State::parsed ? header : nullptr;
    };
    for (const Inclusion& inclusion : unit.inclusions) {
      const Header* target = fresh(inclusion.place) != nullptr ? target_of(unit, inclusion) : nullptr;
      if (target != nullptr) fresh(inclusion.place)->includes.push_back(target);
    }
    for (const Place& place : unit.inactive) {
      if (Header* header = fresh(place)) header->inactive.push_back(header->text_at(place));
    }
    std::erase_if(unit.declarations,
                  [&](const Declaration& declaration) { return fresh(declaration.place) == nullptr; });
    std::erase_if(unit.errors, [&](const ParseError& error) {
      return error.is_error_directive || fresh(error.place) == nullptr;
    });
    for (const std::string& file : unit.files) {
      if (Header* header = stage_.find(file)) header->state = Header::State::parsed;
    }
    units_.push_back(std::move(unit));
  }

  Stage& stage_;
  const Flags& flags_;
  StandIns stand_ins_;
  std::vector<Unit> units_;
};

}  // namespace

Language language_of(const Header& header, const Flags& flags) {
  return header.is_cpp() ? Language::cpp : flags.language;
}

Unit parse_alone(const Stage& stage, const Flags& flags, const Header& header, Language language,
                 bool wants_declarations) {
  const Header* only = &header;
  return parse_headers(stage, flags, {&only, 1}, language, wants_declarations);
}

Language choose_language(std::span<const std::unique_ptr<Stage>> stages, const Flags& flags) {
  const std::optional<Language> stated = stages[0]->library().language;
  if (stated &&
      std::ranges::all_of(stages, [&](const auto& stage) { return stage->library().language == stated; }))
    return *stated;

  const auto count_errors = [&](Language language) {
    std::atomic<std::size_t> count = 0;
    parallel_for(stages.size(), [&](std::size_t i) {
      const Headers headers = umbrellas_of(
          public_headers(*stages[i], [](const Header& one) { return !is_cpp_header_path(one.staged); }));
      if (!headers.empty()) count += parse_headers(*stages[i], flags, headers, language, false).errors.size();
    });
    return count.load();
  };
  const std::size_t as_c = count_errors(Language::c);
  return as_c == 0 || as_c <= count_errors(Language::cpp) ? Language::c : Language::cpp;
}

std::vector<Unit> read_units(Stage& stage, const Flags& flags) { return UnitPlanner(stage, flags).run(); }

}  // namespace seamlint::cpp
