#include <algorithm>

#include "adapters/api/cpp/pair/pairs.h"
#include "adapters/api/cpp/read/units.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

bool is_edited(const HeaderPair& pair) {
  return pair.new_header != nullptr && pair.new_header->text != pair.old_header->text;
}

std::size_t count_error_directives(const cpp::Header& header) {
  const auto& all = header.lexed.directives;
  return std::count_if(all.begin(), all.end(),
                       [](const cpp::Directive& directive) { return directive.name == "error"; });
}

std::set<std::string_view> names_reached_from(const cpp::Header& header) {
  std::set<std::string_view> names;
  for (const cpp::Header* reached : header.reach()) {
    for (const cpp::Directive& directive : reached->lexed.directives)
      names.insert(directive.included_name().value_or(""));
  }
  return names;
}

std::size_t count_linkage_marks(const cpp::Header& header) {
  const auto is_mark = [](std::string_view token) {
    return token == "\"C\"" || (cpp::is_upper_case(token) && contains(token, "BEGIN"));
  };
  std::size_t count = std::count_if(header.lexed.tokens.begin(), header.lexed.tokens.end(), is_mark);
  for (const cpp::Directive& directive : header.lexed.directives)
    count += std::count(directive.arguments.begin(), directive.arguments.end(), "\"C\"");
  return count;
}

/// The functions that the header declares for a C++ user, and whether each has C linkage.
std::map<std::string, bool> linkage_in_cpp(const cpp::Api& api, const cpp::Header& header) {
  std::map<std::string, bool> functions;
  for (const cpp::Declaration& one :
       cpp::parse_alone(api.stage(), api.flags(), header, cpp::Language::cpp, true).declarations) {
    if (one.kind == cpp::Declaration::Kind::function && !one.symbol.empty())
      functions[one.name] = !contains(one.symbol.substr(0, 3), "_Z");
  }
  return functions;
}

}  // namespace

bool HeaderPair::adds_error_directive() const {
  return is_edited(*this) && count_error_directives(*new_header) > count_error_directives(*old_header);
}

bool HeaderPair::drops_include() const {
  if (!is_edited(*this)) return false;
  const std::set<std::string_view> kept = names_reached_from(*new_header);
  const auto& before = old_header->lexed.directives;
  return std::ranges::any_of(before, [&](const cpp::Directive& directive) {
    return directive.included_name() && !kept.contains(*directive.included_name());
  });
}

bool HeaderPair::drops_linkage_mark() const {
  return is_edited(*this) && count_linkage_marks(*new_header) < count_linkage_marks(*old_header);
}

Truth HeaderPair::new_compiles_alone() const {
  if (new_header == nullptr || new_header->file == nullptr) return Truth::unknown;
  // Without the missing header, nobody can tell.
  if (new_header->problem.message.ends_with("file not found")) return Truth::unknown;
  return truth(new_api->compiles_alone(*new_header));
}

std::vector<LinkagePair> HeaderPair::linkages() const {
  if (new_header == nullptr || cpp::language_of(*old_header, old_api->flags()) != cpp::Language::c) return {};
  const std::map<std::string, bool> before = linkage_in_cpp(*old_api, *old_header);
  std::vector<LinkagePair> pairs;
  for (const auto& [name, is_c] : linkage_in_cpp(*new_api, *new_header)) {
    if (before.contains(name)) pairs.push_back({name, before.at(name), is_c});
  }
  return pairs;
}

}  // namespace seamlint::cpp_api
