#include <algorithm>
#include <iterator>
#include <set>

#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/tasks/makefile.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

constexpr std::size_t max_make_includes = 1'000;

std::string_view first_word(std::string_view text) {
  text = trim(text);
  return text.substr(0, text.find_first_of(" \t("));
}

std::string_view past_first_word(std::string_view text) {
  return trim(trim(text).substr(first_word(text).size()));
}

/// The first word, unless it is only the name of a variable or target, as in `define = 1`.
std::string_view directive_of(std::string_view statement) {
  return past_first_word(statement).find_first_of(":=+?") == 0 ? std::string_view() : first_word(statement);
}

/// Whether a statement that is neither a rule nor an assignment may expand to rules.
bool may_expand_to_rules(std::string_view statement) {
  const std::string_view function = before(trim(after(statement, "(")), " ");
  if (!statement.starts_with('$') || is_one_of(function, {"info", "warning", "error"})) return false;
  return !is_one_of(function, {"if", "shell"}) || contains(before(statement, "$(error"), ":");
}

void add_unknown_names(std::string_view text, std::vector<std::string>& names) {
  for (const std::string_view name : split_words(text)) {
    if (!is_known(name)) names.emplace_back(name);
  }
}

class MakefileParser {
 public:
  explicit MakefileParser(Makefile& makefile) : makefile_(makefile) {}

  void read(const File& file) {
    if (!included_.insert(&file).second) return;
    if (included_.size() > max_make_includes || !file.is_readable()) {
      makefile_.is_complete = false;
      return;
    }
    const std::vector<std::string_view> lines = logical_lines(file.text());
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const std::string_view line = lines[index];
      if (rule_ != nullptr && line.starts_with(recipe_prefix_)) {
        rule_->recipe.push_back(file.span_of(line.substr(1)));
        continue;
      }
      std::string_view statement = trim(line.substr(0, find_outside_references(line, "#")));
      while (is_one_of(directive_of(statement), {"export", "override", "private"})) {
        statement = past_first_word(statement);
      }
      if (directive_of(statement) == "define") {
        index = read_define(past_first_word(statement), lines, index + 1);
      } else if (!statement.empty()) {
        read_statement(statement, file);
      }
    }
    rule_ = nullptr;
  }

 private:
  /// Gives the index of the `endef`.
  std::size_t read_define(std::string_view header, const std::vector<std::string_view>& lines,
                          std::size_t index) {
    std::vector<std::string_view> body;
    for (int depth = 1; index < lines.size(); ++index) {
      depth += int(first_word(lines[index]) == "define") - int(first_word(lines[index]) == "endef");
      if (depth == 0) break;
      body.push_back(lines[index]);
    }
    assign(std::string(trim(header.substr(0, header.find_first_of(":+?=")))), "=", join(body, "\n"));
    return index;
  }

  void read_statement(std::string_view statement, const File& file) {
    const std::string_view keyword = directive_of(statement);
    if (is_one_of(keyword, {"ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"})) {
      conditionals_ += int(keyword.starts_with("if")) - int(keyword == "endif");
      return;
    }
    rule_ = nullptr;
    makefile_.is_complete &= !contains(statement, "$(eval") && !contains(statement, "${eval");
    if (keyword == "vpath") {
      makefile_.search_path += fmt::format(" {}", past_first_word(past_first_word(statement)));
      return;
    }
    if (is_one_of(keyword, {"include", "-include", "sinclude"})) return include(past_first_word(statement));
    const std::size_t at = find_outside_references(statement, ":=");
    if (at == std::string_view::npos) {
      makefile_.is_complete &= !may_expand_to_rules(statement);
      return;
    }
    const std::size_t equals = statement.find_first_not_of(':', at);
    if (equals == std::string_view::npos || statement[equals] != '=') return read_rule(statement, at, file);
    const std::size_t name_end = statement.substr(0, equals).find_last_not_of(":+?!") + 1;
    assign(std::string(trim(statement.substr(0, name_end))),
           statement.substr(name_end, equals + 1 - name_end),
           replace_all(trim(statement.substr(equals + 1)), "\\\n", " "));
  }

  void assign(const std::string& name, std::string_view operation, std::string value) {
    const auto [place, is_new] = makefile_.variables.try_emplace(name);
    std::string& old = place->second;
    if (name == ".RECIPEPREFIX") recipe_prefix_ = value.empty() ? '\t' : value[0];
    if (operation == "?=" && !is_new) return;
    if (operation == "+=") {
      old += " " + value;
    } else if (operation == "!=" || (conditionals_ > 0 && !is_new && old != value)) {
      old = Text::unknown_mark;
    } else {
      old = is_new ? std::move(value) : with_old_value(value, name, old);
    }
  }

  std::string expand(std::string_view text) const {
    return blank_references(expand_make(replace_all(text, "\\\n", " "), makefile_.variables));
  }

  void include(std::string_view operands) {
    const Repo& repo = makefile_.file->repo();
    const std::string names = expand(operands);
    for (const std::string_view name : split_words(names)) {
      const std::optional<std::string> path = resolve_path(makefile_.directory, name);
      bool is_found = false;
      if (path && has_wildcard(*path)) {
        const Glob glob(*path);
        for (const File* file : repo.files_under(parent_path(glob.literal_prefix()))) {
          if (!glob.matches(file->path())) continue;
          read(*file);
          is_found = true;
        }
      } else if (const File* file = path ? repo.find(*path) : nullptr) {
        read(*file);
        is_found = true;
      }
      // A file of settings holds no rules.
      makefile_.is_complete &= is_found || file_name(name).starts_with(".env") || name.ends_with(".env");
    }
  }

  void read_rule(std::string_view statement, std::size_t colon, const File& file) {
    const std::string_view names = trim(without_suffix(statement.substr(0, colon), "&"));
    const std::string_view rest = without_prefix(statement.substr(colon + 1), ":");
    const std::size_t stop = find_outside_references(rest, ";=");
    const bool sets_variable = stop != std::string_view::npos && rest[stop] == '=';
    for (const std::string_view name : split_words(names)) {
      if (name == ".PHONY") add_targets(rest, nullptr, file);
      if (name == ".SUFFIXES")
        std::ranges::move(split_names(expand(rest)), std::back_inserter(makefile_.suffixes));
    }
    if (names == ".PHONY") return;

    rule_ = &makefile_.rules.emplace_back();
    if (!sets_variable) {
      rule_->prerequisites = replace_all(after_last(rest.substr(0, stop), ": "), "\\\n", " ");
      if (stop != std::string_view::npos) rule_->recipe.push_back(file.span_of(rest.substr(stop + 1)));
    }
    add_targets(names, rule_, file);
  }

  void add_targets(std::string_view names, const MakeRule* rule, const File& file) {
    if (contains(names, "$")) {
      add_unknown_names(expand(names), makefile_.computed_names);
      makefile_.variable_names.emplace_back(names);
    }
    for (const std::string& written : split_names(expand(names))) {
      const std::string_view name = without_prefix(written, "./");
      // The rule `.c.o` makes any `x.o`.
      if (name.starts_with('.') && !contains(name, "/") && std::ranges::count(name, '.') == 2) {
        makefile_.computed_names.push_back(Text::unknown_mark + std::string(extension(name)));
      }
      const MakeTarget& target = makefile_.targets.emplace_back(
          MakeTarget{{"make", std::string(name), file.span_of(trim(names)), rule != nullptr}, rule});
      if (contains(name, "%")) {
        makefile_.patterns.push_back(&target);
        continue;
      }
      makefile_.by_name.emplace(target.task.name, &target);
      if (makefile_.first_goal.empty() && rule != nullptr && !name.starts_with('.'))
        makefile_.first_goal = name;
    }
  }

  Makefile& makefile_;
  std::set<const File*> included_;
  /// The rule that a line with the recipe prefix belongs to.
  MakeRule* rule_ = nullptr;
  char recipe_prefix_ = '\t';
  int conditionals_ = 0;
};

}  // namespace

Makefile::Makefile(const File& source, std::string_view run_in) : file(&source), directory(run_in) {
  MakefileParser(*this).read(source);
  // Without a recipe, `.DEFAULT` makes nothing.
  for (auto [entry, end] = by_name.equal_range(".DEFAULT"); entry != end; ++entry)
    is_complete &= entry->second->rule == nullptr || entry->second->rule->recipe.empty();
}

}  // namespace seamlint::tasks
