#include "adapters/api/cpp/model/exports.h"

#include <algorithm>

#include "adapters/api/cpp/model/api.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/formats/regex.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

bool may_be_version_script(std::string_view path) {
  return is_one_of(extension(without_suffix(path, ".in")),
                   {".map", ".sym", ".syms", ".symbols", ".ver", ".vers", ".version", ".lds", ".exports"});
}

bool hides_by_default(const File& file) {
  static const Regex setting(
      R"(-fvisibility=hidden|VISIBILITY_PRESET\s+"?hidden|symbol_visibility\s*:\s*'\w*hidden)");
  const bool is_build_file = extension(file.path()) == ".cmake" ||
                             is_one_of(file_name(file.path()), {"CMakeLists.txt", "meson.build",
                                                                "configure.ac", "Makefile.am", "Makefile"});
  return is_build_file && setting.is_found_in(file.text());
}

bool sets_visibility(const Header& header) {
  return std::ranges::any_of(header.lexed.directives, [](const Directive& directive) {
    return directive.name == "pragma" && has_item(directive.arguments, "visibility");
  });
}

}  // namespace

Exports::Exports(const Api& api) {
  const Library& library = api.library();
  bool hides_unmarked = false;
  for (const File* file : library.repo->files_under(library.directory)) {
    if (is_auxiliary_path(relative_path(file->path(), library.directory))) continue;
    if (may_be_version_script(file->path())) read_version_script(file->text());
    hides_unmarked = hides_unmarked || hides_by_default(*file);
  }
  const auto& headers = api.stage().headers();
  if (hides_unmarked && std::ranges::none_of(headers, sets_visibility)) find_marks(api);
}

void Exports::read_version_script(std::string_view text) {
  static const Regex rest_is_local(R"(local\s*:\s*\*\s*;)");
  if (!rest_is_local.is_found_in(text)) return;
  hides_unlisted_ = true;
  lists_cpp_ = lists_cpp_ || contains(text, "\"C++\"");
  const Tokens tokens = Lexed(text).tokens;
  bool is_global = true;
  for (std::size_t first = 0, at = 0; at < tokens.size(); ++at) {
    if (!is_one_of(tokens[at], {";", ":", "{", "}"})) continue;
    const std::string_view entry =
        at > first ? std::string_view(tokens[first].begin(), tokens[at - 1].end()) : "";
    first = at + 1;
    if (tokens[at] != ";") {
      is_global = tokens[at] != "}" && entry != "local";
    } else if (is_global && has_wildcard(entry)) {
      patterns_.emplace_back(entry, GlobDialect::name);
    } else if (is_global) {
      listed_.insert(entry);
    }
  }
}

void Exports::find_marks(const Api& api) {
  std::multimap<std::string_view, std::string_view> users;
  std::vector<std::string_view> pending = {"\"default\""};
  for (const auto& [macro, deprecates] : api.library().build.export_macros) {
    if (!contains(macro, "NO_EXPORT") && (!deprecates || macro.ends_with("_EXPORT")))
      pending.emplace_back(macro);
  }
  for (const Header& header : api.stage().headers()) {
    for (const Directive& directive : header.lexed.directives) {
      if (directive.name != "define") continue;
      for (const std::string_view token : directive.arguments) users.emplace(token, directive.argument(0));
    }
  }
  while (!pending.empty()) {
    const std::string_view mark = pending.back();
    pending.pop_back();
    if (!marks_.emplace(mark).second) continue;
    for (auto [user, end] = users.equal_range(mark); user != end; ++user) pending.push_back(user->second);
  }
  // The build may define the macro itself, or set the visibility on the definitions.
  const auto is_exported = [&](const Entity& entity) { return !entity.symbol.empty() && is_marked(entity); };
  if (std::ranges::none_of(api.entities(), is_exported)) marks_.clear();
}

bool Exports::is_marked(const Entity& entity) const {
  const Tokens& tokens = entity.header->lexed.tokens;
  const auto is_boundary = [](std::string_view token) { return is_one_of(token, {";", "{", "}"}); };
  const auto inside = tokens.begin() + token_at(tokens, entity.header->text_at(entity.place));
  const auto first = std::find_if(std::make_reverse_iterator(inside), tokens.rend(), is_boundary).base();
  return std::any_of(first, std::find_if(inside, tokens.end(), is_boundary),
                     [&](std::string_view token) { return marks_.contains(token); }) ||
         (entity.owner != nullptr && is_marked(*entity.owner));
}

Truth Exports::is_listed(const Entity& entity) const {
  const auto matches = [&](const Glob& pattern) { return pattern.matches(entity.symbol); };
  if (listed_.contains(entity.symbol) || std::ranges::any_of(patterns_, matches)) return Truth::yes;
  return lists_cpp_ ? Truth::unknown : Truth::no;
}

Truth Exports::has(const Entity& entity) const {
  if (entity.symbol.empty() || (!hides_unlisted_ && marks_.empty())) return Truth::unknown;
  return both(hides_unlisted_ ? is_listed(entity) : Truth::yes, truth(marks_.empty() || is_marked(entity)));
}

}  // namespace seamlint::cpp
